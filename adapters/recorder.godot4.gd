# Records the contacts of a running Godot 4 scene. Add this node to the scene, play, and then run:
#
#     hitproof trace hitproof.jsonl
#
# It follows every Area2D that has one rectangle, circle or capsule, and warns of those that it leaves out.
# It sees where they are once all nodes have had their _physics_process, so move them there.
extends Node

## Where the recording goes. An exported game can write only under user://.
@export var path := "res://hitproof.jsonl"

var _file: FileAccess
## The name in the recording of each area that is followed.
var _ids := {}
var _count := 0
## The areas as the physics step saw them, and the events that have come of it.
var _bodies := {}
var _events := []
var _has_step := false
## Areas that were removed after the step had seen them, and their exits, which belong to the next step.
var _removed := {}
var _next_events := []


func _ready() -> void:
	_file = FileAccess.open(path, FileAccess.WRITE)
	if _file == null:
		push_error("cannot write %s: %s" % [path, error_string(FileAccess.get_open_error())])
		set_physics_process(false)
		return
	_file.store_line('{"version":1,"number":"f32","form":"xywh"}')
	process_physics_priority = 1 << 30
	get_tree().physics_frame.connect(_write_step)
	get_tree().node_added.connect(_follow)
	for area in get_tree().root.find_children("*", "Area2D", true, false):
		_follow(area)


func _physics_process(_delta: float) -> void:
	_has_step = true
	for area: Area2D in _ids:
		var shapes := area.find_children("*", "CollisionShape2D", false, false)
		var is_plain := shapes.size() == 1 and area.get_shape_owners().size() == 1
		var body := _outline(shapes[0]) if is_plain else {}
		if body.is_empty():
			if not area.has_meta("hitproof_left_out"):
				push_warning("hitproof leaves out %s: it has not one plain shape" % area.get_path())
				area.set_meta("hitproof_left_out", true)
			continue
		body.id = _ids[area]
		body.layer = area.collision_layer if area.monitorable else 0
		body.mask = area.collision_mask if area.monitoring else 0
		body.enabled = not shapes[0].disabled
		_bodies[area] = body


func _follow(node: Node) -> void:
	if not node is Area2D or _ids.has(node):
		return
	_count += 1
	_ids[node] = "%s#%d" % [node.name, _count]
	if not node.has_meta("hitproof_id"):
		node.area_entered.connect(_note.bind("enter", node))
		node.area_exited.connect(_note.bind("exit", node))
		node.tree_exiting.connect(_forget.bind(node))
	node.set_meta("hitproof_id", _ids[node])


func _forget(area: Area2D) -> void:
	_ids.erase(area)
	var id: String = area.get_meta("hitproof_id")
	if _events.any(func(event): return event[0] == "enter" and id in event):
		_removed[area] = true
	else:
		_bodies.erase(area)


func _note(other: Area2D, kind: String, area: Area2D) -> void:
	if not area.has_meta("hitproof_left_out") and not other.has_meta("hitproof_left_out"):
		var events := _next_events if _removed.has(area) or _removed.has(other) else _events
		events.append([kind, area.get_meta("hitproof_id"), other.get_meta("hitproof_id")])


# Godot sends a step's signals just before the next frame begins.
func _write_step() -> void:
	if not _has_step:
		return
	var step := {"dt": get_physics_process_delta_time(), "bodies": _bodies.values(), "events": _events}
	_file.store_line(JSON.stringify(step, "", false, true))
	_file.flush()
	_bodies = {}
	_events = _next_events
	_next_events = []
	_removed = {}
	_has_step = false


# The shape as a recording spells it, or nothing if it has no spelling.
func _outline(node: CollisionShape2D) -> Dictionary:
	var place := node.global_transform
	var at := place.origin
	var stretch := place.get_scale().abs()
	if node.shape is RectangleShape2D and is_zero_approx(place.x.normalized().dot(place.y.normalized())):
		var half: Vector2 = node.shape.size * stretch / 2
		if place.x.y == 0:
			return {"rect": [at.x - half.x, at.y - half.y, 2 * half.x, 2 * half.y]}
		return {"obb": [at.x, at.y, half.x, half.y, place.get_rotation()]}
	if not place.is_conformal():
		return {}
	if node.shape is CircleShape2D:
		return {"circle": [at.x, at.y, node.shape.radius * stretch.x]}
	if node.shape is CapsuleShape2D:
		var radius: float = node.shape.radius * stretch.x
		var arm: Vector2 = place.y * (node.shape.height / 2 - node.shape.radius)
		if arm == Vector2.ZERO:
			return {"circle": [at.x, at.y, radius]}
		return {"capsule": [at.x - arm.x, at.y - arm.y, at.x + arm.x, at.y + arm.y, radius]}
	return {}
