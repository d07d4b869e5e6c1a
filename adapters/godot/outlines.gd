# Godot's shapes, as hitproof spells them.
extends RefCounted

const MOST_VERTICES := 32
## A world boundary is judged as a slab: half its length, and half its depth.
const SLAB := Vector2(8192, 256)


## The convex parts of a shape. There are none if it has no spelling.
static func of(shape: Shape2D, place: Transform2D) -> Array[Dictionary]:
	if shape is RectangleShape2D:
		return _box(shape.size / 2, place)
	if shape is ConvexPolygonShape2D:
		return convex(place * shape.points)
	if shape is SegmentShape2D:
		return _segments(place * PackedVector2Array([shape.a, shape.b]))
	if shape is ConcavePolygonShape2D:
		return _segments(place * shape.segments)
	if shape is WorldBoundaryShape2D:
		var normal: Vector2 = shape.normal.normalized()
		var middle: Vector2 = normal * (shape.distance - SLAB.y)
		return _box(SLAB, place * Transform2D(normal.orthogonal().angle(), middle))
	return _round(shape, place)


static func convex(corners: PackedVector2Array) -> Array[Dictionary]:
	# Rounding could turn a corner that is nearly straight into a dent.
	var hull := Geometry2D.convex_hull(corners).slice(0, -1)
	var at := 0
	while at < hull.size() and hull.size() >= 3:
		var ahead := hull[(at + 1) % hull.size()] - hull[at]
		if absf((hull[at] - hull[at - 1]).normalized().cross(ahead.normalized())) < 1e-3:
			hull.remove_at(at)
		else:
			at += 1
	if hull.size() < 3:
		return []
	var box := Rect2(hull[0], Vector2.ZERO)
	var is_box := hull.size() == 4
	var vertices := []
	for index in range(0, hull.size(), ceili(hull.size() / float(MOST_VERTICES))):
		box = box.expand(hull[index])
		is_box = (
			is_box and (hull[index].x == hull[index - 1].x or hull[index].y == hull[index - 1].y)
		)
		vertices.append([hull[index].x, hull[index].y])
	if is_box:
		return [{"rect": [box.position.x, box.position.y, box.size.x, box.size.y]}]
	return [{"polygon": vertices}]


static func _box(half: Vector2, place: Transform2D) -> Array[Dictionary]:
	# A node that is flipped is turned by a rounded pi.
	if absf(place.x.y) + absf(place.y.x) < 1e-6:
		var box := place * Rect2(-half, 2 * half)
		return [{"rect": [box.position.x, box.position.y, box.size.x, box.size.y]}]
	var other := Vector2(half.x, -half.y)
	return convex(place * PackedVector2Array([-half, other, half, -other]))


static func _segments(ends: PackedVector2Array) -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	for at in range(1, ends.size(), 2):
		all.append({"segment": [ends[at - 1].x, ends[at - 1].y, ends[at].x, ends[at].y]})
	return all


static func _round(shape: Shape2D, place: Transform2D) -> Array[Dictionary]:
	if not ((shape is CircleShape2D or shape is CapsuleShape2D) and place.is_conformal()):
		return []
	var at := place.origin
	var radius: float = shape.radius * place.x.length()
	if shape is CircleShape2D or shape.height <= 2 * shape.radius:
		return [{"circle": [at.x, at.y, radius]}]
	var arm: Vector2 = place.y * (shape.height / 2 - shape.radius)
	return [{"capsule": [at.x - arm.x, at.y - arm.y, at.x + arm.x, at.y + arm.y, radius]}]
