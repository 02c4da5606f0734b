#include "core/language/dialect.h"

#include "core/language/intrinsics.h"

#include <QRegularExpression>

namespace glint::language {
namespace {

/// One list serves all languages, since the viewport's GLSL is translated to HLSL and Metal in its turn.
const QSet<QString> &keywords()
{
    static const QStringList words =
        QString(
            // GLSL's keywords and reserved words
            "active asm atomic_uint attribute buffer case cast centroid class coherent common default enum extern "
            "external filter flat goto highp inline input interface invariant layout long lowp main mediump namespace "
            "noinline noperspective output packed partition patch precise precision public readonly resource restrict "
            "sample shared short sizeof smooth subroutine superp switch template this typedef union unsigned using "
            "varying volatile writeonly "
            // GLSL's functions that Glint prints or that may not be redeclared
            "acosh all any asinh atanh dFdx dFdy determinant equal faceforward fma fract frexp greaterThan "
            "greaterThanEqual inverse inversesqrt isinf isnan ldexp lessThan lessThanEqual matrixCompMult mix mod modf "
            "not notEqual outerProduct roundEven "
            // HLSL's
            "AppendStructuredBuffer BlendState Buffer ByteAddressBuffer DepthStencilState PixelShader RasterizerState "
            "SamplerState StructuredBuffer VertexShader abort auto catch cbuffer char clip column_major compile ddx ddy "
            "delete dst explicit export friend groupshared line lineadj linear lit mad matrix mul mutable new "
            "nointerpolation noise operator packoffset pass point printf private protected register row_major signed "
            "sincos snorm stateblock string tbuffer technique throw triangle triangleadj try typename unorm vector "
            "vertexfragment virtual ComputeShader DomainShader GeometryShader HullShader DepthStencilView RenderTargetView "
            "SamplerComparisonState InputPatch OutputPatch LineStream PointStream TriangleStream ConstantBuffer "
            "RWBuffer RWByteAddressBuffer RWStructuredBuffer ConsumeStructuredBuffer CompileShader asm_fragment "
            "compile_fragment const_cast dynamic_cast fxgroup globallycoherent pixelfragment reinterpret_cast "
            "static_cast stateblock_state "
            // Metal's, beyond those that the translator renames
            "thread threadgroup")
            .split(' ');
    static const QSet<QString> set(words.begin(), words.end());
    return set;
}

} // namespace

bool Dialect::reserves(const QString &name) const
{
    static const QRegularExpression families(
        R"(^(([biudfh]?vec|d?mat|u?int|bool|dword|double|min1[026](float|u?int))(\d(x\d)?)?|(float|half|fixed)\dx\d|(float|half)1)"
        R"(|[iu]?(sampler|image|texture|Texture)(\d\w*|[A-Z][A-Z]\w*|Cube\w*|Buffer|Size|Lod\w*|Proj\w*|Grad\w*|Offset|Shadow|_state)?)"
        R"(|samplerCUBE\w*|tex(\dD|CUBE|elFetch)\w*|RWTexture\w+|noise\d|as(float|u?int)|NULL|TRUE|FALSE|VULKAN|OPENGL|HLSL|GLSL|_m?\d\w*)$)");
    // FXC keeps these from its effect format, in any letter case.
    static const QRegularExpression anyCase(
        "^(asm|decl|pass|technique(1[01])?|dword|float|vector|matrix|string|texture|pixelshader|vertexshader|"
        "sampler|compile|register)$",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression samplers("^(linear|nearest)(Repeat|Clamp|Mirror){1,2}$");
    if ((family == Family::Hlsl || flatReads.automatic.contains("{sampler}")) && samplers.match(name).hasMatch())
        return true;
    return taken.contains(name) || anyCase.match(name).hasMatch() || keywords().contains(name)
           || findIntrinsic(name) || families.match(name).hasMatch();
}

const QString &Dialect::Reads::patternFor(Mip mip) const
{
    return *std::array{&automatic, &biased, &atLevel, &withGradients}[size_t(mip)];
}

const QString &Dialect::patternFor(const Expression &sample) const
{
    return (sample.declaration->type.base == Base::Cube ? cubeReads : flatReads).patternFor(sample.mip);
}

Dialect glslDialect()
{
    const Dialect::Reads reads{"texture({texture}, {place})", "texture({texture}, {place}, {level})",
                               "textureLod({texture}, {place}, {level})",
                               "textureGrad({texture}, {place}, {ddx}, {ddy})"};
    return {
        .family = Dialect::Family::Glsl, .flatReads = reads, .cubeReads = reads, .upwardDerivative = "dFdy(%1)"};
}

Dialect hlslDialect()
{
    const Dialect::Reads reads{"{texture}.Sample({sampler}, {place})",
                               "{texture}.SampleBias({sampler}, {place}, {level})",
                               "{texture}.SampleLevel({sampler}, {place}, {level})",
                               "{texture}.SampleGrad({sampler}, {place}, {ddx}, {ddy})"};
    return {
        .family = Dialect::Family::Hlsl, .flatReads = reads, .cubeReads = reads, .upwardDerivative = "-ddy(%1)"};
}

void useCombinedSamplers(Dialect &dialect)
{
    dialect.flatReads = {"tex2D({texture}, {place})", "tex2Dbias({texture}, float4({place}, 0.0, {level}))",
                         "tex2Dlod({texture}, float4({place}, 0.0, {level}))",
                         "tex2Dgrad({texture}, {place}, {ddx}, {ddy})"};
    dialect.cubeReads = {"texCUBE({texture}, {place})", "texCUBEbias({texture}, float4({place}, {level}))",
                         "texCUBElod({texture}, float4({place}, {level}))",
                         "texCUBEgrad({texture}, {place}, {ddx}, {ddy})"};
}

QString commentText(const QString &text)
{
    static const QRegularExpression breaks(R"([\p{Cc}\p{Zl}\p{Zp}])");
    static const QRegularExpression continuation(R"((\\|\?\?/|\s)+$)");
    // Unity finds the end of a program, and its directives, without regard to comments.
    static const QRegularExpression unityMarker("(END|CG|HLSL|GLSL)(CG|HLSL|GLSL|PROGRAM|INCLUDE)");
    return QString(text)
        .replace(breaks, " ")
        .remove(continuation)
        .replace(unityMarker, "\\1 \\2")
        .replace("#pragma", "pragma");
}

} // namespace glint::language
