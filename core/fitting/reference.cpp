#include "core/fitting/reference.h"

#include "core/editing/keys.h"

#include <algorithm>

namespace glint {

QSize usualSizeFor(const Reference &reference, double viewAspect)
{
    const auto *file = std::get_if<ReferencePicture>(&reference);
    if (!file) {
        const double aspect = std::clamp(viewAspect, 0.5, 2.0);
        const double height = std::sqrt(320 * 240 / aspect);
        return {qRound(height * aspect), qRound(height)};
    }
    // More pixels than 4K has add time and no certainty.
    const QSizeF own = file->picture.size();
    const double scale = std::min({1 / file->lineUp.zoom, 3840 / own.width(), 3840 / own.height()});
    return (own * scale).toSize().expandedTo({1, 1});
}

Scene wearingLook(Scene scene, const Look &look, const QStringList &keys)
{
    QList<Id> named;
    for (const QString &key : keys) {
        for (const Setting &setting : matchKey(scene, key)) {
            if (scene.material(setting.owner))
                named.append(setting.owner);
        }
    }
    for (Material &material : scene.materials) {
        if (named.isEmpty() || named.contains(material.id)) {
            material.makeLocal();
            material.look = look;
        }
    }
    return scene;
}

} // namespace glint
