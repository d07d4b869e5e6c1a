# Runs, jumps, crouches, drops, dashes, fires and throws.
extends CharacterBody2D

var _facing := 1.0
var _dropping := 0
var _cooldown := 0

@onready var _shape: CollisionShape2D = $Shape


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("jump") and is_on_floor():
		if Input.is_action_pressed("down"):
			_dropping = 12
		else:
			velocity.y = -340
	elif event.is_action_pressed("pause"):
		get_tree().paused = true
	elif event.is_action_pressed("leave"):
		get_tree().quit()


func _physics_process(delta: float) -> void:
	var way := Input.get_axis("left", "right")
	_facing = way if way else _facing
	_dropping -= 1
	_cooldown -= 1
	set_collision_mask_value(2, _dropping <= 0)
	_crouch(Input.is_action_pressed("down"))
	velocity = Vector2(way * 120, minf(velocity.y + 900 * delta, 400))
	if Input.is_action_just_pressed("dash"):
		_dash()
	if Progress.fault == "fast-fall-by-position" and velocity.y > 100 and position.y < 112:
		position.y += 11
	if Progress.fault == "sinks-through-floor" and position.x > 120:
		position += velocity * delta
	else:
		move_and_slide()
	if Progress.fault == "wind-by-position" and position.x > 560:
		position.x += 4
	if _cooldown < 0 and Input.is_action_pressed("fire"):
		_fire()
	if _cooldown < 0 and Input.is_action_pressed("throw"):
		_throw()
	if position.y > 240:
		get_tree().reload_current_scene.call_deferred()


func _crouch(is_low: bool) -> void:
	var is_low_now: bool = _shape.shape.size.y < 24
	if is_low_now and not is_low and Progress.fault != "grows-under-ceiling":
		is_low = test_move(global_transform, Vector2(0, -12))
	if is_low != is_low_now:
		_shape.shape.size.y = 12 if is_low else 24
		_shape.position.y = -_shape.shape.size.y / 2


func _dash() -> void:
	var by := Vector2(_facing * 40, 0)
	if Progress.fault == "dash-by-position":
		position += by
	else:
		move_and_collide(by if Progress.fault == "dash-skips-checkpoint" else by / 4)


func _fire() -> void:
	_cooldown = 20
	var bullet: Area2D = Body.ball(Area2D.new(), position + Vector2(0, -6), 2)
	bullet.set_script(load("res://bullet.gd"))
	bullet.speed = _facing * (900 if Progress.fault == "bullet-too-fast" else 300)
	bullet.monitorable = Progress.fault != "bullet-not-monitorable"
	bullet.collision_layer = 0
	get_parent().add_child.call_deferred(bullet)


func _throw() -> void:
	_cooldown = 40
	var stone: RigidBody2D = Body.ball(RigidBody2D.new(), position + Vector2(0, -6), 4)
	stone.linear_velocity = Vector2(
		_facing * (1500 if Progress.fault == "stone-too-fast" else 100), -40
	)
	stone.collision_layer = 0
	get_parent().add_child(stone)
	stone.create_tween().tween_callback(stone.queue_free).set_delay(1)
