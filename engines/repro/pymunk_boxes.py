"""pymunk on two boxes, each given by its centre and size."""

from pymunk import Body, Poly, Space


def box(space: Space, centre: tuple[float, float], size: tuple[float, float] = (2, 2)) -> Poly:
    body = Body(body_type=Body.KINEMATIC)
    body.position = centre
    shape = Poly.create_box(body, size)
    space.add(body, shape)
    return shape


space = Space()
try:
    print("pymunk-asserts-apart:", box(space, (0, 0)).shapes_collide(box(space, (5, 0))).points)
except AssertionError as error:
    print("pymunk-asserts-apart:", repr(error))

space = Space()
low, high = box(space, (0, 0)), box(space, (2, 7), (2, 10))
print("pymunk-edges-in-line:", len(space.shape_query(low)) + len(space.shape_query(high)), "found")

space = Space()
contact = box(space, (1, 1)).shapes_collide(box(space, (1, 1)))
print("pymunk-equal-centres: distance", min(point.distance for point in contact.points))
