# Makes presets/textures and the softbox sky. The images are committed, so it is built only on request:
#   cmake --build build --target preset_textures
add_executable(glint_textures EXCLUDE_FROM_ALL)
glint_sources(glint_textures)
target_link_libraries(glint_textures PRIVATE glint_core)
add_custom_target(preset_textures COMMAND glint_textures "${PROJECT_SOURCE_DIR}/presets" VERBATIM)
