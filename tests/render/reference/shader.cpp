#include "tests/render/reference/shader.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace glint::reference {
namespace {

constexpr double least = 1e-4;

const QStringList effectNames{"lambert",     "phong",          "blinn-phong", "phong-untinted",
                              "unity-blinn", "blinn-tutorial", "xna-classic", "ggx"};

double sat(double x)
{
    return std::clamp(x, 0.0, 1.0);
}

double squared(double x)
{
    return x * x;
}

double falloff(const Light &light, double d)
{
    const double x = d / std::max(light.radius, least);
    const glm::dvec3 &c = light.coefficients;
    switch (light.falloff) {
    case Falloff::Soft:
        return 1 / squared(1 + x);
    case Falloff::Exponential:
        return std::exp(-x);
    case Falloff::Linear:
        return std::max(1 - x, 0.0);
    case Falloff::DirectX:
        return x < 1.3 ? 1 / std::max(c[0] + c[1] * x + c[2] * x * x, least) : 0;
    case Falloff::Unity:
        return sat((1 - x * x) / 0.36) / (1 + 25 * x * x);
    case Falloff::Urp:
        return squared(sat(1 - squared(x * x))) / std::max(d * d, least);
    case Falloff::None:
        break;
    }
    return 1;
}

double cone(const Light &light, double cosine)
{
    const double inner = std::cos(glm::radians(light.innerAngle));
    const double outer = std::cos(glm::radians(light.outerAngle));
    return squared(sat((cosine - outer) / std::max(inner - outer, least)));
}

double attenuation(const WorldLight &source, const glm::dvec3 &position, const glm::dvec3 &toLight)
{
    const Light &light = source.light;
    if (light.type == LightType::Directional)
        return 1;
    return falloff(light, std::max(glm::distance(source.position, position), least))
           * (light.type == LightType::Spot ? cone(light, -glm::dot(toLight, source.direction)) : 1);
}

/// pi D Vis: Trowbridge-Reitz, and Heitz's height-correlated Smith term.
double microfacets(double smoothness, double nl, double nv, double nh)
{
    const double a2 = squared(std::max(squared(1 - smoothness), 0.002));
    const double d = a2 / (std::numbers::pi * squared(nh * nh * (a2 - 1) + 1));
    const double vis = 0.5 / (nl * std::sqrt(nv * nv * (1 - a2) + a2) + nv * std::sqrt(nl * nl * (1 - a2) + a2));
    return std::numbers::pi * d * vis;
}

/// The manual's fits E and w.
std::pair<double, double> splitSum(double c, double r)
{
    const double alpha = std::max(r * r, 0.002);
    const double t = alpha / (c + alpha);
    const double k0 = -0.05 + alpha * (-0.965 + 9.243 * alpha);
    const double k1 = 1.737 + alpha * (5.947 - 24.304 * alpha);
    const double k2 = -2.049 + alpha * (-3.759 + 17.74 * alpha);
    const double p = 1.047 + c * (-2.339 + 1.155 * c) + r * (-0.065 + 0.514 * c - 0.261 * r);
    const double q = 1.332 + c * (1.975 + 4.767 * c) + r * (-2.311 + 2.809 * c + 21.212 * r);
    return {sat(1 - t * (1 - t) * (k0 + k1 * t + k2 * t * t)),
            sat((c * std::pow(1 - c, 5) + alpha * p) / (c + alpha * q))};
}

} // namespace

template<class T>
T Shader::value(const QString &name, const T &byDefault) const
{
    return std::get<T>(m_look.values.value(name, byDefault));
}

Shader::Shader(const World &world, const Shadow &shadow, const Look &look)
    : m_world(world), m_shadow(shadow), m_look(look), m_layers(look)
{
    if (!m_layers.isUsed && !effectNames.contains(look.effect.name))
        qFatal("the reference has no effect called %s", qPrintable(look.effect.name));
    m_model = m_layers.isUsed ? Model::Lambert : Model(effectNames.indexOf(look.effect.name));
    m_color = {world.working(value("_Color", Color(1))), value("_Color", Color(1)).a};
    m_specColor = world.working(value("_SpecColor", Color(1)));
    m_emission = value("_EmissionColor", Color(0));
    m_ambient = world.working(world.scene.ambient);
    m_fogColor = world.working(world.scene.fog.color);
    m_power = value("_SpecPower", m_model == Model::XnaClassic ? 2.0 : 32.0);
    m_bumpScale = value("_BumpScale", 1.0);
    m_cutoff = value("_Cutoff", 0.5);
    m_smoothness = value("_Smoothness", 0.5);
    m_metallic = value("_Metallic", 0.0);
    m_occlusionStrength = value("_OcclusionStrength", 1.0);
    m_usesVertexColor = value("_UseVertexColor", 0.0) == 1;
    m_mapIsRoughness = value("_MapIsRoughness", 0.0) == 1;

    const bool isLinear = world.scene.colorSpace == ColorSpace::Linear;
    m_mainTex = {value("_MainTex", Texture()), isLinear};
    m_specMap = {value("_SpecMap", Texture()), isLinear};
    m_emissionMap = {value("_EmissionMap", Texture()), isLinear};
    m_bumpMap = {value("_BumpMap", Texture()), false};
    const auto mask = [&](const QString &stem, double channel) {
        return Mask{{value(stem + "Map", Texture()), false}, int(value(stem + "Channel", channel))};
    };
    m_smoothnessMask = mask("_Smoothness", 3);
    m_metallicMask = mask("_Metallic", 0);
    m_occlusionMask = mask("_Occlusion", 1);
}

