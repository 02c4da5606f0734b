#pragma once

#include <QStringList>

namespace glint::test {

/// The effects in tests/constructs. Each uses a part of the language that some compiler is particular about, in a
/// way that varies over the surface.
QStringList constructNames();

QString constructText(const QString &name);

/// The export targets that cannot do a construct, as its first comment says.
QStringList targetsRefusing(const QString &name);

} // namespace glint::test
