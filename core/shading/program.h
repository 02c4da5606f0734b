#pragma once

#include "core/language/dialect.h"
#include "core/shading/program_key.h"

#include <QJsonObject>

namespace glint {

/// How a target wants its code.
struct ProgramStyle
{
    language::Dialect dialect;
    /// The template, in the effect language, that calls the effect: with the scene's lights, unless it is an
    /// engine's.
    QString host = "shaders/scene.hlsl.in";
    /// The host's functions that the target's template calls. They keep their names; any that it lacks are
    /// skipped.
    QStringList vertexEntries{"shadeVertex"};
    QStringList pixelEntries{"shadePixel"};
    bool isOneFile = false;  ///< All of the code is then in Program::pixelCode.
    bool marksLines = false; ///< As language::LineMarks::Effect.
    QJsonObject options;     ///< More for the host template.
};

struct Uniform
{
    QString name;   ///< As printed.
    QString source; ///< As Glint's own code calls it: its key in UniformValues, or a property's name.
    language::Type type;
    QString typeName;
    QString comment;
    std::optional<Property> property; ///< For a material's value; for a `_ST`, the texture.
    bool isInVertex = false;
    bool isInPixel = false;
};

/// The maths of one material in one language. A target's template adds the plumbing.
struct Program
{
    QString vertexCode;
    QString pixelCode;
    QList<Uniform> uniforms; ///< Those in use: the material's in the order of its panel, then the scene's.
    QList<Uniform> textures;
    bool discards = false;
    /// For templates: all of the above, the `varyings`, and the switches that the host was filled with.
    QJsonObject data;
};

/// The one program builder, for the viewport and every export.
Result<Program> buildProgram(const ProgramKey &key, const ProgramStyle &style);

} // namespace glint
