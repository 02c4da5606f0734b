add_library(glint_ui STATIC)
glint_sources(glint_ui MOC)
target_link_libraries(glint_ui
    PUBLIC glint_render Qt6::Widgets
    PRIVATE Qt6::GuiPrivate Qt6::Svg)
target_precompile_headers(glint_ui PRIVATE ${common_headers} ${widget_headers})

file(GLOB icons CONFIGURE_DEPENDS theme/icons/*.svg)
qt_add_resources(glint_ui icons PREFIX /icons BASE theme/icons FILES ${icons})

file(GLOB manual CONFIGURE_DEPENDS ../README.md ../CHANGELOG.md ../docs/*.md ../docs/images/* ../tests/engines/README.md)
qt_add_resources(glint_ui manual PREFIX /manual BASE .. FILES ${manual})
