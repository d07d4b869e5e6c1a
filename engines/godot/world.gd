# `PhysicsDirectSpaceState2D` in a world of static bodies. A step of a script is one physics frame.
extends "res://protocol.gd"

const Shapes := preload("res://shapes.gd")
const MOST_RESULTS := 4096

var _bodies := {}


func hello() -> Dictionary:
	return {"name": "godot-world", "form": "center", "suites": ["pairs"], "can": ["reuse-ids", "rays"]}


func pairs(script: Dictionary, _kinds: Array) -> Array:
	var answers := []
	for step: Dictionary in script.steps:
		for operation: Dictionary in step.ops:
			_apply(operation)
		await physics_frame
		var found := _overlapping()
		answers.append({"pairs": found, "first": step.rays.map(_first)} if step.has("rays") else found)
	for body: Node in _bodies.values():
		body.free()
	_bodies.clear()
	return answers


func _apply(operation: Dictionary) -> void:
	var id := int(operation.id)
	match operation.op:
		"add":
			_bodies[id] = Shapes.shaped(StaticBody2D.new(), "rect", operation.rect)
			_bodies[id].set_meta("id", id)
			root.add_child(_bodies[id])
		"move":
			_bodies[id].position = Shapes.vector(operation.rect)
		"remove":
			_bodies[id].free()
			_bodies.erase(id)


func _overlapping() -> Array:
	var found := []
	for id: int in _bodies:
		var query := PhysicsShapeQueryParameters2D.new()
		query.shape = _bodies[id].get_child(0).shape
		query.transform = _bodies[id].transform
		for hit in root.world_2d.direct_space_state.intersect_shape(query, MOST_RESULTS):
			# Each pair is found from both ends.
			if id < hit.collider.get_meta("id"):
				found.append([id, hit.collider.get_meta("id")])
	return found


func _first(ray: Dictionary) -> Variant:
	var from := Shapes.vector(ray.from)
	var by := Shapes.vector(ray.by)
	var query := PhysicsRayQueryParameters2D.create(from, from + by)
	var hit := root.world_2d.direct_space_state.intersect_ray(query)
	if hit.is_empty():
		return null
	var t := minf(from.distance_to(hit.position) / by.length(), 1)
	return {"id": hit.collider.get_meta("id"), "t": t}
