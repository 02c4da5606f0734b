#pragma once

#include "core/editing/settings.h"
#include "core/scene/fields.h"

// How settings.cpp reaches each value. Nothing outside this folder uses it.

namespace glint {

/// A setting as it stands in one scene.
struct Access
{
    Property property;
    Value value;
    std::function<Result<void>(Scene &, const Value &)> set;
};

/// `edit` finds the field's owner in a scene that is to be changed.
template<class Owner, class Edit>
std::optional<Access> accessField(const Owner &owner, const QString &name, const Edit &edit)
{
    const Field<Owner> *field = fieldOf<Owner>(name);
    if (!field)
        return std::nullopt;
    return Access{field->property, field->get(owner), [=](Scene &scene, const Value &value) {
                      field->set(edit(scene), value);
                      return Result<void>();
                  }};
}

std::optional<Access> accessMaterial(const Scene &scene, const Material &material, const QString &name);
std::optional<Access> accessProperty(const Material &material, const QString &name);
std::optional<Access> accessUnity(const Material &material, const QString &name);

} // namespace glint
