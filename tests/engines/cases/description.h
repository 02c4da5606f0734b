#pragma once

#include "core/export/job.h"

#include <QJsonObject>

namespace glint::test {

/// What an engine needs to build `scene` around the job's material. README.md lists the members.
QJsonObject describeScene(const Scene &scene, const ExportJob &job);

} // namespace glint::test
