# `CharacterBody2D.move_and_slide`: among static bodies, and on a `TileMapLayer`.
extends "res://protocol.gd"

const Shapes := preload("res://shapes.gd")

var _tile_sets := {}


func hello() -> Dictionary:
	var suites := ["tiles" if subject() == "godot-tile-map" else "walls"]
	return {"name": subject(), "form": "center", "suites": suites}


func walls(test_case: Dictionary, _kinds: Array) -> Array:
	var level := Node2D.new()
	for wall in test_case.walls:
		level.add_child(Shapes.shaped(StaticBody2D.new(), "rect", wall))
	var mover: CharacterBody2D = await _enter(level, test_case.a)
	var start := mover.position
	_move(mover, test_case.da)
	var made := mover.position - start
	level.free()
	return Shapes.numbers_of(made)


func tiles(test_case: Dictionary, _kinds: Array) -> Array:
	var level := TileMapLayer.new()
	level.tile_set = _tile_set(int(test_case.tile))
	for row in test_case.rows.size():
		for column in test_case.rows[row].length():
			if test_case.rows[row][column] == "#":
				level.set_cell(Vector2i(column, row), 0, Vector2i.ZERO)
	var mover: CharacterBody2D = await _enter(level, test_case.a)
	var places := []
	for move in test_case.moves:
		_move(mover, move)
		places.append({"at": Shapes.numbers_of(mover.position)})
	level.free()
	return places


func _enter(level: Node2D, rect: Array) -> CharacterBody2D:
	var mover := Shapes.shaped(CharacterBody2D.new(), "rect", rect) as CharacterBody2D
	mover.floor_snap_length = 0  # Snapping makes a move that was not asked for.
	mover.floor_stop_on_slope = false  # It drops the sideways part of a steep fall.
	mover.floor_block_on_wall = false  # It cancels a fall along a wall that starts from a floor.
	level.add_child(mover)
	root.add_child(level)
	await physics_frame
	return mover


func _move(mover: CharacterBody2D, move: Array) -> void:
	mover.velocity = Shapes.vector(move) * Engine.physics_ticks_per_second
	mover.move_and_slide()


# One tile, which is solid.
func _tile_set(side: int) -> TileSet:
	if side not in _tile_sets:
		var atlas := TileSetAtlasSource.new()
		atlas.texture = PlaceholderTexture2D.new()
		atlas.texture.size = Vector2(side, side)
		atlas.texture_region_size = Vector2i(side, side)
		atlas.use_texture_padding = false
		atlas.create_tile(Vector2i.ZERO)
		var tile_set := TileSet.new()
		tile_set.tile_size = Vector2i(side, side)
		tile_set.add_physics_layer()
		tile_set.add_source(atlas, 0)
		var half := side / 2.0
		var square := [[-half, -half], [half, -half], [half, half], [-half, half]]
		var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, Shapes.vertices(square))
		_tile_sets[side] = tile_set
	return _tile_sets[side]
