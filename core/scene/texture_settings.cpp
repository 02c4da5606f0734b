#include "core/scene/texture_settings.h"

#include "core/base/udim.h"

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

template<>
const QList<Choice> &choicesOf<NormalForm>()
{
    static const QList<Choice> choices{
        {"automatic", "Automatic"}, {"two-channel", "Two channels"}, {"heights", "Heights"}};
    return choices;
}

glm::dvec2 tileScaleOf(const QString &path)
{
    const QSize grid = udimGrid(udimTiles(path));
    return 1.0 / glm::dvec2(grid.width(), grid.height());
}

QString wrapText(const WrapPair &wrap)
{
    return wrap.u == wrap.v ? wordFor(wrap.u) : wordFor(wrap.u) + ',' + wordFor(wrap.v);
}

QStringList extendedKeys(const Texture &texture)
{
    const std::pair<const char *, bool> candidates[] = {
        {"gradient", texture.image.isGradient()},      {"wrap", texture.wrap.has_value()},
        {"filter", texture.filter.has_value()},        {"rotation", texture.rotation != 0},
        {"uv", texture.uvSet != UvSet::First},         {"srgb", texture.isSrgb.has_value()},
        {"opacity", texture.opacity.isSet()},          {"normals", texture.normalForm != NormalForm::Automatic},
        {"depth", texture.bumpDepth != usualBumpDepth}};
    QStringList keys;
    for (const auto &[key, isNeeded] : candidates) {
        if (isNeeded)
            keys.append(key);
    }
    return keys;
}

} // namespace glint
