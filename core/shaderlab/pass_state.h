#pragma once

#include "core/scene/material.h"
#include "core/scene/pass_state.h"
#include "core/shaderlab/shaderlab.h"

namespace glint::unity {

/// What some commands leave a pass with; the later ones count. `Cull [_Cull]` takes its number from `values`, and
/// is skipped where that has none. It throws a Rejection at a word that Unity would refuse.
PassState stateSetBy(const QList<shaderlab::Command> &commands, const QString &file,
                     const QMap<QString, Value> &values = {});

/// The properties that the commands name in square brackets.
QStringList propertiesNamedBy(const QList<shaderlab::Command> &commands);

/// The last of that name, in any case; null if there is none.
const shaderlab::Command *findCommand(const QList<shaderlab::Command> &commands, const char *name);

/// Whether they say `AlphaToMask On`.
bool masksByAlpha(const QList<shaderlab::Command> &commands);

/// The name in `[_Name]`; empty for any other argument.
QString bracketedName(const QString &argument);

} // namespace glint::unity
