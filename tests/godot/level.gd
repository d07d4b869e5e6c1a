# A level with all that sound games do to their bodies. `<` is `>` flipped, and `x` breaks.
extends Node2D

const ROWS: Array[String] = [
	"########################################",
	"#                                      #",
	"#                                      #",
	"#                                      #",
	"#                                      #",
	"#   ---                                #",
	"#                                      #",
	"#   ---                 ####           #",
	"#              >##<            x       #",
	"################################### ####",
]
const TILES := {"#": 0, "x": 0, "-": 1, ">": 2, "<": 2}
const POLYGONS: Array[Array] = [
	[Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)],
	[Vector2(-8, -8), Vector2(8, -8), Vector2(8, -4), Vector2(-8, -4)],
	[Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)],
]

static var _tile_set := _make_tile_set()

var _tiles := TileMapLayer.new()
var _lift := AnimatableBody2D.new()
var _walker := CharacterBody2D.new()
var _time := 0.0

@onready var _hero: CharacterBody2D = $Hero


func _ready() -> void:
	_tiles.tile_set = _tile_set
	for y in ROWS.size():
		for x in ROWS[y].length():
			if ROWS[y][x] in TILES:
				var flip := TileSetAtlasSource.TRANSFORM_FLIP_H if ROWS[y][x] == "<" else 0
				_tiles.set_cell(Vector2i(x, y), 0, Vector2i(TILES[ROWS[y][x]], 0), flip)
	add_child(_tiles)
	var fence := Body.box(StaticBody2D.new(), Rect2(160, 104, 4, 40))
	fence.name = "Fence"
	add_child(fence)
	add_child(Body.box(_lift, Rect2(320, 80, 32, 6)))
	_walker.collision_layer = 8
	add_child(Body.ball(_walker, Vector2(470, 130), 5))
	_add_coins()
	_trigger(Rect2(100, 16, 2, 128), func() -> void: pass)
	_trigger(Rect2(472, 136, 8, 8), _tiles.erase_cell.bind(Vector2i(31, 8)))
	_trigger(Rect2(608, 128, 16, 16), _hero.set.bind("position", Vector2(200, 144)))
	_trigger(Rect2(200, 16, 16, 16), get_tree().quit)
	if Progress.fault == "script-error":
		_trigger(Rect2(400, 96, 16, 16), func() -> void: get_node_or_null("Nobody").hide())


func _physics_process(delta: float) -> void:
	_time += delta
	_lift.position.y = 80 + 16 * sin(_time)
	_walker.velocity = Vector2(30 * signf(cos(_time)), 100)
	_walker.move_and_slide()


# Each coin goes in another way.
func _add_coins() -> void:
	var ways: Array[Callable] = [
		func(coin: Area2D) -> void: coin.queue_free(),
		func(coin: Area2D) -> void: coin.get_child(0).set_deferred("disabled", true),
		func(coin: Area2D) -> void: coin.set_deferred("monitoring", false),
		func(coin: Area2D) -> void: coin.set_deferred("process_mode", PROCESS_MODE_DISABLED),
		func(coin: Area2D) -> void: coin.reparent.call_deferred(_hero),
		func(coin: Area2D) -> void: coin.set_deferred("collision_mask", 0),
	]
	for index in ways.size():
		var at := Vector2(60 + 14 * index, 136)
		if at in Progress.coins:
			continue
		var coin: Area2D = Body.ball(Area2D.new(), at, 4)
		coin.name = "Coin%d" % index
		coin.collision_mask = 12
		coin.body_entered.connect(Progress.collect.bind(at).unbind(1))
		coin.body_entered.connect(ways[index].bind(coin).unbind(1))
		add_child.call_deferred(coin)
	var reach: Area2D = Body.ball(Area2D.new(), Vector2(0, -12), 20)
	reach.collision_layer = 8
	reach.collision_mask = 9
	reach.set_block_signals(Progress.fault == "signals-blocked")
	_hero.add_child(reach)


func _trigger(rect: Rect2, action: Callable) -> void:
	var area: Area2D = Body.box(Area2D.new(), rect)
	area.collision_mask = 4
	area.body_entered.connect(action.unbind(1))
	add_child(area)


static func _make_tile_set() -> TileSet:
	var tile_set := TileSet.new()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(48, 16, false, Image.FORMAT_RGB8))
	tile_set.add_source(atlas, 0)
	for layer in 2:
		tile_set.add_physics_layer()
		tile_set.set_physics_layer_collision_layer(layer, 1 << layer)
	for index in POLYGONS.size():
		atlas.create_tile(Vector2i(index, 0))
		var tile := atlas.get_tile_data(Vector2i(index, 0), 0)
		var layer := int(index == 1)
		tile.add_collision_polygon(layer)
		tile.set_collision_polygon_points(layer, 0, POLYGONS[index])
		tile.set_collision_polygon_one_way(layer, 0, index == 1)
	return tile_set
