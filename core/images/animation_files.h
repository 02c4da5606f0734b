#pragma once

#include "core/base/files.h"

#include <QImage>

#include <memory>

namespace glint {

constexpr int maxFrames = 9999;

/// Collects the frames of an animation, and touches nothing at its destination. A path that ends in .webp makes
/// one lossless file that loops. Any other picture's makes NAME-0001.png and on, which wait in a temporary folder
/// for as long as this lives.
class AnimationFiles
{
public:
    static std::unique_ptr<AnimationFiles> start(const QString &path, double framesPerSecond);
    AnimationFiles() = default;
    virtual ~AnimationFiles() = default;
    Q_DISABLE_COPY_MOVE(AnimationFiles)

    /// All frames must be of one size.
    virtual Result<void> add(const QImage &frame) = 0;
    virtual Result<QList<OutputFile>> finish() = 0;
};

bool namesOneAnimationFile(const QString &path);
/// "spin-0001.png" for "spin.png" and frame 0.
QString numberedPath(const QString &path, int frame);

} // namespace glint
