#pragma once

#include "core/scene/material.h"

namespace glint {

/// The JSON section of a .gmesh.
struct GmeshDescription
{
    QList<Material> materials;
    QList<double> imageSizes;
    QString build;
};

/// Paths are relative to `holder`.
QByteArray printDescription(const GmeshDescription &description, const QString &holder);

/// Throws a Rejection at bad input.
GmeshDescription parseDescription(const QByteArray &text, const QString &holder);

} // namespace glint
