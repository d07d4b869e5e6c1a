# `Area2D`. A step of a script is one physics frame; nothing moves by itself, so `dt` is unused.
extends "res://protocol.gd"

const Shapes := preload("res://shapes.gd")

var _level: Node2D
var _areas := {}
var _events := []


func hello() -> Dictionary:
	return {
		"name": "godot-area",
		"form": "center",
		"suites": ["contacts"],
		"can": ["layers", "enable", "reuse-ids", "reactions"],
	}


func contacts(script: Dictionary, _kinds: Array) -> Array:
	_level = Node2D.new()
	root.add_child(_level)
	var answers := []
	for step in script.steps:
		for operation in step.ops:
			_apply(operation)
		# Godot steps the physics and sends its signals before the next frame begins.
		await physics_frame
		answers.append(_events)
		_events = []
	_level.free()
	await physics_frame
	_areas.clear()
	_events.clear()
	return answers


func _apply(operation: Dictionary) -> void:
	var id := int(operation.id)
	match operation.op:
		"add":
			_areas[id] = _new_area(id, operation)
			_level.add_child(_areas[id])
		"move":
			_areas[id].position = Shapes.vector(operation.rect)
		"remove":
			_areas[id].queue_free()
		"filter":
			_filter(_areas[id], operation)
		"disable", "enable":
			_areas[id].get_child(0).disabled = operation.op == "disable"


func _new_area(id: int, operation: Dictionary) -> Area2D:
	var area := Shapes.shaped(Area2D.new(), "rect", operation.rect) as Area2D
	area.set_meta("id", id)
	if operation.has("layer"):
		_filter(area, operation)
	var removes_self: bool = operation.get("on_enter", "") == "remove-self"
	area.area_entered.connect(_on_entered.bind(area, removes_self))
	area.area_exited.connect(_on_exited.bind(id))
	return area


func _filter(area: Area2D, operation: Dictionary) -> void:
	area.collision_layer = int(operation.layer)
	area.collision_mask = int(operation.mask)


func _on_entered(other: Area2D, area: Area2D, removes_self: bool) -> void:
	_events.append(["enter", area.get_meta("id"), other.get_meta("id")])
	if removes_self:
		area.queue_free()


func _on_exited(other: Area2D, id: int) -> void:
	_events.append(["exit", id, other.get_meta("id")])
