# Finds the player, the keys and the bullets of a scene, by trying each input action.
extends "stage.gd"

const UI_ACTIONS: Array[String] = [
	"ui_left", "ui_right", "ui_up", "ui_down", "ui_accept", "ui_select"
]
## How long a scene is left alone before a key is tried, in seconds. The second is for an intro.
const WAITS: Array[int] = [1, 6]

## The action that is being tried.
var _trying := ""
var _is_done := false
var _found := {}
var _sources := {}
var _kinds := {}


func run() -> void:
	var found := await _survey()
	_is_done = true
	say(found.merged({"seq": 0}))


# The game has quit. Under an action that is being tried, hitproof starts again without that one.
func _finalize() -> void:
	if not _is_done:
		var found := _found if _found else {"error": "the scene quits by itself"}
		say({"seq": 0, "quits": _trying} if _trying else found.merged({"seq": 0}))


func _survey() -> Dictionary:
	var named: String = settings.player
	settings.player = ""
	if not packed or not packed.can_instantiate():
		var why := "Godot cannot load the scene " + scene if scene else "there is no main scene"
		return {"error": why, "needs_scene": settings.scene.is_empty()}
	for key: String in settings["keys"]:
		if not InputMap.has_action(key):
			var why := "--keys: there is no action `%s`; the project has %s"
			return {"error": why % [key, _listed(_own_actions())]}
	var trials := {}
	var bodies := []
	for wait in WAITS:
		var idle := await _try([], wait)
		if errors.first:
			return {"error": "a script fails before any key is pressed: " + errors.first}
		bodies = idle.trails.keys()
		trials = await _try_all(idle, wait)
		if trials.values().any(func(it: Dictionary) -> bool: return not it.moved.is_empty()):
			break
	_found = _choose_player(trials, bodies, named)
	if _found.has("player"):
		_found.merge(_choose_keys(trials, _found.player))
		_found.bullets = []
		await _find_bullets(_found["keys"])
	return _found


func _own_actions() -> Array:
	return InputMap.get_actions().map(str).filter(
		func(it: String) -> bool: return not it.begins_with("ui_")
	)


func _is_used_ui_action(action: String) -> bool:
	return action in UI_ACTIONS or (action.begins_with("ui_") and _is_quoted(action))


func _is_quoted(action: String) -> bool:
	var quotes := func(source: String) -> bool:
		return source.contains('"%s"' % action) or source.contains("'%s'" % action)
	return _sources.values().any(quotes)


# Where each body is while the keys are held, and how the game ends up.
func _try(keys: Array, wait: int) -> Dictionary:
	await start(0)
	for _frame in wait * ticks:
		await next_frame()
	var trial := {"trails": {}, "ends": is_over()}
	hold(keys)
	for frame in ticks / 2:
		await next_frame()
		if frame == ticks / 3:
			hold([])
		for body in reader.candidates():
			trial.trails.get_or_add(body.id, []).append(body.node.global_position)
	trial.ends = is_over() and not trial.ends
	trial.nodes = get_node_count()
	for node in root.find_children("*", "", true, false):
		var script: Script = node.get_script()
		while script:
			_sources[script] = script.source_code
			script = script.get_base_script()
	return trial


# For each action: the bodies that it moves first, and whether it does anything or ends the game.
func _try_all(idle: Dictionary, wait: int) -> Dictionary:
	var again := await _try([], wait)
	var actions: Array = settings["keys"]
	if actions.is_empty():
		actions = _own_actions() + InputMap.get_actions().map(str).filter(_is_used_ui_action)
	var trials := {}
	for action: String in actions:
		trials[action] = {"moved": [], "acts": false, "ends": true}
		if action in settings.quitting:
			continue
		_trying = action
		var trial := await _try([action], wait)
		_trying = ""
		var soonest := ticks
		for id: String in idle.trails if not trial.ends else {}:
			var frame := _parting(idle.trails[id], trial.trails.get(id, []))
			if frame <= soonest and frame < _parting(idle.trails[id], again.trails.get(id, [])):
				trials[action].moved = (trials[action].moved if frame == soonest else []) + [id]
				soonest = frame
		trials[action].acts = (
			soonest < ticks or (trial.nodes != idle.nodes and again.nodes == idle.nodes)
		)
		trials[action].ends = trial.ends
	return trials


