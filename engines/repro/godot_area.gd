# In each frame, an Area2D inside a zone is freed and a new one takes its place.
# Whether an enter is lost differs from frame to frame, so this tries many.
extends SceneTree

const FRAMES := 200

var _enters := 0


func _initialize() -> void:
	_add_area().connect("area_entered", self, "_on_entered")
	yield(self, "physics_frame")
	for _frame in FRAMES:
		var visitor := _add_area()
		yield(self, "physics_frame")
		visitor.free()
	print(_enters, " enters for ", FRAMES, " areas")
	print("godot-lost-enter: ", "fewer enters than areas" if _enters < FRAMES else "one enter each")
	quit()


func _add_area() -> Area2D:
	var collider := CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	var area := Area2D.new()
	area.add_child(collider)
	root.add_child(area)
	return area


func _on_entered(_other: Area2D) -> void:
	_enters += 1
