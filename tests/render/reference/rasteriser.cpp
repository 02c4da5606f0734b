#include "tests/render/reference/rasteriser.h"

#include "tests/render/reference/shader.h"
#include "tests/render/reference/tone_curves.h"

#include <QRect>

#include <algorithm>
#include <cmath>
#include <deque>

namespace glint::reference {
namespace {

/// Rasterised in homogeneous coordinates (Olano and Greer, 1997), which needs no clipping.
struct Triangle
{
    const Shader *shader = nullptr;
    std::array<const Point *, 3> corners{};
    glm::dmat3 weightsFromRay{1}; ///< The weights sum to 1 / depth.
    bool isShell = false;         ///< Of the extra pass, which draws only backs.
    bool isBack = false;

    template<class Member>
    auto blend(const glm::dvec3 &weights, const Member &member) const
    {
        return std::invoke(member, *corners[0]) * weights.x + std::invoke(member, *corners[1]) * weights.y
               + std::invoke(member, *corners[2]) * weights.z;
    }

    Point pointAt(const glm::dvec3 &weights) const
    {
        Point point{blend(weights, &Point::position), blend(weights, &Point::normal),
                    blend(weights, &Point::tangent), blend(weights, &Point::color), blend(weights, &Point::uv)};
        if (shader->look().shading == ShadingRate::Vertex) {
            Sums Point::*const side = isBack ? &Point::back : &Point::front;
            (point.*side).diffuse = blend(weights, [&](const Point &at) { return (at.*side).diffuse; });
            (point.*side).specular = blend(weights, [&](const Point &at) { return (at.*side).specular; });
            point.visibility = blend(weights, &Point::visibility);
        }
        return point;
    }
};

double sumOf(const glm::dvec3 &weights)
{
    return weights.x + weights.y + weights.z;
}

class Rasteriser
{
public:
    Rasteriser(const World &world, QSize size)
        : m_world(world), m_shadow(world), m_size(size),
          m_pixelSize(2 * std::tan(glm::radians(world.scene.camera.fov) / 2) / size.height()),
          m_background(world.working(world.scene.background)), m_bins(size_t(size.width()) * size.height())
    {
        for (const WorldMesh &mesh : world.meshes)
            addMesh(mesh);
    }

    glm::dvec3 colorAt(QPoint pixel, const Probe &probe) const
    {
        const glm::dvec3 ray((pixel.x() + 0.5 + probe.shift.x() - m_size.width() / 2.0) * m_pixelSize,
                             (m_size.height() / 2.0 - pixel.y() - 0.5 - probe.shift.y()) * m_pixelSize, -1);
        glm::dvec3 color(0);
        glm::dvec3 through(1);
        double uncovered = 1;
        for (const Triangle *triangle : trianglesAlong(ray, pixel)) {
            const Layer layer = shade(*triangle, ray, probe.levelBias);
            color += layer.light * through;
            through *= layer.through;
            uncovered *= layer.uncovered;
            if (through == glm::dvec3(0))
                break;
        }
        if (through != glm::dvec3(0)) {
            const glm::dvec4 farthest = backgroundAlong(ray);
            color += glm::dvec3(farthest) * through;
            uncovered *= 1 - farthest.a;
        }
        color = displayed(color, uncovered);
        return m_world.scene.colorSpace == ColorSpace::Linear ? encoded(color) : color;
    }

private:
    /// Alpha is the share that is not the flat background.
    glm::dvec4 backgroundAlong(const glm::dvec3 &ray) const
    {
        const Scene &scene = m_world.scene;
        const double exposure = std::exp2(scene.display.exposure);
        glm::dvec4 farthest(m_background, 0);
        if (scene.sky.enabled && scene.sky.visible)
            farthest = {
                exposure * m_world.sky.mirrored(unit(glm::dmat3(m_world.worldFromView) * ray), scene.sky.blur), 1};
        const double fog = scene.fog.mode == FogMode::Off ? 0 : scene.fog.background;
        farthest = glm::mix(farthest, glm::dvec4(exposure * m_world.working(scene.fog.color), 1), fog);
        return scene.display.toneMap == ToneMap::None ? glm::min(farthest, 1.0) : farthest;
    }

    /// The flat background does not go through the curve.
    glm::dvec3 displayed(const glm::dvec3 &color, double uncovered) const
    {
        const glm::dvec3 own = color - uncovered * m_background;
        const double share = std::clamp(std::max({own.r, own.g, own.b, 1 - uncovered}), 1e-4, 1.0);
        const glm::dvec3 curved =
            m_world.scene.display.toneMap == ToneMap::None
                ? own
                : share * toneMapped(own / share, m_world.scene.display.toneMap) + glm::min(own, 0.0);
        return glm::clamp(curved + uncovered * m_background, 0.0, 1.0);
    }

    size_t binOf(int x, int y) const { return size_t(y) * m_size.width() + x; }

    void addMesh(const WorldMesh &mesh)
    {
        const Material *material = m_world.scene.material(mesh.material);
        const Shader &shader =
            m_shaders.emplace_back(m_world, m_shadow, material ? material->look : Look{{.name = "blinn-phong"}});
        addPass(mesh, shader, false);
        if (shader.layers().shellWidth > 0)
            addPass(mesh, shader, true);
    }

