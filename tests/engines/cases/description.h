#pragma once

#include "core/export/subject.h"

#include <QJsonObject>

namespace glint::test {

/// What an engine needs to build `scene` around the subject's material. README.md lists the members.
QJsonObject describeScene(const Scene &scene, const Subject &subject);

} // namespace glint::test
