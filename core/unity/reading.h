#pragma once

#include "core/base/problem.h"
#include "core/scene/unity_link.h"
#include "core/unity/project.h"

namespace glint::unity {

bool isShaderFile(const QString &path);
/// A .shader or a .mat.
bool isUnityFile(const QString &path);

/// Null unless the look came from a Unity file.
const UnityOrigin *originOf(const Look &look);
void setOrigin(Look &look, UnityOrigin origin);

/// A .shader or a .mat, as a look whose link holds its properties. It throws a Rejection at bad input.
Look readUnityFile(const QString &file, Project &project, Problems &warnings);
Look readUnityFile(const QString &file, Problems &warnings);

/// Every property that the look's file itself holds, in its order, with the present value as the default.
QList<Property> declaredIn(const Look &look);

} // namespace glint::unity
