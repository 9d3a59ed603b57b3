extends "kit.gd"
## What the reader of scripts finds. In each case a bar is a line break, and `>` a level of indent.

const Hazards := preload("res://addons/isostep/hazards.gd")

var files := 0


func script_of(code: String) -> Script:
	files += 1
	var path := "res://test/case_%d.gd" % files
	var text := "extends Node2D|" + code
	FileAccess.open(path, FileAccess.WRITE).store_string(text.replace("|", "\n").replace(">", "\t"))
	return load(path)


func flaw(code: String, autoloads: Array[Script] = [], prepare := func(_node): pass) -> String:
	var node: Node = script_of(code).new()
	var hazards := Hazards.new()
	prepare.call(node)
	hazards.note(node, true)
	node.free()
	return hazards.find(autoloads)


func finds(use: String, line: int, sentence: String):
	if "`%s`" % use not in sentence or not sentence.ends_with(".gd:%d)" % line):
		push_error('expected `%s` on line %d, and got "%s"' % [use, line, sentence])


func test_a_call_is_found_by_every_route():
	var wobble := "func wobble(_a = 0):|>position.x = sin(1.5)|"
	for route in [
		"func _tick(_d): wobble()",
		"func _tick(_d): [1].map(wobble)",
		'func _tick(_d): call(&"wobble")',
		"var x: set = wobble|func _tick(_d): x = 1",
		"var x:|>set(value):|>>wobble()|func _tick(_d): x = 1",
		"signal hit|func _ready(): hit.connect(wobble)",
		"signal died|func _ready(): died.connect(wobble)|func _tick(_d): died.emit()",
		'signal died|func _ready(): died.connect(wobble)|func _tick(_d): emit_signal("died")',
		"func _ready(): wobble()",
		'func _tick(_d):|>print("""|func x(): # \'|""", "\\"", wobble())',
		"func _tick(_d):|>var later = func named():|>>pass|>wobble(later)",
	]:
		finds("sin", 3, flaw(wobble + route))
	var in_editor := func(node): node.died.connect(node.wobble, CONNECT_PERSIST)
	finds("sin", 3, flaw(wobble + "signal died|func _tick(_d): died.emit()", [], in_editor))


func test_a_call_is_found_in_other_classes():
	finds("cos", 4, flaw("class Aim:|>func _init():|>>cos(2)|func _tick(_d): Aim.new()"))
	var helper := script_of("static func lead():|>return pow(2, 0.5)")
	for use in ['preload("%s").lead()', 'load("%s").lead()']:
		finds("pow", 3, flaw("func _tick(_d): " + use % helper.resource_path))
	finds("pow", 3, flaw('func _tick(_d): preload("%s").lead()' % helper.resource_path.get_file()))
	finds("pow", 3, flaw('func _tick(_d): get_node("/root/Aim").lead()', [helper]))


func test_a_value_from_before_the_first_tick_is_found():
	var tick := "|func _tick(_d): position.x = lean"
	finds("tan", 2, flaw("const lean = tan(0.3)" + tick))
	finds("tan", 2, flaw("@export_range(0, 1) var lean = tan(0.3)" + tick))
	finds("angle", 4, flaw("var lean|func _ready():|>lean = position.angle()" + tick))
	var tables := script_of("var lean|func _ready(): fill()|func fill(): lean = exp(1)")
	finds("exp", 4, flaw("func _tick(_d): print(get_parent().lean)", [tables]))


func test_a_variable_that_frames_or_events_set_is_found():
	var tick := "|func _tick(_d): print(aim)"
	finds("aim", 4, flaw("var aim|func _process(_d):|>aim = get_parent().position" + tick))
	finds("aim", 3, flaw("var aim = []|func _input(event): aim.append(event)" + tick))
	finds("aim", 4, flaw("var aim|func on_click(at):|>if at: self.aim.x += 1" + tick))
	for declared in ["var aim = {}", "var aim := {}", "var aim: Dictionary"]:
		finds("aim", 3, flaw(declared + "|func _input(_event): aim.left = true" + tick))
	var mouse := script_of('func _process(_d): get_node(^"Game").aim = position')
	finds("aim", 2, flaw("var aim" + tick, [mouse]))
	var settings := script_of("var aim|func choose(): aim = 1")
	finds("aim", 3, flaw("func _tick(_d): print(get_parent().aim)", [settings]))


func test_what_cannot_reach_the_game_is_left_alone():
	var sound := "func play(): print(randf())|"
	for code in [
		sound + "signal scored|func _ready(): scored.connect(play)|func _tick(_d): print(scored)",
		sound + "func _process(_d): play()",
		"func _tick(_d): modulate.a = sin(1) # cosmetic",
		'func _tick(_d): print("sin(1) ** 2") # or cos(1)',
		"func _tick(_d): print(IsostepMath.sin(1))",
		"var shake|func _ready(): shake = 0|func _process(d): shake = d",
		"var ball|func _process(d): ball.rotation = d|func _tick(_d): print(ball)",
		"var aim|func _process(_d): print(aim == 1, aim <= 2)|func _tick(_d): print(aim)",
		"var lean|func _ready(): lean = 2|func _tick(_d): print(lean)",
		(
			'var level|func _rollback_properties(): return [&"level"]|func pick(): level = 2'
			+ "|func _tick(_d): print(level)"
		),
	]:
		same(flaw(code), "")
	var audio := script_of("var volume|func _ready(): volume = linear_to_db(0.5)")
	same(flaw("func _tick(_d): pass", [audio]), "")
