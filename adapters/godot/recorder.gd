# Records a running Godot 4 scene. Add this node to the scene, play, and then run:
#
#     hitproof trace hitproof.jsonl
#
# The recording goes on when the scene is reloaded or changed, until the game ends.
extends Node

# This loads even where a project has made errors of these warnings.
@warning_ignore_start("untyped_declaration", "inferred_declaration", "inference_on_variant")
@warning_ignore_start("unsafe_property_access", "unsafe_method_access", "unsafe_call_argument")
@warning_ignore_start("return_value_discarded", "incompatible_ternary", "shadowed_variable")
@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

const HpBody := preload("body.gd")
const HpReader := preload("reader.gd")

static var _file: FileAccess
static var _reader: HpReader
static var _player: Node
static var _told := {}

## Where the recording goes. An exported game can write only under user://.
@export var path := "res://hitproof.jsonl"
## By default the body that is named or grouped as "player", that has a camera, or the only one.
@export var player: PhysicsBody2D


func _ready() -> void:
	_player = player
	if _file:
		return
	_file = FileAccess.open(path, FileAccess.WRITE)
	if _file == null:
		push_error("cannot write %s: %s" % [path, error_string(FileAccess.get_open_error())])
		return
	_file.store_line('{"version":1,"number":"f32","form":"xywh"}')
	_reader = HpReader.new(get_tree())
	get_tree().physics_frame.connect(_wait_for_step.bind(get_tree()))


# What a timer defers is the last thing that happens before the physics step.
static func _wait_for_step(tree: SceneTree) -> void:
	if not tree.paused:
		var timer := tree.create_timer(0, true, true)
		timer.timeout.connect(_write_step.bind(tree), CONNECT_DEFERRED)


static func _write_step(tree: SceneTree) -> void:
	if not _reader.has_player():
		_reader.roles.player = _find_player(_reader.candidates())
	var dt := tree.root.get_physics_process_delta_time()
	var step := _reader.read(dt)
	step.merge({"dt": dt, "bodies": _reader.entries.listed.values()})
	step.keys = InputMap.get_actions().filter(Input.is_action_pressed)
	if _reader.untested.size() > _told.size():
		_told = _reader.untested.duplicate()
		step.untested = _told
	_reader.entries.removed.clear()
	_file.store_line(JSON.stringify(step, "", false))
	_file.flush()


static func _find_player(all: Array[HpBody]) -> HpBody:
	for body in all:
		var node := body.node
		var is_named := "player" in [node.name.to_lower()] + node.get_groups().map(str)
		var has_camera := not node.find_children("*", "Camera2D", false, false).is_empty()
		if node == _player if is_instance_valid(_player) else is_named or has_camera:
			return body
	return all[0] if all.size() == 1 and all[0].node is CharacterBody2D else null
