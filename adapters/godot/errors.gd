# Keeps the first error of a script.
extends Logger

var first := ""


func _log_error(
	function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_notifies_editor: bool,
	kind: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	if kind == ERROR_TYPE_SCRIPT and first.is_empty():
		first = "%s\nat %s:%d, in %s" % [rationale if rationale else code, file, line, function]
