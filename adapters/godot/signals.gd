# The signals of areas, beside the shapes as the step that caused them saw them.
#
# A step's signals come in the next one, and it sees a character where the step before left it.
# So each body stands in a frame a second time, at that older place. Walls do not: Godot tells an
# area of a wall only if the area moves, and is monitorable.
extends RefCounted

const HpBody := preload("body.gd")
const HpEntries := preload("entries.gd")

## After so many steps with no change but moves, Godot's signals have caught up.
const SETTLED := 4

## The layers that any area has looked at.
var watched := 0

## By instance id: the name of each that is in the frame.
var _seen := {}
## The pairs of names whose contact has been told.
var _told := {}


func update(key: int, body: HpBody, entries: HpEntries) -> void:
	var label := body.id + " (as signalled)"
	var parts: Array[Dictionary] = []
	if (
		body.age >= SETTLED
		and body.shape_count() == 1
		and (body.is_area or body.node.collision_layer & watched)
	):
		parts = body.outlines(body.places[2 if body.node is CharacterBody2D else 1], false)
	if parts.size() != 1:
		forget(key, entries)
		return
	var node := body.node
	var filter := {"layer": node.collision_layer, "mask": 0}
	if body.is_area:
		watched |= node.collision_mask
		filter.layer = node.collision_layer if node.monitorable else 0
		filter.mask = node.collision_mask if node.monitoring else 0
	entries.put(label, parts, filter)
	_seen[key] = label


func forget(key: int, entries: HpEntries) -> void:
	if _seen.has(key):
		entries.put(_seen[key], [], {})
		_seen.erase(key)


## What has changed in the contacts of those in the frame. `busy` has the areas that hold anything.
func events(busy: Dictionary) -> Array:
	var all := []
	var now := {}
	for key: int in busy:
		for other: int in busy[key].open if _seen.has(key) else {}:
			if _seen.has(other):
				now[[_seen[key], _seen[other]]] = true
	if now != _told:
		for pair: Array in _told:
			if not now.has(pair):
				all.append(["exit"] + pair)
		for pair: Array in now:
			if not _told.has(pair):
				all.append(["enter"] + pair)
	_told = now
	return all
