glint_tests(render DISPLAY OPTIMIZER glint_render Qt6::GuiPrivate)
target_precompile_headers(glint_render_tests PRIVATE ${common_headers} <QImage> <QTest>)
