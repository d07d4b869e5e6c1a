# `Geometry2D`.
extends "res://protocol.gd"

const Shapes := preload("res://shapes.gd")


func hello() -> Dictionary:
	var suites := ["point.circle", "point.polygon", "ray.circle"]
	suites += ["overlap.segment-segment", "overlap.capsule-capsule", "overlap.polygon-polygon"]
	if subject() == "godot-closest-points":
		suites = ["distance.point-segment", "distance.segment-segment"]
	return {"name": subject(), "form": "center", "suites": suites, "can": ["concave"]}


func point(test_case: Dictionary, kinds: Array) -> bool:
	var place := Shapes.vector(test_case.point)
	var shape: Array = test_case.shape
	if kinds[0] == "circle":
		return Geometry2D.is_point_in_circle(place, Shapes.vector(shape), shape[2])
	return Geometry2D.is_point_in_polygon(place, Shapes.vertices(shape))


func ray(test_case: Dictionary, _kinds: Array) -> Variant:
	var from := Shapes.vector(test_case.from)
	var to := from + Shapes.vector(test_case.by)
	var circle: Array = test_case.shape
	var t := Geometry2D.segment_intersects_circle(from, to, Shapes.vector(circle), circle[2])
	return null if t == -1 else {"t": t}


func overlap(test_case: Dictionary, kinds: Array) -> bool:
	var a: Array = test_case.a
	var b: Array = test_case.b
	if kinds[0] == "polygon":
		return not Geometry2D.intersect_polygons(Shapes.vertices(a), Shapes.vertices(b)).is_empty()
	var ends := [Shapes.vector(a), Shapes.vector(a, 2), Shapes.vector(b), Shapes.vector(b, 2)]
	if kinds[0] == "segment":
		return Geometry2D.segment_intersects_segment.callv(ends) != null
	var nearest: PackedVector2Array = Geometry2D.get_closest_points_between_segments.callv(ends)
	return nearest[0].distance_to(nearest[1]) <= a[4] + b[4]


func distance(test_case: Dictionary, kinds: Array) -> Dictionary:
	var start := Shapes.vector(test_case.a)
	var from := Shapes.vector(test_case.b)
	var to := Shapes.vector(test_case.b, 2)
	var nearest: PackedVector2Array
	if kinds[0] == "point":
		nearest = [start, Geometry2D.get_closest_point_to_segment(start, from, to)]
	else:
		var end := Shapes.vector(test_case.a, 2)
		nearest = Geometry2D.get_closest_points_between_segments(start, end, from, to)
	return {
		"distance": nearest[0].distance_to(nearest[1]),
		"on_a": Shapes.numbers_of(nearest[0]),
		"on_b": Shapes.numbers_of(nearest[1]),
	}
