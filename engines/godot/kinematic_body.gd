# `KinematicBody2D.move_and_slide`, among static bodies.
extends "res://protocol.gd"

const Boxes := preload("res://boxes.gd")


func hello() -> Dictionary:
	return {"name": "godot-kinematic-body", "form": "center", "suites": ["walls"]}


func walls(test_case: Dictionary):
	var level := Node2D.new()
	for wall in test_case.walls:
		level.add_child(Boxes.shaped(StaticBody2D.new(), wall))
	var mover := Boxes.shaped(KinematicBody2D.new(), test_case.a) as KinematicBody2D
	level.add_child(mover)
	root.add_child(level)
	yield(self, "physics_frame")
	var start := mover.position
	mover.move_and_slide(Boxes.vector(test_case.da) * Engine.iterations_per_second)
	var made := mover.position - start
	level.free()
	return made
