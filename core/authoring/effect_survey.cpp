#include "core/authoring/effect_survey.h"

#include <QCache>

namespace glint::authoring {
namespace {

BoundTextures everyTextureOf(const Effect &effect)
{
    BoundTextures textures;
    for (const Property &property : effect.properties) {
        if (property.type == PropertyType::Texture)
            textures.insert(property.name, {});
    }
    return textures;
}

} // namespace

std::shared_ptr<const EffectSurvey> EffectSurvey::of(const Effect &effect)
{
    using Shared = std::shared_ptr<const EffectSurvey>;
    // The hints are asked for again at every step of a slider.
    thread_local QCache<std::pair<QString, QString>, Shared> recent(32);
    const std::pair key(effect.name, effect.text);
    if (!recent.contains(key)) {
        const Result<Shared> made = attempt([&] { return std::make_shared<const EffectSurvey>(effect); });
        recent.insert(key, new Shared(made.value_or(nullptr)));
    }
    return *recent[key];
}

EffectSurvey::EffectSurvey(const Effect &effect)
    : m_code(effect.name, effect.text, ColorSpace::Linear, everyTextureOf(effect)),
      m_writes(module().declarations), m_usage(m_code.allHooks())
{
}

void EffectSurvey::forEachExpression(const std::function<void(const language::Expression &)> &visit) const
{
    for (const auto &function : module().declarations) {
        for (size_t i = 0; isCalled(*function) && i < function->body.size(); ++i)
            language::forEachExpression(function->body[i], visit);
    }
}

} // namespace glint::authoring
