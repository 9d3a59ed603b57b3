extends RefCounted
## Finds, in the source of a game's scripts, what would make a tick differ between machines. Runs on
## one machine, in which no frame is drawn and no key is pressed, would agree in spite of it.

const Source := preload("source.gd")

const TICK: Array[String] = [
	"_tick",
	"_after_step",
	"_player_joined",
	"_player_left",
	"_command",
	"body_entered.emit",
	"body_exited.emit",
	"area_entered.emit",
	"area_exited.emit",
	"hit.emit",
]
## These set what the first tick starts from, and run within a tick for a node that is spawned.
const START: Array[String] = ["_static_init", "_init", "_enter_tree", "_ready"]
const GLOBAL := (
	"a?sinh?|a?cosh?|a?tanh?|atan2|exp|log|pow|ease|db_to_linear|linear_to_db|randfn?|randi"
	+ "|rand[fi]_range|look_at|get_angle_to|move_local_[xy]|to_local|to_global|tr|tr_n"
)
const METHODS := (
	"rotated|rotated_local|angle|angle_to|angle_to_point|from_angle|slerp|pick_random|shuffle|randfn"
	+ "|look_at|looking_at|get_angle_to|move_local_[xy]|to_local|to_global|interpolate_with"
)
const PATTERN := (
	r"(?<![\w.])(?:%s)(?=\()|(?<!IsostepMath)\.(?:%s)(?=\()|\*\*"
	+ r"|\b(?:Time|Input|OS|DisplayServer)\.\w+|\bEngine\.get_\w*frames\w*"
	+ r"|\b(?:(?:get_)?global_\w+|transform|get_local_mouse_position|get_viewport\w*)\b"
)

var _source := Source.new()
## The scripts of the world's nodes.
var _played: Dictionary[Script, bool] = {}
var _hazard := RegEx.create_from_string(PATTERN % [GLOBAL, METHODS])


## Takes note of a node that has entered the tree. A tick may call one outside its world too.
func note(node: Node, is_in_world: bool) -> void:
	var script: Script = node.get_script()
	_source.add(script)
	if not is_in_world:
		return
	if script:
		_played[script] = true
	for event in node.get_signal_list():
		for connection in node.get_signal_connection_list(event.name):
			if connection.flags & CONNECT_PERSIST:
				_source.link(event.name + ".emit", connection.callable.get_method())


## A sentence about the first such thing, or an empty string.
func find(autoloads: Array[Script]) -> String:
	autoloads.map(_source.add)
	for entry in ProjectSettings.get_global_class_list():
		_source.add(load(entry.path))
	var ticks := _source.reach(_source.lines_of(TICK))
	var suspects := ticks.duplicate()
	for script in _played:
		suspects.append_array(_start_of(script))
	var used := _source.words_in(ticks)
	var restored := _source.words_in(_source.lines_of(["_rollback_properties"]))
	var shared := _played.keys() + autoloads
	for assignment in _source.assignments:
		var line := assignment.line
		var variable := assignment.variable
		if variable not in used or variable in restored or line in suspects:
			continue
		if assignment.is_entry and not _source.is_dictionary(variable):
			continue
		var owners := shared.filter(_extends.bind(line.origin)) if assignment.is_own else shared
		if not owners.any(_declares.bind(variable)):
			continue
		var start := _start_of(line.origin)
		if line not in start:
			return (
				"a tick uses `%s`, which is set outside the ticks (%s)" % [variable, line.place()]
			)
		suspects.append_array(start)
	for line: Source.Line in suspects:
		var found := _hazard.search(line.code)
		if found and line.origin:
			var use := found.get_string().trim_prefix(".")
			return (
				"a tick depends on `%s`, which differs between machines (%s)" % [use, line.place()]
			)
	return ""


func _start_of(script: Script) -> Array[Source.Line]:
	var roots := _source.lines_of(START).filter(
		func(line: Source.Line) -> bool: return _extends(script, line.origin)
	)
	return _source.reach(roots)


func _extends(script: Script, base: Script) -> bool:
	return script and (script == base or _extends(script.get_base_script(), base))


func _declares(script: Script, variable: String) -> bool:
	return script.get_script_property_list().any(
		func(property: Dictionary) -> bool: return property.name == variable
	)
