add_library(glint_render STATIC)
glint_sources(glint_render)
target_link_libraries(glint_render
    PUBLIC glint_core
    PRIVATE Qt6::GuiPrivate Qt6::ShaderTools Qt6::ShaderToolsPrivate $<$<PLATFORM_ID:Windows>:d3dcompiler>)
target_precompile_headers(glint_render PRIVATE ${common_headers} <QImage> <rhi/qrhi.h>)
