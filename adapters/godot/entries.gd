# The bodies of a frame, and what has changed in them since they were last sent.
extends RefCounted

var all := {}
var changed := {}
var removed := {}

var _counts := {}


## Puts these parts under a name, in place of those that it had. Each gets the keys of `more`.
func put(label: String, parts: Array[Dictionary], more: Dictionary) -> void:
	for index in maxi(parts.size(), _counts.get(label, 0)):
		var id := label if index == 0 else "%s, part %d" % [label, index + 1]
		if index >= parts.size():
			all.erase(id)
			changed.erase(id)
			removed[id] = true
			continue
		var entry := parts[index]
		entry.id = id
		entry.merge(more)
		all[id] = entry
		changed[id] = entry
	if parts:
		_counts[label] = parts.size()
	else:
		_counts.erase(label)
