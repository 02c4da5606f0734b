#pragma once

#include "core/scene/scene.h"

namespace glint {

/// A member of one of the scene's structs, described as a property.
template<class Owner>
struct Field
{
    Property property;
    std::function<Value(const Owner &)> get;
    std::function<void(Owner &, const Value &)> set;
    /// Whether it has any effect as things stand: a directional light has no use for a radius.
    std::function<bool(const Owner &)> matters = [](const Owner &) { return true; };
    /// Only for a field that may be left unstated, which differs from stating its default.
    std::function<bool(const Owner &)> isStated;
};

/// A struct's fields, in the order of its panel.
template<class Owner>
const QList<Field<Owner>> &fieldsOf();

template<>
const QList<Field<Scene>> &fieldsOf();
template<>
const QList<Field<Fog>> &fieldsOf();
template<>
const QList<Field<Sky>> &fieldsOf();
template<>
const QList<Field<Ground>> &fieldsOf();
template<>
const QList<Field<Shadows>> &fieldsOf();
template<>
const QList<Field<Display>> &fieldsOf();
template<>
const QList<Field<Camera>> &fieldsOf();
template<>
const QList<Field<Node>> &fieldsOf();
template<>
const QList<Field<Light>> &fieldsOf();
template<>
const QList<Field<Look>> &fieldsOf();
template<>
const QList<Field<Comparison>> &fieldsOf();

template<class Owner>
const Field<Owner> *fieldOf(const QString &name)
{
    for (const Field<Owner> &field : fieldsOf<Owner>()) {
        if (field.property.name == name)
            return &field;
    }
    return nullptr;
}

/// Calls `visit(key, part)` for each struct that a scene has one of.
template<class SceneType, class Visitor>
void forEachPart(SceneType &scene, const Visitor &visit)
{
    visit("fog", scene.fog);
    visit("sky", scene.sky);
    visit("ground", scene.ground);
    visit("shadows", scene.shadows);
    visit("display", scene.display);
    visit("camera", scene.camera);
}

} // namespace glint
