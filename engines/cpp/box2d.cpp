// Box2D 3: its queries on shapes, both shape sweeps, a bounce, the dynamic tree, and sensors in a world.

#include "protocol.hpp"

#include <algorithm>
#include <box2d/box2d.h>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <utility>

namespace {

using Id = std::uint64_t;
using Kind = std::string;
using Suites = std::map<std::string, Suite>;

b2Vec2 vector(const Json &numbers, int at = 0) { return {numbers[at].get<float>(), numbers[at + 1].get<float>()}; }

Json to_json(b2Vec2 v) { return Json::array({v.x, v.y}); }

// Every shape is given in world coordinates, so every transform is the identity.
b2Circle circle(const Json &shape) { return {vector(shape), shape[2]}; }
b2Segment segment(const Json &shape) { return {vector(shape), vector(shape, 2)}; }
b2Capsule capsule(const Json &shape) { return {vector(shape), vector(shape, 2), shape[4]}; }

// From a centre and half sizes, or from vertices.
b2Polygon polygon(const Json &shape) {
    if (shape[0].is_number()) {
        return b2MakeOffsetBox(shape[2], shape[3], vector(shape), b2Rot_identity);
    }
    // The vertices are a hull already, and `b2ComputeHull` would weld those that are close.
    b2Hull hull{};
    for (const Json &vertex : shape) {
        hull.points[hull.count++] = vector(vertex);
    }
    return b2MakePolygon(&hull, 0);
}

b2ShapeProxy proxy(const Kind &kind, const Json &shape) {
    if (kind == "rect" || kind == "polygon") {
        const b2Polygon outline = polygon(shape);
        return b2MakeProxy(outline.vertices, outline.count, 0);
    }
    const b2Vec2 ends[] = {vector(shape), vector(shape, kind == "circle" ? 0 : 2)};
    return b2MakeProxy(ends, kind == "circle" ? 1 : 2, kind == "segment" ? 0.0F : shape.back().get<float>());
}

Json impact(const b2CastOutput &output) {
    return output.hit ? Json{{"t", output.fraction}, {"normal", to_json(output.normal)}} : Json();
}

template <typename Shape>
Suite point(Shape (*read)(const Json &), bool (*test)(const Shape *, b2Vec2), const char *key = "shape") {
    return [=](const Json &test_case) {
        const Shape shape = read(test_case[key]);
        return Json(test(&shape, vector(test_case["point"])));
    };
}

template <typename Shape>
Suite ray(Shape (*read)(const Json &), b2CastOutput (*cast)(const Shape *, const b2RayCastInput *)) {
    return [=](const Json &test_case) {
        const Shape shape = read(test_case["shape"]);
        const b2RayCastInput input{vector(test_case["from"]), vector(test_case["by"]), 1};
        return impact(cast(&shape, &input));
    };
}

b2CastOutput two_sided(const b2Segment *shape, const b2RayCastInput *input) {
    return b2RayCastSegment(shape, input, false);
}

template <typename A, typename B>
Suite manifold(A (*read_a)(const Json &), B (*read_b)(const Json &),
               b2LocalManifold (*collide)(const A *, const B *, b2Transform)) {
    return [=](const Json &test_case) {
        const A a = read_a(test_case["a"]);
        const B b = read_b(test_case["b"]);
        const b2LocalManifold found = collide(&a, &b, b2Transform_identity);
        float depth = 0;
        Json points = Json::array();
        for (int i = 0; i < found.pointCount; i++) {
            // A positive separation marks a speculative point.
            if (!(found.points[i].separation > 0)) {
                depth = std::max(depth, -found.points[i].separation);
                points.push_back(to_json(found.points[i].point));
            }
        }
        return points.empty() ? Json() : Json{{"normal", to_json(found.normal)}, {"depth", depth}, {"points", points}};
    };
}

template <typename A, typename B>
Suite push(A (*read_a)(const Json &), B (*read_b)(const Json &),
           b2LocalManifold (*collide)(const A *, const B *, b2Transform)) {
    return [ask = manifold(read_a, read_b, collide)](const Json &test_case) {
        const Json found = ask(test_case);
        // The normal points from a to b.
        return found.is_null() ? found : to_json(-found["depth"].get<float>() * vector(found["normal"]));
    };
}

template <typename Shape> Suite bounds(Shape (*read)(const Json &), b2AABB (*compute)(const Shape *, b2WorldTransform)) {
    return [=](const Json &test_case) {
        const Shape shape = read(test_case["shape"]);
        const b2AABB box = compute(&shape, b2Transform_identity);
        return Json::array({box.lowerBound.x, box.lowerBound.y, box.upperBound.x, box.upperBound.y});
    };
}

b2DistanceOutput nearest(const b2ShapeProxy &a, const b2ShapeProxy &b) {
    const b2DistanceInput input{a, b, b2Transform_identity, true};
    b2SimplexCache cache{};
    return b2ShapeDistance(&input, &cache, nullptr, 0);
}

Json overlap(const b2ShapeProxy &a, const b2ShapeProxy &b, const Json & /*test_case*/) {
    return nearest(a, b).distance == 0;
}

Suite distance(const Kind &a, const Kind &b) {
    return [=](const Json &test_case) {
        const b2DistanceOutput found = nearest(proxy(a, test_case["a"]), proxy(b, test_case["b"]));
        return Json{{"distance", found.distance}, {"on_a", to_json(found.pointA)}, {"on_b", to_json(found.pointB)}};
    };
}

void attach(b2BodyId body, const Kind &kind, const Json &shape) {
    b2ShapeDef definition = b2DefaultShapeDef();
    definition.material.restitution = 1;
    definition.material.friction = 0;
    if (kind == "circle") {
        const b2Circle ball = circle(shape);
        b2CreateCircleShape(body, &definition, &ball);
    } else {
        const b2Polygon outline = polygon(shape);
        b2CreatePolygonShape(body, &definition, &outline);
    }
}

// One short step of an elastic body that cannot turn, against a static one.
Suite bounce(const Kind &a, const Kind &b) {
    return [=](const Json &test_case) {
        b2WorldDef settings = b2DefaultWorldDef();
        settings.gravity = b2Vec2_zero;
        settings.restitutionThreshold = 0;
        const b2WorldId world = b2CreateWorld(&settings);
        b2BodyDef body = b2DefaultBodyDef();
        attach(b2CreateBody(world, &body), b, test_case["b"]);
        body.type = b2_dynamicBody;
        const b2BodyId mover = b2CreateBody(world, &body);
        attach(mover, a, test_case["a"]);
        // Without inertia it cannot turn. A motion lock would leave the solver to think that it can.
        b2Body_SetMassData(mover, {1, b2Vec2_zero, 0});
        b2Body_SetLinearVelocity(mover, vector(test_case["v"]));
        b2World_Step(world, 1.0F / 1024, 4);
        const b2Vec2 after = b2Body_GetLinearVelocity(mover);
        b2DestroyWorld(world);
        return to_json(after);
    };
}

Json shape_cast(const b2ShapeProxy &a, const b2ShapeProxy &b, const Json &test_case) {
    // Box2D's B is the shape that moves.
    const b2ShapeCastPairInput input{b, a, b2Transform_identity, vector(test_case["da"]), 1, false};
    return impact(b2ShapeCast(&input));
}

Json time_of_impact(const b2ShapeProxy &a, const b2ShapeProxy &b, const Json &test_case) {
    const auto path = [&](const char *key) {
        const Json move = test_case.value(key, Json::array({0, 0}));
        return b2Sweep{b2Vec2_zero, b2Vec2_zero, vector(move), b2Rot_identity, b2Rot_identity};
    };
    const b2TOIInput input{a, b, path("da"), path("db"), 1};
    const b2TOIOutput output = b2TimeOfImpact(&input);
    if (output.state == b2_toiStateFailed) {
        throw std::runtime_error("b2TimeOfImpact ended in b2_toiStateFailed");
    }
    return output.state == b2_toiStateSeparated ? Json() : Json{{"t", output.fraction}};
}

// The query for two rectangles, and for each pair of the other kinds in one order.
Suites each_pair(const std::string &query, const std::vector<Kind> &kinds,
                 Json (*answer)(const b2ShapeProxy &, const b2ShapeProxy &, const Json &)) {
    const auto suite = [=](const Kind &a, const Kind &b) -> Suite {
        return [=](const Json &it) { return answer(proxy(a, it["a"]), proxy(b, it["b"]), it); };
    };
    Suites suites{{query, suite("rect", "rect")}};
    for (auto a = kinds.begin(); a != kinds.end(); ++a) {
        for (auto b = a; b != kinds.end(); ++b) {
            suites[query + "." + *a + "-" + *b] = suite(*a, *b);
        }
    }
    return suites;
}

class Tree {
  public:
    Tree() = default;
    Tree(const Tree &) = delete;
    Tree &operator=(const Tree &) = delete;
    ~Tree() { b2DynamicTree_Destroy(&tree); }

