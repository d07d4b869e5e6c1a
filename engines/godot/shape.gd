# `Shape2D`, outside any world.
extends "res://protocol.gd"

const Shapes := preload("res://shapes.gd")


func hello() -> Dictionary:
	var suites := ["overlap", "push"]
	suites += each_pair("overlap", ["circle", "capsule", "segment", "obb", "polygon"])
	suites += each_pair("push", ["circle", "capsule", "polygon"])
	if subject() == "godot-contacts":
		suites = each_kind("manifold", ["rect-rect", "circle-polygon", "capsule-capsule", "obb-obb"])
		suites += each_kind("bounds", ["circle", "segment", "polygon", "chain"])
	return {"name": subject(), "form": "center", "suites": suites}


func overlap(test_case: Dictionary, kinds: Array) -> bool:
	return _ask("collide", test_case, kinds)


func push(test_case: Dictionary, kinds: Array) -> Variant:
	var points: PackedVector2Array = _ask("collide_and_get_contacts", test_case, kinds)
	return null if points.is_empty() else Shapes.numbers_of(_deepest(points))


func manifold(test_case: Dictionary, kinds: Array) -> Variant:
	var points: PackedVector2Array = _ask("collide_and_get_contacts", test_case, kinds)
	if points.is_empty():
		return null
	var way_out := _deepest(points)
	var on_a := range(0, points.size(), 2).map(func(at: int) -> Array: return Shapes.numbers_of(points[at]))
	return {"normal": Shapes.numbers_of(way_out.normalized()), "depth": way_out.length(), "points": on_a}


func bounds(test_case: Dictionary, kinds: Array) -> Array:
	var local := Shapes.shape(kinds[0], test_case.shape).get_rect()
	var box := Shapes.placement(kinds[0], test_case.shape) * local
	return Shapes.numbers_of(box.get_center()) + Shapes.numbers_of(box.size / 2)


# The points come in pairs: one on a, then its partner on b. The deepest pair counts.
func _deepest(points: PackedVector2Array) -> Vector2:
	var deepest := Vector2.ZERO
	for index in range(0, points.size(), 2):
		if points[index].distance_to(points[index + 1]) > deepest.length():
			deepest = points[index + 1] - points[index]
	return deepest


func _ask(method: String, test_case: Dictionary, kinds: Array) -> Variant:
	var a := Shapes.shape(kinds[0], test_case.a)
	var b := Shapes.shape(kinds[1], test_case.b)
	var place := Shapes.placement(kinds[0], test_case.a)
	return a.call(method, place, b, Shapes.placement(kinds[1], test_case.b))
