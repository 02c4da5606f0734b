set(GLINT_TEST_SECONDS 900 CACHE STRING "After how long a test counts as hung")

find_package(Qt6 REQUIRED COMPONENTS Test)

add_subdirectory(support)

option(GLINT_OWN_DISPLAYS "Run each test that draws on a virtual display of its own" OFF)

# Makes one program of a folder's tests, and one CTest test of each *_test.cpp in it. DISPLAY: they need one.
# OPTIMIZER: their own code does heavy sums. Elsewhere, optimizing a test takes longer than running it.
function(glint_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 needs "DISPLAY;OPTIMIZER" "" "")
    set(target glint_${name}_tests)
    add_executable(${target})
    glint_sources(${target} MOC)
    target_link_libraries(${target} PRIVATE glint_test_support ${needs_UNPARSED_ARGUMENTS})
    if(NOT needs_OPTIMIZER AND NOT MSVC)
        target_compile_options(${target} PRIVATE -O0)
    endif()
    if(needs_DISPLAY AND GLINT_OWN_DISPLAYS)
        set(launcher "${PROJECT_SOURCE_DIR}/tests/on-own-display.sh")
    endif()
    file(GLOB_RECURSE files CONFIGURE_DEPENDS *_test.cpp)
    foreach(file IN LISTS files)
        cmake_path(GET file STEM stem)
        add_test(NAME ${name}/${stem} COMMAND ${launcher} $<TARGET_FILE:${target}> ${stem})
        set_tests_properties(${name}/${stem} PROPERTIES TIMEOUT ${GLINT_TEST_SECONDS})
        if(needs_DISPLAY AND NOT GLINT_OWN_DISPLAYS)
            set_tests_properties(${name}/${stem} PROPERTIES RESOURCE_LOCK display) # one window has the keyboard
        endif()
    endforeach()
endfunction()

add_subdirectory(core)
add_subdirectory(render)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(pictures EXCLUDE_FROM_ALL)
add_subdirectory(engines/cases EXCLUDE_FROM_ALL)
add_subdirectory(engines/baking EXCLUDE_FROM_ALL)
if(LINUX)
    add_subdirectory(benchmarks EXCLUDE_FROM_ALL)
endif()
