#include "app/cli/application.h"

#include "app/cli/console.h"
#include "core/base/own_folders.h"
#include "core/base/threads.h"

#include <QApplication>
#include <QThreadPool>

#include <clocale>
#include <csignal>
#include <cstdlib>

namespace glint {
namespace {

const char *const noDisplay = "the editor needs a display, and none could be opened (see DISPLAY, WAYLAND_DISPLAY "
                              "and QT_QPA_PLATFORM); the commands in \"glint --help\" run without one";

void prepareForWriting()
{
#ifdef Q_OS_UNIX
    // A write past the user's size limit is then an error to report, like a full disk, and not the end.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

void chooseWindowlessPlatform([[maybe_unused]] std::optional<Backend> backend)
{
#if defined(Q_OS_MACOS)
    // Under the cocoa plugin, a bundle's executable gets an icon in the Dock. Metal has no need of that plugin.
    qputenv("QT_QPA_PLATFORM", backend == Backend::OpenGL ? "cocoa" : "offscreen;cocoa");
    qputenv("QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM", "1");
#elif defined(Q_OS_LINUX)
    // OpenGL needs a display, so one is tried first. Vulkan needs none, but of Qt's plugins only vkkhrdisplay
    // offers it without one, and that must be kept from taking the console, the signals and the input devices.
    QByteArrayList platforms;
    if (!qEnvironmentVariableIsEmpty("DISPLAY"))
        platforms.append("xcb");
    if (!qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        platforms.append("wayland");
    platforms.append("vkkhrdisplay");
    qputenv("QT_QPA_PLATFORM", platforms.join(';'));
    for (const char *name : {"QT_QPA_PRESERVE_CONSOLE_STATE", "QT_QPA_ENABLE_TERMINAL_KEYBOARD",
                             "QT_QPA_NO_SIGNAL_HANDLER", "QT_QPA_DISABLE_INPUT"})
        qputenv(name, "1");
    qunsetenv("QT_QPA_PLATFORMTHEME"); // GTK's exits when there is no display
    QGuiApplication::setDesktopSettingsAware(false);
#endif
}

/// Qt aborts when no platform starts, and offers no way to ask first.
Result<std::unique_ptr<QCoreApplication>> makeWindowedApplication(int &argc, char **argv)
{
    static QtMessageHandler log = nullptr;
    log = qInstallMessageHandler([](QtMsgType type, const QMessageLogContext &context, const QString &message) {
        log(type == QtFatalMsg ? QtWarningMsg : type, context, message);
        if (type == QtFatalMsg) {
            printProblems({{.cause = noDisplay}});
            std::_Exit(BadInput);
        }
    });
    auto application = std::make_unique<QApplication>(argc, argv);
    qInstallMessageHandler(log);
    if (QStringList{"offscreen", "minimal"}.contains(QApplication::platformName()))
        return failure({}, noDisplay);
    return application;
}

Result<std::unique_ptr<QCoreApplication>> makeFor(Needs needs, int &argc, char **argv,
                                                  std::optional<Backend> backend)
{
    if (needs == Needs::Files)
        return std::make_unique<QCoreApplication>(argc, argv);
    prepareGraphics();
    if (needs == Needs::Window)
        return makeWindowedApplication(argc, argv);
    chooseWindowlessPlatform(backend);
    return std::make_unique<QGuiApplication>(argc, argv);
}

} // namespace

Result<std::unique_ptr<QCoreApplication>> makeApplication(Needs needs, int &argc, char **argv,
                                                          std::optional<Backend> backend)
{
    QCoreApplication::setOrganizationName("Glint");
    QCoreApplication::setApplicationName("Glint");
    QCoreApplication::setApplicationVersion(GLINT_VERSION);
    QGuiApplication::setDesktopFileName("glint");
    placeSettings();
    prepareForWriting();
    Result<std::unique_ptr<QCoreApplication>> application = makeFor(needs, argc, argv, backend);
    // Effects are compiled there by code that recurses, and macOS would give each thread half a megabyte.
    QThreadPool::globalInstance()->setStackSize(mainStackBytes);
    // Qt has adopted the user's locale, whose decimal comma would reach libraries that use strtod and printf.
    std::setlocale(LC_NUMERIC, "C");
    return application;
}

} // namespace glint
