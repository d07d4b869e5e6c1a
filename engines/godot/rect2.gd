# `Rect2`.
extends "res://protocol.gd"


func hello() -> Dictionary:
	return {"name": "godot-rect2", "form": "xywh", "suites": ["point", "overlap"]}


func point(test_case: Dictionary, _kinds: Array) -> bool:
	return _rect2(test_case.rect).has_point(Vector2(test_case.point[0], test_case.point[1]))


func overlap(test_case: Dictionary, _kinds: Array) -> bool:
	return _rect2(test_case.a).intersects(_rect2(test_case.b))


func _rect2(rect: Array) -> Rect2:
	return Rect2(rect[0], rect[1], rect[2], rect[3])