# The first frame in which two trails differ.
func _parting(a: Array, b: Array) -> int:
	for frame in mini(a.size(), b.size()):
		if a[frame].distance_to(b[frame]) > 0.01:
			return frame
	return ticks


func _choose_player(trials: Dictionary, bodies: Array, named: String) -> Dictionary:
	if bodies.is_empty():
		return {
			"error": "the scene has no CharacterBody2D or RigidBody2D, as a menu has none",
			"needs_scene": true
		}
	var votes := {}
	for trial: Dictionary in trials.values():
		for id: String in trial.moved:
			votes[id] = votes.get(id, 0) + 1
	var best := votes.keys().filter(
		func(id: String) -> bool: return votes[id] == votes.values().max()
	)
	if named:
		best = bodies.filter(
			func(id: String) -> bool: return id.nocasecmp_to(named.get_file()) == 0
		)
	if best.size() == 1:
		return {"player": best[0]}
	if named:
		return {
			"error": "--player: there is no body `%s`; the scene has %s" % [named, _listed(bodies)]
		}
	if best:
		return {"error": "keys move several bodies, so name one with --player: " + _listed(best)}
	var tried := "no input action moves a body, as in a menu. Tried: %s. Bodies: %s"
	return {"error": tried % [_listed(trials.keys()), _listed(bodies)], "needs_scene": true}


func _choose_keys(trials: Dictionary, player: String) -> Dictionary:
	var keys := []
	var ending := []
	var idle := []
	for action: String in trials:
		if (
			action in settings["keys"]
			or (not trials[action].ends and (trials[action].acts or _is_quoted(action)))
		):
			keys.append(action)
		elif trials[action].ends:
			ending.append(action)
		elif not action.begins_with("ui_"):
			idle.append(action)
	if keys.is_empty() or keys.size() > 32:
		return {
			"keys": [],
			"error": "name 1 to 32 actions with --keys, out of " + _listed(trials.keys())
		}
	var notes := ["the player is %s, and the keys are %s" % [player, _listed(keys)]]
	if ending:
		notes.append("not pressed, since they pause, quit or change the scene: " + _listed(ending))
	if idle:
		notes.append(
			"not pressed, since they did nothing and no script names them: " + _listed(idle)
		)
	return {"keys": keys, "notes": notes}


# Notes the kinds of area that fly, and that stop when they are told of a wall.
func _find_bullets(keys: Array) -> void:
	for key: String in keys:
		await start(0)
		for frame in 2 * ticks:
			if frame % 10 == 0:
				hold([key] if frame % 20 == 0 else [])
			await next_frame()
			if is_over():
				break
			reader.read(1.0 / ticks)
			for body: HpReader.HpBody in reader.bodies.values():
				if is_instance_valid(body.node) and _flies(body) and not _kinds.has(body.kind):
					_kinds[body.kind] = true
					if await _is_stopped(body):
						_found.bullets.append(body.kind)


func _flies(body: HpReader.HpBody) -> bool:
	if not (body.is_area and body.age > 0 and body.rest == 0 and body.node.monitoring):
		return false
	var holder := body.node.get_parent()
	return not (holder is PhysicsBody2D and not body.node.top_level)


func _is_stopped(body: HpReader.HpBody) -> bool:
	var area: Area2D = body.node
	for wall in root.find_children("*", "Node2D", true, false):
		var is_tiles := wall is TileMapLayer or wall.is_class("TileMap")
		if is_tiles or (wall is StaticBody2D and wall.collision_layer & area.collision_mask):
			area.body_entered.emit(wall)
			for _frame in 3:
				await next_frame()
				reader.read(1.0 / ticks)
			return not is_instance_valid(area) or body.rest > 0 or body.shape_count() == 0
	return false


static func _listed(names: Array) -> String:
	return (
		", ".join(names.slice(0, 40)) + (" and more" if names.size() > 40 else "")
		if names
		else "none"
	)
