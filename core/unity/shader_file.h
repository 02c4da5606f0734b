#pragma once

#include "core/scene/material.h"
#include "core/unity/source_text.h"

namespace glint::unity {

/// The family of lighting that a shader's code points to.
enum class Lighting { Unknown, Phong, LegacyBlinn, SimpleLit, Physical, Unlit };

/// How a shader that Glint wrote stands to the material that it was made from.
struct Translation
{
    bool isGamma = false;         ///< The scene's colour space was gamma.
    QMap<QString, QString> names; ///< For the effect's properties that the shader calls otherwise, the shader's.
};

/// What Glint needs to know of a shader.
struct Shader
{
    QString name;
    QList<Property> properties; ///< In file order, duplicates too.
    Lighting lighting = Lighting::Unknown;
    AlphaMode alphaMode = AlphaMode::Opaque;
    bool twoSided = false;
    std::optional<Look> exported; ///< The look that the shader was made from, if Glint wrote it.
    Translation translation;
    bool hasCode = false;
};

// These throw a Rejection at bad input.

Shader readShader(const SourceText &source, Problems &warnings);

/// A whole shader, a Properties block, or only what stands between its braces.
Shader readShaderFragment(const SourceText &source, Problems &warnings);

/// The file with other defaults. Only the numbers that differ are spelt anew; a default cannot name an image.
QByteArray shaderWith(const SourceText &source, const QMap<QString, Value> &changes);

} // namespace glint::unity
