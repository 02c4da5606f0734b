#include "core/scene/look_parts.h"

#include "core/scene/fields.h"

namespace glint {
namespace {

constexpr QLatin1StringView valuePrefix("properties.");

bool hasSameEffect(const Look &first, const Look &second)
{
    return first.effect.name == second.effect.name && first.carriesEffect == second.carriesEffect
           && first.ownDraft() == second.ownDraft()
           && (first.linksEffect() || first.effect.text == second.effect.text);
}

} // namespace

QString valuePart(const QString &property)
{
    return valuePrefix + property;
}

QString propertyOfPart(const QString &part)
{
    return part.startsWith(valuePrefix) ? part.sliced(valuePrefix.size()) : QString();
}

QStringList differingParts(const Look &first, const Look &second)
{
    QStringList parts;
    if (!hasSameEffect(first, second))
        parts.append(effectPart);
    if (first.unity != second.unity)
        parts.append(unityPart);
    for (const Field<Look> &field : fieldsOf<Look>()) {
        if (field.get(first) != field.get(second))
            parts.append(field.property.name);
    }
    for (const auto &[name, value] : first.values.asKeyValueRange()) {
        if (const auto other = second.values.find(name); other == second.values.end() || *other != value)
            parts.append(valuePart(name));
    }
    for (const auto &[name, value] : second.values.asKeyValueRange()) {
        if (!first.values.contains(name))
            parts.append(valuePart(name));
    }
    return parts;
}

void copyParts(const Look &from, Look &to, const QStringList &parts)
{
    for (const QString &part : parts) {
        const QString property = propertyOfPart(part);
        if (part == effectPart)
            to.takeEffectOf(from);
        else if (part == unityPart)
            to.unity = from.unity;
        else if (const Field<Look> *field = fieldOf<Look>(part))
            field->set(to, field->get(from));
        else if (from.values.contains(property))
            to.values.insert(property, from.values[property]);
        else
            to.values.remove(property);
    }
}

} // namespace glint
