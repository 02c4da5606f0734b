glint_tests(ui DISPLAY glint_ui Qt6::GuiPrivate)
target_precompile_headers(glint_ui_tests PRIVATE ${common_headers} ${widget_headers} <QTest>)
