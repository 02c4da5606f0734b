#pragma once

#include "core/json/json.h"
#include "core/scene/scene.h"

namespace glint {

// These take every link as it stands: see settleSharedFiles() for edits to what is linked.

Json sceneJson(const Scene &scene, const QString &holder);

/// A .gentity, with copies of the scene's own materials that it uses. The copies that its linked version has stay
/// as they are, since other scenes draw with them, unless the entity has stopped using the material.
Json entityJson(const Scene &scene, const Entity &entity);

} // namespace glint
