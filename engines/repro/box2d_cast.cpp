// Box2D's b2ShapeCast on two boxes. B moves.

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>
#include <cstdio>

struct Box {
    float x, y, half_width, half_height;
};

static void cast(const char *name, const Box &b, b2Vec2 move, const Box &a) {
    b2PolygonShape shape_a, shape_b;
    shape_a.SetAsBox(a.half_width, a.half_height);
    shape_b.SetAsBox(b.half_width, b.half_height);
    b2ShapeCastInput input;
    input.proxyA.Set(&shape_a, 0);
    input.proxyB.Set(&shape_b, 0);
    input.transformA.Set({a.x, a.y}, 0);
    input.transformB.Set({b.x, b.y}, 0);
    input.translationB = move;
    b2ShapeCastOutput output{};
    const bool hit = b2ShapeCast(&output, &input);
    std::printf("%s: %s, lambda %.3f, normal (%.2f, %.2f)\n", name, hit ? "true" : "false", output.lambda,
                output.normal.x, output.normal.y);
}

int main() {
    cast("box2d-cast-normal", {0, 0, 1, 1}, {2, 1}, {4, 1, 1, 1});
    cast("box2d-cast-overlap", {1, 0, 1, 1}, {0, 0}, {0, 0, 1, 1});
    cast("box2d-long-shapes", {16, 0, 1, 1}, {0, 1}, {246, 2.0625f, 248, 1});
}
