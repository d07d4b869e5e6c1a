# A game's script, which names an autoload and needs the physics server.
extends CharacterBody2D


# How far it gets in one frame, towards a wall that is this far off.
func run_at_wall(distance: float) -> float:
	var wall: StaticBody2D = StaticBody2D.new()
	wall.position.x = distance + 20.0
	for body: PhysicsBody2D in [wall, self]:
		var box: CollisionShape2D = CollisionShape2D.new()
		box.shape = RectangleShape2D.new()
		body.add_child(box)
		(Engine.get_main_loop() as SceneTree).root.add_child(body)
		body.queue_free()
	velocity.x = Tuning.speed
	return position.x if move_and_slide() else -1.0
