#include "core/scene/material.h"

#include "core/base/paths.h"
#include "core/scene/look_parts.h"
#include "core/scene/needs.h"
#include "core/scene/roles.h"
#include "core/scene/unity_link.h"

#include <algorithm>

namespace glint {

const Property *Effect::property(const QString &propertyName) const
{
    const auto found = std::ranges::find(properties, propertyName, &Property::name);
    return found == properties.end() ? nullptr : &*found;
}

bool SharedUnityLink::operator==(const SharedUnityLink &other) const
{
    return get() == other.get() || (get() && other.get() && *get() == *other.get());
}

Value Look::value(const Property &property) const
{
    // Two effects may use one name for different types.
    const auto found = values.find(property.name);
    const auto isSetPart = [&](const QString &name) {
        const Property *part = effect.property(name);
        return part && std::ranges::contains(neededBy(effect, *part), property.name, &Property::name);
    };
    if (found == values.end() && property.defaultValue == Value(0.0) && property.isFeature()
        && std::any_of(values.keyBegin(), values.keyEnd(), isSetPart))
        return 1.0;
    return found != values.end() && found->index() == property.defaultValue.index() ? *found
                                                                                    : property.defaultValue;
}

Texture Look::texture(const QString &name) const
{
    const Property *property = effect.property(name);
    return property && property->type == PropertyType::Texture ? std::get<Texture>(value(*property)) : Texture();
}

TextureImage Look::textureImage(const QString &name) const
{
    const Property *property = effect.property(name);
    return property ? imageOf(*property, texture(name)) : TextureImage();
}

bool Look::linksEffect() const
{
    return !carriesEffect && isUserFile(effect.name);
}

std::optional<QString> Look::ownDraft() const
{
    return linksEffect() && effectDraft == effect.link.version.text ? std::nullopt : effectDraft;
}

void Look::takeEffectOf(const Look &other)
{
    effect = other.effect;
    carriesEffect = other.carriesEffect;
    effectDraft = other.effectDraft;
}

QStringList Material::editedParts() const
{
    QStringList parts = original ? differingParts(look, *original) : QStringList();
    parts.removeIf([&](const QString &part) { return overrides.parts.contains(part); });
    return parts;
}

Look Material::sharedLook() const
{
    Look shared = look;
    if (original)
        copyParts(*original, shared, overrides.parts);
    return shared;
}

void Material::setSharedLook(Look shared)
{
    copyParts(look, shared, overrides.parts);
    look = std::move(shared);
}

void Material::settleAs(const FileVersion &version)
{
    original = std::make_shared<const Look>(sharedLook());
    link = {version};
}

void Material::makeLocal()
{
    home = Home::Scene;
    file.clear();
    link = {};
    original.reset();
    look.extras.comments += std::exchange(overrides, {}).extras.comments;
}

} // namespace glint
