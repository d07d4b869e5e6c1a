# Godot's values and nodes, from the numbers on the wire. A rect is a centre and half sizes.
extends RefCounted


static func vector(numbers: Array, at := 0) -> Vector2:
	return Vector2(numbers[at], numbers[at + 1])


static func numbers_of(value: Vector2) -> Array:
	return [value.x, value.y]


static func vertices(polygon: Array) -> PackedVector2Array:
	return PackedVector2Array(polygon.map(func(vertex: Array) -> Vector2: return vector(vertex)))


static func placement(kind: String, numbers: Array) -> Transform2D:
	match kind:
		"rect", "circle":
			return Transform2D(0, vector(numbers))
		"obb":
			return Transform2D(numbers[4], vector(numbers))
		"capsule":
			# A capsule's own axis is y.
			var axis := (vector(numbers, 2) - vector(numbers)).normalized()
			return Transform2D(axis.orthogonal(), axis, (vector(numbers) + vector(numbers, 2)) / 2)
	return Transform2D.IDENTITY


static func shape(kind: String, numbers: Array) -> Shape2D:
	var made: Shape2D
	match kind:
		"rect", "obb":
			made = RectangleShape2D.new()
			made.size = 2 * vector(numbers, 2)
		"circle":
			made = CircleShape2D.new()
			made.radius = numbers[2]
		"capsule":
			made = CapsuleShape2D.new()
			made.radius = numbers[4]
			made.height = vector(numbers).distance_to(vector(numbers, 2)) + 2 * numbers[4]
		"segment":
			made = SegmentShape2D.new()
			made.a = vector(numbers)
			made.b = vector(numbers, 2)
		"polygon":
			made = ConvexPolygonShape2D.new()
			made.points = vertices(numbers)
		"chain":
			var ends := PackedVector2Array()
			for index in numbers.size() - 1:
				ends.append_array([vector(numbers[index]), vector(numbers[index + 1])])
			made = ConcavePolygonShape2D.new()
			made.segments = ends
	return made


# Gives a new body or area its shape and place, and returns it.
static func shaped(object: CollisionObject2D, kind: String, numbers: Array) -> CollisionObject2D:
	if kind == "compound":
		for part: Dictionary in numbers:
			var own: String = part.keys()[0]
			_attach(object, own, part[own]).transform = placement(own, part[own])
	else:
		_attach(object, kind, numbers)
		object.transform = placement(kind, numbers)
	return object


static func _attach(object: CollisionObject2D, kind: String, numbers: Array) -> CollisionShape2D:
	var collider := CollisionShape2D.new()
	collider.shape = shape(kind, numbers)
	object.add_child(collider)
	return collider
