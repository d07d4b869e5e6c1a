"""pymunk's `segment_query` and `point_query`, on segments and on a triangle."""

from pymunk import Poly, Segment, Space

space = Space()
capsule = Segment(space.static_body, (3, 0), (0, 0), 1)
triangle = Poly(space.static_body, [(4, 5), (0, 4), (1, 2)])
thin = Segment(space.static_body, (5.91796875, 1.646484375), (7.890625, 2.1953125), 0)
space.add(capsule, triangle, thin)

print("pymunk-ray-skips-cap:", capsule.segment_query((5, 0), (2, 1)))
print("pymunk-ray-through-vertex:", triangle.segment_query((1, 0), (1, 3)))
hit = thin.segment_query((0, 0), (10.849609375, 3.0185546875))
print("pymunk-ray-in-line:", hit and hit.alpha)
print("pymunk-point-on-edge:", tuple(triangle.point_query((0.5, 3)).point))
