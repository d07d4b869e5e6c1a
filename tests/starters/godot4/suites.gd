# Goes at the end of the user's file, where each function in turn answers `overlap`.

var distance: float = 0.0


# The wall moves away from case to case, so one that is left over would stop the runner early.
func after_a_run(a: Array, b: Array) -> Variant:
	distance = fmod(distance, 80.0) + 10.0
	var got: float = load("res://runner.gd").new().run_at_wall(distance)
	return overlap(a, b) if absf(got - distance) < 1.0 else {"error": "it ran %s of %s" % [got, distance]}


# Its caller gets `false` from it, and goes on.
func past_the_end(a: Array, _b: Array) -> bool:
	return a[99] > 0
