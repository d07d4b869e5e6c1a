// Box2D: `b2AABB`, the dynamic tree, box shapes, both shape sweeps, and sensors in a `b2World`.

#include "protocol.hpp"

#include <algorithm>
#include <box2d/b2_distance.h>
#include <box2d/b2_time_of_impact.h>
#include <box2d/box2d.h>
#include <cstdint>
#include <stdexcept>
#include <utility>

namespace {

using Id = std::uintptr_t;

b2Vec2 vector(const Json &numbers) { return {numbers[0].get<float>(), numbers[1].get<float>()}; }

Json to_json(const b2Vec2 &v) { return Json::array({v.x, v.y}); }

b2AABB aabb(const Json &rect) { return {vector(rect), {rect[2].get<float>(), rect[3].get<float>()}}; }

// A polygon and its place, from a centre and half sizes.
struct Box {
    b2PolygonShape shape;
    b2Transform placement;

    explicit Box(const Json &rect) : placement(vector(rect), b2Rot(0)) { shape.SetAsBox(rect[2], rect[3]); }
};

Json aabb_overlap(const Json &test_case) { return b2TestOverlap(aabb(test_case["a"]), aabb(test_case["b"])); }

// `b2AABB` only casts rays, so the move is cast against the Minkowski difference.
Json aabb_sweep(const Json &test_case) {
    const b2AABB a = aabb(test_case["a"]), b = aabb(test_case["b"]);
    const b2AABB difference{b.lowerBound - a.upperBound, b.upperBound - a.lowerBound};
    b2RayCastOutput output{};
    if (!difference.RayCast(&output, {{0, 0}, vector(test_case["da"]), 1})) {
        return nullptr;
    }
    return {{"t", output.fraction}, {"normal", to_json(output.normal)}};
}

Json shape_point(const Json &test_case) {
    const Box box(test_case["rect"]);
    return box.shape.TestPoint(box.placement, vector(test_case["point"]));
}

Json shape_overlap(const Json &test_case) {
    const Box a(test_case["a"]), b(test_case["b"]);
    return b2TestOverlap(&a.shape, 0, &b.shape, 0, a.placement, b.placement);
}

Json shape_push(const Json &test_case) {
    const Box a(test_case["a"]), b(test_case["b"]);
    b2Manifold manifold{};
    b2CollidePolygons(&manifold, &a.shape, a.placement, &b.shape, b.placement);
    if (manifold.pointCount == 0) {
        return nullptr;
    }
    b2WorldManifold contact{};
    contact.Initialize(&manifold, a.placement, a.shape.m_radius, b.placement, b.shape.m_radius);
    // The normal points from a to b, and a depth is a negative separation.
    const float separation = *std::min_element(contact.separations, contact.separations + manifold.pointCount);
    return to_json(separation * contact.normal);
}

Json shape_cast(const Json &test_case) {
    const Box a(test_case["a"]), b(test_case["b"]);
    // Box2D's B is the shape that moves.
    b2ShapeCastInput input;
    input.proxyA.Set(&b.shape, 0);
    input.proxyB.Set(&a.shape, 0);
    input.transformA = b.placement;
    input.transformB = a.placement;
    input.translationB = vector(test_case["da"]);
    b2ShapeCastOutput output{};
    if (!b2ShapeCast(&output, &input)) {
        return nullptr;
    }
    return {{"t", output.lambda}, {"normal", to_json(output.normal)}};
}

b2Sweep straight_path(const Box &box, const Json &move) {
    b2Sweep path{};
    path.localCenter.SetZero();
    path.c0 = box.placement.p;
    path.c = box.placement.p + vector(move);
    path.a0 = path.a = path.alpha0 = 0;
    return path;
}

Json time_of_impact(const Json &test_case) {
    const Box a(test_case["a"]), b(test_case["b"]);
    b2TOIInput input;
    input.proxyA.Set(&a.shape, 0);
    input.proxyB.Set(&b.shape, 0);
    input.sweepA = straight_path(a, test_case["da"]);
    input.sweepB = straight_path(b, test_case.value("db", Json::array({0, 0})));
    input.tMax = 1;
    b2TOIOutput output{};
    b2TimeOfImpact(&output, &input);
    if (output.state == b2TOIOutput::e_failed) {
        throw std::runtime_error("b2TimeOfImpact ended in e_failed");
    }
    if (output.state == b2TOIOutput::e_separated) {
        return nullptr;
    }
    return {{"t", output.t}};
}

// The tree holds fattened boxes, so its candidates go through `b2TestOverlap`, as they do in a world.
class Tree {
  public:
    void apply(const Json &operation) {
        const Id id = operation["id"];
        if (operation["op"] == "add") {
            Entry &entry = entries[id] = {id, aabb(operation["rect"]), b2_nullNode};
            entry.proxy = tree.CreateProxy(entry.box, &entry);
        } else if (operation["op"] == "move") {
            Entry &entry = entries.at(id);
            entry.box = aabb(operation["rect"]);
            tree.MoveProxy(entry.proxy, entry.box, {0, 0});
        } else {
            tree.DestroyProxy(entries.at(id).proxy);
            entries.erase(id);
        }
    }

