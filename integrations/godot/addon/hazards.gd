extends RefCounted
## Finds, in the source of a game's scripts, calls that a tick can reach and whose results differ
## between machines. Runs on one machine would agree in spite of them.
##
## Functions are followed by name, through the scripts of the world's nodes and the global classes.

const CALLBACKS: Array[String] = [
	"_tick", "_after_step", "_player_joined", "_player_left", "_command"
]
const SIGNALS: Array[String] = ["body_entered", "body_exited", "area_entered", "area_exited", "hit"]
const GLOBAL := (
	"a?sinh?|a?cosh?|a?tanh?|atan2|exp|log|pow|ease|randfn?|randi|rand[fi]_range|look_at|to_local"
	+ "|to_global"
)
const METHODS := "rotated|angle|angle_to|angle_to_point|from_angle|slerp|pick_random|shuffle"
const PATTERN := (
	r"(?<![\w.])(?:%s)(?=\()|(?<!IsostepMath)\.(?:%s)(?=\()"
	+ r"|\*\*|\b(?:Time|Input)\.\w+|\b(?:global_\w+|transform)\b"
)

var _scripts: Dictionary[Script, bool] = {}
var _roots: Array[String] = CALLBACKS.duplicate()


## Takes note of a node that has entered the tree.
func note(node: Node) -> void:
	if IsostepWorld2D.of(node):
		_add(node.get_script())
		_note_handlers(node)
		node.ready.connect(_note_handlers.bind(node), CONNECT_ONE_SHOT | CONNECT_REFERENCE_COUNTED)


## A sentence about the first such call, or an empty string.
func find() -> String:
	for entry in ProjectSettings.get_global_class_list():
		_add(load(entry.path))
	var functions: Dictionary[String, Array] = {}
	for script in _scripts:
		_split(script, functions)
	var hazard := RegEx.create_from_string(PATTERN % [GLOBAL, METHODS])
	var word := RegEx.create_from_string(r"(?<!IsostepMath\.)\b\w+(?=\()")
	var reached := _roots.duplicate()
	for name: String in reached:
		for line: Array in functions.get(name, []):
			var found := hazard.search(line[0])
			if found:
				var use := found.get_string().trim_prefix(".")
				return "a tick uses `%s`, which differs between machines (%s)" % [use, line[1]]
			for called in word.search_all(line[0]):
				if called.get_string() not in reached:
					reached.append(called.get_string())
	return ""


func _add(script: Script) -> void:
	var own_folder: String = get_script().resource_path.get_base_dir() + "/"
	while script and not script.resource_path.begins_with(own_folder):
		_scripts[script] = true
		script = script.get_base_script()


func _note_handlers(node: Node) -> void:
	for name in SIGNALS:
		for connection in node.get_signal_connection_list(name):
			var method: String = connection.callable.get_method()
			# A lambda has no name to look for, and is nearly always written there.
			if not method.is_valid_ascii_identifier():
				method = "_ready"
			if method not in _roots:
				_roots.append(method)


## Adds each line of each function, without its strings and comment, and with its place.
func _split(script: Script, functions: Dictionary[String, Array]) -> void:
	var head := RegEx.create_from_string(r"^(?:static )?func (\w+)")
	var noise := RegEx.create_from_string(r"\x22[^\x22]*\x22|'[^']*'|#.*")
	var lines := script.source_code.split("\n")
	var body := []
	for index in lines.size():
		var line := noise.sub(lines[index], "", true)
		var start := head.search(line)
		if start:
			body = functions.get_or_add(start.get_string(1), [])
			line = line.substr(start.get_end())
		elif line.strip_edges() and line[0] not in "\t )":
			body = []
		if not lines[index].strip_edges().ends_with("# cosmetic"):
			body.append([line, "%s:%d" % [script.resource_path, index + 1]])
