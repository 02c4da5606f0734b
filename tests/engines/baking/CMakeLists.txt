# Bakes programs as Glint does on Windows, for the consumer "windows".
add_executable(glint_engine_baking)
glint_sources(glint_engine_baking)
target_link_libraries(glint_engine_baking PRIVATE glint_test_support glint_render Qt6::GuiPrivate)
add_dependencies(glint_engine_cases glint_engine_baking)
