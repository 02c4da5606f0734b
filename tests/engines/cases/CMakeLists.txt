# Writes what ./dev engines puts in front of real compilers and engines.
add_executable(glint_engine_cases)
glint_sources(glint_engine_cases)
target_link_libraries(glint_engine_cases PRIVATE glint_test_support glint_render Qt6::GuiPrivate)
# The consumer `library` runs the program itself.
add_dependencies(glint_engine_cases glint)
