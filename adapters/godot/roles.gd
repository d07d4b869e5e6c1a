# Says what each body is to the judge of motion: a solid, something that must stay out of solids,
# or an area that must not be skipped.
#
# In Godot a body is stopped by what its own mask holds, and in hitproof each must see the other.
# So what stands still has its layers in the upper 32 bits and sees all, and three bits are set aside.
extends RefCounted

const HpBody := preload("body.gd")

const PLAYER := 1 << 29
const TRIGGER := 1 << 30
const MOVER := 1 << 31
const LAYERS := PLAYER - 1
## A jump of more than this many times its size is no dash.
const LONGEST_DASH := 12.0

var player: HpBody
## The kinds of area that a wall is known to stop.
var bullets := []
var has_excused_jump := false

## The last step in which the player entered an area.
var _triggered_at := -1000
## The ids of the characters that their last move showed to be moved by `move_and_slide`.
var _sliding := {}
## The ids of the rigid bodies that began in a solid.
var _embedded := {}
var _exceptions: Array[PhysicsBody2D] = []


## Whether the bodies that the player passes through have changed.
func poll_exceptions() -> bool:
	var last := _exceptions
	_exceptions = player.node.get_collision_exceptions()
	return last != _exceptions


## The player may enter by its body, or by an area of its own.
func note_entry(area: Area2D, other: Node) -> void:
	var own := player.node
	var is_own := other == own or own.is_ancestor_of(other)
	if is_own != own.is_ancestor_of(area) and (is_own or other is Area2D):
		_triggered_at = Engine.get_physics_frames()


func forget(body: HpBody) -> void:
	_sliding.erase(body.id)
	_embedded.erase(body.id)


## The keys of its entries. There are none if it has no role.
func of(body: HpBody, dt: float) -> Dictionary:
	var node := body.node
	if body.is_area:
		return _of_area(body)
	var mask := node.collision_mask << 32
	var role := {"no_events": true, "solid": not _exceptions.has(node)}
	if body.is_wall:
		role.merge({"layer": node.collision_layer << 32, "mask": -1})
		return role
	var rigid := node as RigidBody2D
	var velocity: Vector2 = rigid.linear_velocity if rigid else node.get_real_velocity()
	var unexplained := (body.move() - velocity * dt).length()
	var has_jumped := unexplained > body.size() / 2
	var collides := node.can_process() and not (rigid and rigid.freeze)
	if body == player:
		role.merge(
			{"solid": false, "player": true, "layer": PLAYER | node.collision_layer & LAYERS}, true
		)
		role.mask = mask | node.collision_mask & LAYERS | TRIGGER
		has_jumped = has_jumped and _is_put_there(dt)
		has_excused_jump = has_excused_jump or has_jumped
	else:
		role.merge({"layer": MOVER | node.collision_layer & LAYERS, "mask": mask | PLAYER})
		if not rigid and (unexplained > 0.5 or velocity):
			_sliding[body.id] = unexplained <= 0.5
		collides = collides and (_is_free(body, dt) if rigid else _sliding.get(body.id, false))
		collides = collides and node.get_collision_exceptions().is_empty()
		has_jumped = has_jumped and collides
	role.collides = collides
	if has_jumped:
		role.teleport = true
	return role


# A shot may begin in the wall that its gun is held against, and the engine takes its time with it.
func _is_free(body: HpBody, dt: float) -> bool:
	if body.age == 0:
		_embedded[body.id] = body.node.test_move(body.places[0], Vector2.ZERO, null, 0, true)
	return not _embedded.get(body.id, false) or body.age * dt > 0.5


func _of_area(body: HpBody) -> Dictionary:
	var area: Area2D = body.node
	# One of the connections is the reader's own.
	if not area.monitoring or body.age < 2 or area.body_entered.get_connections().size() < 2:
		return {}
	if body.kind in bullets and body.rest == 0 and not area.has_overlapping_bodies():
		var last := body.places[1].origin - body.places[2].origin
		var role := {"no_events": true, "collides": true, "layer": MOVER}
		role.mask = area.collision_mask << 32
		role.teleport = (body.move() - last).length() > last.length() / 4
		return role
	if body.rest > 0 and player and not area.overlaps_body(player.node):
		var mask := 0 if player.node.is_ancestor_of(area) else area.collision_mask & LAYERS
		return {"no_events": true, "pickup": true, "layer": TRIGGER, "mask": mask}
	return {}


# Whether the player's jump is that of a door or a checkpoint, which the game means.
func _is_put_there(dt: float) -> bool:
	var since := (Engine.get_physics_frames() - _triggered_at) * dt
	if since < 0.25 or player.move().length() > LONGEST_DASH * player.size():
		return true
	for other: Node2D in player.node.get_viewport().find_children("*", "Node2D", true, false):
		var is_landmark := other is Marker2D or other is Area2D or other.get_class() == "Node2D"
		var beside := other.global_position.distance_to(player.places[0].origin)
		if is_landmark and beside <= player.size() / 3 and not player.node.is_ancestor_of(other):
			return true
	return false
