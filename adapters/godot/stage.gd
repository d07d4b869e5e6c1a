# Starts the scene again and again in one process, and presses its keys.
extends SceneTree

const HpErrors := preload("errors.gd")
const HpMemory := preload("memory.gd")
const HpReader := preload("reader.gd")

const MAIN_SCENE := "application/run/main_scene"
## How long a scene may take to bring its player in, in seconds.
const PATIENCE := 10

## What hitproof has written for this run.
var settings: Dictionary = JSON.parse_string(
	FileAccess.get_file_as_string("res://.hitproof/run.json")
)
var errors := HpErrors.new()
var reader: HpReader
var scene: String
var packed: PackedScene
var ticks: int = Engine.physics_ticks_per_second

var _memory: HpMemory
var _game: Node
var _held := []
var _seed := 0
var _saves := 0


func _init() -> void:
	OS.add_logger(errors)
	_forget_saves()


func _initialize() -> void:
	# An autoload may look for the scene as it gets ready.
	var stand_in := Node2D.new()
	root.add_child(stand_in)
	current_scene = stand_in
	await process_frame
	for action in InputMap.get_actions():
		InputMap.action_erase_events(action)
	scene = settings.scene if settings.scene else ProjectSettings.get_setting(MAIN_SCENE, "")
	packed = load(scene) as PackedScene if scene and ResourceLoader.exists(scene) else null
	await run()
	quit()


func run() -> void:
	pass


func say(message: Dictionary) -> void:
	printraw("\n", JSON.stringify(message, "", false), "\n")


## Begins a new game, and waits for its player if one is known.
func start(chance: int) -> void:
	reader = null
	hold([])
	paused = false
	Engine.time_scale = 1
	var is_first := _memory == null
	if is_first:
		_memory = HpMemory.new()
		for child in root.get_children().filter(func(it: Node) -> bool: return it != current_scene):
			_memory.keep(child)
	# A change of scene may still be on its way.
	for _round in 2:
		_memory.sweep(root)
		await process_frame
	for tween in get_processed_tweens() if not is_first else []:
		tween.kill()
	_memory.restore()
	_forget_saves()
	root.world_2d = World2D.new()
	errors.first = errors.first if is_first else ""
	_seed = chance << 24
	seed(_seed)
	reader = HpReader.new(self)
	reader.roles.bullets = settings.get("bullets", [])
	_game = packed.instantiate()
	if is_first:
		_memory.keep_shared(_game)
	_game.tree_entered.connect(func() -> void: current_scene = _game, CONNECT_ONE_SHOT)
	root.add_child(_game)
	for _frame in PATIENCE * ticks if settings.player else 0:
		for body in reader.candidates():
			if body.id == settings.player:
				reader.roles.player = body
				return
		await process_frame


## Puts the middle of the player here.
func place(at: Array) -> void:
	var player := reader.roles.player
	player.poll(player.space())
	var middle := player.node.global_transform * player.extent.get_center()
	player.node.global_position += Vector2(at[0], at[1]) - middle
	player.node.set("linear_velocity" if player.node is RigidBody2D else "velocity", Vector2.ZERO)
	player.poll(RID())


## As events, so that `_input` hears them too.
func hold(keys: Array) -> void:
	for key: String in _held + keys:
		if (key in keys) != (key in _held):
			var event := InputEventAction.new()
			event.action = key
			event.pressed = key in keys
			Input.parse_input_event(event)
	_held = keys
	Input.flush_buffered_events()


## To be awaited. It comes after the next physics step, and before the nodes' `_process`.
func next_frame() -> Signal:
	# A game may have called `randomize`.
	_seed += 1
	seed(_seed)
	return process_frame


func is_over() -> bool:
	if paused or Engine.time_scale == 0 or not is_instance_valid(_game) or current_scene != _game:
		return true
	return not settings.player.is_empty() and not reader.has_player()


# Each game gets an empty user://, so that the real one is never touched.
func _forget_saves() -> void:
	var home := OS.get_user_data_dir()
	if _saves == 0 or DirAccess.get_files_at(home) or DirAccess.get_directories_at(home):
		_saves += 1
		for variable: String in ["XDG_DATA_HOME", "APPDATA", "HOME"]:
			OS.set_environment(variable, "%s/%d-%d" % [settings.saves, OS.get_process_id(), _saves])
		DirAccess.make_dir_recursive_absolute(OS.get_user_data_dir())
