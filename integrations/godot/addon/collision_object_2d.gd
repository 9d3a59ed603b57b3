@abstract class_name IsostepCollisionObject2D
extends IsostepNode2D
## The base of isostep's bodies and areas.
##
## It gets its shapes from its [CollisionShape2D], [CollisionPolygon2D] and [TileMapLayer] children.
## Within a tick its [member Node2D.position] and [member Node2D.rotation] are the simulation's, and
## setting them teleports it. Between ticks they are where it is drawn.
## [br][br]
## Its signals are part of a tick, so a rollback emits them again. For a sound, have the handler
## call [method IsostepWorld2D.emit_once].

## A body or a tile layer has begun to touch it. A body needs [code]contact_monitor[/code].
@warning_ignore("unused_signal")
signal body_entered(body: Node2D)
## A body or a tile layer has stopped touching it, or is about to be despawned.
@warning_ignore("unused_signal")
signal body_exited(body: Node2D)


## The world that it is in, or was in until it was despawned.
func get_world() -> IsostepWorld2D:
	return IsostepWorld2D.of(self)
