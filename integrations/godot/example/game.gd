extends IsostepWorld2D

signal scored(team: int)

const PLAYER := preload("res://player.tscn")
const KICK_OFF := Vector2(480, 120)

var score: Array[int] = [0, 0]
var avatars: Dictionary[int, Node] = {}

@onready var ball: IsostepRigidBody2D = $Ball


func _ready() -> void:
	$LeftGoal.body_entered.connect(_on_goal.bind(1))
	$RightGoal.body_entered.connect(_on_goal.bind(0))


func _rollback_properties() -> Array[StringName]:
	return [&"score", &"avatars"]


func _get_input() -> Dictionary:
	return {
		"walk": Input.get_axis("ui_left", "ui_right"),
		"jump": Input.is_action_pressed("ui_up"),
		"throw": Input.is_action_pressed("ui_accept"),
	}


func _player_joined(player: int) -> void:
	var team := avatars.size() % 2
	var avatar := spawn(PLAYER, Vector2(240 + 480 * team, 400))
	avatar.player = player
	avatar.team = team
	avatar.facing = 1 - 2 * team
	avatars[player] = avatar


func _player_left(player: int) -> void:
	despawn(avatars[player])
	avatars.erase(player)


func _on_goal(body: Node2D, team: int) -> void:
	if body == ball:
		score[team] += 1
		ball.position = KICK_OFF
		ball.linear_velocity = Vector2(random_float(-100, 100), 0)
		emit_once(scored, [team])
