@abstract class_name IsostepBody2D
extends IsostepCollisionObject2D
## The base of isostep's bodies.
##
## Two shapes collide only if each one's [code]collision_layer[/code] is in the other's
## [code]collision_mask[/code].

## It has met another body at more than a metre a second. [param normal] points away from that body.
## It needs [member contact_monitor].
@warning_ignore("unused_signal")
signal hit(body: Node2D, point: Vector2, normal: Vector2, speed: float)

## Whether it emits signals of its contacts. One body of a contact is always a rigid body. It is
## read once, when the body enters its world.
@export var contact_monitor: bool = false


## What it touches. It needs [member contact_monitor].
func get_colliding_bodies() -> Array[Node2D]:
	return IsostepNative.touching(self, false)
