# Godot's values and nodes, from the numbers on the wire. A rect is a centre and half sizes.
extends Reference


static func vector(numbers: Array) -> Vector2:
	return Vector2(numbers[0], numbers[1])


static func placement(rect: Array) -> Transform2D:
	return Transform2D(0, vector(rect))


static func shape(rect: Array) -> RectangleShape2D:
	var rectangle := RectangleShape2D.new()
	rectangle.extents = Vector2(rect[2], rect[3])
	return rectangle


# Gives a new body or area its shape and place, and returns it.
static func shaped(object: CollisionObject2D, rect: Array) -> CollisionObject2D:
	var collider := CollisionShape2D.new()
	collider.shape = shape(rect)
	object.add_child(collider)
	object.position = vector(rect)
	return object
