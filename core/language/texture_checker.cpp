#include "core/language/texture_checker.h"

#include "core/language/building.h"
#include "core/language/call_checker.h"
#include "core/language/conversions.h"
#include "core/language/expression_checker.h"
#include "core/language/operator_checker.h"
#include "core/language/tiling.h"

namespace glint::language {
namespace {

using Kind = Expression::Kind;
using Layout = TextureFunction::Layout;

/// Some of a float4's components: the parts that it is made of, if it is made right here and they line up.
Expression componentsOf(const Expression &packed, int first, int count)
{
    Expression made{.kind = Kind::Construct, .at = packed.at, .type = floatType(count)};
    int next = 0;
    int taken = 0;
    for (const Expression &part : packed.operands) {
        if (packed.kind == Kind::Construct && next >= first && next + part.type.size <= first + count) {
            made.operands.push_back(part);
            taken += part.type.size;
        }
        next += part.type.size;
    }
    if (taken < count)
        return swizzleOf(packed, QString("xyzw").mid(first, count));
    return made.operands.size() == 1 ? made.operands[0] : made;
}

/// The operands of a Sample, before any tiling.
std::vector<Expression> sampleOperands(const TextureFunction &function, Expression call, const Context &context)
{
    const Type place = floatType(function.texture == Base::Cube ? 3 : 2);
    std::vector<Expression> operands;
    for (size_t i = function.layout == Layout::AfterSampler ? 2 : 1; i < call.operands.size(); ++i) {
        const bool isLevel = !operands.empty() && function.mip != Mip::Gradients;
        const Type type = function.layout == Layout::Packed ? floatType(4) : isLevel ? floatType() : place;
        requireNoOutputs(operands.emplace_back(checkedAs(std::move(call.operands[i]), type, context)), context);
    }
    if (function.layout != Layout::Packed)
        return operands;
    requireRepeatable(operands[0], context);
    return {componentsOf(operands[0], 0, place.size), componentsOf(operands[0], 3, 1)};
}

void applyTiling(Expression &sample, const Context &context)
{
    const Sampling &sampling = sample.declaration->sampling;
    const Expression tiling = nameOf(*sampling.tiling);
    Expression &place = sample.operands[0];
    place = withoutTiling(std::move(place), *sampling.tiling);
    place = sampling.rotation
                ? preludeCall("tiledAndTurned", sample.at, {place, tiling, nameOf(*sampling.rotation)}, context)
                : preludeCall("tiled", sample.at, {place, tiling}, context);
    for (size_t i = 1; sample.mip == Mip::Gradients && i < sample.operands.size(); ++i) {
        Expression &gradient = sample.operands[i];
        gradient = binaryOf("*", gradient, swizzleOf(tiling, "xy"));
        if (sampling.rotation)
            gradient = preludeCall("turned", sample.at, {gradient, nameOf(*sampling.rotation)}, context);
    }
}

Expression readOf(const Declaration &texture, Mip mip, std::vector<Expression> operands, const Context &context)
{
    Expression read{
        .kind = Kind::Sample, .at = operands[0].at, .type = floatType(4), .declaration = &texture, .mip = mip};
    read.operands = std::move(operands);

    const Sampling &sampling = texture.sampling;
    if (!sampling.reader.isEmpty()) {
        if (!context.globals().contains(sampling.reader))
            context.fail(read.at,
                         QString("Glint has %1 only in code that includes AutoLight.cginc").arg(texture.name));
        const bool hasLevel = mip == Mip::Level || mip == Mip::Biased;
        return callOf(*context.globals()[sampling.reader][0],
                      {read.operands[0], hasLevel ? read.operands[1] : zeroOf(floatType())});
    }
    if (!sampling.isBound)
        return fixedLiteral(floatType(4), sampling.unset);
    for (size_t i = 0; sampling.readsSecondUv && i < read.operands.size(); ++i)
        useSecondUv(read.operands[i]);
    if (sampling.tiling)
        applyTiling(read, context);
    if (sampling.flipsGreen)
        read = preludeCall("flipGreen", read.at, {read}, context);
    if (sampling.isNormalMap && sampling.rotation)
        read = preludeCall("turnSlopes", read.at, {read, nameOf(*sampling.rotation)}, context);
    return sampling.finisher.isEmpty() ? read : callOf(*context.globals()[sampling.finisher][0], {read});
}

/// `texture.Load(int3(texel, level))`, as a read of that texel's middle.
Expression loaded(const Declaration &texture, Expression call, const Context &context)
{
    const Expression where = checkedAs(std::move(call.operands[1]), floatType(3), context);
    requireRepeatable(where, context);
    const Expression level = swizzleOf(where, "z");
    const Expression size = binaryOf("*", swizzleOf(nameOf(context.options().texelSizeOf(texture)), "xy"),
                                     builtinCall("exp2", call.at, {level}, context));
    const Expression place =
        binaryOf("*", binaryOf("+", swizzleOf(where, "xy"), literal(floatType(), {0.5})), size);
    return readOf(context.options().withSampler(texture, "point_clamp"), Mip::Level, {place, level}, context);
}

} // namespace

QStringList TextureFunction::parameters() const
{
    const bool isCube = texture == Base::Cube;
    const QString place = isCube ? "direction" : "uv";
    const QString level = mip == Mip::Biased ? "bias" : "level";
    QStringList names{"texture"};
    if (layout == Layout::Packed)
        return names << QString("float4(%1, %2)").arg(isCube ? place : place + ", 0", level);
    if (layout == Layout::AfterSampler)
        names << "sampler";
    names << place;
    if (mip == Mip::Gradients)
        return names << "ddx" << "ddy";
    return mip == Mip::Automatic ? names : names << level;
}

const QList<TextureFunction> &textureFunctions()
{
    static const QList<TextureFunction> all{
        {"tex2D"},
        {"tex2Dbias", Base::Texture, Mip::Biased, Layout::Packed},
        {"tex2Dlod", Base::Texture, Mip::Level, Layout::Packed},
        {"tex2Dgrad", Base::Texture, Mip::Gradients},
        {"texCUBE", Base::Cube},
        {"texCUBEbias", Base::Cube, Mip::Biased, Layout::Packed},
        {"texCUBElod", Base::Cube, Mip::Level, Layout::Packed},
        {"texCUBEgrad", Base::Cube, Mip::Gradients},
        {"SAMPLE_TEXTURE2D_BIAS", Base::Texture, Mip::Biased, Layout::AfterSampler},
        {"SAMPLE_TEXTURE2D_LOD", Base::Texture, Mip::Level, Layout::AfterSampler},
        {"SAMPLE_TEXTURE2D_GRAD", Base::Texture, Mip::Gradients, Layout::AfterSampler},
        {"SAMPLE_TEXTURECUBE", Base::Cube, Mip::Automatic, Layout::AfterSampler},
        {"SAMPLE_TEXTURECUBE_BIAS", Base::Cube, Mip::Biased, Layout::AfterSampler},
        {"SAMPLE_TEXTURECUBE_LOD", Base::Cube, Mip::Level, Layout::AfterSampler},
        {"UNITY_SAMPLE_TEX2D_LOD", Base::Texture, Mip::Level},
        {"UNITY_SAMPLE_TEXCUBE", Base::Cube},
        {"UNITY_SAMPLE_TEXCUBE_LOD", Base::Cube, Mip::Level}};
    return all;
}

const TextureFunction *findTextureFunction(const QString &name)
{
    const auto found = std::ranges::find(textureFunctions(), name, &TextureFunction::name);
    return found == textureFunctions().end() ? nullptr : &*found;
}

const Declaration *textureNamedBy(const Expression &argument, Base kind, const Context &context)
{
    if (argument.kind != Kind::Name)
        return nullptr;
    const Declaration *texture = context.find(argument.text).value(0);
    if (!texture)
        context.failUnknown(argument.at, "texture", argument.text);
    return texture->type.base == kind ? texture : nullptr;
}

Expression checkedRead(const TextureFunction &function, Expression call, const Context &context)
{
    const QStringList parameters = function.parameters();
    if (context.isHlsl() && function.mip == Mip::Automatic && function.layout == Layout::Plain
        && call.operands.size() == 4)
        return checkedRead({function.name, function.texture, Mip::Gradients}, std::move(call), context);
    const Declaration *texture = std::cmp_equal(call.operands.size(), parameters.size())
                                     ? textureNamedBy(call.operands[0], function.texture, context)
                                     : nullptr;
    if (!texture) {
        context.fail(call.at, QString("%1 takes a %2 property, as in %1(_Texture, %3)")
                                  .arg(function.name, function.texture == Base::Cube ? "Cube" : "2D",
                                       parameters.mid(1).join(", ")));
    }
    return readOf(*texture, function.mip, sampleOperands(function, std::move(call), context), context);
}

Expression checkedMethod(Expression call, const Context &context)
{
    static const QMap<QString, Mip> methods{{".Sample", Mip::Automatic},
                                            {".SampleBias", Mip::Biased},
                                            {".SampleLevel", Mip::Level},
                                            {".SampleGrad", Mip::Gradients}};
    const Declaration *texture = textureNamedBy(call.operands[0], Base::Texture, context);
    texture = texture ? texture : textureNamedBy(call.operands[0], Base::Cube, context);
    if (texture && texture->type.base == Base::Texture && call.text == ".Load" && call.operands.size() == 2)
        return loaded(*texture, std::move(call), context);
    if (!texture || !methods.contains(call.text))
        context.fail(call.at, QString("Glint cannot run the method %1").arg(call.text.sliced(1)));
    const TextureFunction function{call.text, texture->type.base, methods[call.text], Layout::AfterSampler};
    if (std::cmp_not_equal(call.operands.size(), function.parameters().size())
        || call.operands[1].kind != Kind::Name)
        context.fail(call.at,
                     QString("expected %1(%2)").arg(call.text.sliced(1), function.parameters().mid(1).join(", ")));
    const Declaration &paired = context.options().withSampler(*texture, call.operands[1].text);
    return readOf(paired, function.mip, sampleOperands(function, std::move(call), context), context);
}

} // namespace glint::language
