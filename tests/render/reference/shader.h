#pragma once

#include "tests/render/reference/sampler.h"
#include "tests/render/reference/shadow.h"
#include "tests/render/reference/vertex_stage.h"

namespace glint::reference {

/// All of the lights on one point.
struct Sums
{
    glm::dvec3 diffuse{0}; ///< With the ambient light.
    glm::dvec3 specular{0};
};

/// What is interpolated across a triangle, in world space.
struct Point
{
    glm::dvec3 position{0};
    glm::dvec3 normal{0};
    glm::dvec4 tangent{0};
    glm::dvec4 color{1};
    glm::dvec2 uv{0};
    glm::dvec3 plane{0}; ///< The normal of its triangle, on the side of `normal`.
    // Under per-vertex shading:
    Sums front;
    Sums back;
    double visibility = 1;
};

/// What a surface does to the colour behind it: that is multiplied by `through`, and `light` is added.
struct Layer
{
    glm::dvec3 light{0};
    glm::dvec3 through{0};
    double uncovered = 0; ///< The share of the background that it leaves in view.
};

/// One material under a world's lights.
class Shader
{
public:
    Shader(const World &world, const Shadow &shadow, const Look &look);

    const Look &look() const { return m_look; }
    const Layers &layers() const { return m_layers; }
    /// Fills in what per-vertex shading interpolates.
    void lightVertex(Point &vertex) const;
    /// Fogged and exposed, in the working space.
    Layer shade(const Point &point, const Footprint &footprint, bool isBack) const;
    Layer shadeShell(const Point &point) const;

private:
    enum class Model { Lambert, Phong, BlinnPhong, PhongUntinted, UnityBlinn, BlinnTutorial, XnaClassic, Ggx };

    struct Surface
    {
        glm::dvec3 position{0};
        glm::dvec3 normal{0};
        glm::dvec3 albedo{1};
        glm::dvec3 specular{1};
        double smoothness = 0;
        double metallic = 0;
        double occlusion = 1;
        glm::dvec3 shadowNormal{0};
        double levelBias = 0;
    };

    struct Mask
    {
        Sampler map;
        int channel = 0;

        double sample(const Footprint &footprint) const { return map.sample(footprint)[channel]; }
    };

    template<class T>
    T value(const QString &name, const T &byDefault) const;
    glm::dvec4 tint(const Point &point) const;
    Surface plainSurface(const Point &point) const;
    void applyMasks(Surface &surface, const Footprint &footprint) const;
    glm::dvec3 bumped(const Point &point, const Footprint &footprint) const;
    glm::dvec3 highlight(const Surface &surface, const glm::dvec3 &l, const glm::dvec3 &v, const glm::dvec3 &c,
                         double a) const;
    double unshadowed(const WorldLight &light, const Surface &surface) const;
    glm::dvec3 exposed(const glm::dvec3 &color) const;
    Sums skyLight(const Surface &surface, const glm::dvec3 &v) const;
    Sums sums(const Surface &surface) const;
    double visibility(const glm::dvec3 &position) const;

    const World &m_world;
    const Shadow &m_shadow;
    Look m_look;
    Layers m_layers;
    Model m_model;
    glm::dvec4 m_color;
    glm::dvec3 m_specColor;
    glm::dvec3 m_emission;
    glm::dvec3 m_ambient;
    glm::dvec3 m_fogColor;
    double m_power;
    double m_bumpScale;
    double m_cutoff;
    double m_smoothness;
    double m_metallic;
    double m_occlusionStrength;
    bool m_usesVertexColor;
    bool m_mapIsRoughness;
    Sampler m_mainTex;
    Sampler m_specMap;
    Sampler m_bumpMap;
    Sampler m_emissionMap;
    Mask m_smoothnessMask;
    Mask m_metallicMask;
    Mask m_occlusionMask;
};

} // namespace glint::reference
