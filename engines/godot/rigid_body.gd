# `RigidBody2D`: one physics frame of an elastic body that cannot turn, against a static one.
extends "res://protocol.gd"

const Shapes := preload("res://shapes.gd")


func hello() -> Dictionary:
	var suites := each_kind("bounce", ["circle-circle", "circle-rect", "rect-rect"])
	return {"name": "godot-bounce", "form": "center", "suites": suites}


func bounce(test_case: Dictionary, kinds: Array) -> Array:
	var mover := Shapes.shaped(RigidBody2D.new(), kinds[0], test_case.a) as RigidBody2D
	mover.gravity_scale = 0
	mover.lock_rotation = true
	mover.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	mover.physics_material_override = PhysicsMaterial.new()
	mover.physics_material_override.bounce = 1
	mover.physics_material_override.friction = 0
	mover.linear_velocity = Shapes.vector(test_case.v)
	var wall := Shapes.shaped(StaticBody2D.new(), kinds[1], test_case.b)
	root.add_child(mover)
	root.add_child(wall)
	await physics_frame
	var after := mover.linear_velocity
	mover.free()
	wall.free()
	return Shapes.numbers_of(after)
