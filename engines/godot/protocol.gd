# Protocol 1 for Godot 4. A subject is a script that extends this one. It defines `hello()`, and for each
# query a method of that name, which takes the case and the kinds of shape, and may wait for physics frames.
extends SceneTree

const LONGEST_LINE := 1 << 22


func _initialize() -> void:
	await physics_frame
	var line := OS.read_string_from_stdin(LONGEST_LINE)
	while line != "":
		var request: Dictionary = JSON.parse_string(line)
		var reply := {"seq": int(request.seq)}
		if request.op == "hello":
			reply.merge(call("hello"))
			reply.merge({"protocol": 1, "number": "f32"})
		else:
			var words: PackedStringArray = request.op.split(".")
			var kinds := (words[1] if words.size() > 1 else "rect-rect").split("-")
			reply.answers = []
			for test_case in request.cases:
				reply.answers.append(await call(words[0], test_case, kinds))
		print(JSON.stringify(reply, "", false, true))
		line = OS.read_string_from_stdin(LONGEST_LINE)
	quit()


# The last word of the command line, for a script that holds several subjects.
func subject() -> String:
	return OS.get_cmdline_user_args()[-1]


# The names of a query's suites: one for each kind.
func each_kind(query: String, kinds: Array) -> Array:
	return kinds.map(func(kind: String) -> String: return "%s.%s" % [query, kind])


# One for each pair of kinds, in one order.
func each_pair(query: String, kinds: Array) -> Array:
	var pairs := []
	for first in kinds.size():
		for second in kinds.slice(first):
			pairs.append("%s-%s" % [kinds[first], second])
	return each_kind(query, pairs)