    void apply(const Json &operation) {
        const Id id = operation["id"];
        if (operation["op"] == "remove") {
            b2DynamicTree_DestroyProxy(&tree, proxies.at(id));
            proxies.erase(id);
            return;
        }
        const b2AABB box{vector(operation["rect"]), vector(operation["rect"], 2)};
        if (operation["op"] == "add") {
            proxies[id] = b2DynamicTree_CreateProxy(&tree, box, 1, id);
        } else {
            b2DynamicTree_MoveProxy(&tree, proxies.at(id), box);
        }
    }

    Json step(float /*dt*/) {
        for (const auto &each : proxies) {
            asking = each.first;
            b2DynamicTree_QueryAll(&tree, b2DynamicTree_GetAABB(&tree, each.second), found, this);
        }
        return std::exchange(pairs, Json::array());
    }

    Json ray(const Json &cast) const {
        const b2RayCastInput input{vector(cast["from"]), vector(cast["by"]), 1};
        Nearest best{&tree, Json()};
        b2DynamicTree_RayCast(&tree, &input, 1, clip, &best);
        return best.hit;
    }

  private:
    struct Nearest {
        const b2DynamicTree *tree;
        Json hit;
    };

    // The tree leaves the exact test to its caller, who returns the fraction that is still of interest.
    static float clip(const b2RayCastInput *input, int proxy, Id id, void *context) {
        auto *best = static_cast<Nearest *>(context);
        const b2AABB box = b2DynamicTree_GetAABB(best->tree, proxy);
        const b2Vec2 half = b2AABB_Extents(box);
        const b2Polygon shape = b2MakeOffsetBox(half.x, half.y, b2AABB_Center(box), b2Rot_identity);
        const b2CastOutput output = b2RayCastPolygon(&shape, input);
        if (!output.hit) {
            return input->maxFraction;
        }
        best->hit = {{"id", id}, {"t", output.fraction}};
        return output.fraction;
    }

