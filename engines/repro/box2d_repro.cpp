// Box2D on circles of radius 1, on a polygon with a very short edge, and on a capsule at a corner.

#include <box2d/box2d.h>
#include <cstdio>

int main() {
    const b2Circle circle{{0, 1}, 1};
    const b2RayCastInput ray{{0, 0}, {-3, 1}, 1};
    std::printf("box2d-ray-from-surface: %s\n", b2RayCastCircle(&circle, &ray).hit ? "hit" : "no hit");

    const b2LocalManifold manifold = b2CollideCircles(&circle, &circle, b2Transform_identity);
    std::printf("box2d-equal-centres: separation %g, normal (%g, %g)\n", manifold.points[0].separation,
                manifold.normal.x, manifold.normal.y);

    const b2Vec2 a[] = {{0.800537109375F, 0.580322265625F}, {0.78125F, 0}, {1, 0}, {0.80224609375F, 0.582275390625F}};
    const b2Vec2 b[] = {{0, 0}, {0.645263671875F, 0.736328125F}, {0, 1}};
    const b2DistanceInput input{b2MakeProxy(a, 4, 0), b2MakeProxy(b, 3, 0), {{0.152F, -0.152F}, b2Rot_identity}, false};
    b2SimplexCache cache{};
    std::printf("box2d-short-edge: distance %.3f\n", b2ShapeDistance(&input, &cache, nullptr, 0).distance);

    const b2Hull hull{{{19.022398F, 2.4664037F}, {16.022398F, 0.46640348F}, {16, 0}}, 3};
    const b2Polygon triangle = b2MakePolygon(&hull, 0);
    const b2Capsule capsule{{13, 5}, {0, 0}, 6};
    std::printf("box2d-contact-lost: %d points\n",
                b2CollidePolygonAndCapsule(&triangle, &capsule, b2Transform_identity).pointCount);
}
