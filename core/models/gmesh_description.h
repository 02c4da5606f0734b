#pragma once

#include "core/scene/model.h"

namespace glint {

// The JSON section of a .gmesh holds all of a model but its geometry and its images' bytes. Paths are relative to
// `holder`.

QByteArray printDescription(const Model &model, const QString &holder, const QString &build);

/// What the section says about the rest of the file.
struct GmeshNotes
{
    QList<double> imageSizes;
    QString build;
};

/// Fills in a model that has its parts and placements. It throws a Rejection at bad input.
GmeshNotes parseDescription(const QByteArray &text, const QString &holder, Model &model);

} // namespace glint
