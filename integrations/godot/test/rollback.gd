extends "kit.gd"

const STONE := preload("res://stone.tscn")


class Actor:
	extends Node2D

	signal bang

	var action := func(): pass
	var value: Variant
	var numbers: Array[int] = []
	var forgotten := 0

	func _rollback_properties():
		return [&"value", &"numbers", &"visible"]

	func _tick(_delta):
		action.call()


func test_variables_keep_their_types():
	var body := ball()
	var actor: Actor = add(Actor.new())
	var inner: Array[Vector2i] = [Vector2i.ONE]
	var value := {
		2: 1.0, &"a": [null, -0.0, Color.RED, body, STONE], "b": inner, 0.5: Vector2(0.1, 2)
	}
	actor.value = value.duplicate(true)
	actor.numbers = [1, 2]
	var saved := IsostepSnapshot.from_bytes(world.snapshot().to_bytes())
	actor.value = 3
	actor.numbers.clear()
	actor.hide()
	same("numbers" in "".join(saved.diff(world.snapshot())), true)
	world.restore(saved)
	same(var_to_bytes(actor.value), var_to_bytes(value))
	same([actor.numbers, actor.numbers.is_typed(), actor.visible], [[1, 2], true, true])
	same(world.get_checksum(), saved.get_checksum())
	actor.value = RefCounted.new()
	refuses("`value` cannot roll back", world.snapshot)


func test_a_spawn_vanishes_and_comes_back_as_the_same_node():
	var mine: Actor = add(Actor.new())
	var theirs: Actor = add(Actor.new())
	world.move_child(theirs, 0)
	var before := world.snapshot()
	mine.action = func(): mine.value = mine.value if mine.value else world.spawn(STONE)
	steps(5)
	var stone = mine.value
	world.restore(before)
	same([stone.is_inside_tree(), world.get_child_count()], [false, 2])
	theirs.action = func():
		theirs.value = theirs.value if theirs.value else world.spawn(STONE, Vector2(99, 0))
	steps(3)
	same([mine.value, stone.ticks_left, stone.position.x], [stone, 118, 0.0])
	world.restore(before)
	await process_frame
	await process_frame
	await process_frame
	same(is_instance_valid(stone), false)


func test_a_scene_that_sets_itself_up_is_made_anew():
	var script := GDScript.new()
	script.source_code = "extends IsostepRigidBody2D\nfunc _ready(): linear_velocity = position"
	script.reload()
	var scene := PackedScene.new()
	var source: Node = script.new()
	scene.pack(source)
	source.free()
	ResourceSaver.save(scene, "res://shot.tscn")
	var before := world.snapshot()
	for at in [Vector2(25, 0), Vector2(50, 0)]:
		world.restore(before)
		same(world.spawn(load("res://shot.tscn"), at).linear_velocity, at)


func test_a_despawn_is_undone_in_its_place():
	var bodies := range(4).map(func(index): return ball({"position": Vector2(50 * index, 0)}))
	var holder: Actor = add(Actor.new(), {"value": bodies[2]})
	var stone := world.spawn(STONE, Vector2(0, -99))
	steps(10)
	var saved := world.snapshot()
	var names := world.get_children().map(func(child): return child.name)
	var at: Vector2 = stone.position
	holder.action = func(): [bodies[1], bodies[2], stone].map(world.despawn)
	steps(1)
	same([holder.value, world.get_child_count()], [null, 3])
	await process_frame
	await process_frame
	await process_frame
	world.restore(saved)
	same(world.get_children().map(func(child): return child.name), names)
	same(
		[holder.value, world.get_child(-1).position, world.get_child(-1).ticks_left],
		[bodies[2], at, 110]
	)
	same(world.get_checksum(), saved.get_checksum())


func test_an_effect_is_emitted_once_or_cancelled():
	var actor: Actor = add(Actor.new(), {"value": true})
	var heard := []
	actor.bang.connect(func(): heard.append("bang"))
	world.effect_cancelled.connect(func(effect, _arguments): heard.append(effect))
	actor.action = func():
		if world.get_tick() == 3 and actor.value:
			world.emit_once(actor.bang)
	var saved := world.snapshot()
	for i in 3:
		world.restore(saved)
		steps(10)
	same(heard, ["bang"])
	world.restore(saved)
	actor.value = false
	steps(10)
	same(heard, ["bang", actor.bang])


func test_a_variable_that_does_not_roll_back_is_named():
	var actor: Actor = add(Actor.new())
	actor.action = func(): actor.forgotten += 1
	world.restore(world.snapshot())
	refuses("`forgotten`, which is not in `_rollback_properties`", world.step)


func test_a_match_refuses_what_cannot_roll_back():
	var body := ball()
	var game: IsostepMatch = add(IsostepMatch.new(), {"world": world}, root)
	game.start()
	refuses("only within a tick", func(): body.apply_central_impulse(Vector2.ONE))
	refuses("only within a tick", func(): body.position = Vector2.ONE)
	refuses("its match decides", world.step)
	ball()
	refuses("Use `spawn`", world.get_tick)
	body.free()
	refuses("Use `despawn`", world.get_tick)
	game.free()
