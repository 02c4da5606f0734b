#include "core/editing/cameras.h"

#include "core/base/text.h"

#include <algorithm>

namespace glint {

void saveCamera(Scene &scene, const QString &name)
{
    const auto found = std::ranges::find(scene.savedCameras, name, &SavedCamera::name);
    Camera &kept = (found == scene.savedCameras.end() ? scene.savedCameras.emplaceBack(name) : *found).camera;
    kept = {scene.camera.position, scene.camera.target, scene.camera.fov, kept.extras};
}

Result<Camera> savedCamera(const Scene &scene, const QString &name)
{
    QStringList names;
    for (const auto &[other, camera] : scene.savedCameras) {
        if (other == name)
            return Camera{camera.position, camera.target, camera.fov, scene.camera.extras};
        names.append('"' + other + '"');
    }
    return failure({},
                   QString("there is no saved camera \"%1\"; %2")
                       .arg(name, names.isEmpty() ? "none has been saved" : "expected " + alternatives(names)));
}

} // namespace glint
