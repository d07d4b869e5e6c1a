# Godot's cast_motion and move_and_slide, among static boxes. A box is a centre and a size.
extends SceneTree

var _level: Node2D


func _initialize() -> void:
	await physics_frame
	print("godot-tunnels: ", await _slide(Vector2(967, 0), [Rect2(64, 0, 2, 2)]))
	var gap := [Rect2(-2, 0, 2, 8), Rect2(2, 0, 2, 8)]
	print("godot-safe-margin: ", await _slide(Vector2(0, 1), gap))

	await _build([Rect2(2, 6, 4, 4)])
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = _box(Vector2(4, 8))
	query.transform = Transform2D(0, Vector2(-6, 8))
	query.motion = Vector2(8, 8)
	print("godot-cast-corner: %.2f" % root.world_2d.direct_space_state.cast_motion(query)[0])
	quit()


# Where a body of 2 by 2 ends that starts at the origin, to a whole number.
func _slide(move: Vector2, walls: Array) -> Vector2i:
	await _build(walls)
	var body := CharacterBody2D.new()
	_add(body, Rect2(0, 0, 2, 2))
	await physics_frame
	body.velocity = move * Engine.physics_ticks_per_second
	body.move_and_slide()
	return Vector2i(body.position.round())


func _build(walls: Array) -> void:
	if _level:
		_level.free()
	_level = Node2D.new()
	root.add_child(_level)
	for wall in walls:
		_add(StaticBody2D.new(), wall)
	await physics_frame


func _add(body: PhysicsBody2D, box: Rect2) -> void:
	var collider := CollisionShape2D.new()
	collider.shape = _box(box.size)
	body.add_child(collider)
	body.position = box.position
	_level.add_child(body)


func _box(size: Vector2) -> RectangleShape2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	return shape
