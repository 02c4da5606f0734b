#pragma once

#include "core/language/reach.h"
#include "core/shading/technique.h"

#include <QJsonObject>

namespace glint::unity {

/// How Glint's own entry points call a pass's: what the mesh gives them, and what passes between the stages.
struct Entries
{
    QJsonObject data; ///< For entries.hlsl.in.
    QSet<VertexAttribute> attributes;
    QSet<QString> flatVaryings;
    bool writesDepth = false;
};

/// It throws a Rejection, at `cause` if a function is missing.
Entries connectEntries(const language::Reach &code, const Stages<QString> &functions,
                       const language::Position &cause);

} // namespace glint::unity
