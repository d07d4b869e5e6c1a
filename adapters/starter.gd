# A hitproof adapter for Godot 3, which needs GNU sed. For Godot 4, see `hitproof adapter godot4`.
# Put your code in the marked part, save this as adapter.gd in your project's folder, and run there:
#
#     hitproof check -- godot3-server --script adapter.gd
#
# Any Godot 3 binary will do in place of godot3-server; give a desktop one --no-window.
# To test more, write the function for a suite and add its name to SUITES:
#
#     point(rect, point)   -> bool
#     overlap(a, b)        -> bool
#     sweep(a, da, b)      -> false, {"t": 0.25} or {"t": 0.25, "normal": Vector2.LEFT}
#     push(a, b)           -> false, or the shortest Vector2 that moves a out of b
#     walls(a, da, walls)  -> the Vector2 that a really moves
#     ray_rect(from, by, rect)  -> as sweep, for the suite "ray.rect"
#     tiles(test_case), pairs(test_case), contacts(test_case), hits(test_case)
#                          -> the answer as the protocol spells it
#
# Other shapes go after a dot: the suite "overlap.circle-rect" calls overlap_circle_rect.
extends SceneTree

# YOUR PART BEGINS
# What hitproof checks. Replace each body with a call to your own code.
#
# Shapes and vectors arrive as arrays of numbers. Say "no hit" with false, not null. Give these functions
# no return type: one that fails then returns null, which is reported, in place of a false answer.

const NAME := "my-game"
const NUMBER := "f32"  # Vector2 and Rect2 hold f32. Otherwise "f64" or "i32".
const FORM := "xywh"  # or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
const SUITES := [
	"overlap",  #: overlap
	#: entries
]


#: if overlap
func overlap(a: Array, b: Array):
	return Rect2(a[0], a[1], a[2], a[3]).intersects(Rect2(b[0], b[1], b[2], b[3]))


#: stubs
# YOUR PART ENDS


func _initialize() -> void:
	var line := _read_line()
	while line != "":
		print(_encode(_reply_to(parse_json(line))))
		line = _read_line()
	quit()


# Godot 3 cannot open a piped standard input, but a child process inherits it.
func _read_line() -> String:
	var output := []
	var status := OS.execute("sed", ["-u", "1q"], true, output)
	return output[0].strip_edges() if status == 0 else ""


func _reply_to(request: Dictionary) -> Dictionary:
	if request.op == "hello":
		return {
			"seq": int(request.seq),
			"protocol": 1,
			"name": NAME,
			"number": NUMBER,
			"form": FORM,
			"suites": SUITES,
			# Godot 3 misreads some decimals in JSON, but no multiple of 1/16.
			"contract": {"version": 1, "domain": {"quantum": 0.0625}},
		}
	var answers := []
	for test_case in request.cases:
		answers.append(_answer(request.op, test_case))
	return {"seq": int(request.seq), "answers": answers}


func _answer(suite: String, test_case: Dictionary):
	var arguments := []
	for field in ["from", "by", "rect", "shape", "point", "a", "da", "v", "b", "walls"]:
		if test_case.has(field):
			arguments.append(test_case[field])
	if test_case.has("moves") or test_case.has("steps"):
		arguments = [test_case]
	var answer = callv(suite.replace(".", "_").replace("-", "_"), arguments)
	if answer == null:
		return {"error": "%s failed or returned null; see Godot's log" % suite}
	var may_miss = suite.split(".")[0] in ["sweep", "push", "ray", "distance", "manifold"]
	if may_miss and answer is bool and not answer:
		return null
	return answer


# `to_json` keeps only six decimals, and writes a Vector2 as a string.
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