    void addPass(const WorldMesh &mesh, const Shader &shader, bool isShell)
    {
        std::vector<Point> &points = m_points.emplace_back();
        std::vector<glm::dvec3> inView;
        for (const WorldVertex &vertex : placeVertices(mesh, shader.look())) {
            const glm::dvec3 position =
                vertex.position + vertex.normal * (isShell ? shader.layers().shellWidth : 0);
            shader.lightVertex(
                points.emplace_back(position, vertex.normal, vertex.tangent, vertex.color, vertex.uv));
            inView.emplace_back(m_world.viewFromWorld * glm::dvec4(position, 1));
        }
        const double handedness = glm::determinant(glm::dmat3(mesh.worldFromPart)) < 0 ? -1 : 1;
        for (quint32 first = 0; first < mesh.part.indexCount; first += 3) {
            const quint32 *index = &mesh.model->indices[mesh.part.firstIndex + first];
            addTriangle({.shader = &shader,
                         .corners = {&points[index[0]], &points[index[1]], &points[index[2]]},
                         .isShell = isShell},
                        {inView[index[0]], inView[index[1]], inView[index[2]]}, handedness);
        }
    }

    void addTriangle(Triangle triangle, const glm::dmat3 &inView, double handedness)
    {
        const double volume = glm::determinant(inView) * handedness;
        triangle.isBack = volume > 0;
        const bool isCulled =
            triangle.isShell ? !triangle.isBack : triangle.isBack && !triangle.shader->look().twoSided;
        if (volume == 0 || isCulled)
            return;
        triangle.weightsFromRay = glm::inverse(inView);
        m_triangles.push_back(triangle);
        const QRect pixels = pixelsNear(inView) & QRect({}, m_size);
        for (int y = pixels.top(); y <= pixels.bottom(); ++y) {
            for (int x = pixels.left(); x <= pixels.right(); ++x)
                m_bins[binOf(x, y)].push_back(&m_triangles.back());
        }
    }

    QRect pixelsNear(const glm::dmat3 &inView) const
    {
        QRect pixels;
        for (int corner = 0; corner < 3; ++corner) {
            const glm::dvec3 &point = inView[corner];
            if (point.z > -1e-3)
                return {{}, m_size};
            const double scale = 1 / (-point.z * m_pixelSize);
            pixels |= QRect(int(std::floor(m_size.width() / 2.0 + point.x * scale)),
                            int(std::floor(m_size.height() / 2.0 - point.y * scale)), 1, 1);
        }
        return pixels;
    }

    /// Nearest first.
    QList<const Triangle *> trianglesAlong(const glm::dvec3 &ray, QPoint pixel) const
    {
        QList<const Triangle *> hits;
        for (const Triangle *triangle : m_bins[binOf(pixel.x(), pixel.y())]) {
            const glm::dvec3 weights = triangle->weightsFromRay * ray;
            // The slack keeps a ray along an edge from slipping between two triangles.
            if (std::min({weights.x, weights.y, weights.z}) > -1e-13)
                hits.append(triangle);
        }
        std::ranges::sort(hits, std::greater(),
                          [&](const Triangle *triangle) { return sumOf(triangle->weightsFromRay * ray); });
        return hits;
    }

    Layer shade(const Triangle &triangle, const glm::dvec3 &ray, double levelBias) const
    {
        const auto weightsAt = [&](double right, double down) {
            const glm::dvec3 weights = triangle.weightsFromRay * (ray + glm::dvec3(right, -down, 0) * m_pixelSize);
            return weights / sumOf(weights);
        };
        Point point = triangle.pointAt(weightsAt(0, 0));
        const auto edge = [&](int corner) {
            return triangle.corners[corner]->position - triangle.corners[0]->position;
        };
        point.plane = glm::cross(edge(1), edge(2));
        point.plane *= glm::sign(glm::dot(point.plane, point.normal));
        if (triangle.isShell)
            return triangle.shader->shadeShell(point);
        // A GPU takes its differences towards whichever neighbours share the pixel's quad.
        const int step = levelBias < 0 ? -1 : 1;
        const Footprint footprint{point.uv, triangle.blend(weightsAt(step, 0), &Point::uv) - point.uv,
                                  triangle.blend(weightsAt(0, step), &Point::uv) - point.uv, levelBias};
        return triangle.shader->shade(point, footprint, triangle.isBack);
    }

    const World &m_world;
    Shadow m_shadow;
    QSize m_size;
    double m_pixelSize; ///< At depth 1.
    glm::dvec3 m_background;
    std::deque<Shader> m_shaders;
    std::deque<std::vector<Point>> m_points;
    std::deque<Triangle> m_triangles;
    std::vector<std::vector<const Triangle *>> m_bins;
};

} // namespace

Expectation render(const Scene &scene, const ModelSource &modelOf, QSize size)
{
    const World world(scene, modelOf);
    const Rasteriser rasteriser(world, size);
    return {size, scene.background,
            [&](QPoint pixel, const Probe &probe) { return rasteriser.colorAt(pixel, probe); }};
}

} // namespace glint::reference
