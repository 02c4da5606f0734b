#include "core/scene/skies.h"

#include "core/base/paths.h"

namespace glint {

const QList<Choice> &builtinSkies()
{
    static const QList<Choice> skies{
        {"builtin:softbox", "Softbox"},     {"builtin:studio", "Studio"}, {"builtin:interior", "Interior"},
        {"builtin:courtyard", "Courtyard"}, {"builtin:city", "City"},     {"builtin:forest", "Forest"},
        {"builtin:sunrise", "Sunrise"},     {"builtin:sunset", "Sunset"}, {"builtin:night", "Night"}};
    return skies;
}

QString skyFile(const QString &image)
{
    if (!std::ranges::contains(builtinSkies(), image, &Choice::name))
        return image;
    const bool isGenerated = image == builtinSkies().first().name;
    return resolvePath("preset:skies/" + image.section(':', 1) + (isGenerated ? ".hdr" : ".exr"), {});
}

} // namespace glint
