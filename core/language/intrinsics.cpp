#include "core/language/intrinsics.h"

#include <QHash>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace glint::language {
namespace {

using Arguments = std::span<const Numbers>;
using Shape = Intrinsic::Shape;

template<auto function>
Numbers each(Arguments arguments)
{
    Numbers result(std::ranges::max(arguments, {}, &Numbers::size).size());
    for (qsizetype i = 0; i < result.size(); ++i) {
        const auto at = [&](size_t argument) {
            return arguments[argument][arguments[argument].size() > 1 ? i : 0];
        };
        if constexpr (std::is_invocable_v<decltype(function), double>)
            result[i] = function(at(0));
        else if constexpr (std::is_invocable_v<decltype(function), double, double>)
            result[i] = function(at(0), at(1));
        else
            result[i] = function(at(0), at(1), at(2));
    }
    return result;
}

double dotOf(const Numbers &a, const Numbers &b)
{
    double sum = 0;
    for (qsizetype i = 0; i < a.size(); ++i)
        sum += a[i] * b[i];
    return sum;
}

Numbers combine(double s, const Numbers &a, double t, const Numbers &b)
{
    Numbers result(a.size());
    for (qsizetype i = 0; i < a.size(); ++i)
        result[i] = s * a[i] + t * b[i];
    return result;
}

Numbers dot(Arguments a)
{
    return {dotOf(a[0], a[1])};
}

Numbers length(Arguments a)
{
    return {std::sqrt(dotOf(a[0], a[0]))};
}

Numbers distance(Arguments a)
{
    return length(std::array{combine(1, a[0], -1, a[1])});
}

Numbers cross(Arguments a)
{
    const auto term = [&](int i, int j) { return a[0][i] * a[1][j] - a[0][j] * a[1][i]; };
    return {term(1, 2), term(2, 0), term(0, 1)};
}

Numbers reflect(Arguments a)
{
    return combine(1, a[0], -2 * dotOf(a[0], a[1]), a[1]);
}

Numbers refract(Arguments a)
{
    const double cosine = dotOf(a[0], a[1]);
    const double ratio = a[2][0];
    const double k = 1 - ratio * ratio * (1 - cosine * cosine);
    return k < 0 ? Numbers(a[0].size(), 0) : combine(ratio, a[0], -(ratio * cosine + std::sqrt(k)), a[1]);
}

Numbers transpose(Arguments a)
{
    const auto size = qsizetype(std::sqrt(a[0].size()));
    Numbers result(a[0].size());
    for (qsizetype i = 0; i < result.size(); ++i)
        result[i] = a[0][i % size * size + i / size];
    return result;
}

double smoothstep(double from, double to, double x)
{
    const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

template<auto function>
Intrinsic ofOne(const QString &name, const QString &glsl = {}, const QString &hlsl = {})
{
    return {name, {"x"}, Shape::Same, each<function>, glsl, hlsl};
}

/// To the interpreter, which has one pixel, a derivative is 0.
Intrinsic derivative(const QString &name, const QString &glsl, bool isHideable)
{
    Intrinsic made = ofOne<[](double) { return 0.0; }>(name, glsl);
    made.isDerivative = true;
    made.isHideable = isHideable;
    return made;
}

QList<Intrinsic> makeIntrinsics()
{
    constexpr double degree = std::numbers::pi / 180;
    return {
        ofOne<[](double x) { return std::sin(x); }>("sin"),
        ofOne<[](double x) { return std::cos(x); }>("cos"),
        ofOne<[](double x) { return std::tan(x); }>("tan"),
        ofOne<[](double x) { return std::asin(x); }>("asin"),
        ofOne<[](double x) { return std::acos(x); }>("acos"),
        ofOne<[](double x) { return std::atan(x); }>("atan"),
        ofOne<[](double x) { return std::sinh(x); }>("sinh"),
        ofOne<[](double x) { return std::cosh(x); }>("cosh"),
        ofOne<[](double x) { return std::tanh(x); }>("tanh"),
        ofOne<[](double x) { return x * degree; }>("radians"),
        ofOne<[](double x) { return x / degree; }>("degrees"),
        ofOne<[](double x) { return std::exp(x); }>("exp"),
        ofOne<[](double x) { return std::exp2(x); }>("exp2"),
        ofOne<[](double x) { return std::log(x); }>("log"),
        ofOne<[](double x) { return std::log2(x); }>("log2"),
        ofOne<[](double x) { return std::log10(x); }>("log10", "(log2(%1) * 0.30103)"),
        ofOne<[](double x) { return std::sqrt(x); }>("sqrt"),
        ofOne<[](double x) { return 1 / std::sqrt(x); }>("rsqrt", "inversesqrt"),
        ofOne<[](double x) { return 1 / x; }>("rcp", "(1.0 / (%1))", "(1.0 / (%1))"),
        ofOne<[](double x) { return std::floor(x); }>("floor"),
        ofOne<[](double x) { return std::ceil(x); }>("ceil"),
        ofOne<[](double x) { return std::trunc(x); }>("trunc"),
        ofOne<[](double x) { return std::nearbyint(x); }>("round", "roundEven"),
        ofOne<[](double x) { return x - std::floor(x); }>("frac", "fract"),
        ofOne<[](double x) { return std::clamp(x, 0.0, 1.0); }>("saturate", "clamp(%1, 0.0, 1.0)"),
        ofOne<[](double x) { return x == 0 ? 0 : std::copysign(1.0, x); }>("sign", {},
                                                                           "(1.0 * sign(%1))"), // HLSL's is an int
        derivative("fwidth", {}, false),
        derivative("ddx", "dFdx", true),
        derivative("ddy", {}, true), // Dialect::upwardDerivative spells it
        {"abs", {"x"}, Shape::SameOrInt, each<[](double x) { return std::abs(x); }>},
        {"min",
         {"a", "b"},
         Shape::SameOrInt,
         each<[](double a, double b) { return std::min(a, b); }>,
         {},
         {},
         0b10},
        {"max",
         {"a", "b"},
         Shape::SameOrInt,
         each<[](double a, double b) { return std::max(a, b); }>,
         {},
         {},
         0b10},
        {"clamp",
         {"x", "low", "high"},
         Shape::SameOrInt,
         each<[](double x, double low, double high) { return std::min(std::max(x, low), high); }>,
         {},
         {},
         0b110},
        {"lerp",
         {"a", "b", "t"},
         Shape::Same,
         each<[](double a, double b, double t) { return a + (b - a) * t; }>,
         "mix",
         {},
         0b100},
        {"step",
         {"edge", "x"},
         Shape::Same,
         each<[](double edge, double x) { return x < edge ? 0.0 : 1.0; }>,
         {},
         {},
         0b01},
        {"smoothstep", {"from", "to", "x"}, Shape::Same, each<smoothstep>, {}, {}, 0b011},
        {"atan2", {"y", "x"}, Shape::Same, each<[](double y, double x) { return std::atan2(y, x); }>, "atan"},
        {"pow",
         {"x", "exponent"},
         Shape::Same,
         each<[](double x, double n) { return std::pow(x, n); }>,
         {},
         {},
         0,
         "safePow"},
        {.name = "fmod", .parameters = {"x", "divisor"}, .replacement = "truncatedMod"},
        {.name = "normalize", .parameters = {"vector"}, .replacement = "safeNormalize"},
        {"dot", {"a", "b"}, Shape::Scalar, dot},
        {"length", {"vector"}, Shape::Scalar, length},
        {"distance", {"a", "b"}, Shape::Scalar, distance},
        {"cross", {"a", "b"}, Shape::Vector3, cross},
        {"reflect", {"incident", "normal"}, Shape::Same, reflect},
        {"refract", {"incident", "normal", "ratio"}, Shape::Refract, refract},
        {"transpose", {"matrix"}, Shape::Matrix, transpose},
    };
}

} // namespace

const QList<Intrinsic> &intrinsics()
{
    static const QList<Intrinsic> all = makeIntrinsics();
    return all;
}

const Intrinsic *findIntrinsic(const QString &name)
{
    const auto found = std::ranges::find(intrinsics(), name, &Intrinsic::name);
    return found == intrinsics().end() ? nullptr : &*found;
}

bool takesDerivative(const Expression &expression)
{
    return expression.kind == Expression::Kind::Intrinsic && expression.intrinsic->isDerivative;
}

QString adviceFor(const QString &name)
{
    static const QList<std::pair<QStringList, QString>> advice{
        {{"vec2", "vec3", "vec4"}, "write float2, float3 or float4"},
        {{"mat2", "mat3", "mat4"}, "write float2x2, float3x3 or float4x4"},
        {{"mix"}, "write lerp"},
        {{"fract"}, "write frac"},
        {{"mod"}, "write fmod, or x - y * floor(x / y) for negative numbers"},
        {{"inversesqrt"}, "write rsqrt"},
        {{"texture", "texture2D", "tex2Dproj"}, "write tex2D(_Texture, uv)"},
        {{"textureLod"}, "write tex2Dlod(_Texture, float4(uv, 0, level))"},
        {{"textureGrad"}, "write tex2Dgrad"},
        {{"TRANSFORM_TEX"}, "tex2D applies the texture's tiling and offset itself"},
        {{"ivec2", "ivec3", "ivec4"}, "write int2, int3 or int4"},
        {{"uvec2", "uvec3", "uvec4"}, "write uint2, uint3 or uint4"},
        {{"double"}, "write float"},
        {{"asuint", "asint", "asfloat"},
         "a float's bits cannot be read; hash whole numbers, as in (uint2)(int2)floor(p)"},
        {{"bool2", "bool3", "bool4"}, "comparing vectors gives a float vector of ones and zeros"},
        {{"dFdx", "dFdy", "ddx_fine", "ddy_fine", "ddx_coarse", "ddy_coarse"}, "write ddx or ddy"},
        {{"tex3D", "sampler3D"}, "an effect has only 2D textures and cubes"},
        {{"Texture2D", "SamplerState"}, "declare a 2D property, and read it with tex2D"},
        {{"isnan", "isinf"}, "compilers optimise it away; keep divisors from zero with max instead"},
        {{"UNITY_MATRIX_V", "UNITY_MATRIX_MV", "UNITY_MATRIX_IT_MV", "UNITY_MATRIX_MVP", "unity_ObjectToWorld",
          "unity_WorldToObject"},
         "an effect works in world space; the matcap example builds the eye's axes from s.view"},
        {{"UNITY_LIGHTMODEL_AMBIENT", "ShadeSH9"}, "ambient light is added for you"},
        {{"SurfaceOutput", "SurfaceOutputStandard", "Input"}, "an effect's functions take a Surface"},
        {{"_LightColor0"}, "in lighting, use l.color"},
        {{"_WorldSpaceLightPos0", "lightDir"}, "in lighting, use l.direction"},
        {{"atten"}, "in lighting, use l.attenuation"},
        {{"_WorldSpaceCameraPos", "viewDir"}, "s.view points at the camera"},
        {{"_SpecPower"}, R"(add _SpecPower ("Exponent", Range(1, 10000)) = 32 to the Properties block)"},
    };
    const auto found = std::ranges::find_if(advice, [&](const auto &entry) { return entry.first.contains(name); });
    return found == advice.end() ? QString() : found->second;
}

} // namespace glint::language
