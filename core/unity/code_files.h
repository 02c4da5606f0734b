#pragma once

#include "core/scene/unity_code.h"
#include "core/unity/project.h"

namespace glint::unity {

/// A shader with all of its project's files that it may include, or whose passes it uses. Nothing outside the
/// project is read. `bytes` is what the file holds, and `text` what is to be run.
SharedUnityCode gatherCode(const QString &file, const QByteArray &bytes, const QString &text, Project &project);

/// A shader that is in no project, and so can include only Glint's library.
SharedUnityCode loneCode(const QString &file, const QString &text);

} // namespace glint::unity
