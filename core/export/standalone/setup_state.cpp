#include "core/export/standalone/setup_state.h"

#include "core/base/text.h"

namespace glint {
namespace {

// Each in the order of its enumeration.
const QStringList cullNames{"back", "front", "none"};
const QStringList blendNames{"", "", "premultiplied", "additive", "multiply"};
const QStringList depthTestNames{"less", "lequal", "equal", "notequal", "gequal", "greater", "always"};
const QStringList wrapNames{"repeat", "clamp", "mirror"};
const QStringList filterNames{"linear", "nearest"};

Cull culledOn(Cull cull, bool isMirrored)
{
    if (!isMirrored || cull == Cull::Off)
        return cull;
    return cull == Cull::Back ? Cull::Front : Cull::Back;
}

template<class Enum>
Enum readName(const JsonAt &at, const QStringList &names)
{
    const qsizetype index = names.indexOf(at.string());
    if (index < 0)
        at.refuse(alternatives(names));
    return Enum(index);
}

} // namespace

std::optional<JsonAt> optionalMember(const JsonAt &object, const QString &key)
{
    for (const JsonAt &candidate : object.members()) {
        if (candidate.json->key == key)
            return candidate;
    }
    return std::nullopt;
}

JsonAt requiredMember(const JsonAt &object, const QString &key)
{
    const std::optional<JsonAt> found = optionalMember(object, key);
    if (!found)
        reject(object.place(), QString("\"%1\" is missing").arg(key));
    return *found;
}

bool readSwitch(const JsonAt &at)
{
    if (!at.is(Json::Type::Switch))
        at.refuse("true or false");
    return at.json->text == "true";
}

void addStateTo(Json &object, PassState state, bool isMirrored)
{
    object.add("cull", Json::string(cullNames[int(culledOn(state.cull, isMirrored))]));
    object.add("blend", state.blend <= Blend::Alpha ? Json::boolean(state.blend == Blend::Alpha)
                                                    : Json::string(blendNames[int(state.blend)]));
    if (state.depthTest != DepthTest::LessOrEqual)
        object.add("depthTest", Json::string(depthTestNames[int(state.depthTest)]));
    if (state.writesDepth != (state.blend == Blend::Off))
        object.add("depthWrite", Json::boolean(state.writesDepth));
    if (!state.writesColor)
        object.add("colorWrite", Json::boolean(false));
}

PassState readState(const JsonAt &object, bool isMirrored)
{
    PassState state{.cull = culledOn(readName<Cull>(requiredMember(object, "cull"), cullNames), isMirrored)};
    const JsonAt blend = requiredMember(object, "blend");
    state.blend = blend.is(Json::Type::Switch) ? Blend(readSwitch(blend)) : readName<Blend>(blend, blendNames);
    if (const std::optional<JsonAt> test = optionalMember(object, "depthTest"))
        state.depthTest = readName<DepthTest>(*test, depthTestNames);
    state.writesDepth =
        optionalMember(object, "depthWrite").transform(readSwitch).value_or(state.blend == Blend::Off);
    state.writesColor = optionalMember(object, "colorWrite").transform(readSwitch).value_or(true);
    return state;
}

void addSamplerTo(Json &object, const Sampler &sampler)
{
    if (sampler.wrap != WrapPair())
        object.add("wrap", Json::array({Json::string(wrapNames[int(sampler.wrap.u)]),
                                        Json::string(wrapNames[int(sampler.wrap.v)])}));
    if (sampler.filter != Filter::Linear)
        object.add("filter", Json::string(filterNames[int(sampler.filter)]));
}

Sampler readSampler(const JsonAt &object)
{
    Sampler sampler;
    if (const std::optional<JsonAt> wrap = optionalMember(object, "wrap")) {
        const QList<JsonAt> axes = wrap->elements();
        if (axes.size() != 2)
            wrap->refuse("a pair, for U and V");
        sampler.wrap = {readName<Wrap>(axes[0], wrapNames), readName<Wrap>(axes[1], wrapNames)};
    }
    if (const std::optional<JsonAt> filter = optionalMember(object, "filter"))
        sampler.filter = readName<Filter>(*filter, filterNames);
    return sampler;
}

} // namespace glint
