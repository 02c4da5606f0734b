#pragma once

#include <QStringList>

namespace glint {

/// What Glint calls the things that other programs call by a word which starts as `typed` does.
QStringList ownWordsFor(const QString &typed);

} // namespace glint
