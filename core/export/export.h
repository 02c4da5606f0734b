#pragma once

#include "core/assets/assets.h"
#include "core/base/files.h"

#include <QHash>

namespace glint {

/// What `--target` takes, with the labels of a menu.
const QList<Choice> &exportTargets();

struct ExportRequest
{
    QString target;
    QString folder;
    QString material;               ///< Its name; empty for every material.
    QMap<QString, QString> options; ///< Of the target, as people type them.

    bool operator==(const ExportRequest &) const = default;
};

struct Export
{
    QList<OutputFile> files;              ///< For exportWrites().
    Problems warnings;                    ///< What the target cannot reproduce.
    QHash<QString, QString> imageSources; ///< What each image among the files is a copy of.
};

/// Makes the files in memory. The same input gives the same bytes.
Result<Export> makeExport(const Scene &scene, const ExportRequest &request, Assets &assets);

} // namespace glint
