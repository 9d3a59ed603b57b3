class_name IsostepWorld2D
extends IsostepSpace2D
## A deterministic physics world, which simulates the isostep nodes and the tile layers inside it.
##
## The same scene and the same inputs give the same result on every machine. Positions are in this
## node's coordinates, so the world itself may be moved or scaled. Add an [IsostepMatch] to play it
## over a network.
## [br][br]
## Any script in the world, this node's included, may define these three methods:
## [codeblock]
## # The game's logic, before each step. After a rollback it runs again.
## func _tick(delta: float) -> void:
## # Runs after each step and its signals.
## func _after_step() -> void:
## # Names every variable that a tick changes.
## func _rollback_properties() -> Array[StringName]:
## [/codeblock]

## A rollback has undone the tick that asked for an [method emit_once], after it was emitted.
@warning_ignore("unused_signal")
signal effect_cancelled(effect: Signal, arguments: Array)

## Whether the world steps by itself, and draws its bodies between ticks. Turn it off to call
## [method step] yourself. An [IsostepMatch] turns it off.
@export var auto_step: bool = true
## Declares the fields of a player's input. Each value is [code]"button"[/code],
## [code]"axis"[/code], [code]"vector"[/code], an array of options, or a range such as
## [code]{"min": 0, "max": 359, "step": 1}[/code].
@export var inputs: Dictionary[String, Variant] = {}
# The build puts the engine's properties here.


## The world that a node is in, or null.
static func of(node: Node) -> IsostepWorld2D:
	return IsostepNative.world_of(node) as IsostepWorld2D


## Plays one tick. It reads no input: call [method set_input] first.
func step() -> void:
	IsostepNative.step(self)


## Shows the bodies [param fraction] of the way through the last [method step].
func interpolate(fraction: float) -> void:
	IsostepNative.interpolate(self, fraction)


## How many ticks have been played.
func get_tick() -> int:
	return IsostepNative.tick(self)


## Saves the physics, the spawned nodes and the scripts' rollback properties.
func snapshot() -> IsostepSnapshot:
	return IsostepSnapshot.of_state(IsostepNative.snapshot(self))


## Goes back, or forward, to a snapshot of this scene.
func restore(saved: IsostepSnapshot) -> void:
	if saved:
		IsostepNative.restore(self, saved.state)
	else:
		push_error("isostep: the snapshot to restore is null")


## A digest of all that [method snapshot] saves. It is the same on every machine.
func get_checksum() -> int:
	var saved := snapshot()
	return saved.get_checksum() if saved else 0


## The SHA-256 of the physics alone, as [code]isostep run[/code] prints it.
func get_physics_hash() -> String:
	return IsostepNative.physics_hash(self)


## The world's nodes as a scene file for the [code]isostep[/code] command. Call it before the first
## tick. It is empty if a node has a mistake.
func export_scene() -> String:
	return IsostepNative.export(self)


## Adds an instance of a saved scene, in a way that rolls back. [param at] and [param angle] are
## relative to [param parent], which is the world unless it is given. The new node's
## [code]_ready[/code] may set its own properties. Do anything else to it after this returns.
func spawn(scene: PackedScene, at := Vector2.ZERO, angle := 0.0, parent: Node = null) -> Node:
	return IsostepNative.spawn(parent if parent else self, scene, at, angle)


## Removes a node and its children, in a way that rolls back. Use it instead of
## [method Node.queue_free]. Rollback properties that hold the node become null after the tick.
func despawn(node: Node) -> void:
	IsostepNative.despawn(self, node)


## Emits a signal after this frame's ticks, and not again if a rollback plays the tick again. Use it
## for sounds, particles and whatever else is no part of the game's state.
func emit_once(effect: Signal, arguments: Array = []) -> void:
	IsostepNative.emit_once(self, effect, arguments)


## Reads the shapes of a body or a [TileMapLayer] again, after a script has changed them.
func update_shapes(node: Node2D) -> void:
	IsostepNative.update_shapes(node)


