#pragma once

#include "core/scene/scene.h"

#include <QImage>

namespace glint {

/// A picture that was taken through the scene's camera.
struct ReferencePicture
{
    QImage picture;
    LineUp lineUp;
};

/// What a match is to look like. A scene is drawn through the same camera, and also from other sides with its
/// lights elsewhere, so that the values hold for more than one picture.
using Reference = std::variant<ReferencePicture, Scene>;

/// The size at which a reference is compared: a picture's own, as far as its place in the frame allows.
QSize usualSizeFor(const Reference &reference, double viewAspect);

/// The scene with a look in place of those of the materials that the keys name, or of all if they name none.
Scene wearingLook(Scene scene, const Look &look, const QStringList &keys);

} // namespace glint
