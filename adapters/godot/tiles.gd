# The solids of one layer of tiles. A TileMap has such layers inside it.
extends RefCounted

const HpOutlines := preload("outlines.gd")

var node: TileMapLayer
## A layer that moves is left out from then on.
var has_moved := false

var _state := []
var _place := Transform2D.IDENTITY
var _is_stale := true


func _init(layer: TileMapLayer) -> void:
	node = layer
	node.changed.connect(_mark_stale)


## Whether its solids may have changed. Setting a cell sends no signal.
func poll(space: RID) -> bool:
	var now := []
	if is_instance_valid(node) and not has_moved and _is_solid(space):
		has_moved = not _state.is_empty() and _place != node.global_transform
		_place = node.global_transform
		now = [] if has_moved else [node.tile_map_data]
	var has_changed := now != _state or (_is_stale and not now.is_empty())
	_state = now
	_is_stale = false
	return has_changed


## Their layers are in the upper half of the bits, as those of all that stands still.
func solids() -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	if _state.is_empty():
		return all
	node.update_internals()
	var kinds := {}
	var up := -_place.y.normalized()
	var scripted: Node = node.get_parent() if node.get_parent().is_class("TileMap") else node
	var cells := node.get_used_cells()
	cells.sort()
	for cell in cells:
		var kind := [node.get_cell_tile_data(cell), node.get_cell_alternative_tile(cell)]
		if not kinds.has(kind):
			kinds[kind] = _polygons(cell)
		for polygon: Dictionary in kinds[kind]:
			var corners: PackedVector2Array = (
				_place.translated_local(node.map_to_local(cell)) * polygon.corners
			)
			if (
				scripted.has_method("_tile_data_runtime_update")
				and not _is_there(corners, scripted)
			):
				continue
			for solid in HpOutlines.convex(corners):
				solid.layer = polygon.layer << 32
				if polygon.is_one_way:
					solid.one_way = [up.x, up.y]
				all.append(solid)
	return all


func _mark_stale() -> void:
	_is_stale = true


func _is_solid(space: RID) -> bool:
	if not (node.enabled and node.collision_enabled and node.is_inside_tree() and node.tile_set):
		return false
	return node.tile_set.get_physics_layers_count() > 0 and node.get_world_2d().space == space


func _polygons(cell: Vector2i) -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	var tile := node.get_cell_tile_data(cell)
	var turn := Transform2D.IDENTITY
	if node.is_cell_transposed(cell):
		turn = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	var flips := Vector2(node.is_cell_flipped_h(cell), node.is_cell_flipped_v(cell))
	turn = turn.scaled(Vector2.ONE - 2 * flips)
	for layer in node.tile_set.get_physics_layers_count() if tile else 0:
		for index in tile.get_collision_polygons_count(layer):
			var points := tile.get_collision_polygon_points(layer, index)
			for corners in (
				Geometry2D.decompose_polygon_in_convex(points) if points.size() > 2 else []
			):
				var polygon := {"corners": turn * corners}
				polygon.layer = node.tile_set.get_physics_layer_collision_layer(layer)
				polygon.is_one_way = tile.is_collision_polygon_one_way(layer, index)
				all.append(polygon)
	return all


# A script may take a tile's collision away, and only the physics server knows.
func _is_there(corners: PackedVector2Array, scripted: Node) -> bool:
	var query := PhysicsPointQueryParameters2D.new()
	for corner in corners:
		query.position += corner / corners.size()
	for hit in node.get_world_2d().direct_space_state.intersect_point(query):
		if hit.collider == node or hit.collider == scripted:
			return true
	return false
