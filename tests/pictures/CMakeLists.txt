# Takes the manual's pictures from the real window: ./dev pictures
add_executable(glint_pictures ../ui/support/editor_fixture.cpp ../ui/support/graph_driver.cpp)
glint_sources(glint_pictures)
target_link_libraries(glint_pictures PRIVATE glint_test_support glint_ui)
