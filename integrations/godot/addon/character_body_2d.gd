class_name IsostepCharacterBody2D
extends IsostepBody2D
## A body that a script moves, as a [CharacterBody2D] is.
##
## It slides along walls, climbs steps and rides platforms. With a [member mass] it pushes rigid
## bodies. Its own properties roll back without being declared.

const _FLOOR := 1
const _WALL := 2
const _CEILING := 4
const _CRUSHED := 8

# The build puts the engine's properties here.

# Flags, the platform's velocity, and then a collider, a position and a normal for the floor and for
# each collision. It is flat because it is saved on every tick.
var _last_move: Array = [0, Vector2.ZERO]


## Moves it by one tick at [member velocity], and takes from that what was blocked. Call it once in
## each [code]_tick[/code].
func move_and_slide() -> void:
	IsostepNative.move_character(self)


## Whether the last move ended on something that it can stand on.
func is_on_floor() -> bool:
	return _last_move[0] & _FLOOR != 0


## Whether the last move ran into something too steep to stand on.
func is_on_wall() -> bool:
	return _last_move[0] & _WALL != 0


## Whether the last move ran into something overhead.
func is_on_ceiling() -> bool:
	return _last_move[0] & _CEILING != 0


## Whether it is inside a static or kinematic body, and has no room to move out.
func is_crushed() -> bool:
	return _last_move[0] & _CRUSHED != 0


## What it stands on: a [code]collider[/code], a [code]position[/code] and a [code]normal[/code]. It
## is empty in the air.
func get_floor() -> Dictionary:
	return _surface(2) if is_on_floor() else {}


## The velocity of its floor. Add it to a jump to keep a platform's momentum.
func get_platform_velocity() -> Vector2:
	return _last_move[1]


## What the last move ran into, in order. Each is a dictionary as from [method get_floor].
func get_slide_collisions() -> Array:
	return range(5 if is_on_floor() else 2, _last_move.size(), 3).map(_surface)


func _surface(at: int) -> Dictionary:
	return {
		"collider": _last_move[at], "position": _last_move[at + 1], "normal": _last_move[at + 2]
	}
