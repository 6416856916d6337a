# Prints a line of JSON for each imported level: its nodes, and what a ray from above each hits.
extends SceneTree

var files = []
var level = null
var frames = 0


func _initialize():
	for argument in OS.get_cmdline_args():
		if argument.ends_with(".glb"):
			files.append(argument)


# A level's bodies are in the physics world a frame after it is added.
func _iteration(_delta):
	frames += 1
	if frames % 3:
		return false
	if level:
		var survey = {"names": [], "bodies": 0, "without_normals": 0, "drops": {}}
		visit(level, survey)
		print("SURVEY ", to_json(survey))
		level.free()
		level = null
	if files.empty():
		quit()
		return true
	level = load("res://" + files.pop_front()).instance()
	root.add_child(level)
	return false


func visit(node, survey):
	survey.names.append(node.name)
	if node is StaticBody:
		survey.bodies += 1
	if node is MeshInstance:
		for i in node.mesh.get_surface_count():
			if not node.mesh.surface_get_format(i) & Mesh.ARRAY_FORMAT_NORMAL:
				survey.without_normals += 1
	if node.get_parent().name == "objects":
		survey.drops[node.name] = drop(node)
	for child in node.get_children():
		visit(child, survey)


# How far below the node the ground is, or null. The ray is a little off the faces' diagonals.
func drop(node):
	var at = node.global_transform.origin + Vector3(0.02, 0, 0.01)
	var hit = node.get_world().direct_space_state.intersect_ray(at + Vector3.UP, at + Vector3.DOWN)
	return at.y - hit.position.y if hit else null
