#include "core/editing/together.h"

#include "core/scene/roles.h"

namespace glint {

QList<Setting> counterpartsIn(const Scene &scene, const Setting &setting, const QList<Id> &materials)
{
    using Group = Setting::Group;
    const Material *owner = materials.isEmpty() ? nullptr : scene.material(setting.owner);
    const std::optional<Property> property = owner ? describe(scene, setting) : std::nullopt;
    if (!property || setting == Setting{Group::Material, setting.owner, "variant"})
        return {};
    const Property *own = setting.group == Group::Property ? owner->look.effect.property(setting.name) : nullptr;
    QList<Setting> counterparts;
    for (const Id id : materials) {
        const Material *other = scene.material(id);
        if (!other || other == owner)
            continue;
        const Property *same =
            own && roleOf(*own) != Role::None ? propertyFor(other->look.effect, roleOf(*own)) : nullptr;
        for (const Group group :
             setting.group == Group::Unity ? QList{Group::Unity, Group::Property} : QList{setting.group}) {
            const Setting tried{group, id, same ? same->name : setting.name, setting.part};
            const std::optional<Property> found = describe(scene, tried);
            if (found && found->defaultValue.index() == property->defaultValue.index()) {
                counterparts.append(tried);
                break;
            }
        }
    }
    return counterparts;
}

} // namespace glint
