extends "command.gd"
## Lets [code]isostep verify[/code] play a world, scripts included:
## [codeblock]
## game='godot --headless --script addons/isostep/verify.gd -- game.tscn'
## isostep verify --program "$game" --runner "second=$game"
## [/codeblock]

const Hazards := preload("hazards.gd")

var _errors := ErrorLog.new()
var _hazards := Hazards.new()


class ErrorLog:
	extends Logger

	var first := ""

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		if not first and type != ERROR_TYPE_WARNING:
			first = rationale if rationale else code
			if type == ERROR_TYPE_SCRIPT:
				first += " (%s:%d)" % [file, line]


func _process(_delta: float) -> bool:
	OS.add_logger(_errors)
	node_added.connect(_on_node_added)
	IsostepNative.serve(self)
	OS.remove_logger(_errors)
	return true


## Why no run in this process can be trusted, if there is a reason.
func first_error() -> String:
	return _errors.first


## Why agreement between the runs would prove nothing, if there is a reason.
func flaw() -> String:
	var autoloads: Array[Script] = []
	for node in root.get_children():
		if node.get_script() and ProjectSettings.has_setting("autoload/" + node.name):
			autoloads.append(node.get_script())
	return _hazards.find(autoloads)


func _on_node_added(node: Node) -> void:
	_hazards.note(node, IsostepWorld2D.of(node) != null)