void Shader::lightVertex(Point &vertex) const
{
    if (m_look.shading != ShadingRate::Vertex)
        return;
    Surface surface = plainSurface(vertex);
    vertex.front = sums(surface);
    surface.normal = -surface.normal;
    if (m_look.twoSided)
        vertex.back = sums(surface);
    vertex.visibility = visibility(vertex.position);
}

Layer Shader::shade(const Point &point, const Footprint &footprint, bool isBack) const
{
    const glm::dvec4 albedo = tint(point) * m_mainTex.sample(footprint);
    const glm::dvec3 specMap = m_specMap.sample(footprint);
    Sums light = isBack ? point.back : point.front;
    double visible = point.visibility;
    if (m_look.shading == ShadingRate::Vertex) {
        light.specular *= specMap;
    } else {
        Surface surface = plainSurface(point);
        surface.normal = bumped(point, footprint) * (isBack ? -1.0 : 1.0);
        surface.albedo = albedo;
        surface.specular *= specMap;
        // A moved surface has left its normals behind.
        surface.shadowNormal = unit(m_layers.isUsed ? point.plane : point.normal) * (isBack ? -1.0 : 1.0);
        surface.levelBias = footprint.levelBias;
        if (m_model == Model::Ggx)
            applyMasks(surface, footprint);
        light = sums(surface);
        visible = visibility(point.position);
    }
    const glm::dvec3 color = glm::dvec3(albedo) * light.diffuse + light.specular
                             + m_emission * glm::dvec3(m_emissionMap.sample(footprint));
    if (m_look.alphaMode == AlphaMode::Cutout && albedo.a < m_cutoff)
        return {.through = glm::dvec3(1), .uncovered = 1};

    const double alpha = sat(albedo.a);
    const auto foggedTo = [&](const glm::dvec3 &fog) { return exposed(glm::mix(fog, color, visible)); };
    switch (m_layers.blend) {
    case Blend::Alpha:
        return {foggedTo(m_fogColor) * alpha, glm::dvec3(1 - alpha), 1 - alpha};
    case Blend::Premultiplied:
        return {foggedTo(m_fogColor * alpha), glm::dvec3(1 - alpha), 1 - alpha};
    case Blend::Additive:
        return {foggedTo(glm::dvec3(0)) * alpha, glm::dvec3(1), 1};
    case Blend::Multiply:
        return {.through = 1 - alpha + glm::clamp(glm::mix(glm::dvec3(1), color, visible), 0.0, 1.0) * alpha,
                .uncovered = 1};
    case Blend::Off:
    case Blend::Other:
        break;
    }
    return {foggedTo(m_fogColor)};
}

Layer Shader::shadeShell(const Point &point) const
{
    return {exposed(glm::mix(m_fogColor, m_world.working(m_layers.shellColor), visibility(point.position)))};
}

glm::dvec4 Shader::tint(const Point &point) const
{
    return m_usesVertexColor ? m_color * point.color : m_color;
}

Shader::Surface Shader::plainSurface(const Point &point) const
{
    return {point.position, unit(point.normal), tint(point), m_specColor, m_smoothness, m_metallic};
}

void Shader::applyMasks(Surface &surface, const Footprint &footprint) const
{
    const double smooth = m_smoothnessMask.sample(footprint);
    surface.smoothness = m_mapIsRoughness ? 1 - (1 - m_smoothness) * smooth : m_smoothness * smooth;
    surface.metallic *= m_metallicMask.sample(footprint);
    surface.occlusion = std::lerp(1.0, m_occlusionMask.sample(footprint), m_occlusionStrength);
}

glm::dvec3 Shader::bumped(const Point &point, const Footprint &footprint) const
{
    const glm::dvec3 n = unit(point.normal);
    if (!m_bumpMap.isSet())
        return n;
    const glm::dvec3 t = point.tangent;
    const glm::dvec3 b = glm::cross(point.normal, t) * std::copysign(1.0, point.tangent.w);
    const glm::dvec3 bump = glm::dvec3(m_bumpMap.sample(footprint)) * 2.0 - 1.0;
    return unit((t * bump.x + b * bump.y) * m_bumpScale + point.normal * bump.z);
}