    static bool found(int /*proxy*/, Id id, void *context) {
        auto *self = static_cast<Tree *>(context);
        // Each pair is found from both ends.
        if (self->asking < id) {
            self->pairs.push_back({self->asking, id});
        }
        return true;
    }

    b2DynamicTree tree = b2DynamicTree_Create(16);
    std::map<Id, int> proxies;
    Id asking = 0;
    Json pairs = Json::array();
};

// Kinematic sensors. Each one reports its own visitors.
class Sensors {
  public:
    Sensors() {
        const b2WorldDef definition = b2DefaultWorldDef();
        world = b2CreateWorld(&definition);
    }
    Sensors(const Sensors &) = delete;
    Sensors &operator=(const Sensors &) = delete;
    ~Sensors() { b2DestroyWorld(world); }

    void apply(const Json &operation) {
        const std::string op = operation["op"];
        const Id id = operation["id"];
        if (op == "add") {
            shapes[id] = create(operation);
            ids[b2StoreShapeId(shapes[id])] = id;
            return;
        }
        const b2BodyId body = b2Shape_GetBody(shapes.at(id));
        if (op == "move") {
            b2Body_SetTransform(body, vector(operation["rect"]), b2Rot_identity);
        } else if (op == "filter") {
            b2Shape_SetFilter(shapes.at(id), filter(operation));
        } else if (op == "remove") {
            b2DestroyBody(body);
        } else if (op == "enable") {
            b2Body_Enable(body);
        } else {
            b2Body_Disable(body);
        }
    }

    Json step(float dt) {
        const int substeps = 4;
        b2World_Step(world, dt, substeps);
        const b2SensorEvents found = b2World_GetSensorEvents(world);
        Json events = Json::array();
        record(events, "exit", found.endEvents, found.endCount);
        record(events, "enter", found.beginEvents, found.beginCount);
        return events;
    }

  private:
    template <typename Event> void record(Json &events, const char *kind, const Event *found, int count) const {
        for (int i = 0; i < count; i++) {
            events.push_back(
                {kind, ids.at(b2StoreShapeId(found[i].sensorShapeId)), ids.at(b2StoreShapeId(found[i].visitorShapeId))});
        }
    }

    static b2Filter filter(const Json &operation) {
        b2Filter bits = b2DefaultFilter();
        bits.categoryBits = operation.value("layer", bits.categoryBits);
        bits.maskBits = operation.value("mask", bits.maskBits);
        return bits;
    }

