#include "core/motion/vertex_mover.h"

#include "core/images/cube_faces.h"
#include "core/language/interpreter.h"
#include "core/language/usage.h"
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

} // namespace

std::unique_ptr<VertexMover> VertexMover::of(const Look &look, ColorSpace space, Assets &assets)
{
    if (!effectTraits(look).movesVertices)
        return nullptr;
    const ProgramKey key =
        programKey(look, {.colorSpace = space}, {}, [&](const TextureImage &image, TextureKind kind) {
            const Result<QImage> read = assets.texture(image);
            return read && (kind == TextureKind::Flat || isCubeShaped(read->size())) ? std::optional(read->size())
                                                                                     : std::nullopt;
        });
    return attempt([&] { return std::unique_ptr<VertexMover>(new VertexMover(look, key, assets)); })
        .value_or(nullptr);
}

VertexMover::VertexMover(const Look &look, const ProgramKey &key, Assets &assets)
    : m_effect(specializedFor(key)), m_space(key.colorSpace)
{
    QList<const Declaration *> hooks;
    for (const EffectPass &pass : m_effect->passes())
        hooks += pass.vertexHooks;
    const language::Usage usage(hooks);
    for (const auto &[declaration, source, property] : m_effect->code().uniformEntries()) {
        if (!property || !usage.has(*declaration))
            continue;
        const Texture texture = look.texture(property->name);
        const QImage image = key.textures.contains(property->name)
                                 ? require(assets.texture(look.textureImage(property->name)))
                                 : QImage();
        if (declaration->type.isTexture()) {
            const bool decodes = key.colorSpace == ColorSpace::Linear && property->isSrgb(texture);
            m_textures.insert(declaration.get(),
                              std::make_shared<const TexelReader>(image, property->textureKind,
                                                                  property->samplerOf(texture), decodes));
        } else {
            m_values.insert(declaration.get(),
                            uniformValue(look, *property, source, key.colorSpace, image.size()));
        }
    }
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
    const language::Inputs inputs = [&](const Declaration &uniform) {
        return m_values.value(&uniform, timeUniform(time));
    };
    const language::Texels texels = [&](const Declaration &texture, const Numbers &place, double) {
        return numbersOf(m_textures[&texture]->read(place));
    };
    for (const Declaration *hook : (pass ? m_effect->passes()[*pass] : m_effect->mainPass()).vertexHooks) {
        const Moved before = placed();
        vertex.set("worldPosition", before.position);
        vertex.set("worldNormal", before.normal);
        language::run(*hook, {&vertex.numbers, 1}, inputs, texels);
    }
    return placed();
}

} // namespace glint
