extends Node

const PORT := 7777


func _ready() -> void:
	$Menu/Host.pressed.connect(host)
	$Menu/Join.pressed.connect(join)
	$Game.scored.connect(_on_scored)
	$Match.closed.connect(func(_reason: String) -> void: get_tree().reload_current_scene())


func _process(_delta: float) -> void:
	$Score.text = "%d : %d" % $Game.score


func host() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip($Menu/Address.text)
	if peer.create_server(PORT) == OK:
		_start(peer)


func join() -> void:
	var peer := ENetMultiplayerPeer.new()
	if peer.create_client($Menu/Address.text, PORT) == OK:
		_start(peer)


func _start(peer: MultiplayerPeer) -> void:
	multiplayer.multiplayer_peer = peer
	$Match.start()
	$Menu.hide()


func _on_scored(_team: int) -> void:
	create_tween().tween_property($Score, "modulate", Color.WHITE, 1).from(Color.GOLD)
