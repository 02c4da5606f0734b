#pragma once

#include "core/scene/material.h"
#include "core/scene/unity_code.h"

namespace glint {

/// What a Unity property's numbers mean.
enum class DriveScale {
    Same,
    Gamma,       ///< A number that Unity decodes from sRGB.
    Reflectance, ///< A colour that gives how much light is reflected head on.
    Exponent,
    Shininess,     ///< The exponent over 128.
    UrpSmoothness, ///< Simple Lit's: the exponent is 2^(10 s + 1).
    Smoothness,
    Roughness,
};

/// Says which of a Unity file's properties one of the effect's follows.
struct Drive
{
    QString source;
    DriveScale scale = DriveScale::Same;

    bool operator==(const Drive &) const = default;
};

using Drives = QMap<QString, Drive>; ///< By the effect's name for the property. Other effects' names may be there.

/// A Unity file as it was last read or written.
struct UnityOrigin
{
    QString file;
    QByteArray bytes;
    Look look;           ///< What the file gives. Its link has no origin.
    QStringList sources; ///< The shader and the parents that were read for it.
    FileVersion version;
    bool isExported = false; ///< Glint wrote the shader, which says itself how each image is read.
};

/// A Unity shader's or material's own properties. They go to the shader's code, and also drive the nearest effect,
/// which is drawn where the code cannot run.
struct UnityLink
{
    QString shaderName; ///< Empty when the shader is not known.
    /// The shader's, each once, and then a material's leftovers, which are hidden.
    QList<Property> properties;
    QMap<QString, Value> values; ///< Of every property.
    Drives drives;
    bool isGamma = false; ///< In a Gamma project, Unity converts no colour.
    /// The file as it was read, if there is one. It takes no part in comparisons.
    std::shared_ptr<const UnityOrigin> origin;

    SharedUnityCode code; ///< Null where the shader's text is not to be had.
    /// Text that is being written and cannot run yet. The look goes on drawing with the last that could.
    SharedUnityCode draft;
    /// The fingerprint of the file that the code's edits were made to, if another program has changed it since.
    QByteArray editedOver;
    std::shared_ptr<const CodeFacts> facts; ///< Null for one of Unity's own shaders, or for properties alone.
    QStringList keywords;                   ///< Those that are on, in order.
    std::optional<int> queue;               ///< A material's own.
    bool prefersEffect = false;             ///< The user has chosen the effect over the code.

    const SharedUnityCode &writtenCode() const { return draft ? draft : code; }
    bool canRun() const { return code && facts && !facts->obstacle; }
    bool runs() const { return canRun() && !prefersEffect; }
    const Property *property(const QString &name) const;
    bool operator==(const UnityLink &other) const;
};

void setUnityLink(Look &look, UnityLink link);

/// Whether a look is drawn by a Unity shader's own code.
bool runsCode(const Look &look);
/// Whether that code is what the user has chosen to see and edit, even if it cannot run.
bool showsCode(const Look &look);
/// The file of that code; empty for a look that has none.
QString shaderFileOf(const Look &look);
/// Has a look that may run its code drawn by its effect, or the other way round.
void preferEffect(Look &look, bool prefersEffect = true);

} // namespace glint
