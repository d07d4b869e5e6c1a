# Makes bodies and areas. Its name is one that the reader of scenes must not stumble over.
class_name Body


static func box(node: CollisionObject2D, rect: Rect2) -> CollisionObject2D:
	var outline := CollisionShape2D.new()
	outline.shape = RectangleShape2D.new()
	outline.shape.size = rect.size
	node.position = rect.get_center()
	node.add_child(outline)
	return node


static func ball(node: CollisionObject2D, at: Vector2, radius: float) -> CollisionObject2D:
	var outline := CollisionShape2D.new()
	outline.shape = CircleShape2D.new()
	outline.shape.radius = radius
	node.position = at
	node.add_child(outline)
	return node
