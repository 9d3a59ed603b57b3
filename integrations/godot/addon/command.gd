extends SceneTree
## The base of the add-on's commands. The first argument after [code]--[/code] names a scene that
## has a world, and is the project's main scene by default.

var _scene: Node


## Loads the scene in place of the last one, and returns its world, or null after an error.
func load_world() -> IsostepWorld2D:
	var arguments := OS.get_cmdline_user_args()
	var path: String = (
		arguments[0] if arguments else ProjectSettings.get_setting("application/run/main_scene")
	)
	var packed := load(path) as PackedScene if ResourceLoader.exists(path) else null
	if not packed:
		push_error('isostep: there is no scene at "%s"' % path)
		return null
	if _scene:
		_scene.free()
	_scene = packed.instantiate()
	root.add_child(_scene)
	for node: Node in [_scene] + _scene.find_children("*", "IsostepSpace2D", true, false):
		if node is IsostepWorld2D:
			return node
	push_error("isostep: %s has no IsostepWorld2D" % path)
	return null
