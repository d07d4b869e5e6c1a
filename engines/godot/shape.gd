# `Shape2D`, outside any world.
extends "res://protocol.gd"

const Shapes := preload("res://shapes.gd")


func hello() -> Dictionary:
	var suites := ["overlap", "push"]
	suites += each_pair("overlap", ["circle", "capsule", "segment", "obb", "polygon"])
	suites += each_pair("push", ["circle", "capsule", "polygon"])
	return {"name": "godot-shape", "form": "center", "suites": suites}


func overlap(test_case: Dictionary, kinds: Array) -> bool:
	return _ask("collide", test_case, kinds)


func push(test_case: Dictionary, kinds: Array) -> Variant:
	var points: PackedVector2Array = _ask("collide_and_get_contacts", test_case, kinds)
	if points.is_empty():
		return null
	# The points come in pairs: one on a, then its partner on b. The deepest pair counts.
	var deepest := Vector2.ZERO
	for index in range(0, points.size(), 2):
		if points[index].distance_to(points[index + 1]) > deepest.length():
			deepest = points[index + 1] - points[index]
	return Shapes.numbers_of(deepest)


func _ask(method: String, test_case: Dictionary, kinds: Array) -> Variant:
	var a := Shapes.shape(kinds[0], test_case.a)
	var b := Shapes.shape(kinds[1], test_case.b)
	var place := Shapes.placement(kinds[0], test_case.a)
	return a.call(method, place, b, Shapes.placement(kinds[1], test_case.b))
