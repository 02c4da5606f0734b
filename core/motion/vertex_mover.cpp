#include "core/motion/vertex_mover.h"

#include "core/shading/effect_traits.h"
#include "core/shading/library.h"

#include <QCache>

namespace glint {
namespace {

using language::Declaration;
using language::Numbers;

/// The numbers of the struct Vertex, by its members' names.
class VertexNumbers
{
public:
    template<class Vector>
    void set(const QString &member, const Vector &value)
    {
        for (int i = 0; i < Vector::length(); ++i)
            numbers[offsetOf(member) + i] = value[i];
    }

    glm::dvec3 get(const QString &member) const
    {
        const qsizetype at = offsetOf(member);
        return {numbers[at], numbers[at + 1], numbers[at + 2]};
    }

    Numbers numbers = Numbers(structure().type.numberCount(), 0);

private:
    static const Declaration &structure()
    {
        static const Declaration &vertex = *shaderLibrary().prelude["Vertex"][0];
        return vertex;
    }
    static qsizetype offsetOf(const QString &member) { return language::offsetOf(structure(), member); }
};

/// A slider's drag asks for the same effect at every step.
std::shared_ptr<const SpecializedEffect> specializedFor(const ProgramKey &key)
{
    using Shared = std::shared_ptr<const SpecializedEffect>;
    thread_local QCache<ProgramKey, Shared> recent(16);
    if (!recent.contains(key))
        recent.insert(key, new Shared(std::make_shared<const SpecializedEffect>(key)));
    return *recent[key];
}

QList<const Declaration *> vertexHooksOf(const SpecializedEffect &effect)
{
    QList<const Declaration *> hooks;
    for (const EffectPass &pass : effect.passes())
        hooks += pass.vertexHooks;
    return hooks;
}

} // namespace

std::unique_ptr<VertexMover> VertexMover::of(const Look &look, ColorSpace space, Assets &assets)
{
    if (!effectTraits(look).movesVertices)
        return nullptr;
    const ProgramKey key = keyWithoutScene(look, space, assets);
    return attempt([&] { return std::unique_ptr<VertexMover>(new VertexMover(look, key, assets)); })
        .value_or(nullptr);
}

VertexMover::VertexMover(const Look &look, const ProgramKey &key, Assets &assets)
    : m_effect(specializedFor(key)), m_space(key.colorSpace),
      m_inputs(look, key, m_effect->code(), vertexHooksOf(*m_effect), assets)
{
}

double VertexMover::cost() const
{
    double operations = 0;
    for (const Declaration *hook : m_effect->mainPass().vertexHooks)
        operations += hook->cost;
    return operations;
}

VertexMover::Moved VertexMover::move(const Instance &instance, quint32 index, double time,
                                     std::optional<qsizetype> pass) const
{
    const Model &model = *instance.model;
    const Vertex rest = model.vertexIn(m_space, index);
    VertexNumbers vertex;
    vertex.set("position", rest.position);
    vertex.set("normal", rest.normal);
    vertex.set("tangent", rest.tangent);
    vertex.set("uv", rest.uv);
    vertex.set("uv2", model.secondUvs.empty() ? rest.uv : model.secondUvs[index]);
    vertex.set("color", rest.color);
    vertex.set("origin", glm::dvec3(instance.worldFromPart[3]));

    const glm::dmat3 normals = normalMatrix(instance.worldFromPart);
    const auto placed = [&] {
        return Moved{transformPoint(instance.worldFromPart, vertex.get("position")) + vertex.get("offset"),
                     safeNormalize(normals * vertex.get("normal"))};
    };
    for (const Declaration *hook : (pass ? m_effect->passes()[*pass] : m_effect->mainPass()).vertexHooks) {
        const Moved before = placed();
        vertex.set("worldPosition", before.position);
        vertex.set("worldNormal", before.normal);
        language::run(*hook, {&vertex.numbers, 1}, m_inputs.uniformsAt(time), m_inputs.texels());
    }
    return placed();
}

} // namespace glint
