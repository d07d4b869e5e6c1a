# Speaks the protocol's suite `play` for the scene.
extends "stage.gd"

const LONGEST_REQUEST := 1 << 20

## The reply that is being made, and its answer.
var _reply := {}
var _answer := {}
var _is_starting := false


func run() -> void:
	var line := OS.read_string_from_stdin(LONGEST_REQUEST)
	while line:
		var request: Dictionary = JSON.parse_string(line)
		_reply = {"seq": int(request.seq)}
		if request.op == "hello":
			_reply.merge(_hello())
		else:
			_answer = {"frames": []}
			_reply.answers = [_answer]
			await _play(request.cases[0])
		say(_reply)
		_reply = {}
		line = OS.read_string_from_stdin(LONGEST_REQUEST)


# The game has quit. If that was the last game, this turn is asked again of a new process.
func _finalize() -> void:
	if _reply:
		_answer.frames += [] if _is_starting else [{"over": true}]
		_answer.exits = true
		say(_reply)


func _hello() -> Dictionary:
	var contract := {"play": {"keys": settings["keys"], "dt": 1.0 / ticks}}
	contract.contacts = {"layers": "one-way", "events": "each-side", "margin": 0.1}
	var hello := {"protocol": 1, "name": packed.resource_path, "number": "f32", "form": "xywh"}
	return hello.merged({"suites": ["play"], "contract": contract})


func _play(turn: Dictionary) -> void:
	if turn.has("seed"):
		_is_starting = true
		await start(int(turn.seed))
		_is_starting = false
		if not reader.has_player():
			_answer.mistake = "the player %s did not come into a new game" % settings.player
			return
		_answer.merge({"has": ["place"], "notes": settings.notes})
		if turn.has("place"):
			place(turn.place)
		reader.poll_tiles()
		if turn.has("level"):
			_answer.level = {"solids": reader.solids()}
	_answer.untested = reader.untested
	var quiet := 0
	for it: Array in turn.holds:
		quiet += int(it[1]) if turn.has("quiet") else 0
		if not is_equal_approx(it[2] * ticks, 1) or not it[0].all(InputMap.has_action):
			_answer.mistake = "[play] may name only input actions, and `dt` is Godot's own, with no `max_dt`"
			return
	await _hold_all(turn, quiet)


# The first `quiet` frames but one are not read.
func _hold_all(turn: Dictionary, quiet: int) -> void:
	for it: Array in turn.holds:
		hold(it[0])
		for _frame in int(it[1]):
			await next_frame()
			quiet -= 1
			if errors.first:
				_answer.error = errors.first
				return
			if is_over():
				_answer.frames.append({"over": true})
				return
			if quiet <= 0:
				_answer.frames.append(_frame_now())


func _frame_now() -> Dictionary:
	var entries := reader.entries
	var key := "changed" if entries.is_brief else "bodies"
	var frame := reader.read(Engine.time_scale / ticks)
	frame[key] = entries.listed.values()
	if entries.removed:
		frame.removed = entries.removed
		entries.removed = []
	entries.listed.clear()
	entries.is_brief = true
	return frame
