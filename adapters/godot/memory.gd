# What outlives a scene, as it was before the first game: autoloads, static variables and shared resources.
extends RefCounted

## For each object, the values of its properties.
var _values := {}
var _nodes := {}


## Notes a node that stays, and all under it.
func keep(node: Node) -> void:
	_nodes[node] = true
	_note(node)
	for child in node.get_children():
		keep(child)


## Notes what the nodes of a new scene share with those of the next.
func keep_shared(node: Node) -> void:
	_note_value(node.get_script())
	_note_value(node.shape if node is CollisionShape2D else null)
	for value: Variant in _read(node).values():
		_note_value(value)
	for child in node.get_children():
		keep_shared(child)


## Frees all nodes that were not kept.
func sweep(node: Node) -> void:
	for child in node.get_children():
		if _nodes.has(child):
			sweep(child)
		else:
			child.queue_free()


func restore() -> void:
	for object: Variant in _values:
		for key: String in _values[object] if is_instance_valid(object) else {}:
			var old: Variant = _values[object][key]
			var now: Variant = object.get(key)
			var is_freed := typeof(old) == TYPE_OBJECT and not is_instance_valid(old)
			if typeof(now) != typeof(old) or now != old:
				object.set(key, null if is_freed else _copy(old))


func _note(object: Object) -> void:
	if not _values.has(object):
		_values[object] = _read(object)
		_note_value(object.get_script())
		for value: Variant in _values[object].values():
			_note_value(value)


func _note_value(value: Variant) -> void:
	if value is Array or value is Dictionary:
		for item: Variant in value.values() if value is Dictionary else value:
			_note_value(item)
	elif is_instance_valid(value) and value is RefCounted:
		if value is Shape2D or value is Script or value.get_script():
			_note(value)


static func _read(object: Object) -> Dictionary:
	var values := {}
	var usage := PROPERTY_USAGE_STORAGE if object is Shape2D else PROPERTY_USAGE_SCRIPT_VARIABLE
	for property in object.get_property_list() if object is Resource or object.get_script() else []:
		if property.usage & usage:
			values[property.name] = _copy(object.get(property.name))
	return values


static func _copy(value: Variant) -> Variant:
	if value is Array or value is Dictionary:
		return value.duplicate(true)
	return value.duplicate() if typeof(value) > TYPE_ARRAY else value
