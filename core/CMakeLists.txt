add_library(glint_core STATIC)
# QtGui is here for QImage alone: core knows no window and no GPU.
target_link_libraries(glint_core
    PUBLIC Qt6::Core Qt6::Gui glm::glm
    PRIVATE glint_presets assimp::assimp draco::draco Eigen3::Eigen meshoptimizer::meshoptimizer
            nlohmann_json::nlohmann_json OpenEXR::OpenEXR pantor::inja WebP::libwebpmux WebP::webp yaml-cpp::yaml-cpp)
# One file alone sees glslang.
target_link_libraries(glint_core
    PRIVATE $<LINK_ONLY:glslang::glslang> $<LINK_ONLY:glslang::glslang-default-resource-limits>)
set_source_files_properties(export/compiler.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON
    SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-sanitize=vptr> # glslang is built without RTTI
    COMPILE_DEFINITIONS $<TARGET_PROPERTY:glslang::glslang,INTERFACE_COMPILE_DEFINITIONS>
    INCLUDE_DIRECTORIES $<TARGET_PROPERTY:glslang::glslang,INTERFACE_INCLUDE_DIRECTORIES>)
glint_sources(glint_core)
target_precompile_headers(glint_core PRIVATE ${common_headers} <QImage>)
