extends SceneTree
## Times one run of the pile. Its arguments are a mode and a number of ticks.

var _mode := OS.get_cmdline_user_args()[0]
var _ticks := int(OS.get_cmdline_user_args()[1])
var _world: Node2D
var _frames := 0
var _start := 0


class Reader:
	extends Node

	func _tick(_delta: float) -> void:
		pass


func _initialize() -> void:
	_world = Node2D.new() if _mode == "godot" else IsostepWorld2D.new()
	_world.set("sleep", false)
	_world.set("auto_step", _mode != "step")
	_add_body(false, Vector2(0, 20), _box(1090, 40))
	_add_body(false, Vector2(-525, -1000), _box(40, 2000))
	_add_body(false, Vector2(525, -1000), _box(40, 2000))
	var shapes: Array[Shape2D] = [_box(20, 20), CircleShape2D.new()]
	for index in 1000:
		@warning_ignore("integer_division")
		var at := Vector2(-485 + 25 * (index % 39) + index * 7 % 5, -20 - 25 * (index / 39))
		_add_body(true, at, shapes[index % 2]).set("angular_velocity", 0.5 * (index % 7 - 3))
	if _mode == "script":
		_world.add_child(Reader.new())
	root.add_child(_world)


func _process(_delta: float) -> bool:
	if _mode == "export":
		print("result ", _world.export_scene())
		return true
	# Half a tick more in one frame puts all later ones between two ticks, as a real display's are.
	Engine.time_scale = 1.5 if _frames == 1 else 1.0
	if _frames == 0:
		# The first call builds the world, which is not to be timed.
		_hash()
		_start = Time.get_ticks_usec()
	if (_frames if _mode == "godot" else _world.get_tick()) >= _ticks:
		print("result %f %s" % [(Time.get_ticks_usec() - _start) / 1000.0 / _frames, _hash()])
		return true
	if _mode == "step":
		_world.step()
	_frames += 1
	return false


func _hash() -> String:
	return "none" if _mode == "godot" else _world.get_physics_hash()


func _box(width: float, height: float) -> Shape2D:
	var box := RectangleShape2D.new()
	box.size = Vector2(width, height)
	return box


func _add_body(is_rigid: bool, at: Vector2, shape: Shape2D) -> Node2D:
	var body: Node2D
	if _mode == "godot":
		body = RigidBody2D.new() if is_rigid else StaticBody2D.new()
		body.physics_material_override = PhysicsMaterial.new()
		body.physics_material_override.friction = 0.6
		body.set("can_sleep", false)
		body.set("linear_damp_mode", RigidBody2D.DAMP_MODE_REPLACE)
		body.set("angular_damp_mode", RigidBody2D.DAMP_MODE_REPLACE)
	else:
		body = IsostepRigidBody2D.new() if is_rigid else IsostepStaticBody2D.new()
	var child := CollisionShape2D.new()
	child.shape = shape
	body.position = at
	body.add_child(child)
	_world.add_child(body, true)
	return body
