# Loads each case's material, draws it on the case's mesh, and prints the picture as a line of Base64.
extends Node3D


# The web build cannot import, so images are read as they are.
class ImageLoader:
	extends ResourceFormatLoader

	func _get_recognized_extensions() -> PackedStringArray:
		return PackedStringArray(["png", "jpg"])

	func _handles_type(type: StringName) -> bool:
		return type == &"Texture2D" or type == &"ImageTexture"

	func _get_resource_type(path: String) -> String:
		return "ImageTexture" if path.get_extension() in _get_recognized_extensions() else ""

	func _load(path: String, _original: String, _threaded: bool, _cache_mode: int) -> Variant:
		var image := Image.new()
		if path.get_extension() == "png":
			image.load_png_from_buffer(FileAccess.get_file_as_bytes(path))
		else:
			image.load_jpg_from_buffer(FileAccess.get_file_as_bytes(path))
		image.generate_mipmaps()
		return ImageTexture.create_from_image(image)


func _ready() -> void:
	ResourceLoader.add_resource_format_loader(ImageLoader.new(), true)
	for folder: String in _read_json("res://cases.json"):
		print("case ", folder)
		var stage := _make_stage("res://" + folder)
		await RenderingServer.frame_post_draw
		await RenderingServer.frame_post_draw
		var picture := get_viewport().get_texture().get_image()
		print("picture ", Marshalls.raw_to_base64(picture.save_png_to_buffer()))
		stage.free()
	print("finished")


func _read_json(path: String) -> Variant:
	return JSON.parse_string(FileAccess.get_file_as_string(path))


func _vector(numbers: Variant, first: int = 0) -> Vector3:
	return Vector3(numbers[first], numbers[first + 1], numbers[first + 2])


func _color(numbers: Array) -> Color:
	return Color(numbers[0], numbers[1], numbers[2])


func _make_stage(folder: String) -> Node3D:
	var scene: Dictionary = _read_json(folder + "/scene.json")
	var stage := Node3D.new()
	add_child(stage)
	_add_camera(stage, scene)
	for light: Dictionary in scene.lights:
		_add_light(stage, light)

	var matrix: Array = scene.worldFromModel
	var model := MeshInstance3D.new()
	model.mesh = _read_mesh(folder)
	model.transform = Transform3D(
		_vector(matrix), _vector(matrix, 4), _vector(matrix, 8), _vector(matrix, 12)
	)
	model.material_override = load(folder + "/M.tres")
	stage.add_child(model)
	return stage


func _add_camera(stage: Node3D, scene: Dictionary) -> void:
	var surroundings := Environment.new()
	surroundings.background_mode = Environment.BG_COLOR
	surroundings.background_color = _color(scene.background)
	surroundings.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	surroundings.ambient_light_color = _color(scene.ambient)
	surroundings.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	var camera := Camera3D.new()
	stage.add_child(camera)
	camera.environment = surroundings
	camera.fov = scene.camera.fov
	camera.look_at_from_position(_vector(scene.camera.position), _vector(scene.camera.target))


# As the manual says to.
func _add_light(stage: Node3D, described: Dictionary) -> void:
	var is_sun: bool = described.type == "directional"
	var light: Light3D = DirectionalLight3D.new() if is_sun else OmniLight3D.new()
	stage.add_child(light)
	light.light_color = _color(described.color)
	light.light_energy = described.intensity
	if is_sun:
		light.look_at(_vector(described.direction))
	else:
		light.position = _vector(described.position)
		light.omni_range = described.radius
		light.omni_attenuation = 2.0


# As Godot's importers leave a mesh: V runs down, and front faces wind clockwise.
func _read_mesh(folder: String) -> ArrayMesh:
	var floats := FileAccess.get_file_as_bytes(folder + "/vertices.bin").to_float32_array()
	var indices := FileAccess.get_file_as_bytes(folder + "/indices.bin").to_int32_array()
	var second := FileAccess.get_file_as_bytes(folder + "/second_uvs.bin").to_float32_array()
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for at in range(0, floats.size(), 16):
		surface.set_normal(_vector(floats, at + 3))
		surface.set_uv(Vector2(floats[at + 6], 1.0 - floats[at + 7]))
		surface.set_uv2(Vector2(second[at >> 3], 1.0 - second[(at >> 3) + 1]))
		surface.set_tangent(Plane(_vector(floats, at + 8), floats[at + 11]))
		surface.set_color(Color(floats[at + 12], floats[at + 13], floats[at + 14], floats[at + 15]))
		surface.add_vertex(_vector(floats, at))
	for first in range(0, indices.size(), 3):
		for corner: int in [0, 2, 1]:
			surface.add_index(indices[first + corner])
	return surface.commit()
