# Reads a running scene, once for each physics step, as the frames that hitproof judges.
extends RefCounted

const HpBody := preload("body.gd")
const HpEntries := preload("entries.gd")
const HpRoles := preload("roles.gd")
const HpSignals := preload("signals.gd")
const HpTiles := preload("tiles.gd")

## By instance id.
var bodies := {}
var entries := HpEntries.new()
var roles := HpRoles.new()
## What is not judged, and why.
var untested := {}

var _signals := HpSignals.new()
var _layers: Array[HpTiles] = []
var _names := {}
var _busy := {}
var _space: RID
## Godot sends the signals of a step before this is set.
var _is_ticking := false


func _init(tree: SceneTree) -> void:
	tree.node_added.connect(_follow)
	tree.physics_frame.connect(_tick)
	var left: Array[Node] = [tree.root]
	while left:
		var node: Node = left.pop_front()
		_follow(node)
		left.append_array(node.get_children(true))


## The bodies that keys might move.
func candidates() -> Array[HpBody]:
	var all: Array[HpBody] = []
	for body: HpBody in bodies.values():
		if is_instance_valid(body.node) and not (body.is_area or body.is_wall):
			if body.node.is_inside_tree():
				all.append(body)
	return all


func has_player() -> bool:
	return roles.player != null and is_instance_valid(roles.player.node)


func solids() -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	for layer in _layers:
		all.append_array(layer.solids())
	return all


## Whether the tiles have changed since this was last asked.
func poll_tiles() -> bool:
	var has_changed := false
	_find_space()
	for layer in _layers:
		if layer.poll(_space):
			has_changed = true
			if layer.has_moved:
				untested["moving-tiles"] = "the layer %s moves, so it is left out" % layer.node.name
	if has_changed:
		_layers = _layers.filter(func(it: HpTiles) -> bool: return is_instance_valid(it.node))
	return has_changed


## Brings `entries` up to date, and gives the frame's other keys.
func read(dt: float) -> Dictionary:
	_is_ticking = false
	var frame := {"solids": solids()} if poll_tiles() else {}
	if not has_player():
		roles.player = null
	var is_all_stale := roles.player != null and roles.poll_exceptions()
	for key: int in bodies.keys():
		var body: HpBody = bodies[key]
		if not is_instance_valid(body.node):
			_forget(key, body)
			continue
		body.poll(_space)
		# Its role may change with its age alone.
		if body.rest <= HpSignals.SETTLED or is_all_stale or body.age == roundi(1 / dt):
			_update(key, body, dt)
	var events := _signals.events(_busy)
	if _signals.watched:
		frame.events = events
	if roles.has_excused_jump:
		untested.jumps = "a jump of the player was taken for a door or a respawn, and needed no free path"
	return frame


func _tick() -> void:
	_is_ticking = true


func _find_space() -> void:
	if has_player() and roles.player.node.is_inside_tree():
		_space = roles.player.node.get_world_2d().space
		return
	for body: HpBody in bodies.values():
		if is_instance_valid(body.node) and body.space().is_valid():
			_space = body.space()
			return


func _update(key: int, body: HpBody, dt: float) -> void:
	var role := roles.of(body, dt) if body.is_present else {}
	var parts: Array[Dictionary] = []
	if role:
		parts = body.outlines(body.places[0], role.get("solid", false))
	entries.put(body.id, parts, role)
	if body.is_area or (role.get("collides") and not role.has("teleport")):
		_signals.update(key, body, entries)
	else:
		_signals.forget(key, entries)
	if body.age > 0:
		return
	if role and parts.size() < body.shape_count():
		untested.shapes = "%s has a round shape that is stretched, which is left out" % body.id
	if (body.is_area or body == roles.player) and body.shape_count() > 1:
		untested.signals = "%s has several shapes, so signals about it are not judged" % body.id
	if not body.is_present and body.space().is_valid():
		untested.worlds = "%s is in a world of its own, which is left out" % body.id


func _follow(node: Node) -> void:
	if node is TileMapLayer and not _layers.any(func(it: HpTiles) -> bool: return it.node == node):
		_layers.append(HpTiles.new(node))
	if not node is CollisionObject2D or bodies.has(node.get_instance_id()):
		return
	# The number in a name that Godot has made up differs from game to game.
	var label := String(node.name)
	if label.begins_with("@"):
		var file := node.scene_file_path.get_file().get_basename()
		label = file.to_pascal_case() if file else node.get_class()
	_names[label] = _names.get(label, 0) + 1
	var key := node.get_instance_id()
	bodies[key] = HpBody.new(
		node, label if _names[label] == 1 else "%s#%d" % [label, _names[label]]
	)
	if node is Area2D:
		node.area_entered.connect(_note.bind(key, true))
		node.body_entered.connect(_note.bind(key, true))
		node.area_exited.connect(_note.bind(key, false))
		node.body_exited.connect(_note.bind(key, false))


func _note(other: Node, key: int, has_entered: bool) -> void:
	var area: HpBody = bodies[key]
	area.rest = mini(area.rest, HpSignals.SETTLED - 1)
	if has_entered:
		area.open[other.get_instance_id()] = true
		_busy[key] = area
	elif area.open.erase(other.get_instance_id()) and area.open.is_empty():
		_busy.erase(key)
	# No step has caused this one.
	if _is_ticking or not Engine.is_in_physics_frame():
		area.disturb()
	if has_entered and has_player():
		roles.note_entry(area.node, other)


func _forget(key: int, body: HpBody) -> void:
	entries.put(body.id, [], {})
	_signals.forget(key, entries)
	roles.forget(body)
	_busy.erase(key)
	bodies.erase(key)
