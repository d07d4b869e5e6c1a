# A body or an area of the scene: its shapes, where it has been, and what its signals have said.
extends RefCounted

const HpOutlines := preload("outlines.gd")

var node: CollisionObject2D
## Its name in reports.
var id: String
## The scene or script that it is made from.
var kind: String
var is_area: bool
## A StaticBody2D, which an AnimatableBody2D is too.
var is_wall: bool
var is_present := false
## For how many steps nothing but its place has changed, and for how many not even that.
var age := 0
var rest := 0
## In this step and the two before it.
var places: Array[Transform2D] = [Transform2D(), Transform2D(), Transform2D()]
## The box around its shapes, about its origin.
var extent := Rect2()
## Of an area: the instance ids of what has entered and not left.
var open := {}

var _rid: RID
var _form := []
var _shapes: Array[Dictionary] = []


func _init(object: CollisionObject2D, label: String) -> void:
	node = object
	id = label
	_rid = node.get_rid()
	is_area = node is Area2D
	is_wall = node is StaticBody2D
	var made: Node = node if node.scene_file_path or not node.owner else node.owner
	kind = made.scene_file_path + (node.get_script().resource_path if node.get_script() else "")
	node.tree_entered.connect(disturb)


## Godot's signals take some steps to catch up with any change but a move.
func disturb() -> void:
	_form = []


## The space that it is in, if it is in the tree and not disabled.
func space() -> RID:
	return PhysicsServer2D.area_get_space(_rid) if is_area else PhysicsServer2D.body_get_space(_rid)


func poll(world: RID) -> void:
	var form := [space() == world, node.collision_layer, node.collision_mask]
	if is_area:
		form.append(int(node.monitoring) + 2 * int(node.monitorable))
	for holder in node.get_shape_owners():
		if (
			not node.is_shape_owner_disabled(holder)
			and node.shape_owner_get_shape_count(holder) > 0
		):
			form.append(node.shape_owner_get_shape(holder, 0))
			form.append(node.shape_owner_get_transform(holder))
			form.append(node.is_shape_owner_one_way_collision_enabled(holder))
	age += 1
	rest += 1
	if form != _form:
		var was_present := is_present
		_form = form
		is_present = form[0]
		age = 0
		rest = 0
		_read_shapes()
		if is_present and not was_present:
			places.fill(node.global_transform)
	if is_present and (rest < 3 or places[0] != node.global_transform):
		places = [node.global_transform, places[0], places[1]]
		rest = rest if places[0] == places[1] else 0


## Its convex parts at this place. Nothing if one of its shapes has no spelling.
func outlines(place: Transform2D, with_sides: bool) -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	for it in _shapes:
		var own: Transform2D = place * it.place
		var parts := HpOutlines.of(it.shape, own)
		if with_sides and it.side:
			var side := own.basis_xform(it.side)
			for part in parts:
				part.one_way = [side.x, side.y]
		all.append_array(parts)
	return all


func shape_count() -> int:
	return _shapes.size()


func move() -> Vector2:
	return places[0].origin - places[1].origin


## Its longer side.
func size() -> float:
	var sides := extent.size * places[0].get_scale().abs()
	return maxf(sides.x, sides.y)


func _read_shapes() -> void:
	_shapes.clear()
	for holder in node.get_shape_owners() if is_present else PackedInt32Array():
		var side := Vector2.ZERO
		if node.is_shape_owner_one_way_collision_enabled(holder):
			# Godot 4.7 lets a shape choose it.
			var way: Variant = node.shape_owner_get_owner(holder).get("one_way_collision_direction")
			side = -way if way is Vector2 else Vector2.UP
		for index in node.shape_owner_get_shape_count(holder):
			var shape := node.shape_owner_get_shape(holder, index)
			if node.is_shape_owner_disabled(holder) or shape is SeparationRayShape2D:
				continue
			var place := node.shape_owner_get_transform(holder)
			var box := place * shape.get_rect()
			extent = extent.merge(box) if _shapes else box
			_shapes.append({"shape": shape, "place": place, "side": side})
			if not shape.changed.is_connected(disturb):
				shape.changed.connect(disturb)
