# An autoload that is of use only once it is ready.
extends Node

var speed: float = 0.0


func _ready() -> void:
	speed = 6000.0
