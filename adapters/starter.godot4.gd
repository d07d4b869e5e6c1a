# A hitproof adapter for Godot 4.4 or later. Put your code in the marked part, save this
# as adapter.gd in your project's folder, and run there:
#
#     hitproof check -- godot --headless --script adapter.gd
#
# To test more, write the function or class for a suite and add it to `suites`.
# `hitproof init godot4 --suite NAME` starts one for any suite.
#
# Godot compiles this file before it knows your autoloads. Reach one with root.get_node("Name"), and a
# script that names one with load(). In the files of `hitproof init` you can name both.
extends SceneTree

# Cases and answers are JSON, which has no static types. This loads even where such warnings are errors.
@warning_ignore_start("untyped_declaration", "inferred_declaration", "incompatible_ternary", "unused_parameter")
@warning_ignore_start("unsafe_call_argument", "unsafe_cast", "unsafe_method_access", "unsafe_property_access")
@warning_ignore_start("return_value_discarded")

const YOUR_FILE: String = ""  # None: your part is in this one.

# YOUR PART BEGINS
# What hitproof checks. Replace each body with a call to your own code.
#
# Shapes and vectors arrive as arrays of numbers. Say "no hit" with false, not null. They run in a physics
# frame, so a body that you add to the tree can move_and_slide().

const NAME := "my-game"
const NUMBER := "f32"  # Vector2 and Rect2 hold f32. Otherwise "f64" or "i32".
const FORM := "xywh"  # or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
const CAN := []  # further inputs that your code takes, such as "both-move" or "layers"

var suites := {
	"point": point,  #: point
	"overlap": overlap,  #: overlap
	"overlap.circle-circle": overlap_circles,  #: overlap.circle-circle
	"sweep": sweep,  #: sweep
	"ray.rect": ray,  #: ray.rect
	"push": push,  #: push
	"walls": walls,  #: walls
	"tiles": Mover.new,  #: tiles
	"pairs": Pairs.new,  #: pairs
	"contacts": Contacts.new,  #: contacts
	"hits": Hits.new,  #: hits
	#: entries
}


#: if point
func point(rect: Array, at: Array):
	return Rect2(rect[0], rect[1], rect[2], rect[3]).has_point(Vector2(at[0], at[1]))


#: if overlap push
func overlap(a: Array, b: Array):
	return Rect2(a[0], a[1], a[2], a[3]).intersects(Rect2(b[0], b[1], b[2], b[3]))


#: if overlap.circle-circle
# A circle is [x, y, radius].
func overlap_circles(a: Array, b: Array):
	return Vector2(a[0], a[1]).distance_to(Vector2(b[0], b[1])) < a[2] + b[2]


#: if sweep ray.rect
# The share of the move at which a first meets b, and if you like the "normal" there.
func sweep(a: Array, da: Array, b: Array):
	var enter := 0.0
	var leave := 1.0
	for axis in 2:
		var low: float = b[axis] - (a[axis] + a[axis + 2])
		var high: float = b[axis] + b[axis + 2] - a[axis]
		if da[axis] != 0:
			enter = maxf(enter, minf(low / da[axis], high / da[axis]))
			leave = minf(leave, maxf(low / da[axis], high / da[axis]))
		elif low >= 0 or high <= 0:
			return false
	return {"t": enter} if enter < leave else false


#: if ray.rect
func ray(from: Array, by: Array, rect: Array):
	return sweep(from + [0.0, 0.0], by, rect)


#: if push
# The shortest move that takes a out of b.
func push(a: Array, b: Array):
	if not overlap(a, b):
		return false
	var out := Vector2()
	for axis in 2:
		var back: float = b[axis] - (a[axis] + a[axis + 2])
		var forth: float = b[axis] + b[axis + 2] - a[axis]
		out[axis] = back if -back < forth else forth
	return Vector2(out.x, 0) if absf(out.x) < absf(out.y) else Vector2(0, out.y)


#: if walls
# The move that a really makes.
func walls(a: Array, da: Array, solids: Array):
	var box := Walls.slide(a, da, solids)
	return Vector2(box[0] - a[0], box[1] - a[1])


#: if walls tiles
class Walls:
	# Where a rectangle ends that moves along x and then along y, each time up to the first solid.
	static func slide(start: Array, by: Array, solids: Array) -> Array:
		var box := start.duplicate()
		for axis in 2:
			var other := 1 - axis
			var goal: float = box[axis] + by[axis]
			for solid: Array in solids:
				if box[other] <= solid[other] - box[other + 2]:
					continue
				if box[other] >= solid[other] + solid[other + 2]:
					continue
				if box[axis] + box[axis + 2] / 2.0 < solid[axis] + solid[axis + 2] / 2.0:
					goal = minf(goal, maxf(box[axis], solid[axis] - box[axis + 2]))
				else:
					goal = maxf(goal, minf(box[axis], solid[axis] + solid[axis + 2]))
			box[axis] = goal
		return box


