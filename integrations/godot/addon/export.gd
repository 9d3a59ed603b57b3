extends "command.gd"
## Writes a world as a scene file for the isostep command:
## [codeblock]
## godot --headless --script addons/isostep/export.gd -- level.tscn level.json
## [/codeblock]


func _process(_delta: float) -> bool:
	var error := _export(OS.get_cmdline_user_args())
	if error:
		push_error("isostep: " + error)
	quit(2 if error else 0)
	return true


func _export(arguments: PackedStringArray) -> String:
	if arguments.size() != 2 or arguments[1].get_extension() != "json":
		return "after `--`, name a scene and the .json file to write"
	var world := load_world()
	var text := world.export_scene() if world else ""
	if not text:
		return "nothing was written"
	var file := FileAccess.open(arguments[1], FileAccess.WRITE)
	return "" if file and file.store_string(text) else "cannot write " + arguments[1]
