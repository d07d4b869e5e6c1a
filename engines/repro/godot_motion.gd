# Godot's cast_motion and move_and_slide, against one static box at (1, 1). Every half size is 1.
extends SceneTree

var _shape := RectangleShape2D.new()


func _initialize() -> void:
	_shape.extents = Vector2(1, 1)
	_add(StaticBody2D.new(), Vector2(1, 1))
	yield(self, "physics_frame")
	print("godot-bisects: ", _cast(Vector2(-101, 1), Vector2(1000, 0)))
	var from_face := _cast(Vector2(3, 1), Vector2(2, 2))
	var from_corner := _cast(Vector2(3, 3), Vector2(2, 2))
	print("godot-leaving: ", from_face, " from the face, ", from_corner, " from the corner")

	var bullet := KinematicBody2D.new()
	_add(bullet, Vector2(-1, 1))
	yield(self, "physics_frame")
	bullet.move_and_slide(Vector2(1100, 0) * Engine.iterations_per_second)
	print("godot-tunnels: x = ", round(bullet.position.x))

	_add(StaticBody2D.new(), Vector2(5, 1))
	var squeezed := KinematicBody2D.new()
	_add(squeezed, Vector2(3, 1))
	yield(self, "physics_frame")
	squeezed.move_and_slide(Vector2(1, 1) * Engine.iterations_per_second)
	print("godot-safe-margin: ", squeezed.position.round())
	quit()


func _add(body: PhysicsBody2D, position: Vector2) -> void:
	var collider := CollisionShape2D.new()
	collider.shape = _shape
	body.add_child(collider)
	body.position = position
	root.add_child(body)


func _cast(start: Vector2, motion: Vector2) -> Array:
	var query := Physics2DShapeQueryParameters.new()
	query.set_shape(_shape)
	query.transform = Transform2D(0, start)
	query.motion = motion
	return root.world_2d.direct_space_state.cast_motion(query)
