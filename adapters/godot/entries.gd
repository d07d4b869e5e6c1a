# The bodies of a frame, by their ids.
extends RefCounted

## All of them or, if it `is_brief`, those that have changed since this was cleared.
var listed := {}
var removed := []
## A body that has only moved is then listed with nothing but its shape.
var is_brief := false

## For each name, how many parts it had, and their other keys.
var _counts := {}
var _keys := {}


## Puts these parts under a name, in place of those that it had. Each gets the keys of `more`.
func put(label: String, parts: Array[Dictionary], more: Dictionary) -> void:
	var count: int = _counts.get(label, 0)
	if count == 0 and parts.is_empty():
		return
	var has_only_moved: bool = is_brief and count == parts.size() and _keys[label] == more
	for index in maxi(parts.size(), count):
		var id := label if index == 0 else "%s, part %d" % [label, index + 1]
		if index >= parts.size():
			listed.erase(id)
			removed.append(id)
			continue
		var entry := parts[index]
		entry.id = id
		if not has_only_moved or entry.size() > 2:
			entry.merge(more)
		listed[id] = entry
	if parts.is_empty():
		_counts.erase(label)
		_keys.erase(label)
	elif not has_only_moved:
		_counts[label] = parts.size()
		_keys[label] = more
