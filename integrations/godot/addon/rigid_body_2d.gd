class_name IsostepRigidBody2D
extends IsostepBody2D
## A body that forces, contacts and joints move, as a [RigidBody2D] is.

# The build puts the engine's properties here.


## Strikes it at its centre of mass.
func apply_central_impulse(impulse: Vector2) -> void:
	IsostepNative.push(self, true, impulse, null)


## Strikes it at [param offset] from its origin, along the world's axes.
func apply_impulse(impulse: Vector2, offset := Vector2.ZERO) -> void:
	IsostepNative.push(self, true, impulse, offset)


## Changes its angular momentum.
func apply_torque_impulse(impulse: float) -> void:
	IsostepNative.turn(self, true, impulse)


## Pushes its centre of mass throughout the next step.
func apply_central_force(force: Vector2) -> void:
	IsostepNative.push(self, false, force, null)


## Pushes it throughout the next step, at [param offset] from its origin along the world's axes.
func apply_force(force: Vector2, offset := Vector2.ZERO) -> void:
	IsostepNative.push(self, false, force, offset)


## Turns it throughout the next step.
func apply_torque(torque: float) -> void:
	IsostepNative.turn(self, false, torque)


## Whether it has come to rest, and costs nothing until something wakes it.
func is_sleeping() -> bool:
	return IsostepNative.is_sleeping(self)


## Wakes it, and what it touches.
func wake() -> void:
	IsostepNative.wake(self)
