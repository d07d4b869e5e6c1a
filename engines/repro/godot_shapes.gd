# Godot's shapes, and rays against one static body.
extends SceneTree


func _initialize() -> void:
	await physics_frame
	var here := Transform2D.IDENTITY
	print("godot-segments-in-line: ", _segment(0, 2).collide(here, _segment(3, 5), here))

	var triangle := ConvexPolygonShape2D.new()
	triangle.points = [Vector2(10, 6), Vector2(0, -4), Vector2(7, 0)]
	var from_edge := await _ray(triangle, Vector2(4, 0), Vector2(8, 3))
	print("godot-ray-from-edge: ", "hit" if from_edge else "no hit")

	var capsule := CapsuleShape2D.new()
	capsule.radius = 13
	capsule.height = 27
	var along := await _ray(capsule, Vector2(-13, -0.739013671875), Vector2(-13, 0.260986328125))
	print("godot-capsule-normal: ", Vector2i(along.normal.round()))

	var ends := [Vector2(60, 176), Vector2(-56, -167), Vector2(37, 108), Vector2(0, 0)]
	var crossing: Vector2 = Geometry2D.segment_intersects_segment.callv(ends)
	print("godot-hit-past-end: (%.1f, %.1f)" % [crossing.x, crossing.y])

	var tilted := Transform2D(-0.0016819343, Vector2(52, 468))
	var contacts := _box(200, 604).collide_and_get_contacts(tilted, _box(104, 332), here)
	print("godot-flat-edge: (%.2f, %.2f)" % [contacts[0].x, contacts[0].y])
	quit()


func _box(width: float, height: float) -> RectangleShape2D:
	var box := RectangleShape2D.new()
	box.size = Vector2(width, height)
	return box


func _segment(from_x: float, to_x: float) -> SegmentShape2D:
	var segment := SegmentShape2D.new()
	segment.a = Vector2(from_x, 0)
	segment.b = Vector2(to_x, 0)
	return segment


func _ray(shape: Shape2D, from: Vector2, to: Vector2) -> Dictionary:
	var collider := CollisionShape2D.new()
	collider.shape = shape
	var body := StaticBody2D.new()
	body.add_child(collider)
	root.add_child(body)
	await physics_frame
	var query := PhysicsRayQueryParameters2D.create(from, to)
	query.hit_from_inside = true
	var hit := root.world_2d.direct_space_state.intersect_ray(query)
	body.free()
	return hit
