#include "tests/render/reference/vertex_stage.h"

#include "tests/render/reference/sampler.h"

namespace glint::reference {
namespace {

double numberOf(const Look &look, const QString &name)
{
    return std::get<double>(look.values.value(name, 0.0));
}

} // namespace

Layers::Layers(const Look &look)
    : isUsed(look.effect.name.endsWith("layers.geffect")),
      blend(look.alphaMode == AlphaMode::Blend ? Blend::Alpha : Blend::Off),
      shellWidth(numberOf(look, "_ShellWidth")),
      shellColor(std::get<Color>(look.values.value("_ShellColor", Color(0))))
{
    for (const auto &[feature, asked] :
         {std::pair("_Premultiplied", Blend::Premultiplied), std::pair("_Adds", Blend::Additive),
          std::pair("_Multiplies", Blend::Multiply)}) {
        if (numberOf(look, feature) != 0)
            blend = asked;
    }
}

std::vector<WorldVertex> placeVertices(const WorldMesh &mesh, const Look &look)
{
    const glm::dmat3 linear(mesh.worldFromPart);
    const double handedness = glm::determinant(linear) < 0 ? -1 : 1;
    // The cofactors are the inverse transpose but for a factor, and exist for a flattened mesh too.
    const glm::dmat3 normals = handedness
                               * glm::dmat3(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                                            glm::cross(linear[0], linear[1]));
    const Sampler heights(std::get<Texture>(look.values.value("_Heights", Texture())), false);

    std::vector<WorldVertex> placed;
    for (const Vertex &vertex : mesh.model->vertices) {
        const glm::dvec3 rest = vertex.position;
        const glm::dvec3 swollen =
            rest + glm::dvec3(vertex.normal) * numberOf(look, "_Swell") * heights.sample({glm::dvec2(rest)}).g;
        const double lean = numberOf(look, "_Lean") * (linear * rest).y;
        const glm::dvec3 color = vertex.color;
        placed.push_back({glm::dvec3(mesh.worldFromPart * glm::dvec4(swollen, 1)) + glm::dvec3(lean, 0, 0),
                          unit(normals * glm::dvec3(vertex.normal)),
                          glm::dvec4(unit(linear * glm::dvec3(vertex.tangent)), vertex.tangent.w * handedness),
                          glm::dvec4(mesh.decodesColors ? decoded(color) : color, vertex.color.a),
                          glm::dvec2(vertex.uv) + numberOf(look, "_Slide")});
    }
    return placed;
}

} // namespace glint::reference
