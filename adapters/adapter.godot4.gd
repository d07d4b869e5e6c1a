# A hitproof adapter for Godot 4.4 or later. Put your code in the marked part, save this
# as adapter.gd in your project's folder, and run there:
#
#     hitproof check -- godot --headless --script adapter.gd
#
# To test more, write the function or class for a suite and add it to `suites`.
# `hitproof init godot4 --suite NAME` starts one for any suite.
#
# Shapes and vectors arrive as arrays of numbers. Say "no hit" with false, not null:
# null is what GDScript returns from a function that fails, so it is reported as an error.
extends SceneTree

# YOUR PART BEGINS
const NAME := "my-game"
const NUMBER := "f32"  # Vector2 and Rect2 hold f32. Otherwise "f64" or "i32".
const FORM := "xywh"  # or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
const CAN := []

var suites := {"overlap": overlap}


# Replace this body with a call to your own code. It has no return type, because
# a typed function that fails returns false, which would pass for an answer.
func overlap(a: Array, b: Array):
	return Rect2(a[0], a[1], a[2], a[3]).intersects(Rect2(b[0], b[1], b[2], b[3]))


# YOUR PART ENDS

const LONGEST_REQUEST := 1 << 22
const FIELDS := ["from", "by", "rect", "shape", "point", "a", "da", "b", "db", "walls"]
const KINDS := ["rect", "circle", "segment", "capsule", "obb", "polygon"]


func _initialize() -> void:
	var line := OS.read_string_from_stdin(LONGEST_REQUEST)
	while not line.strip_edges().is_empty():
		print(JSON.stringify(_reply_to(JSON.parse_string(line)), "", false, true))
		line = OS.read_string_from_stdin(LONGEST_REQUEST)
	quit()


func _reply_to(request: Dictionary) -> Dictionary:
	var reply := {"seq": int(request.seq)}
	if request.op == "hello":
		reply.merge({"protocol": 1, "name": NAME, "number": NUMBER, "form": FORM})
		reply.merge({"suites": suites.keys(), "can": CAN})
		return reply
	var may_miss: bool = request.op.get_slice(".", 0) in ["sweep", "push", "ray"]
	reply.answers = []
	for given: Dictionary in request.cases:
		var answer = _answer(suites[request.op], given)
		if answer == null:
			answer = {"error": "%s failed or returned null; see Godot's log" % request.op}
		reply.answers.append(null if may_miss and answer is bool and not answer else answer)
	return reply


func _answer(yours: Callable, given: Dictionary):
	if given.has("steps"):
		var world = yours.call()
		return _all_or_null(given.steps.map(func(step): return _step(world, step)))
	if given.has("moves"):
		var mover = yours.call({"tile": given.tile, "rows": given.rows}, _exact(given.a))
		return _all_or_null(_exact(given.moves).map(func(by): return _plain(mover.move(by))))
	return _plain(yours.callv(_values(given, FIELDS)))


func _values(given: Dictionary, keys: Array) -> Array:
	var values := []
	for key: String in keys:
		if given.has(key):
			values.append(_exact(given[key]))
	return values


# Godot may misread the last digit of a long number. Rounding it to f32 gives back what was sent.
func _exact(value):
	if NUMBER != "f32" or not value is Array or value.is_empty():
		return value
	return value.map(_exact) if value[0] is Array else Array(PackedFloat32Array(value))


func _all_or_null(answers: Array):
	return null if answers.has(null) else answers


func _step(world, step: Dictionary):
	for operation: Dictionary in step.ops:
		var id := int(operation.id)
		match operation.op:
			"add":
				operation.kind = KINDS.filter(func(kind): return operation.has(kind))[0]
				world.add(id, _exact(operation[operation.kind]), operation)
			"move":
				world.move(id, _values(operation, KINDS)[0])
			"filter":
				world.filter(id, int(operation.layer), int(operation.mask))
			_:
				world.call(operation.op, id)
	var answer = _plain(world.step(step.dt))
	if step.has("queries"):
		var found: Array = _exact(step.queries).map(func(rect): return _plain(world.query(rect)))
		return {"pairs": answer, "found": found}
	return answer


# A copy in which vectors are arrays. JSON would write them as strings.
func _plain(value):
	match typeof(value):
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return [value.x, value.y]
		TYPE_ARRAY:
			return value.map(_plain)
		TYPE_DICTIONARY:
			var copy := {}
			for key in value:
				copy[key] = _plain(value[key])
			return copy
	return value
