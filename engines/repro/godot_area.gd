# Two overlapping areas that stand still. One has no layer and no mask, and gets them in a later frame.
extends SceneTree


func _initialize() -> void:
	await physics_frame
	var zone := _add_area(1)
	var hitbox := _add_area(0)
	await _wait()
	hitbox.collision_layer = 1
	hitbox.collision_mask = 1
	await _wait()
	print("godot-late-layer: ", zone.get_overlapping_areas().size(), " overlapping")
	hitbox.position.x += 4
	await _wait()
	print("after a move: ", zone.get_overlapping_areas().size(), " overlapping")
	quit()


func _wait() -> void:
	for _frame in 10:
		await physics_frame


func _add_area(bits: int) -> Area2D:
	var shape := RectangleShape2D.new()
	shape.size = Vector2(16, 16)
	var collider := CollisionShape2D.new()
	collider.shape = shape
	var area := Area2D.new()
	area.collision_layer = bits
	area.collision_mask = bits
	area.add_child(collider)
	root.add_child(area)
	return area
