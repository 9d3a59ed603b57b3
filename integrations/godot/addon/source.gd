extends RefCounted
## An index of scripts' lines, by the function, variable or constant that each belongs to.
##
## Names are not resolved: a word stands for every definition of that name. So what a line is said
## to reach may be too much, and lacks names that are made at run time and Godot's own calls.

const TEXT := r"(?s)(\x22{3}|\x27{3}).*?\1|([\x22\x27])((?:\\.|[^\\\n])*?)\2|#[^\n]*"
const ANNOTATIONS := r"(?:@\w+(?:\(.*?\))?\s+)*"

## By the definition's name. A signal's handlers are under its name and [code].emit[/code].
var definitions: Dictionary[String, Array] = {}
var assignments: Array[Assignment] = []

var _scripts: Dictionary[Script, bool] = {}
var _text := RegEx.create_from_string(TEXT)
var _head := RegEx.create_from_string(r"^%s(?:static )?(func|var|const|class) (\w+)" % ANNOTATIONS)
var _connect := RegEx.create_from_string(r"(\w+)\.connect\(")
var _emit := RegEx.create_from_string(r"emit_signal\(&?(\w+)")
var _word := RegEx.create_from_string(r"(?<!IsostepMath\.)\b\w+(?:\.emit\b)?")
var _dictionary := RegEx.create_from_string(r"^\s*(?::\s*Dictionary|:?=\s*\{)")
var _write := RegEx.create_from_string(
	(
		r"(?:^|:\s+)(?:self\.)?(\S+?\.)??(\w+)(?:\.[xy]|\[.*?\])*"
		+ r"(?:\s*[-+*/%|&^]?=(?!=)|\.(?:append\w*|push_\w+|insert|assign|merge|erase|clear)\()"
	)
)


class Line:
	## Without its comment and strings, but for those that could be a name.
	var code: String
	var origin: Script
	var number: int

	func place() -> String:
		return "%s:%d" % [origin.resource_path, number]


class Assignment:
	var line: Line
	var variable: String
	## Whether it sets a variable of its own script, rather than one of another object.
	var is_own: bool
	## Whether it sets [code]variable.key[/code], which changes a dictionary but not a node's handle.
	var is_entry: bool


## Indexes a script, its bases, and the scripts that it preloads or names by their path.
func add(script: Script) -> void:
	var own_folder: String = get_script().resource_path.get_base_dir() + "/"
	if not script or script in _scripts or script.resource_path.begins_with(own_folder):
		return
	_scripts[script] = true
	_split(script)
	add(script.get_base_script())
	for constant: Variant in script.get_script_constant_map().values():
		if constant is Script:
			add(constant)
	for text in _text.search_all(script.source_code):
		var path := text.get_string(3)
		if path.is_relative_path():
			path = script.resource_path.get_base_dir().path_join(path)
		if path.ends_with(".gd") and ResourceLoader.exists(path):
			add(load(path))


## Makes [param from] reach [param to], as a connection that was made in the editor does.
func link(from: String, to: String) -> void:
	var lines: Array = definitions.get_or_add(from, [])
	if not lines.any(func(line: Line) -> bool: return line.code == to):
		lines.append(Line.new())
		lines[-1].code = to


func lines_of(names: Array) -> Array[Line]:
	var lines: Array[Line] = []
	for name: String in names:
		lines.append_array(definitions.get(name, []))
	return lines


## Those lines, and all that they name, directly or not.
func reach(roots: Array[Line]) -> Array[Line]:
	var lines := roots.duplicate()
	var seen: Dictionary[String, bool] = {}
	for line: Line in lines:
		for word in words_in([line]):
			if word not in seen:
				seen[word] = true
				lines.append_array(definitions.get("_init" if word == "new" else word, []))
	return lines


func words_in(lines: Array[Line]) -> Dictionary[String, bool]:
	var words: Dictionary[String, bool] = {}
	for line in lines:
		for word in _word.search_all(line.code):
			words[word.get_string()] = true
	return words


func is_dictionary(variable: String) -> bool:
	return lines_of([variable]).any(
		func(line: Line) -> bool: return _dictionary.search(line.code) != null
	)


func _split(script: Script) -> void:
	var written := script.source_code.split("\n")
	var plain := _without_text(script.source_code).split("\n")
	var name := ""
	var depth := 0
	for index in plain.size():
		var line := Line.new()
		line.code = _emit.sub(plain[index].strip_edges(), "$1.emit", true)
		line.origin = script
		line.number = index + 1
		var indent := plain[index].length() - plain[index].lstrip(" \t").length()
		var head := _head.search(line.code)
		# A deeper one is a local variable or a lambda.
		if head and (not name or indent <= depth):
			name = "" if head.get_string(1) == "class" else head.get_string(2)
			depth = indent
			line.code = line.code.substr(head.get_end())
		if name and not written[index].strip_edges().ends_with("# cosmetic"):
			var connection := _connect.search(line.code)
			var owner := connection.get_string(1) + ".emit" if connection else name
			definitions.get_or_add(owner, []).append(line)
			_note_assignments(line)


func _note_assignments(line: Line) -> void:
	for write in _write.search_all(line.code):
		var chain := (write.get_string(1) + write.get_string(2)).split(".")
		for index in chain.size():
			var assignment := Assignment.new()
			assignment.line = line
			assignment.variable = chain[index].get_slice("[", 0)
			assignment.is_own = index == 0
			assignment.is_entry = index < chain.size() - 1
			assignments.append(assignment)


## It keeps the line breaks, and a string that is one word, since that may name a method.
func _without_text(code: String) -> String:
	var plain := ""
	var end := 0
	for text in _text.search_all(code):
		var word := text.get_string(3)
		plain += code.substr(end, text.get_start() - end)
		plain += word if word.is_valid_ascii_identifier() else ""
		plain += "\n".repeat(text.get_string().count("\n"))
		end = text.get_end()
	return plain + code.substr(end)
