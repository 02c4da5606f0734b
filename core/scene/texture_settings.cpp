#include "core/scene/texture_settings.h"

namespace glint {

template<>
const QList<Choice> &choicesOf<Wrap>()
{
    static const QList<Choice> choices{{"repeat", "Repeat"}, {"clamp", "Clamp"}, {"mirror", "Mirror"}};
    return choices;
}

template<>
const QList<Choice> &choicesOf<Filter>()
{
    static const QList<Choice> choices{{"linear", "Linear"}, {"nearest", "Nearest"}};
    return choices;
}

template<>
const QList<Choice> &choicesOf<Gradient::Blending>()
{
    static const QList<Choice> choices{{"smooth", "Smooth"}, {"steps", "Steps"}};
    return choices;
}

QString wrapText(const WrapPair &wrap)
{
    return wrap.u == wrap.v ? wordFor(wrap.u) : wordFor(wrap.u) + ',' + wordFor(wrap.v);
}

QStringList extendedKeys(const Texture &texture)
{
    const std::pair<const char *, bool> candidates[] = {
        {"gradient", texture.image.isGradient()}, {"wrap", texture.wrap.has_value()},
        {"filter", texture.filter.has_value()},   {"rotation", texture.rotation != 0},
        {"uv", texture.uvSet != UvSet::First},    {"srgb", texture.isSrgb.has_value()}};
    QStringList keys;
    for (const auto &[key, isNeeded] : candidates) {
        if (isNeeded)
            keys.append(key);
    }
    return keys;
}

} // namespace glint
