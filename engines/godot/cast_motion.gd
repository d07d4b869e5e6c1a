# `Physics2DDirectSpaceState.cast_motion`, against a static body.
extends "res://protocol.gd"

const Boxes := preload("res://boxes.gd")


func hello() -> Dictionary:
	return {"name": "godot-cast-motion", "form": "center", "suites": ["sweep"]}


func sweep(test_case: Dictionary):
	var obstacle := Boxes.shaped(StaticBody2D.new(), test_case.b)
	root.add_child(obstacle)
	yield(self, "physics_frame")
	var shape := Boxes.shape(test_case.a)
	var query := Physics2DShapeQueryParameters.new()
	query.set_shape(shape)
	query.transform = Boxes.placement(test_case.a)
	query.motion = Boxes.vector(test_case.da)
	var fractions := root.world_2d.direct_space_state.cast_motion(query)
	obstacle.free()
	# Empty: the shape cannot move at all. Otherwise the last safe and the first unsafe fraction.
	if fractions.empty():
		return {"t": 0}
	return {"t": fractions[0]} if fractions[0] < 1 else null
