add_library(glint_test_support STATIC)
# Kept to one file, so that the rest compiles to the same objects in any checkout.
set_source_files_properties(folder.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS GLINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
glint_sources(glint_test_support)
target_link_libraries(glint_test_support PUBLIC glint_core Qt6::Test)
