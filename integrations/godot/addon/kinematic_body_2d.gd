class_name IsostepKinematicBody2D
extends IsostepBody2D
## A body that moves only at the velocity that you give it, such as a moving platform.
##
## It pushes rigid bodies and carries characters, and nothing pushes it.

# The build puts the engine's properties here.
