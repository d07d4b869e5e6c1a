# `Area2D`, removed at once with `free`.
extends "res://area.gd"


func hello() -> Dictionary:
	return {"name": "godot-area-free", "form": "center", "suites": ["contacts"]}


func _remove(area: Area2D) -> void:
	area.free()