## The players of this tick, in order of joining. Each is a peer's id.
func get_players() -> Array[int]:
	return IsostepNative.players(self)


## What a player holds in this tick, with a key for each field of [member inputs].
func get_input(player: int) -> Dictionary:
	return IsostepNative.input(self, player, false)


## Whether a player's button is down in this tick, and was not in the last.
func is_just_pressed(player: int, button: String) -> bool:
	return get_input(player)[button] and not IsostepNative.input(self, player, true)[button]


## Sets the input of a player at this machine, such as a bot or a second gamepad. The player joins
## if need be. In a match, only the host has such players.
func set_input(player: int, input: Dictionary) -> void:
	IsostepNative.set_input(self, player, input)


## Removes a player whom [method set_input] added.
func remove_player(player: int) -> void:
	IsostepNative.set_input(self, player, null)


## Sends something that a player does once, such as an order or a purchase. It reaches
## [method _command] once and in order, on every machine. A guest's commands are always its own.
func send_command(command: Variant, player := 1) -> void:
	IsostepNative.send_command(self, player, command)


## A number from [param from] to [param to], both included. The generator rolls back.
func random_int(from: int, to: int) -> int:
	return IsostepNative.random_int(self, from, to)


## A number from [param from] up to, but not including, [param to]. The generator rolls back.
func random_float(from := 0.0, to := 1.0) -> float:
	return from + (to - from) * IsostepNative.random_fraction(self)


## The first thing on a line: its [code]collider[/code], [code]position[/code], [code]normal[/code]
## and [code]fraction[/code] of the way. It is empty if there is nothing. A ray that starts inside a
## body hits it, so [param exclude] the shooter.
func cast_ray(
	from: Vector2, to: Vector2, mask := -1, exclude: Node = null, areas := false
) -> Dictionary:
	return IsostepNative.cast(self, null, 0, [from, to], mask, exclude, areas)


## As [method cast_ray], for a shape that moves without turning.
func cast_shape(
	shape: Shape2D,
	from: Vector2,
	to: Vector2,
	angle := 0.0,
	mask := -1,
	exclude: Node = null,
	areas := false
) -> Dictionary:
	return IsostepNative.cast(self, shape, angle, [from, to], mask, exclude, areas)


## The bodies and tile layers at a point.
func intersect_point(point: Vector2, mask := -1, areas := false) -> Array[Node2D]:
	return IsostepNative.overlap(self, null, 0, point, mask, areas)


## The bodies and tile layers that a shape would overlap.
func intersect_shape(
	shape: Shape2D, at: Vector2, angle := 0.0, mask := -1, areas := false
) -> Array[Node2D]:
	return IsostepNative.overlap(self, shape, angle, at, mask, areas)


## Pushes rigid bodies away from a point. Each gets [param impulse] for every pixel of the width
## that it turns to the blast. Beyond [param radius] the push fades over [param falloff].
func explode(center: Vector2, radius: float, impulse: float, falloff := 0.0, mask := -1) -> void:
	IsostepNative.explode(self, center, radius, impulse, falloff, mask)


## Override it to say what the player at this machine holds, with keys of [member inputs]. It is
## the one place to read [Input].
func _get_input() -> Dictionary:
	return {}


## Override it to let a player in. It is part of a tick.
func _player_joined(_player: int) -> void:
	pass


## Override it to clear up after a player. It is part of a tick.
func _player_left(_player: int) -> void:
	pass


## Override it to carry out a [method send_command]. It is part of a tick. A modified guest can send
## any value, so check it.
func _command(_player: int, _value: Variant) -> void:
	pass


## Override it to have the bots of [code]isostep verify[/code] send commands. Return null on most
## ticks. The result must depend only on the arguments, of which the second is a random number.
func _bot_command(_player: int, _roll: int) -> Variant:
	return null
