glint_tests(app DISPLAY)
target_precompile_headers(glint_app_tests PRIVATE ${common_headers} <QImage> <QProcess> <QTest>)
add_dependencies(glint_app_tests glint)
