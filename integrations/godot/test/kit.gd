extends SceneTree
## Runs every method whose name begins with `test_`, each in a new world. An error fails the test,
## unless the test expects it.

const Verify := preload("res://addons/isostep/verify.gd")

var world: IsostepWorld2D
var errors := Verify.ErrorLog.new()


func _initialize():
	OS.add_logger(errors)
	await process_frame
	var failed := 0
	for method in get_method_list():
		if method.name.begins_with("test_"):
			errors.first = ""
			world = IsostepWorld2D.new()
			world.auto_step = false
			root.add_child(world)
			await call(method.name)
			world.free()
			failed += int(errors.first != "")
			print("FAILED " if errors.first else "ok ", method.name, " ", errors.first)
	OS.remove_logger(errors)
	quit(1 if failed else 0)


func same(actual, expected):
	if typeof(actual) != typeof(expected) or actual != expected:
		push_error("%s is not %s" % [var_to_str(actual), var_to_str(expected)])


func near(actual, expected, tolerance := 1.0):
	var off = actual.distance_to(expected) if actual is Vector2 else absf(actual - expected)
	if not off <= tolerance:
		push_error("%s is not near %s" % [actual, expected])


func refuses(words: String, action: Callable):
	var before := errors.first
	errors.first = ""
	action.call()
	var found := errors.first
	errors.first = before
	if words not in found:
		push_error('expected an error with "%s", and got "%s"' % [words, found])


func steps(count: int):
	for i in count:
		world.step()


func add(node: Node, properties := {}, parent: Node = world) -> Node:
	for key in properties:
		if key == "shape" and not node is CollisionShape2D:
			add(CollisionShape2D.new(), {"shape": properties.shape}, node)
		else:
			node.set(key, properties[key])
	parent.add_child(node, true)
	return node


func box(width: float, height: float) -> Shape2D:
	var shape := RectangleShape2D.new()
	shape.size = Vector2(width, height)
	return shape


func ball(properties := {}) -> IsostepRigidBody2D:
	return add(IsostepRigidBody2D.new(), properties.merged({"shape": CircleShape2D.new()}))


## Its top is at y = 100.
func ground() -> IsostepStaticBody2D:
	return add(IsostepStaticBody2D.new(), {"position": Vector2(0, 150), "shape": box(4000, 100)})


## A row of 32-pixel tiles whose top is at y = 96.
func tiles(polygon := [Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)]):
	var tile_set := TileSet.new()
	var source := TileSetAtlasSource.new()
	tile_set.tile_size = Vector2i(32, 32)
	tile_set.add_physics_layer()
	tile_set.add_source(source)
	source.texture = load("res://tile.svg")
	source.create_tile(Vector2i.ZERO)
	source.get_tile_data(Vector2i.ZERO, 0).add_collision_polygon(0)
	source.get_tile_data(Vector2i.ZERO, 0).set_collision_polygon_points(0, 0, polygon)
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	for x in range(-10, 40):
		layer.set_cell(Vector2i(x, 3), 0, Vector2i.ZERO)
	return add(layer)
