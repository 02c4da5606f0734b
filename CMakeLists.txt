cmake_minimum_required(VERSION 3.28)
set(CMAKE_OSX_DEPLOYMENT_TARGET 13.3 CACHE STRING "The first macOS whose std::to_chars takes floats")
project(Glint VERSION 0.2.0 DESCRIPTION "A material and shader editor" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
option(BUILD_TESTING "Build the tests and benchmarks" ON)

# Qt RHI has limited compatibility guarantees, so its headers are in Qt's private modules.
set(QT_NO_PRIVATE_MODULE_WARNING ON)
find_package(Qt6 6.10 REQUIRED COMPONENTS Core Gui GuiPrivate Widgets Svg ShaderTools ShaderToolsPrivate)
find_package(assimp 6 REQUIRED)
find_package(CLI11 2 REQUIRED)
find_package(draco 1.5 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(glm REQUIRED)
find_package(glslang 16 REQUIRED)
find_package(inja REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json 3.12 REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(spdlog REQUIRED)
find_package(WebP REQUIRED)
find_package(yaml-cpp 0.8 REQUIRED)

# What moc writes, for tools that read the source without building it.
add_custom_target(generated_sources)

# What is worth precompiling.
set(common_headers
    <QDir> <QHash> <QList> <QMap> <QRegularExpression> <QSet> <QString> <glm/glm.hpp>
    <algorithm> <expected> <functional> <memory> <ranges> <variant>)
set(widget_headers
    <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QFileDialog> <QLabel> <QLineEdit> <QListWidget>
    <QMainWindow> <QMenu> <QMouseEvent> <QPainter> <QPushButton> <QTimer> <QToolButton> <QTreeWidget>)

# Most of a file's compile time goes into the templates that its neighbours use too, so each folder is compiled as
# one unit. units.txt lists the units, one a line, for ./dev lint.
option(GLINT_UNITY "Compile each folder as one unit" ON)
set(units_file "${PROJECT_BINARY_DIR}/units.txt")
file(WRITE "${units_file}" "")

function(glint_units target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${GLINT_UNITY} UNITY_BUILD_MODE GROUP)
    list(FILTER ARGN INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS ARGN)
        file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${source}")
        cmake_path(GET path PARENT_PATH unit)
        get_source_file_property(standsAlone "${source}" SKIP_UNITY_BUILD_INCLUSION)
        if(standsAlone)
            set(unit "${path}")
        endif()
        string(MAKE_C_IDENTIFIER "${unit}" unit)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${unit})
        list(APPEND units ${unit})
        string(APPEND files_of_${unit} " ${path}")
    endforeach()
    list(REMOVE_DUPLICATES units)
    foreach(unit IN LISTS units)
        string(STRIP "${files_of_${unit}}" line)
        file(APPEND "${units_file}" "${line}\n")
    endforeach()
endfunction()

# Gives a target the sources of the current folder and the project's settings. MOC: it has Q_OBJECT classes.
function(glint_sources target)
    if("MOC" IN_LIST ARGN)
        set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
        add_dependencies(generated_sources ${target}_autogen)
        # While this stamp stands, moc overlooks a file that the glob has only just found.
        file(REMOVE "${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp")
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    target_sources(${target} PRIVATE ${sources})
    glint_units(${target} ${sources})
    target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
    target_compile_definitions(${target} PRIVATE GLINT_VERSION="${PROJECT_VERSION}")
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj /Zc:preprocessor)
        target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
        target_link_options(${target} PRIVATE /STACK:8388608) # as elsewhere: the readers' depth limits assume it
    else()
        # Designated initializers leave members at their defaults on purpose.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    endif()
endfunction()

add_subdirectory(presets)
add_subdirectory(core)
add_subdirectory(render)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
