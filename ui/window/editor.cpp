#include "ui/window/editor.h"

#include "core/base/text.h"
#include "render/backend.h"
#include "ui/recovery/recovery.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QMessageBox>
#include <QTimer>

namespace glint {
namespace {

Result<std::unique_ptr<Device>> startGraphics()
{
    const QString wanted = qEnvironmentVariable("GLINT_BACKEND").trimmed().toLower();
    if (wanted.isEmpty() || backendNamed(wanted))
        return Device::create(backendNamed(wanted));
    QStringList names;
    for (const Backend backend : nativeBackends())
        names.append(backendName(backend));
    return failure({.path = "GLINT_BACKEND"}, QString("expected %1, not \"%2\"").arg(alternatives(names), wanted));
}

void explain(const Problem &problem)
{
    qCritical("%s", qPrintable(problem.text()));
    QMessageBox box(QMessageBox::Critical, "Glint", QObject::tr("Glint cannot draw on this computer."));
    box.setTextFormat(Qt::PlainText);
    box.setInformativeText(problem.text() + "\n\n"
                           + (qEnvironmentVariableIsEmpty("GLINT_BACKEND")
                                  ? QObject::tr("Installing or updating the graphics driver usually mends this.")
                                  : QObject::tr("Unset GLINT_BACKEND to let Glint choose.")));
    box.exec();
}

} // namespace

int runEditor(const QString &file, const QList<Override> &overrides)
{
    applyTheme();
    QApplication::setWindowIcon(icon("sparkles", colors::accent));
    Assets assets;
    assets.setBuilder(QCoreApplication::applicationFilePath());
    const Result<std::unique_ptr<Device>> device = startGraphics();
    if (!device) {
        explain(device.error());
        return 1;
    }

    MainWindow window(assets, **device);
    QObject::connect(
        &window.viewport(), &Viewport::frameDrawn, &window, [] { qInfo("the first picture is shown"); },
        Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
    window.show();
    QTimer::singleShot(0, &window, [&] {
        if (!file.isEmpty() || !overrides.isEmpty())
            window.openDocument(file, overrides);
        window.findChild<Recovery *>()->offer();
    });
    return QApplication::exec();
}

} // namespace glint
