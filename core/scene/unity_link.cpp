#include "core/scene/unity_link.h"

#include <algorithm>

namespace glint {

const Property *UnityLink::property(const QString &name) const
{
    if (!values.contains(name))
        return nullptr;
    return &*std::ranges::find(properties, name, &Property::name);
}

bool UnityLink::operator==(const UnityLink &other) const
{
    return values == other.values && drives == other.drives && shaderName == other.shaderName
           && isGamma == other.isGamma && properties == other.properties && code == other.code
           && draft == other.draft && keywords == other.keywords && queue == other.queue
           && prefersEffect == other.prefersEffect;
}

void setUnityLink(Look &look, UnityLink link)
{
    look.unity = {std::make_shared<const UnityLink>(std::move(link))};
}

bool runsCode(const Look &look)
{
    return look.unity && look.unity->runs();
}

bool showsCode(const Look &look)
{
    return look.unity && look.unity->code && !look.unity->prefersEffect;
}

QString shaderFileOf(const Look &look)
{
    return look.unity && look.unity->code ? look.unity->code->file : QString();
}

void preferEffect(Look &look, bool prefersEffect)
{
    if (!look.unity || !look.unity->code || look.unity->prefersEffect == prefersEffect)
        return;
    UnityLink link = *look.unity;
    link.prefersEffect = prefersEffect;
    setUnityLink(look, std::move(link));
}

} // namespace glint
