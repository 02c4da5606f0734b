#include "core/export/standalone/setup_state.h"

#include "core/base/text.h"

namespace glint {
namespace {

// Each in the order of its enumeration.
const QStringList cullNames{"back", "front", "none"};
const QStringList blendNames{"", "", "premultiplied", "additive", "multiply"};
const QStringList depthTestNames{"less", "lequal", "equal", "notequal", "gequal", "greater", "always", "never"};
const QStringList factorNames{"zero",
                              "one",
                              "dst_color",
                              "src_color",
                              "one_minus_dst_color",
                              "src_alpha",
                              "one_minus_src_color",
                              "dst_alpha",
                              "one_minus_dst_alpha",
                              "src_alpha_saturate",
                              "one_minus_src_alpha"};
const QStringList operationNames{"add", "subtract", "reverse_subtract", "min", "max"};
const QStringList stencilNames{"keep", "zero", "replace", "incr", "decr", "invert", "incr_wrap", "decr_wrap"};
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

Json blendJson(const PassState &state)
{
    if (state.blend != Blend::Other)
        return state.blend <= Blend::Alpha ? Json::boolean(state.blend == Blend::Alpha)
                                           : Json::string(blendNames[int(state.blend)]);
    Json json = Json::object();
    json.add("source", Json::string(factorNames[int(state.equation.source)]));
    json.add("destination", Json::string(factorNames[int(state.equation.destination)]));
    json.add("operation", Json::string(operationNames[int(state.equation.operation)]));
    return json;
}

void readBlend(const JsonAt &at, PassState &state)
{
    if (!at.is(Json::Type::Object)) {
        state.blend = at.is(Json::Type::Switch) ? Blend(at.boolean()) : readName<Blend>(at, blendNames);
        return;
    }
    state.blend = Blend::Other;
    state.equation = {readName<BlendFactor>(requiredMember(at, "source"), factorNames),
                      readName<BlendFactor>(requiredMember(at, "destination"), factorNames),
                      readName<BlendOperation>(requiredMember(at, "operation"), operationNames)};
}

Json stencilJson(const Stencil &stencil)
{
    Json json = Json::object();
    json.add("reference", Json::number(stencil.reference));
    json.add("readMask", Json::number(stencil.readMask));
    json.add("writeMask", Json::number(stencil.writeMask));
    for (const auto &[key, face] : {std::pair("front", stencil.front), std::pair("back", stencil.back)}) {
        Json one = Json::object();
        one.add("test", Json::string(depthTestNames[int(face.test)]));
        one.add("pass", Json::string(stencilNames[int(face.onPass)]));
        one.add("fail", Json::string(stencilNames[int(face.onFail)]));
        one.add("depthFail", Json::string(stencilNames[int(face.onDepthFail)]));
        json.add(key, std::move(one));
    }
    return json;
}

Stencil readStencil(const JsonAt &at)
{
    const auto byteAt = [&](const char *key) {
        return int(std::clamp(requiredMember(at, key).number(), 0.0, 255.0));
    };
    const auto faceAt = [&](const char *key) {
        const JsonAt face = requiredMember(at, key);
        const auto operation = [&](const char *when) {
            return readName<StencilOperation>(requiredMember(face, when), stencilNames);
        };
        return StencilFace{readName<DepthTest>(requiredMember(face, "test"), depthTestNames), operation("pass"),
                           operation("fail"), operation("depthFail")};
    };
    return {byteAt("reference"), byteAt("readMask"), byteAt("writeMask"), faceAt("front"), faceAt("back")};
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

void addStateTo(Json &object, PassState state, bool isMirrored)
{
    object.add("cull", Json::string(cullNames[int(culledOn(state.cull, isMirrored))]));
    object.add("blend", blendJson(state));
    if (state.depthTest != DepthTest::LessOrEqual)
        object.add("depthTest", Json::string(depthTestNames[int(state.depthTest)]));
    if (state.writesDepth != (state.blend == Blend::Off))
        object.add("depthWrite", Json::boolean(state.writesDepth));
    if (!state.writesColor)
        object.add("colorWrite", Json::boolean(false));
    if (const auto [red, green, blue] = state.channels; !(red && green && blue))
        object.add("channels", Json::string(QString(red ? "r" : "") + (green ? "g" : "") + (blue ? "b" : "")));
    if (state.offset != DepthOffset())
        object.add("depthOffset",
                   Json::array({Json::number(state.offset.bySlope), Json::number(state.offset.steps)}));
    if (state.stencil != Stencil())
        object.add("stencil", stencilJson(state.stencil));
}

PassState readState(const JsonAt &object, bool isMirrored)
{
    PassState state{.cull = culledOn(readName<Cull>(requiredMember(object, "cull"), cullNames), isMirrored)};
    readBlend(requiredMember(object, "blend"), state);
    if (const std::optional<JsonAt> test = optionalMember(object, "depthTest"))
        state.depthTest = readName<DepthTest>(*test, depthTestNames);
    state.writesDepth =
        optionalMember(object, "depthWrite").transform(&JsonAt::boolean).value_or(state.blend == Blend::Off);
    state.writesColor = optionalMember(object, "colorWrite").transform(&JsonAt::boolean).value_or(true);
    const QString channels = optionalMember(object, "channels").transform(&JsonAt::string).value_or("rgb");
    state.channels = {channels.contains('r'), channels.contains('g'), channels.contains('b')};
    if (const std::optional<JsonAt> offset = optionalMember(object, "depthOffset")) {
        if (offset->elements().size() != 2)
            offset->refuse("a pair, for the slope and for the steps");
        state.offset = {offset->elements()[0].number(), offset->elements()[1].number()};
    }
    state.stencil = optionalMember(object, "stencil").transform(readStencil).value_or(Stencil());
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
