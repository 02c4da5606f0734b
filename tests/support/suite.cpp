#include "tests/support/suite.h"

#include <QFileInfo>
#include <QMap>
#include <QStandardPaths>

#include <memory>

namespace glint::test {
namespace {

QMap<QString, TestFactory> &registry()
{
    static QMap<QString, TestFactory> factories;
    return factories;
}

} // namespace

bool registerTest(const char *sourceFile, TestFactory factory) noexcept
{
    registry().insert(QFileInfo(sourceFile).baseName(), factory);
    return true;
}

int runTests(int argc, char **argv)
{
    QStandardPaths::setTestModeEnabled(true);
    QStringList arguments(argv, argv + argc);
    const bool isOneNamed = arguments.value(1).endsWith("_test");
    const QStringList names = isOneNamed ? QStringList{arguments.takeAt(1)} : registry().keys();
    int failures = 0;
    for (const QString &name : names) {
        if (!registry().contains(name))
            qFatal("there is no test called %s", qPrintable(name));
        qunsetenv("GLINT_HOME"); // the user's, or the last test's
        const std::unique_ptr<QObject> test(registry().value(name)());
        failures += QTest::qExec(test.get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}

} // namespace glint::test
