extends IsostepCharacterBody2D

const STONE := preload("res://stone.tscn")

var player: int
var team: int
var facing: int


func _rollback_properties() -> Array[StringName]:
	return [&"player", &"team", &"facing"]


func _tick(delta: float) -> void:
	var world := get_world()
	var walk: float = world.get_input(player).walk
	if walk != 0:
		facing = int(signf(walk))
	velocity.x = 280 * walk
	velocity += world.gravity * delta
	if is_on_floor() and world.is_just_pressed(player, "jump"):
		velocity.y = -520
	move_and_slide()
	if world.is_just_pressed(player, "throw"):
		var stone := world.spawn(STONE, position + Vector2(22 * facing, -8))
		stone.linear_velocity = Vector2(600 * facing, -180)


func _process(_delta: float) -> void:
	$Body.color = Color.CORAL if team == 0 else Color.TURQUOISE
	$Body.scale.x = facing
