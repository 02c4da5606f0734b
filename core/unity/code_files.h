#pragma once

#include "core/scene/unity_code.h"
#include "core/unity/project.h"

namespace glint::unity {

/// A shader with all of its project's files that it may include, or whose passes it uses. Nothing outside the
/// project is read. `bytes` is what the file holds, and `text` what is to be run.
SharedUnityCode gatherCode(const QString &file, const QByteArray &bytes, const QString &text, Project &project);

/// The same shader with other text. It reads only the files that the old text did not include, and none at all for
/// code that a scene holds: whoever wrote the scene could name any folder as its project.
SharedUnityCode editedCode(const UnityCode &code, const QString &text);

/// For code that comes from elsewhere than a project's files.
SharedUnityCode sealedCode(UnityCode code);

/// A shader that is in no project, and so can include only Glint's library.
SharedUnityCode loneCode(const QString &file, const QString &text);

} // namespace glint::unity
