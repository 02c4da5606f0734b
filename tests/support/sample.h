#pragma once

#include "core/documents/documents.h"
#include "core/editing/settings.h"
#include "tests/support/folder.h"

#include <QDir>

namespace glint::test {

/// A copy of the version 1 files to work on, or of another folder of the project.
struct Sample
{
    explicit Sample(const QString &source = "tests/version1")
    {
        for (const QFileInfo &file : QDir(sourcePath(source)).entryInfoList(QDir::Files))
            QFile::copy(file.filePath(), folder.path(file.fileName()));
    }

    Result<Scene> tryOpen(const QString &name) { return openFile(folder.path(name), assets, warnings); }

    Scene open(const QString &name = "scene.glint")
    {
        Result<Scene> scene = tryOpen(name);
        if (!scene)
            throw std::runtime_error(scene.error().text().toStdString());
        return *scene;
    }

    Folder folder;
    Assets assets;
    Problems warnings;
};

/// The one setting that a key names.
inline Setting settingOf(const Scene &scene, const QString &key)
{
    const Result<QList<Setting>> found = findSettings(scene, key);
    if (!found || found->size() != 1)
        throw std::runtime_error("not one setting: " + key.toStdString());
    return found->first();
}

inline QString textOf(const Scene &scene, const QString &key)
{
    const Setting setting = settingOf(scene, key);
    return valueText(*describe(scene, setting), read(scene, setting));
}

inline Id nodeOf(const Scene &scene, const QString &path)
{
    return settingOf(scene, path + ".enabled").owner;
}

} // namespace glint::test