glm::dvec3 Shader::highlight(const Surface &surface, const glm::dvec3 &l, const glm::dvec3 &v, const glm::dvec3 &c,
                             double a) const
{
    const glm::dvec3 &n = surface.normal;
    const glm::dvec3 &s = surface.specular;
    const double nl = sat(glm::dot(n, l));
    const glm::dvec3 h = unit(l + v);
    const glm::dvec3 r = n * (2 * glm::dot(n, l)) - l;
    const auto lobe = [&](const glm::dvec3 &x, const glm::dvec3 &y) {
        return std::pow(sat(glm::dot(x, y)), m_power);
    };
    switch (m_model) {
    case Model::Lambert:
        break;
    case Model::Phong:
        return s * c * (a * nl * lobe(r, v));
    case Model::BlinnPhong:
        return s * c * (a * nl * lobe(n, h));
    case Model::PhongUntinted:
        return s * (a * nl * lobe(r, v));
    case Model::UnityBlinn:
        return s * c * (a * lobe(n, h));
    case Model::BlinnTutorial:
        return s * c * lobe(n, h);
    case Model::XnaClassic:
        return s * c * (nl > 0 ? lobe(r, l) : 0);
    case Model::Ggx:
        if (nl == 0)
            break;
        const glm::dvec3 f0 = glm::mix(glm::dvec3(0.04), surface.albedo, surface.metallic);
        const glm::dvec3 f = f0 + (1.0 - f0) * std::pow(1 - sat(glm::dot(l, h)), 5);
        return s * c * f
               * (a * nl * microfacets(surface.smoothness, nl, sat(glm::dot(n, v)), sat(glm::dot(n, h))));
    }
    return glm::dvec3(0);
}

/// Near a shadow's edge any share is right. It then follows the probe's bias, so that the pixel is not steady.
double Shader::unshadowed(const WorldLight &light, const Surface &surface) const
{
    if (!m_shadow.casts(light))
        return 1;
    const Shadow::State state = m_layers.isUsed ? m_shadow.onFacet(light, surface.position, surface.shadowNormal)
                                                : m_shadow.at(light, surface.position, surface.shadowNormal);
    return state == Shadow::State::NearAnEdge ? 0.5 + surface.levelBias : double(state == Shadow::State::Lit);
}

/// With no curve, light beyond white is blended as white.
glm::dvec3 Shader::exposed(const glm::dvec3 &color) const
{
    const Display &display = m_world.scene.display;
    return glm::clamp(color * std::exp2(display.exposure), 0.0, display.toneMap == ToneMap::None ? 1 : HUGE_VAL);
}

Sums Shader::skyLight(const Surface &surface, const glm::dvec3 &v) const
{
    if (!m_world.scene.sky.enabled)
        return {};
    const glm::dvec3 &n = surface.normal;
    if (m_model != Model::Ggx)
        return {.diffuse = m_world.sky.gathered(n)};
    const auto [e, w] = splitSum(sat(glm::dot(n, v)), sat(1 - surface.smoothness));
    const double plain = e * std::lerp(0.04, 1.0, w) / (1 - (std::lerp(0.04, 1.0, 1.0 / 21) * (1 - e)));
    const glm::dvec3 metal = e * glm::mix(surface.albedo, glm::dvec3(1), w);
    const glm::dvec3 bounced = metal * (1 - e) / (1.0 - glm::clamp(surface.albedo, 0.0, 1.0) * (1 - e));
    return {.diffuse = glm::mix(glm::dvec3(1 - plain), surface.specular * bounced, surface.metallic)
                       * m_world.sky.gathered(n),
            .specular = surface.specular * glm::mix(glm::dvec3(plain), metal, surface.metallic)
                        * m_world.sky.mirrored(2 * glm::dot(n, v) * n - v, 1 - surface.smoothness)};
}

Sums Shader::sums(const Surface &surface) const
{
    const glm::dvec3 v = unit(m_world.scene.camera.position - surface.position);
    const double diffuseShare = m_model == Model::Ggx ? 0.96 * (1 - surface.metallic) : 1;
    const Sums sky = skyLight(surface, v);
    Sums sums{(m_ambient + sky.diffuse) * surface.occlusion, sky.specular * surface.occlusion};
    for (const WorldLight &source : m_world.lights) {
        const bool isSun = source.light.type == LightType::Directional;
        const glm::dvec3 l = isSun ? -source.direction : unit(source.position - surface.position);
        const double a = attenuation(source, surface.position, l);
        const double share = unshadowed(source, surface);
        sums.diffuse += source.color * (share * a * sat(glm::dot(surface.normal, l)) * diffuseShare);
        sums.specular += share * highlight(surface, l, v, source.color, a);
    }
    if (m_look.clampLighting)
        sums.diffuse = glm::min(sums.diffuse, 1.0);
    return sums;
}

double Shader::visibility(const glm::dvec3 &position) const
{
    const Fog &fog = m_world.scene.fog;
    const double z = glm::dot(m_world.scene.camera.position - position, glm::dvec3(m_world.worldFromView[2]));
    switch (fog.mode) {
    case FogMode::Linear:
        return fog.end > fog.start ? sat((fog.end - z) / (fog.end - fog.start)) : double(z < fog.start);
    case FogMode::Exp:
        return std::exp(-fog.density * z);
    case FogMode::Exp2:
        return std::exp(-squared(fog.density * z));
    case FogMode::Off:
        break;
    }
    return 1;
}

} // namespace glint::reference
