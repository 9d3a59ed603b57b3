extends "kit.gd"


func test_a_body_falls_in_pixels_and_rests():
	ground()
	var body := ball()
	steps(15)
	near(body.linear_velocity, Vector2(0, 245))
	steps(120)
	near(body.position, Vector2(0, 90))
	same(body.is_sleeping(), true)


func test_properties_are_live_and_roll_back():
	var body := ball({"gravity_scale": 0.0})
	var saved := world.snapshot()
	body.mass = 4
	body.friction = 0.25
	body.collision_mask = ~2
	body.apply_central_impulse(Vector2(240, 0))
	steps(60)
	near(body.position, Vector2(60, 0), 0.01)
	same([body.mass, body.friction, body.collision_mask], [4.0, 0.25, 0xfffffffd])
	world.restore(saved)
	same([body.mass, body.position, body.collision_mask], [1.0, Vector2.ZERO, 0xffffffff])


func test_setting_a_position_teleports_within_a_turned_parent():
	var parent := add(Node2D.new(), {"position": Vector2(100, 0), "rotation": PI / 2})
	var body := add(IsostepRigidBody2D.new(), {"shape": box(10, 10), "gravity_scale": 0.0}, parent)
	steps(1)
	body.position = Vector2(50, 0)
	steps(1)
	same(world.intersect_point(Vector2(100, 50)), [body])
	near(body.position, Vector2(50, 0), 0.001)


func test_a_box_slides_over_tiles_without_catching_and_enters_them_once():
	var layer = tiles()
	var body := ball(
		{"shape": box(20, 20), "position": Vector2(0, 86), "friction": 0.0, "contact_monitor": true}
	)
	var heard := []
	body.body_entered.connect(heard.append)
	body.body_exited.connect(heard.append)
	body.linear_velocity = Vector2(400, 0)
	steps(120)
	near(body.position, Vector2(800, 86))
	near(body.rotation, 0, 0.01)
	same(heard, [layer])
	same(body.get_colliding_bodies(), [layer])


func test_tiles_flip_and_can_be_dug():
	var layer = tiles([Vector2(-16, 16), Vector2(16, -16), Vector2(16, 16)])
	layer.set_cell(Vector2i(1, 3), 0, Vector2i.ZERO, TileSetAtlasSource.TRANSFORM_FLIP_H)
	near(world.cast_ray(Vector2(8, 0), Vector2(8, 200)).position, Vector2(8, 120))
	near(world.cast_ray(Vector2(40, 0), Vector2(40, 200)).position, Vector2(40, 104))
	layer.erase_cell(Vector2i(1, 3))
	world.update_shapes(layer)
	same(world.cast_ray(Vector2(40, 0), Vector2(40, 200)), {})
	same(world.cast_ray(Vector2(8, 0), Vector2(8, 200)).collider, layer)


func test_a_character_jumps_through_a_platform_and_stops_at_a_wall():
	ground()
	add(IsostepStaticBody2D.new(), {"position": Vector2(210, 0), "shape": box(20, 400)})
	var platform := add(IsostepStaticBody2D.new(), {"shape": box(600, 10)})
	platform.get_child(0).one_way_collision = true
	var hero = add(IsostepCharacterBody2D.new(), {"position": Vector2(0, 80), "shape": box(20, 40)})
	hero.velocity.y = -600
	for i in 120:
		hero.velocity = Vector2(200, hero.velocity.y + 980 / 60.0)
		hero.move_and_slide()
		world.step()
	near(hero.position, Vector2(190, -25))
	same(Vector2.LEFT in hero.get_slide_collisions().map(func(each): return each.normal), true)
	same(
		[hero.is_on_wall(), hero.is_on_ceiling(), hero.get_floor().collider],
		[true, false, platform]
	)


func test_an_area_on_a_body_moves_with_it():
	var body := ball({"gravity_scale": 0.0, "linear_velocity": Vector2(120, 0)})
	var hitbox = add(IsostepArea2D.new(), {"position": Vector2(0, 50), "shape": box(10, 10)}, body)
	var zone = add(IsostepArea2D.new(), {"position": Vector2(120, 50), "shape": box(20, 20)})
	var heard := []
	zone.area_entered.connect(heard.append)
	hitbox.area_entered.connect(heard.append)
	zone.area_exited.connect(heard.append)
	steps(60)
	same(
		[heard.size(), zone.get_overlapping_areas(), hitbox.get_overlapping_areas()],
		[2, [hitbox], [zone]]
	)
	same(zone.get_overlapping_bodies(), [])
	world.despawn(body)
	same(heard.slice(2), [hitbox])


