# A scene for the recorder: areas of each shape wander, and some are freed and replaced.
extends SceneTree

const FRAMES := 600

var random := RandomNumberGenerator.new()
var areas := Node2D.new()
var frame := 0


func _initialize() -> void:
	random.seed = 1
	root.add_child(load("res://hitproof_recorder.gd").new())
	root.add_child(areas)
	for index in 12:
		spawn(index)


func spawn(index: int) -> void:
	var area := Area2D.new()
	var outline := CollisionShape2D.new()
	outline.shape = [RectangleShape2D, CircleShape2D, CapsuleShape2D][index % 3].new()
	area.add_child(outline)
	area.position = Vector2(random.randf_range(0, 100), random.randf_range(0, 100))
	area.rotation = 0.0 if index % 2 == 0 else random.randf_range(0, TAU)
	area.collision_mask = 0 if index == 4 else 1
	areas.add_child(area)


func _physics_process(_delta: float) -> bool:
	frame += 1
	for area: Area2D in areas.get_children():
		var step := Vector2(random.randf_range(-4, 4), random.randf_range(-4, 4))
		area.position = (area.position + step).clampf(0, 100)
	if frame % 20 == 0:
		areas.get_child(0).queue_free()
		spawn(random.randi_range(0, 11))
	if frame % 50 == 0:
		areas.get_child(1).free()
		spawn(random.randi_range(0, 11))
	return frame == FRAMES
