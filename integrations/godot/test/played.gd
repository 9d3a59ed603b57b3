extends "res://game.gd"
## The example's rules, with a bot at the keys and a command that scores a goal.

var purchases: Array[int] = []


func _rollback_properties() -> Array[StringName]:
	var names := super()
	names.append(&"purchases")
	return names


func _get_input() -> Dictionary:
	var time := Time.get_ticks_msec() + OS.get_process_id() % 1000
	return {"walk": sin(time / 400.0), "jump": time % 900 < 200, "throw": time % 330 < 100}


func _command(_player: int, value: Variant) -> void:
	purchases.append(value)
	_on_goal(ball, 0)


func _bot_command(_player: int, roll: int) -> Variant:
	return roll if roll % 100 == 0 else null
