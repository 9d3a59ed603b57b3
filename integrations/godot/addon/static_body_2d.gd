class_name IsostepStaticBody2D
extends IsostepBody2D
## A body that does not move, such as a wall.

# The build puts the engine's properties here.
