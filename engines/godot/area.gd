# `Area2D`. A step of a script is one physics frame; nothing moves by itself, so `dt` is unused.
extends "res://protocol.gd"

const Boxes := preload("res://boxes.gd")

var _level: Node2D
var _areas := {}
var _events := []


func hello() -> Dictionary:
	return {
		"name": "godot-area",
		"form": "center",
		"suites": ["pairs", "contacts"],
		"can": ["layers", "enable", "reuse-ids", "reactions"],
	}


func pairs(script: Dictionary):
	return _play(script, "_overlapping_pairs")


func contacts(script: Dictionary):
	return _play(script, "_take_events")


func _play(script: Dictionary, observe: String):
	_level = Node2D.new()
	root.add_child(_level)
	var answers := []
	for step in script.steps:
		for operation in step.ops:
			_apply(operation)
		# Godot steps the physics and sends its signals before the next frame begins.
		yield(self, "physics_frame")
		answers.append(call(observe))
	_level.free()
	yield(self, "physics_frame")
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
			_areas[id].position = Boxes.vector(operation.rect)
		"remove":
			_remove(_areas[id])
		"filter":
			_filter(_areas[id], operation)
		"disable", "enable":
			_areas[id].get_child(0).disabled = operation.op == "disable"


func _remove(area: Area2D) -> void:
	area.queue_free()


func _new_area(id: int, operation: Dictionary) -> Area2D:
	var area := Boxes.shaped(Area2D.new(), operation.rect) as Area2D
	area.set_meta("id", id)
	if operation.has("layer"):
		_filter(area, operation)
	var removes_self: bool = operation.get("on_enter", "") == "remove-self"
	area.connect("area_entered", self, "_on_entered", [area, removes_self])
	area.connect("area_exited", self, "_on_exited", [id])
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


func _take_events() -> Array:
	var events := _events
	_events = []
	return events


func _overlapping_pairs() -> Array:
	var found := []
	for area in _level.get_children():
		for other in area.get_overlapping_areas():
			# Each pair is listed at both ends.
			if area.get_meta("id") < other.get_meta("id"):
				found.append([area.get_meta("id"), other.get_meta("id")])
	return found