    Json step(float /*dt*/) {
        for (const auto &each : entries) {
            asking = &each.second;
            tree.Query(this, asking->box);
        }
        return std::exchange(pairs, Json::array());
    }

    bool QueryCallback(int32 proxy) {
        const auto *found = static_cast<const Entry *>(tree.GetUserData(proxy));
        // Each pair is found from both ends.
        if (asking->id < found->id && b2TestOverlap(asking->box, found->box)) {
            pairs.push_back({asking->id, found->id});
        }
        return true;
    }

  private:
    struct Entry {
        Id id;
        b2AABB box;
        int32 proxy;
    };

    b2DynamicTree tree;
    std::map<Id, Entry> entries;
    const Entry *asking = nullptr;
    Json pairs = Json::array();
};

// The bodies are dynamic because other pairs are never tested.
// There are no reactions: Box2D forbids destroying a body inside a callback.
class Sensors : b2ContactListener {
  public:
    Sensors() {
        world.SetAllowSleeping(false);
        world.SetContactListener(this);
    }

    void apply(const Json &operation) {
        const std::string op = operation["op"];
        const Id id = operation["id"];
        if (op == "add") {
            bodies[id] = create(id, operation);
        } else if (op == "move") {
            bodies.at(id)->SetTransform(vector(operation["rect"]), 0);
        } else if (op == "filter") {
            bodies.at(id)->GetFixtureList()->SetFilterData(filter(operation));
        } else if (op == "remove") {
            world.DestroyBody(bodies.at(id));
            bodies.erase(id);
        } else {
            bodies.at(id)->SetEnabled(op == "enable");
        }
    }

    Json step(float dt) {
        const int32 velocity_iterations = 8, position_iterations = 3;
        world.Step(dt, velocity_iterations, position_iterations);
        return std::exchange(events, Json::array());
    }

  private:
    static b2Filter filter(const Json &operation) {
        b2Filter bits;
        bits.categoryBits = operation.value("layer", bits.categoryBits);
        bits.maskBits = operation.value("mask", bits.maskBits);
        return bits;
    }

    b2Body *create(Id id, const Json &operation) {
        const Box box(operation["rect"]);
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.position = box.placement.p;
        definition.userData.pointer = id;
        b2FixtureDef sensor;
        sensor.shape = &box.shape;
        sensor.isSensor = true;
        sensor.filter = filter(operation);
        b2Body *body = world.CreateBody(&definition);
        body->CreateFixture(&sensor);
        return body;
    }

    void record(const char *kind, b2Contact *contact) {
        events.push_back({kind, contact->GetFixtureA()->GetBody()->GetUserData().pointer,
                          contact->GetFixtureB()->GetBody()->GetUserData().pointer});
    }

    void BeginContact(b2Contact *contact) override { record("enter", contact); }
    void EndContact(b2Contact *contact) override { record("exit", contact); }

    b2World world{b2Vec2(0, 0)};
    std::map<Id, b2Body *> bodies;
    Json events = Json::array();
};

} // namespace

int main(int argc, char **argv) {
    const std::map<std::string, Subject> subjects = {
        {"box2d-aabb", {"f32", "corners", {{"overlap", aabb_overlap}, {"sweep", aabb_sweep}}, {}}},
        {"box2d-dynamic-tree", {"f32", "corners", {{"pairs", play<Tree>}}, {"reuse-ids"}}},
        {"box2d-shapes",
         {"f32", "center", {{"point", shape_point}, {"overlap", shape_overlap}, {"push", shape_push}}, {}}},
        {"box2d-shape-cast", {"f32", "center", {{"sweep", shape_cast}}, {}}},
        {"box2d-time-of-impact", {"f32", "center", {{"sweep", time_of_impact}}, {"both-move"}}},
        {"box2d-world", {"f32", "center", {{"contacts", play<Sensors>}}, {"layers", "enable", "reuse-ids"}}},
    };
    return serve(subjects, argv[argc - 1]);
}
