#include "render/mesa_cache.h"

#include <QDir>

#ifdef Q_OS_LINUX
#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#endif

namespace glint {

#ifdef Q_OS_LINUX
namespace {

/// Found as Mesa finds it.
QDir mesaCacheFolder()
{
    for (const char *name : {"MESA_SHADER_CACHE_DIR", "MESA_GLSL_CACHE_DIR", "XDG_CACHE_HOME"}) {
        if (!qEnvironmentVariableIsEmpty(name))
            return qEnvironmentVariable(name) + "/mesa_shader_cache";
    }
    return QDir::homePath() + "/.cache/mesa_shader_cache";
}

bool hasRoomToGrow(const QDir &folder)
{
    // The index takes 1.3 MB, and the shaders that are written meanwhile must not use up its room.
    constexpr std::uintmax_t leastBytes = 32 << 20;
    std::error_code error;
    std::filesystem::path existing = folder.filesystemAbsolutePath();
    while (!std::filesystem::exists(existing, error) && existing.has_relative_path())
        existing = existing.parent_path();
    const std::filesystem::space_info space = std::filesystem::space(existing, error);
    return error || space.available >= leastBytes;
}

/// Gives the index all of its blocks, so that it is safe under a quota, and on a disk that fills up later.
bool reserveIndex(const QDir &folder)
{
    QFile index(folder.filePath("index"));
    if (!index.open(QIODevice::ReadWrite | QIODevice::ExistingOnly))
        return true;
    return fallocate(index.handle(), 0, 0, index.size()) == 0 || (errno != ENOSPC && errno != EDQUOT);
}

} // namespace
#endif

void avoidFullMesaCache()
{
#ifdef Q_OS_LINUX
    const QDir folder = mesaCacheFolder();
    if (hasRoomToGrow(folder) && reserveIndex(folder))
        return;
    qputenv("MESA_SHADER_CACHE_DISABLE", "true");
    qputenv("MESA_GLSL_CACHE_DISABLE", "true"); // its name in older versions
#endif
}

} // namespace glint
