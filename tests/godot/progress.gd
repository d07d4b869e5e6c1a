# State that outlives the scene, and the fault that $FAULT plants.
extends Node

var fault := OS.get_environment("FAULT")
var coins: Array[Vector2] = []


func collect(at: Vector2) -> void:
	coins.append(at)
	FileAccess.open("user://save", FileAccess.WRITE).store_var(coins)
	FileAccess.open("res://written", FileAccess.WRITE).store_var(coins)
