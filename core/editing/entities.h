#pragma once

#include "core/scene/scene.h"

#include <QSet>

namespace glint {

// An instance of an entity is a complete node. It overrides a key ("light", "position") where its file says so, or
// where it differs from the prototype; the other keys follow the prototype.

bool overridesKey(const Node &instance, const QString &key);

/// Equal but for ids.
bool isSameNode(const Node &a, const Node &b);

/// Visits the nodes, and the prototype of each entity that they draw on.
void forEachNodeAndPrototype(const NodeList &nodes, const std::function<void(const Node &)> &visit);

/// Each entity that the nodes draw on, directly or not, by its file.
QMap<QString, std::shared_ptr<const Entity>> entitiesOf(const NodeList &nodes);

/// The materials that an entity's nodes name, with those of the entities inside it.
QSet<Id> materialsOf(const Entity &entity);

/// Lets `change` alter each of the scene's entities, and brings their instances up to date.
void updateEntities(Scene &scene, const std::function<void(Entity &)> &change);

/// Passes what happened to a node since `before` on to the entities that it is part of, and so to their other
/// instances. An instance's own name, switch and placement are never passed on.
void shareEdit(Scene &scene, const Scene &before, Id node);

/// Call when a material's name or home changes: the entity files that name it are then out of date.
void touchEntitiesUsing(Scene &scene, Id material);

/// Makes an instance a plain node.
void unlinkEntity(Node &instance);

} // namespace glint
