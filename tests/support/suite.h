#pragma once

#include "core/base/problem.h"

#include <QTest>

namespace glint::test {

using TestFactory = QObject *(*)();

bool registerTest(const char *sourceFile, TestFactory factory) noexcept;

/// Runs the test that the first argument names by its file ("effect_test"), or all. The rest go to Qt Test.
int runTests(int argc, char **argv);

} // namespace glint::test

/// Registers a Qt Test class under the name of its file.
#define GLINT_TEST(Class)                                                                                         \
    [[maybe_unused]] const bool isRegistered##Class =                                                             \
        glint::test::registerTest(__FILE__, []() -> QObject * { return new (Class); });

/// Fails the test with the problem's text unless a Result holds a value.
#define VERIFY_OK(result)                                                                                         \
    do {                                                                                                          \
        const auto &verified = (result);                                                                          \
        QVERIFY2(verified.has_value(), verified ? "" : qPrintable(verified.error().text()));                      \
    } while (false)

/// Fails the test unless a Result holds a problem whose text contains `part`.
#define VERIFY_PROBLEM(result, part)                                                                              \
    do {                                                                                                          \
        const auto &verified = (result);                                                                          \
        QVERIFY2(!verified.has_value(), "there is no problem");                                                   \
        QVERIFY2(verified.error().text().contains(part), qPrintable(verified.error().text()));                    \
    } while (false)
