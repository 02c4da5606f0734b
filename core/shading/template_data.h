#pragma once

#include "core/shading/technique.h"

#include <QJsonArray>
#include <QJsonObject>

namespace glint {

/// A pass as templates see it: the hosts before it has code, and a target's afterwards.
QJsonObject templateData(const Pass &pass);

QJsonArray templateData(const QList<PrintedMember> &members);

} // namespace glint