    b2ShapeId create(const Json &operation) const {
        const Json &rect = operation["rect"];
        b2BodyDef body = b2DefaultBodyDef();
        body.type = b2_kinematicBody;
        body.position = vector(rect);
        b2ShapeDef sensor = b2DefaultShapeDef();
        sensor.isSensor = sensor.enableSensorEvents = true;
        sensor.filter = filter(operation);
        const b2Polygon box = b2MakeBox(rect[2], rect[3]);
        return b2CreatePolygonShape(b2CreateBody(world, &body), &sensor, &box);
    }

    b2WorldId world;
    std::map<Id, b2ShapeId> shapes;
    // It outlives the shapes, since an exit may name a destroyed one.
    std::map<std::uint64_t, Id> ids;
};

} // namespace

int main(int argc, char **argv) {
    const Suites points_and_rays = {
        {"point", point(polygon, b2PointInPolygon, "rect")},
        {"point.circle", point(circle, b2PointInCircle)},
        {"point.capsule", point(capsule, b2PointInCapsule)},
        {"point.polygon", point(polygon, b2PointInPolygon)},
        {"ray.circle", ray(circle, b2RayCastCircle)},
        {"ray.capsule", ray(capsule, b2RayCastCapsule)},
        {"ray.segment", ray(segment, two_sided)},
        {"ray.polygon", ray(polygon, b2RayCastPolygon)},
    };
    const Suites manifolds = {
        {"push", push(polygon, polygon, b2CollidePolygons)},
        {"push.circle-circle", push(circle, circle, b2CollideCircles)},
        {"push.capsule-circle", push(capsule, circle, b2CollideCapsuleAndCircle)},
        {"push.segment-circle", push(segment, circle, b2CollideSegmentAndCircle)},
        {"push.polygon-circle", push(polygon, circle, b2CollidePolygonAndCircle)},
        {"push.capsule-capsule", push(capsule, capsule, b2CollideCapsules)},
        {"push.polygon-capsule", push(polygon, capsule, b2CollidePolygonAndCapsule)},
        {"push.polygon-polygon", push(polygon, polygon, b2CollidePolygons)},
        {"push.segment-polygon", push(segment, polygon, b2CollideSegmentAndPolygon)},
    };
    const Suites contact_points = {
        {"manifold.polygon-circle", manifold(polygon, circle, b2CollidePolygonAndCircle)},
        {"manifold.capsule-capsule", manifold(capsule, capsule, b2CollideCapsules)},
        {"manifold.polygon-capsule", manifold(polygon, capsule, b2CollidePolygonAndCapsule)},
        {"manifold.polygon-polygon", manifold(polygon, polygon, b2CollidePolygons)},
        {"manifold.rect-rect", manifold(polygon, polygon, b2CollidePolygons)},
    };
    const Suites measures = {
        {"distance.circle-polygon", distance("circle", "polygon")},
        {"distance.capsule-capsule", distance("capsule", "capsule")},
        {"distance.polygon-polygon", distance("polygon", "polygon")},
        {"bounds.circle", bounds(circle, b2ComputeCircleAABB)},
        {"bounds.capsule", bounds(capsule, b2ComputeCapsuleAABB)},
        {"bounds.polygon", bounds(polygon, b2ComputePolygonAABB)},
    };
    const Suites bounces = {
        {"bounce.circle-circle", bounce("circle", "circle")},
        {"bounce.circle-rect", bounce("circle", "rect")},
        {"bounce.rect-rect", bounce("rect", "rect")},
    };
    const std::vector<Kind> kinds = {"circle", "capsule", "polygon"};
    const std::map<std::string, Subject> subjects = {
        {"box2d-queries", {"f32", "center", points_and_rays, {}}},
        {"box2d-manifolds", {"f32", "center", manifolds, {}}},
        {"box2d-contact-points", {"f32", "center", contact_points, {}}},
        {"box2d-measures", {"f32", "corners", measures, {}}},
        {"box2d-bounce", {"f32", "center", bounces, {}}},
        {"box2d-distance", {"f32", "center", each_pair("overlap", kinds, overlap), {}}},
        {"box2d-shape-cast", {"f32", "center", each_pair("sweep", kinds, shape_cast), {}}},
        {"box2d-time-of-impact", {"f32", "center", each_pair("sweep", kinds, time_of_impact), {"both-move"}}},
        {"box2d-dynamic-tree", {"f32", "corners", {{"pairs", play_with_rays<Tree>}}, {"reuse-ids", "rays"}}},
        {"box2d-world", {"f32", "center", {{"contacts", play<Sensors>}}, {"layers", "enable", "reuse-ids"}}},
    };
    return serve(subjects, argv[argc - 1]);
}
