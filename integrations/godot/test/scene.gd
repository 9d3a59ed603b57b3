extends "kit.gd"
## Builds a scene with every kind of node, and saves it. Then it plays what it saved, and writes the
## hash of each tick.


func test_a_scene_of_every_node():
	world.random_seed = 7
	tiles()
	var slope := add(Node2D.new(), {"position": Vector2(300.3, -20.7), "rotation": 0.3})
	var boundary := WorldBoundaryShape2D.new()
	add(IsostepStaticBody2D.new(), {"position": Vector2(0, 400), "shape": boundary})
	add(IsostepStaticBody2D.new(), {"shape": box(200, 10), "surface_speed": 30.0}, slope)
	add(IsostepKinematicBody2D.new(), {"shape": box(90, 8), "angular_velocity": 1.3})
	add(IsostepCharacterBody2D.new(), {"shape": box(9, 9), "position": Vector2(99, 50)})
	add(IsostepArea2D.new(), {"shape": box(400, 50)})
	var hook := [Vector2(0, 0), Vector2(30, 0), Vector2(30, 8), Vector2(8, 8), Vector2(0, 30)]
	for index in 30:
		var at := {
			"position": Vector2(index * 11.3 - 300, -90 - index * 40), "rotation": index * 0.7
		}
		var body := add(IsostepRigidBody2D.new(), at.merged({"name": "Bödy %d" % index}), slope)
		if index % 3 == 0:
			add(
				CollisionPolygon2D.new(),
				{"polygon": PackedVector2Array(hook), "rotation": 0.2},
				body
			)
		else:
			var shape = CapsuleShape2D.new() if index % 3 == 1 else box(21.5, 13.1)
			add(CollisionShape2D.new(), {"shape": shape, "position": Vector2(1.1, 2)}, body)
	add(IsostepArea2D.new(), {"shape": box(50, 50)}, slope.get_child(1))
	var joints := [
		IsostepRevoluteJoint2D,
		IsostepDistanceJoint2D,
		IsostepPrismaticJoint2D,
		IsostepWeldJoint2D,
		IsostepWheelJoint2D,
		IsostepMotorJoint2D,
		IsostepFilterJoint2D,
		IsostepFrictionJoint2D,
	]
	for index in joints.size():
		var body := slope.get_child(2 * index + 2)
		var ends := {
			"node_a": ^"..", "node_b": NodePath("../../Bödy %d" % (2 * index) if index else "")
		}
		add(joints[index].new(), ends.merged({"spring_enabled": true, "rotation": 0.1}), body)
	for node in world.find_children("*", "", true, false):
		node.owner = world
	var packed := PackedScene.new()
	packed.pack(world)
	ResourceSaver.save(packed, "res://everything.tscn")

	world.free()
	world = add(load("res://everything.tscn").instantiate(), {}, root)
	var hashes := FileAccess.open("res://godot.hashes", FileAccess.WRITE)
	for tick in 601:
		hashes.store_line(world.get_physics_hash())
		world.step()
