class_name IsostepMatch
extends Node
## Plays an [IsostepWorld2D] over the scene's [member Node.multiplayer], with any [MultiplayerPeer].
##
## Give [code]multiplayer.multiplayer_peer[/code] a peer and call [method start], on every machine.
## The server hosts. A guest may join at any time, and is sent the present state. After that only
## inputs and commands cross the network. This node must have the same path on every machine.

## This guest has the host's state, and is playing.
signal joined
## This guest is out of the match. The reason is [code]"disconnected"[/code],
## [code]"version"[/code], [code]"desync"[/code] or another of the engine's.
signal closed(reason: String)
## On the host: a guest has been dropped, for a reason as in [signal closed].
signal guest_closed(player: int, reason: String)
## A guest's state differed from the host's, and is being repaired. Only that guest gets the
## [param differences]: a line for each field, with its own value first.
signal desynced(player: int, tick: int, differences: PackedStringArray)

## The world to play. It stands still until the match starts.
@export var world: IsostepWorld2D
## A host refuses a guest with another version. Change it whenever your rules change.
@export var version: String = ""
## Guests who arrive when there are this many players only watch.
@export_range(1, 256) var max_players: int = 8
## Whether the host only serves, and is no player.
@export var dedicated: bool = false
## Whether this guest waits for the host's ticks, and never predicts or rolls back.
@export var lockstep: bool = false
## How many ticks this guest's input waits before it acts. Each one shortens every rollback.
@export_range(0, 30) var input_delay: int = 0
## Every how many ticks the guests check their state against the host's.
@export_range(1, 60) var checksum_interval: int = 10

@export_group("Simulated Link", "simulated_")
## For testing: delays each packet that this machine sends.
@export_range(0, 500, 1, "suffix:ms") var simulated_delay: int = 0
## For testing: the share of this machine's packets that are lost.
@export_range(0, 1) var simulated_loss: float = 0.0

var _is_running := false
var _is_host := false
var _has_joined := false
## Whether each peer that has been let in is a player.
var _guests: Dictionary[int, bool] = {}
## Each is the time at which to send a packet, its peer and its bytes.
var _delayed: Array[Array] = []


## Hosts the match if this machine is the server, and otherwise joins it. The peer need not have
## connected yet.
func start() -> void:
	if not world or not is_inside_tree():
		push_error("isostep: a match needs its `world`, and must be in the scene tree")
		return
	var is_server := multiplayer.is_server()
	if not IsostepNative.start_match(world, self, is_server):
		return
	world.auto_step = false
	_is_running = true
	_is_host = is_server
	_has_joined = false
	if _is_host and not dedicated:
		world.set_input(1, {})


## Leaves the match, or ends it. The world stays as it is.
func stop() -> void:
	if not _is_running:
		return
	_is_running = false
	_guests.clear()
	_delayed.clear()
	for packet in IsostepNative.stop_match(world):
		_transmit(1, packet)


## Whether it has started, and has not stopped or closed.
func is_running() -> bool:
	return _is_running


## On the host: stops or resumes the ticks for everyone.
func set_paused(paused: bool) -> void:
	IsostepNative.set_paused(world, paused)


## The [code]status[/code] and the [code]confirmed_tick[/code]. A guest also has
## [code]rollbacks[/code], [code]checksums[/code], [code]desyncs[/code], [code]round_trip[/code] in
## seconds, [code]input_delay[/code], [code]bytes_sent[/code] and [code]bytes_received[/code].
func get_stats() -> Dictionary:
	return IsostepNative.match_stats(world) if _is_running else {"status": "stopped"}


# A script that extends this one does not override `_notification`, as it would `_ready`.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			multiplayer.peer_disconnected.connect(_on_peer_disconnected)
			multiplayer.server_disconnected.connect(_on_closed.bind("disconnected"))
			multiplayer.connection_failed.connect(_on_closed.bind("disconnected"))
		NOTIFICATION_EXIT_TREE:
			_is_running = _is_running and is_instance_valid(world) and world.is_inside_tree()
			stop()
			multiplayer.peer_disconnected.disconnect(_on_peer_disconnected)
			multiplayer.server_disconnected.disconnect(_on_closed)
			multiplayer.connection_failed.disconnect(_on_closed)
		NOTIFICATION_READY:
			set_process_internal(true)
			if world:
				world.auto_step = false
		NOTIFICATION_INTERNAL_PROCESS:
			if _is_running:
				_update()


func _update() -> void:
	for request in IsostepNative.update_match(world, Time.get_ticks_usec()):
		callv(request[0], request.slice(1))
	while not _delayed.is_empty() and _delayed[0][0] <= Time.get_ticks_msec():
		_transmit.callv(_delayed.pop_front().slice(1))
	if not _is_host and not _has_joined and get_stats().status in ["playing", "paused"]:
		_has_joined = true
		joined.emit()


func _send(peer: int, packet: PackedByteArray) -> void:
	if simulated_loss == 0 or randf() >= simulated_loss:
		_delayed.append([Time.get_ticks_msec() + simulated_delay, peer, packet])


func _transmit(peer: int, packet: PackedByteArray) -> void:
	if multiplayer.has_multiplayer_peer() and peer in multiplayer.get_peers():
		_receive.rpc_id(peer, packet)


@rpc("any_peer", "call_remote", "unreliable")
func _receive(packet: PackedByteArray) -> void:
	var peer := multiplayer.get_remote_sender_id()
	# The server relays between clients, so a guest may hear from other guests.
	if not _is_running or (not _is_host and peer != 1):
		return
	if _is_host and peer not in _guests:
		_guests[peer] = _guests.values().count(true) + int(not dedicated) < max_players
		IsostepNative.admit(world, peer, _guests[peer])
	IsostepNative.receive(world, peer, packet)


func _on_peer_disconnected(peer: int) -> void:
	if _guests.erase(peer):
		IsostepNative.dismiss(world, peer)


func _on_guest_closed(peer: int, reason: String) -> void:
	# One that was refused is remembered, so that the engine can tell it why.
	if reason == "left":
		_on_peer_disconnected(peer)
	elif peer in _guests:
		_guests[peer] = false
	guest_closed.emit(peer, reason)


func _on_closed(reason: String) -> void:
	if _is_running:
		stop()
		closed.emit(reason)


func _on_guest_desync(peer: int, tick: int) -> void:
	desynced.emit(peer, tick, PackedStringArray())


func _on_desync(tick: int, differences: PackedStringArray) -> void:
	push_warning("isostep: desync at tick %d:\n%s" % [tick, "\n".join(differences.slice(0, 12))])
	desynced.emit(multiplayer.get_unique_id(), tick, differences)
