extends SceneTree
## One end of a match of the example, on a link that takes 60 ms each way and loses a tenth. Its
## arguments are `host`, `rollback`, `lockstep` or `spectator`, and a file for the host's port.

const Verify := preload("res://addons/isostep/verify.gd")
const COMMANDS := 5

var role := OS.get_cmdline_user_args()[0]
var port_file := OS.get_cmdline_user_args()[1]
var errors := Verify.ErrorLog.new()
var world: IsostepWorld2D
var game: IsostepMatch
var goals_heard := 0


func _initialize():
	OS.add_logger(errors)
	Engine.max_fps = 90
	await process_frame
	var main: Node = load("res://main.tscn").instantiate()
	world = main.get_node("Game")
	game = main.get_node("Match")
	var inputs := world.inputs
	world.set_script(load("res://test/played.gd"))
	world.inputs = inputs
	root.add_child(main)
	game.closed.disconnect(game.closed.get_connections()[0].callable)
	world.scored.connect(func(_team): goals_heard += 1)
	world.effect_cancelled.connect(func(_effect, _arguments): goals_heard -= 1)
	game.desynced.connect(func(_player, tick, _lines): push_error("a desync at tick %d" % tick))
	game.checksum_interval = 1
	game.simulated_delay = 60
	game.simulated_loss = 0.1
	game.lockstep = role == "lockstep"
	game.max_players = 3
	await call(role if role in ["host", "spectator"] else "play")
	print(role, " ", game.get_stats(), " score ", world.score)
	game.stop()
	await create_timer(0.2).timeout
	announce(role)
	OS.remove_logger(errors)
	quit(1 if errors.first else 0)


func expect(is_true: bool, what: String):
	if not is_true:
		push_error("expected " + what)


func until(condition: Callable):
	while not condition.call():
		await process_frame


## The processes take turns through files.
func announce(stage: String):
	FileAccess.open(stage + ".done", FileAccess.WRITE)


func announced(stage: String):
	await until(func(): return FileAccess.file_exists(stage + ".done"))


func host():
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	peer.create_server(0)
	root.multiplayer.multiplayer_peer = peer
	game.start()
	# So the guests join late, among stones that they must spawn from the state.
	await until(func(): return world.get_tick() > 60)
	FileAccess.open(port_file, FileAccess.WRITE).store_line(str(peer.host.get_local_port()))
	await until(func(): return world.get_players().size() == 3)
	announce("full")
	await announced("watching")
	game.set_paused(true)
	await announced("paused")
	game.set_paused(false)
	await until(
		func(): return world.purchases.size() >= 2 * COMMANDS and world.get_players() == [1]
	)
	expect(world.purchases.size() == 2 * COMMANDS, "each command once")
	expect(goals_heard == world.score[0] + world.score[1], "one signal for each goal")
	expect(world.avatars.size() == 1, "the guests' nodes to be gone")


func join():
	await until(func(): return FileAccess.file_exists(port_file) and FileAccess.get_size(port_file))
	var peer := ENetMultiplayerPeer.new()
	peer.create_client("127.0.0.1", int(FileAccess.get_file_as_string(port_file)))
	root.multiplayer.multiplayer_peer = peer
	game.start()
	await game.joined


func spectator():
	await announced("full")
	await join()
	announce("watching")
	await until(func(): return game.get_stats().status == "paused")
	# The ticks from before the pause may still be on their way.
	await create_timer(1).timeout
	var paused_at := world.get_tick()
	await create_timer(0.5).timeout
	expect(world.get_tick() == paused_at, "no tick during the pause")
	announce("paused")
	await until(func(): return game.get_stats().confirmed_tick > paused_at + 100)
	expect(world.get_players().size() == 3 and world.avatars.size() == 3, "three players")
	expect(root.multiplayer.get_unique_id() not in world.get_players(), "only to watch")
	expect(game.get_stats().checksums >= 100 and game.get_stats().desyncs == 0, "no desync")


func play():
	await join()
	var earlier_goals: int = world.score[0] + world.score[1] - goals_heard
	var mine := range(COMMANDS).map(func(index): return 100 * int(game.lockstep) + index)
	for command in mine:
		world.send_command(command)
		await create_timer(0.8).timeout
	await until(func(): return game.get_stats().checksums >= 600)
	await announced("spectator")
	expect(
		world.purchases.filter(func(value): return value in mine) == mine, "its commands in order"
	)
	# A goal that a rollback has just undone is cancelled three ticks later.
	await until(func(): return earlier_goals + goals_heard == world.score[0] + world.score[1])
	var stats := game.get_stats()
	expect(stats.desyncs == 0, "no desync")
	expect(stats.rollbacks == 0 if game.lockstep else stats.rollbacks > 10, "rollbacks to suit")