#: if tiles
# A body in a tile map, in whose rows "#" is solid.
class Mover:
	var rect: Array
	var solids := []

	func _init(level: Dictionary, start: Array) -> void:
		rect = start
		for y in level.rows.size():
			for x in level.rows[y].length():
				if level.rows[y][x] == "#":
					solids.append([x * level.tile, y * level.tile, level.tile, level.tile])

	func move(by: Array):
		var goal: float = rect[1] + by[1]
		rect = Walls.slide(rect, by, solids)
		return {"at": rect.slice(0, 2), "on_ground": rect[1] < goal}


#: if pairs contacts hits
# A world whose step returns the ids that overlap.
class Pairs:
	var rects := {}

	func add(id: int, rect: Array, _options: Dictionary) -> void:
		move(id, rect)

	func move(id: int, rect: Array) -> void:
		rects[id] = Rect2(rect[0], rect[1], rect[2], rect[3])

	func remove(id: int) -> void:
		rects.erase(id)

	func step(_dt: float):
		var found := []
		for i: int in rects:
			var rect: Rect2 = rects[i]
			for j: int in rects:
				if i < j and rect.intersects(rects[j]):
					found.append([i, j])
		return found


#: if contacts
# A world whose step returns the contacts that begin and end.
class Contacts:
	extends Pairs

	var touching := {}

	func step(dt: float):
		var before := touching
		var events := []
		touching = {}
		for pair: Array in super(dt):
			touching[pair] = true
			if not before.erase(pair):
				events.append(["enter"] + pair)
		return before.keys().map(func(pair): return ["exit"] + pair) + events


#: if hits
# A world whose step returns each hit as [hazard, target]. A hazard is a body with a "rule".
class Hits:
	extends Pairs

	var states := {}
	var timers := {}
	var now := 0.0

	func add(id: int, rect: Array, options: Dictionary) -> void:
		move(id, rect)
		states[id] = options.merged({"struck": {}, "safe_until": 0.0})

	func step(dt: float):
		var before := timers
		var hits := []
		timers = {}
		now += dt
		for pair: Array in super(dt):
			if states[pair[1]].has("rule"):
				pair.reverse()
			if states[pair[0]].has("rule") and not states[pair[1]].has("rule"):
				timers[pair] = before[pair] + dt if before.has(pair) else 0.0
				for _hit in deal(pair, not before.has(pair)):
					hits.append(pair)
		return hits

	# How many hits a contact deals in this step.
	func deal(pair: Array, is_new: bool) -> int:
		var hazard: Dictionary = states[pair[0]]
		var target: Dictionary = states[pair[1]]
		var due := int(is_new)
		match hazard.rule:
			"once":
				due = int(hazard.struck.is_empty())
			"pierce":
				due = int(not hazard.struck.has(pair[1]))
			"periodic":
				due = int(timers[pair] / hazard.interval)
				timers[pair] -= due * hazard.interval
			"contact":
				due = int(now >= target.safe_until)
				if due > 0:
					target.safe_until = now + target.cooldown
		hazard.struck[pair[1]] = true
		return due


#: stubs
# YOUR PART ENDS

const LONGEST_REQUEST := 1 << 22
const FIELDS := ["from", "by", "rect", "shape", "point", "a", "da", "v", "b", "db", "walls"]
const KINDS := ["rect", "circle", "segment", "capsule", "obb", "polygon", "compound", "chain"]
# Source text, because Godot 4.4 has no Logger and could not compile it as a class.
const LOG_SOURCE: String = """extends Logger
var script_error: String = ""
var other_error: String = ""
func _log_error(function: String, file: String, line: int, code: String, reason: String, _notify: bool,
		type: int, _traces: Array[ScriptBacktrace]) -> void:
	var text: String = "%s at: %s (%s:%d)" % [reason if reason else code, function, file, line]
	if type == ERROR_TYPE_SCRIPT and script_error.is_empty():
		script_error = "SCRIPT ERROR: " + text
	elif type == ERROR_TYPE_ERROR and other_error.is_empty():
		other_error = "ERROR: " + text
"""

var _yours: Object = self
var _log: Object = null
var _is_f32: bool = true
var _added: Array = []  # The nodes that have entered the tree in this case.
var _needs_frame: bool = false


