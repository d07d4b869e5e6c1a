# `PhysicsDirectSpaceState2D`: points, rays, shapes and shape casts, against one static body.
extends "res://protocol.gd"

const Shapes := preload("res://shapes.gd")
const WITH_AREA := ["circle", "capsule", "obb", "polygon"]


func hello() -> Dictionary:
	var suites := each_kind("point", WITH_AREA) + each_kind("ray", WITH_AREA + ["segment"])
	if subject() == "godot-cast-motion":
		suites = ["sweep"] + each_pair("sweep", ["circle", "capsule", "polygon"])
	if subject() == "godot-parts":
		suites = ["point.compound"] + each_kind("ray", ["compound", "chain"])
		suites += each_kind("overlap", ["circle-compound", "circle-chain", "obb-chain"])
	return {"name": subject(), "form": "center", "suites": suites}


func point(test_case: Dictionary, kinds: Array) -> bool:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = Shapes.vector(test_case.point)
	var found: Array = await _ask("intersect_point", query, kinds[0], test_case.shape)
	return not found.is_empty()


func ray(test_case: Dictionary, kinds: Array) -> Variant:
	var from := Shapes.vector(test_case.from)
	var by := Shapes.vector(test_case.by)
	var query := PhysicsRayQueryParameters2D.create(from, from + by)
	query.hit_from_inside = true
	var hit: Dictionary = await _ask("intersect_ray", query, kinds[0], test_case.shape)
	if hit.is_empty():
		return null
	if hit.position == from:
		return {"t": 0}
	var t := minf(from.distance_to(hit.position) / by.length(), 1)
	return {"t": t, "normal": Shapes.numbers_of(hit.normal)}


func overlap(test_case: Dictionary, kinds: Array) -> bool:
	var found: Array = await _ask("intersect_shape", _query(kinds[0], test_case.a), kinds[1], test_case.b)
	return not found.is_empty()


func sweep(test_case: Dictionary, kinds: Array) -> Variant:
	var query := _query(kinds[0], test_case.a)
	query.motion = Shapes.vector(test_case.da)
	# The last safe and the first unsafe fraction.
	var fractions: PackedFloat32Array = await _ask("cast_motion", query, kinds[1], test_case.b)
	return {"t": fractions[0]} if fractions[0] < 1 else null


func _query(kind: String, shape: Array) -> PhysicsShapeQueryParameters2D:
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = Shapes.shape(kind, shape)
	query.transform = Shapes.placement(kind, shape)
	return query


func _ask(method: String, query: RefCounted, kind: String, shape: Array) -> Variant:
	var obstacle := Shapes.shaped(StaticBody2D.new(), kind, shape)
	root.add_child(obstacle)
	await physics_frame
	var answer: Variant = root.world_2d.direct_space_state.call(method, query)
	obstacle.free()
	return answer
