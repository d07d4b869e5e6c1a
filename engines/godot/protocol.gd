# Protocol 1 for Godot 3. A subject is a script that extends this one. It defines `hello()`,
# and for each suite a method of that name, which may wait for physics frames.
extends SceneTree


func _initialize() -> void:
	yield(self, "physics_frame")
	var line := _read_line()
	while line != "":
		var request: Dictionary = parse_json(line)
		var reply := {}
		if request.op == "hello":
			reply = call("hello")
			reply.protocol = 1
			reply.number = "f32"
		else:
			reply.answers = []
			for test_case in request.cases:
				var answer = call(request.op, test_case)
				if answer is GDScriptFunctionState:
					answer = yield(answer, "completed")
				reply.answers.append(answer)
		reply.seq = int(request.seq)
		print(_encode(reply))
		line = _read_line()
	quit()


# Godot 3 cannot open a piped standard input, but a child process inherits it.
func _read_line() -> String:
	var output := []
	var status := OS.execute("sed", ["-u", "1q"], true, output)
	return output[0].strip_edges() if status == 0 else ""


# `to_json` keeps only six decimals.
func _encode(value) -> String:
	var parts := PoolStringArray()
	match typeof(value):
		TYPE_REAL:
			# Formatting stops at 16 decimals, so small numbers are scaled up. For an f32 that is exact.
			return "%.16fe-12" % (value * 1e12) if abs(value) < 1 else "%.16f" % value
		TYPE_VECTOR2:
			return _encode([value.x, value.y])
		TYPE_ARRAY:
			for item in value:
				parts.append(_encode(item))
			return "[%s]" % parts.join(",")
		TYPE_DICTIONARY:
			for key in value:
				parts.append("%s:%s" % [to_json(key), _encode(value[key])])
			return "{%s}" % parts.join(",")
	return to_json(value)
