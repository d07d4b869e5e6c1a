# What hitproof checks. Replace each body with a call to your own code.
#
# Shapes and vectors arrive as arrays of numbers. Say "no hit" with false, not null. Give these
# functions no return type: one that fails then returns null, which is reported as an error.
extends SceneTree

const NAME := "my-game"
const NUMBER := "f32"  # Vector2 and Rect2 hold f32. Otherwise "f64" or "i32".
const FORM := "xywh"  # or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
const SUITES := [
	"overlap",  #: overlap
	#: entries
]


#: if overlap
func overlap(a: Array, b: Array):
	return Rect2(a[0], a[1], a[2], a[3]).intersects(Rect2(b[0], b[1], b[2], b[3]))


#: stubs
