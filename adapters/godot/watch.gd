# Plays the keys of some findings at their real speed, over and over, until the window is closed.
extends "stage.gd"

## How long the last frame stays, in milliseconds.
const PAUSE := 2000


func run() -> void:
	while true:
		for saved: Dictionary in settings.watch:
			root.title = "hitproof: " + saved.code
			await _show(saved.case)


func _show(case: Dictionary) -> void:
	await start(int(case.get("seed", 0)))
	if case.has("place"):
		place(case.place)
	var due := Time.get_ticks_usec()
	for it: Array in case["keys"]:
		hold(it[0])
		for _frame in int(it[1]):
			await next_frame()
			due += roundi(1e6 / ticks)
			OS.delay_usec(maxi(0, due - Time.get_ticks_usec()))
	print("hitproof: at the last frame")
	paused = true
	var until := Time.get_ticks_msec() + PAUSE
	while Time.get_ticks_msec() < until:
		await process_frame
		OS.delay_msec(15)
