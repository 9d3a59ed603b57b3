class_name IsostepArea2D
extends IsostepCollisionObject2D
## A region that reports what overlaps it, as an [Area2D] does.
##
## As the child of a body it moves with that body, as a hitbox does.

## Another area has begun to overlap it.
@warning_ignore("unused_signal")
signal area_entered(area: IsostepArea2D)
## Another area has stopped overlapping it, or is about to be despawned.
@warning_ignore("unused_signal")
signal area_exited(area: IsostepArea2D)

# The build puts the engine's properties here.


## The bodies and tile layers that overlapped it in the last step.
func get_overlapping_bodies() -> Array[Node2D]:
	return IsostepNative.touching(self, false)


## The areas that overlapped it in the last step.
func get_overlapping_areas() -> Array[Node2D]:
	return IsostepNative.touching(self, true)