func _initialize() -> void:
	# From the first physics frame on, autoloads are ready and move_and_slide() has its delta.
	await physics_frame
	_listen_to_log()
	if not YOUR_FILE.is_empty() and not _load_yours():
		if _log != null:
			printerr(_log.script_error)  # Again, since hitproof shows only the log's end.
		quit(1)
		return
	await physics_frame  # What they have deferred is done too, such as a tile map's bodies.
	_is_f32 = _yours.NUMBER == "f32"
	node_added.connect(func(node: Node) -> void: _added.append(node))
	var line := OS.read_string_from_stdin(LONGEST_REQUEST)
	while not line.strip_edges().is_empty():
		var reply := _reply_to(JSON.parse_string(line))
		if reply.is_empty():
			break
		print(JSON.stringify(reply, "", false, true))
		if _needs_frame:  # New nodes defer calls, and the queue for those would overflow.
			_needs_frame = false
			await physics_frame
		line = OS.read_string_from_stdin(LONGEST_REQUEST)
	quit(0 if line.strip_edges().is_empty() else 1)


func _finalize() -> void:
	if _log != null:
		OS.call("remove_logger", _log)


# Only now, since a script that names an autoload does not compile before Godot has loaded those.
func _load_yours() -> bool:
	var source: GDScript = load(get_script().resource_path.get_base_dir().path_join(YOUR_FILE))
	if source == null or not source.can_instantiate():
		return false
	_yours = source.new()
	if not _yours is Node:
		printerr("%s must begin with `extends Node`" % YOUR_FILE)
		return false
	root.add_child(_yours)
	return true


func _listen_to_log() -> void:
	if ClassDB.class_exists("Logger"):
		var source := GDScript.new()
		source.source_code = LOG_SOURCE
		source.reload()
		_log = source.new()
		OS.call("add_logger", _log)


# Empty if the adapter should exit, so that hitproof shows the end of Godot's log.
func _reply_to(request: Dictionary) -> Dictionary:
	var reply := {"seq": int(request.seq)}
	if request.op == "hello":
		reply.merge({"protocol": 1, "name": _yours.NAME, "number": _yours.NUMBER, "form": _yours.FORM})
		reply.merge({"suites": _yours.suites.keys(), "can": _yours.CAN})
		return reply
	var may_miss: bool = request.op.get_slice(".", 0) in ["sweep", "push", "ray", "distance", "manifold"]
	reply.answers = []
	for given: Dictionary in request.cases:
		var answer = _answer_or_error(request.op, given)
		if answer == null:
			printerr("%s failed or returned null" % request.op)
			return {}
		reply.answers.append(null if may_miss and answer is bool and not answer else answer)
		if not _added.is_empty():
			_free_queued_nodes()
	return reply


# A function that fails returns null or its type's default, and its caller goes on. Only the log tells.
func _answer_or_error(suite: String, given: Dictionary) -> Variant:
	if _log == null:
		return _answer(_yours.suites[suite], given)
	_log.script_error = ""
	_log.other_error = ""
	var answer = _answer(_yours.suites[suite], given)
	if _log.script_error:
		return {"error": _log.script_error}
	if answer == null:
		return {"error": ("%s returned null; say no hit with false. %s" % [suite, _log.other_error]).strip_edges()}
	return answer


# No frame ends between two cases, so the walls of one would stand in the next.
func _free_queued_nodes() -> void:
	for node: Variant in _added:
		if is_instance_valid(node) and node.is_queued_for_deletion():
			node.free()
	_added.clear()
	_needs_frame = true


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
	if not _is_f32 or not value is Array or value.is_empty():
		return value
	if value[0] is Dictionary:  # The parts of a compound.
		return value.map(func(part): return {part.keys()[0]: _exact(part.values()[0])})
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
	var asked := {}
	if step.has("queries"):
		asked.found = _exact(step.queries).map(func(rect): return _plain(world.query(rect)))
	if step.has("rays"):
		var hits: Array = step.rays.map(func(ray): return _plain(world.ray(_exact(ray.from), _exact(ray.by))))
		if hits.has(null):
			return null
		asked.first = hits.map(func(hit): return null if hit is bool and not hit else hit)
	return answer if asked.is_empty() else asked.merged({"pairs": answer})


# A copy in which vectors are arrays. JSON would write them as strings.
func _plain(value):
	match typeof(value):
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return [value.x, value.y]
		TYPE_ARRAY, TYPE_PACKED_VECTOR2_ARRAY:
			return Array(value).map(_plain)
		TYPE_DICTIONARY:
			var copy := {}
			for key in value:
				copy[key] = _plain(value[key])
			return copy
	return value
