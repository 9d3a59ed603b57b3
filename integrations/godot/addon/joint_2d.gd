@abstract class_name IsostepJoint2D
extends IsostepNode2D
## The base of isostep's joints.
##
## It joins two bodies at its own position. If only one is given, that one is joined to the world.
## If neither is, the joint waits for [method attach]. Angles are in radians. In play, setting a
## part of a motor, a spring or the limits turns that on.

## The body that carries the axis.
@export_node_path("IsostepBody2D") var node_a: NodePath
## The other body.
@export_node_path("IsostepBody2D") var node_b: NodePath


## Joins two bodies at the joint's present position. Null is the world.
func attach(a: IsostepBody2D, b: IsostepBody2D) -> void:
	IsostepNative.attach(self, a, b)


## Lets the bodies go.
func detach() -> void:
	IsostepNative.detach(self)


## Whether it joins two bodies now.
func is_attached() -> bool:
	return not IsostepNative.measure_joint(self).is_empty()


## Moves its point on body A to a point in the world. A motor joint pulls body B there.
func set_target(target: Vector2) -> void:
	IsostepNative.set_target(self, target)


## How far body B has turned against body A since they were joined.
func get_angle() -> float:
	return IsostepNative.measure_joint(self).get("angle", 0.0)


## How far body B has slid along the axis.
func get_travel() -> float:
	return IsostepNative.measure_joint(self).get("travel", 0.0)


## The distance between its two points.
func get_length() -> float:
	return IsostepNative.measure_joint(self).get("length", 0.0)


## The force on body B in the last step. To make a joint that breaks, [method detach] it when this
## is too great.
func get_force() -> Vector2:
	return IsostepNative.measure_joint(self).get("force", Vector2.ZERO)


## The torque on body B in the last step.
func get_torque() -> float:
	return IsostepNative.measure_joint(self).get("torque", 0.0)
