# `RectangleShape2D`, outside any world.
extends "res://protocol.gd"

const Boxes := preload("res://boxes.gd")


func hello() -> Dictionary:
	return {"name": "godot-shape", "form": "center", "suites": ["overlap", "push"]}


func overlap(test_case: Dictionary) -> bool:
	var a: Array = test_case.a
	var b: Array = test_case.b
	return Boxes.shape(a).collide(Boxes.placement(a), Boxes.shape(b), Boxes.placement(b))


func push(test_case: Dictionary):
	var a: Array = test_case.a
	var b: Array = test_case.b
	var points = Boxes.shape(a).collide_and_get_contacts(
		Boxes.placement(a), Boxes.shape(b), Boxes.placement(b)
	)
	# The points come in pairs: one on a, then its partner on b.
	return points[1] - points[0] if points else null
