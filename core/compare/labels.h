#pragma once

#include "core/editing/settings.h"

namespace glint {

/// A value as people read it.
struct Label
{
    QString text;
    std::optional<Color> swatch; ///< In sRGB.

    bool operator==(const Label &) const = default;
};

Label labelOf(const Property &property, const Value &value);

/// A setting as people read it.
struct SettingName
{
    QString owner; ///< "Red", "Key", "Fog"; empty for the scene itself.
    QString label; ///< "Exponent"

    QString text() const { return owner.isEmpty() ? label : owner + ": " + label; }
};

/// The setting must exist.
SettingName settingName(const Scene &scene, const Setting &setting);

/// A snapshot's name, or what the open scene is called beside them.
QString snapshotLabel(const QString &name);

/// A to Z, then AA, AB...
QString cellLetter(int cell);

} // namespace glint