func test_a_hit_has_its_point_and_normal():
	var floor_body := ground()
	var hits := []
	ball({"contact_monitor": true}).hit.connect(func(...arguments): hits.append(arguments))
	steps(60)
	same([hits.size(), hits[0][0]], [1, floor_body])
	near(hits[0][1], Vector2(0, 100), 8)
	near(hits[0][2], Vector2.UP, 0.001)
	near(hits[0][3], 420, 20)


func test_a_joint_is_driven_detached_and_attached():
	var wheel := ball({"name": "Wheel"})
	var joint = add(IsostepRevoluteJoint2D.new(), {"node_b": ^"../Wheel", "motor_max": 1e6})
	steps(1)
	joint.motor_speed = 2
	steps(30)
	same([joint.motor_enabled, joint.motor_max], [true, 1e6])
	near(joint.get_angle(), 1, 0.05)
	near(joint.get_force(), Vector2(0, -980), 5)
	joint.detach()
	steps(30)
	near(wheel.position.y, 122, 3)
	joint.position = wheel.position
	joint.attach(null, wheel)
	steps(30)
	near(wheel.position.y, 122, 3)


func test_queries():
	var floor_body := ground()
	var body := ball({"collision_layer": 2})
	same(world.cast_ray(Vector2.ZERO, Vector2(0, 200), -1, body).fraction, 0.5)
	same(world.cast_ray(Vector2.ZERO, Vector2(0, 200), 1).collider, floor_body)
	near(world.cast_shape(box(20, 20), Vector2(50, 0), Vector2(50, 200)).fraction, 0.45, 0.01)
	same(world.intersect_shape(box(20, 300), Vector2.ZERO, 0, 2), [body])
	world.explode(Vector2(-50, 0), 100, 10)
	near(body.linear_velocity, Vector2(200, 0))


func test_maths_and_chance():
	near(IsostepMath.rotated(Vector2(3, 4), 1), Vector2(3, 4).rotated(1), 1e-5)
	near(IsostepMath.angle(Vector2(-1, 2)), atan2(2, -1), 1e-6)
	near(IsostepMath.pow(2, 0.3) + IsostepMath.log(5), pow(2, 0.3) + log(5), 1e-6)
	var saved := world.snapshot()
	var rolls := range(200).map(func(_i): return world.random_int(-1, 1))
	same([rolls.min(), rolls.max()], [-1, 1])
	world.restore(saved)
	same(range(200).map(func(_i): return world.random_int(-1, 1)), rolls)


func test_drawing_is_between_ticks_and_changes_nothing():
	var body := ball({"gravity_scale": 0.0, "linear_velocity": Vector2(600, 0)})
	steps(2)
	var checksum := world.get_checksum()
	world.interpolate(0.25)
	near(body.position.x, 12.5, 0.01)
	same(world.get_checksum(), checksum)
	steps(1)
	near(body.position.x, 30, 0.01)


func test_nodes_may_be_added_and_freed_outside_a_match():
	steps(1)
	var body := ball()
	same(world.intersect_point(Vector2.ZERO), [body])
	body.free()
	steps(1)
	same(world.cast_ray(Vector2(0, -50), Vector2(0, 50)), {})


func test_mistakes_are_named():
	var mistakes := {
		"scaled": {"scale": Vector2(2, 1)},
		"SeparationRayShape2D is not supported": {"shape": SeparationRayShape2D.new()},
		"no `shape`": {"shape": null},
		"friction": {"friction": -1.0},
		"not a number": {"linear_velocity": Vector2(NAN, 0)},
	}
	for words in mistakes:
		var body := ball(mistakes[words])
		same(words in IsostepNative.check(body), true)
		refuses(words, world.step)
		body.free()
	same("no shape" in IsostepNative.check(add(IsostepRigidBody2D.new())), true)
	var good := ball()
	same(IsostepNative.check(good), "")
	add(IsostepRigidBody2D.new(), {}, good)
	refuses("inside the body", world.step)
	add(IsostepWeldJoint2D.new(), {"node_a": ^"../Nothing"})
	refuses("`node_a` is not a body", world.step)
	refuses("cannot be edited in play", func(): world.tick_rate = 30)
	refuses("not a number", func(): good.position = Vector2(INF, 0))
	refuses("not among the declared", func(): world.set_input(1, {"jump": true}))
	refuses("no value", func(): IsostepMath.log(-1))
	refuses("not inside an IsostepWorld2D", func(): add(IsostepArea2D.new(), {}, root).free())
	same(IsostepSnapshot.from_bytes(world.snapshot().to_bytes().slice(1)), null)
