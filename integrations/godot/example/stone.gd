extends IsostepRigidBody2D

var ticks_left: int = 120


func _rollback_properties() -> Array[StringName]:
	return [&"ticks_left"]


func _tick(_delta: float) -> void:
	ticks_left -= 1
	if ticks_left == 0:
		get_world().despawn(self)
