#pragma once

#include "core/compare/picture_difference.h"
#include "core/export/export.h"
#include "core/export/trial.h"

namespace glint {

class ExportedFiles;
class Offscreen;
struct ExportJob;
class Target;

/// How far a channel of an export's picture may be from the preview's, in steps of 1/255.
constexpr int allowedDifference = 2;

/// What came of checking one material's export.
struct Verdict
{
    QString target; ///< With the trial's variant: "hlsl (vector-first)".
    QString material;
    Proof proof = Proof::Compiled;
    std::optional<Problem> failure;

    QImage preview; ///< Null where nothing was drawn.
    QImage exported;
    PictureDifference difference;
    /// Pixels beyond the allowed difference that only show an edge in a slightly different place.
    int edgePixels = 0;

    /// The checked parts, drawn in the user's own scene. Null unless the preview had to be altered to suit the
    /// target.
    QImage original;
    /// The sky's image or the display was left out of `original`, as of the other pictures.
    bool isUnderPlainLight = false;
    int distance = 0; ///< The largest difference between `original` and `exported`.

    QStringList altered; ///< In the scene, the text or the drawing.
    QStringList unchecked;

    /// "drawn; differs from the preview by at most 1/255", or why it failed.
    QString outcome() const;
    /// The verdict's altered, distance and unchecked lines, each saying which it is.
    QStringList notes() const;
};

/// Compiles the text in `files`, draws it on the material's parts of the first node that has any, and compares
/// that with the preview. It gives a verdict for each of the target's trials. `original` is the scene that the
/// job was planned from.
QList<Verdict> verifyFiles(const Target &target, const ExportJob &job, const Scene &original,
                           const ExportedFiles &files, Offscreen &offscreen);

/// Checks the files in the request's folder; with no folder, an export made in memory. Only a request that makes
/// no sense is an error.
Result<QList<Verdict>> verifyExport(const Scene &scene, const ExportRequest &request, Assets &assets,
                                    Offscreen &offscreen);

} // namespace glint
