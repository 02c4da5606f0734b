#include "app/cli/logging.h"

#include "core/base/own_folders.h"

#include <QDir>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#ifdef Q_OS_LINUX
#include <dlfcn.h>
#endif

namespace glint {
namespace {

/// Variables, settings files and Qt can each switch Vulkan's validation layer on, and all of them load its
/// library.
bool isValidationLayerOn()
{
#ifdef Q_OS_LINUX
    if (void *layer = dlopen("libVkLayer_khronos_validation.so", RTLD_LAZY | RTLD_NOLOAD)) {
        dlclose(layer);
        return true;
    }
#endif
    return false;
}

spdlog::level::level_enum levelOf(QtMsgType type, const QString &message)
{
    // Qt passes on as debug output all that Vulkan's loader, drivers and layers say. The loader complains of
    // harmless things, but whoever switched the validation layer on wants to hear everything.
    if (message.startsWith("vkDebug"))
        return isValidationLayerOn() ? spdlog::level::err : spdlog::level::warn;
    if (type == QtCriticalMsg)
        return spdlog::level::err;
    if (type == QtFatalMsg)
        return spdlog::level::critical;
    return type == QtWarningMsg ? spdlog::level::warn : spdlog::level::info;
}

void logQtMessage(QtMsgType type, const QMessageLogContext &context, const QString &message)
{
    const bool hasCategory = context.category && qstrcmp(context.category, "default") != 0;
    const QString text = hasCategory ? context.category + QString(": ") + message : message;
    spdlog::default_logger_raw()->log(levelOf(type, message), spdlog::string_view_t(text.toStdString()));
}

} // namespace

void startLogging(bool isVerbose)
{
    const auto console = std::make_shared<spdlog::sinks::stderr_sink_mt>();
    console->set_level(isVerbose ? spdlog::level::info : spdlog::level::err);
    console->set_pattern("glint: %l: %v");
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("glint", console));
    spdlog::flush_on(spdlog::level::info);
    qInstallMessageHandler(logQtMessage);
    // Qt and drivers may still speak while the program exits, when spdlog is gone.
    std::atexit([] { qInstallMessageHandler([](QtMsgType, const QMessageLogContext &, const QString &) {}); });
}

QString startLogFile()
{
    constexpr size_t maxBytes = size_t(1) << 20;
    QString path = QDir(cacheFolder()).filePath("glint.log");
    try {
        spdlog::default_logger()->sinks().push_back(std::make_shared<spdlog::sinks::rotating_file_sink_mt>(
            QFile::encodeName(path).toStdString(), maxBytes, 1));
    } catch (const spdlog::spdlog_ex &error) {
        qWarning("there is no log file: %s", error.what());
        return {};
    }
    qInfo("Glint %s, Qt %s", GLINT_VERSION, qVersion());
    return path;
}

} // namespace glint
