# Plays the level by random keys, with the recorder in it. With $INSET it is in a SubViewport.
extends SceneTree

const FRAMES := 3000
const KEYS: Array[String] = ["right", "left", "jump", "down", "dash", "fire", "throw"]

var _random := RandomNumberGenerator.new()


func _initialize() -> void:
	_random.seed = 1
	node_added.connect(_add_recorder)
	if OS.has_environment("INSET"):
		var inset := SubViewport.new()
		inset.add_child(load("res://level.tscn").instantiate())
		root.add_child(inset)
	else:
		change_scene_to_file("res://level.tscn")


func _add_recorder(node: Node) -> void:
	if node.name == "Level":
		node.add_child.call_deferred(load("res://hitproof_recorder.gd").new())


func _process(_delta: float) -> bool:
	var frame := Engine.get_physics_frames()
	if frame % 10 == 0:
		for key in KEYS:
			var event := InputEventAction.new()
			event.action = key
			event.pressed = _random.randf() < (0.7 if key == "right" else 0.3)
			Input.parse_input_event(event)
	if frame == FRAMES / 2 and current_scene:
		reload_current_scene()
	return frame >= FRAMES
