#include "core/authoring/role_hints.h"

#include "core/scene/roles.h"

namespace glint::authoring {
namespace {

/// Empty if the declared property has the role that it states.
QString whyRoleIsIgnored(const Property &declared, const Effect &effect)
{
    const std::expected<Role, QString> role = statedRole(declared);
    if (!role)
        return role.error();
    if (roleOf(*effect.property(declared.name)) != *role)
        return QString("every material has %1, and its role cannot be changed").arg(declared.name);
    if (*role != Role::None && nameFor(effect, *role) != declared.name)
        return QString("%1 has the role %2 already").arg(nameFor(effect, *role), roleName(*role));
    return {};
}

} // namespace

QList<Hint> roleHints(const EffectSurvey &survey, const Effect &effect)
{
    QList<Hint> hints;
    for (const language::DeclaredProperty &declared : survey.module().properties) {
        if (!declared.property.has("Role"))
            continue;
        if (const QString reason = whyRoleIsIgnored(declared.property, effect); !reason.isEmpty())
            hints.append({survey.placeOf(declared.at), reason});
    }
    return hints;
}

} // namespace glint::authoring
