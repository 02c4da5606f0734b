set(programs glint)
if(WIN32 OR APPLE)
    list(APPEND programs glint_editor) # the same program as the desktop starts it: see packaging/
endif()

foreach(program IN LISTS programs)
    add_executable(${program})
    glint_sources(${program})
    target_precompile_headers(${program} PRIVATE ${common_headers} <QImage>)
    target_link_libraries(${program} PRIVATE glint_ui CLI11::CLI11 spdlog::spdlog)
endforeach()
