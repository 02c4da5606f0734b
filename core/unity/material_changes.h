#pragma once

#include "core/unity/source_text.h"

namespace glint::unity {

struct MaterialChange
{
    Property property;
    Value value;
    QString textureGuid;
    bool changesImage = false;
};

/// A .mat with other values. Only what differs is spelt anew, and what is missing is added in the file's own
/// layout. The keywords follow. It throws a Rejection if the file cannot take the changes.
QByteArray materialWith(const SourceText &source, const QList<MaterialChange> &changes);

} // namespace glint::unity
