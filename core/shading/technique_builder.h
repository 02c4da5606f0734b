#pragma once

#include "core/language/dialect.h"
#include "core/shading/technique.h"

namespace glint {

/// How a target wants its code.
struct ProgramStyle
{
    language::Dialect dialect;
    /// The template, in the effect language, that calls the effect: with the scene's lights, unless it is an
    /// engine's.
    QString host = "shaders/scene.hlsl.in";
    /// The host's functions that the target's template calls. They keep their names; any that it lacks are
    /// skipped. `moveVertex` and its struct `VertexData` are always among the vertex stage's.
    QStringList vertexEntries{"shadeVertex"};
    QStringList pixelEntries{"shadePixel"};
    bool isOneFile = false; ///< All of the code is then in the pixel stage's.
    /// All passes go into one text, so the names in an extra pass begin with its own, but for its entries.
    bool joinsPasses = false;
    bool marksLines = false; ///< As language::LineMarks::Effect.
};

/// The maths of one material in one language, for the viewport and every export. A template adds the plumbing.
/// For PassRole::Shadow it has the main pass alone, or none if that casts no shadow.
Result<Technique> buildTechnique(const ProgramKey &key, const ProgramStyle &style);

/// Some functions of scene_maths.hlsl under their own names, with all that they use.
QString sceneMathsCode(const QStringList &functions, const language::Dialect &dialect);

} // namespace glint
