glint_tests(core glint_core meshoptimizer::meshoptimizer OpenEXR::OpenEXR)
target_precompile_headers(glint_core_tests PRIVATE ${common_headers} <QImage> <QTest>)
