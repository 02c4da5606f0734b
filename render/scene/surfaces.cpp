#include "render/scene/surfaces.h"

#include "core/images/cube_faces.h"
#include "core/images/images.h"
#include "core/shading/effect_traits.h"
#include "core/unity/running.h"

namespace glint {
namespace {

ImageSizes imageSizesIn(Assets &assets)
{
    return [&assets](const TextureImage &image, TextureKind kind) -> std::optional<QSize> {
        const Result<QImage> read = assets.texture(image);
        if (isOutOfMemory(read))
            throw Rejection{read.error()};
        if (!read || (kind == TextureKind::Cube && !isCubeShaped(read->size())))
            return std::nullopt;
        return read->size();
    };
}

ProgramKey forCanvas(ProgramKey key, const Look &look, const Scene &scene, Assets &assets)
{
    if (key.sky == SkyKind::Image && !assets.lightOf(scene.sky))
        key.sky = SkyKind::Gradient;
    key.seesBehind = effectTraits(look).looksBehind;
    key.output = Output::Canvas;
    key.isExposed = false;
    key.toneMap = ToneMap::None;
    return key;
}

} // namespace

Surfaces::Surfaces(Gpu &gpu, Assets &assets, ColorSpace space, UniformValues shared,
                   QHash<QString, Sampled> textures)
    : m_gpu(gpu), m_assets(assets), m_space(space), m_shared(std::move(shared)), m_textures(std::move(textures))
{
}

language::Numbers Surfaces::materialValue(const Uniform &uniform, const Look &look) const
{
    const Property &property = uniform.property.value();
    const bool needsSize = uniform.source == UniformSource::TexelSize && look.texture(property.name).isSet();
    const QSize size =
        needsSize ? m_assets.texture(look.textureImage(property.name)).value_or(QImage()).size() : QSize();
    return uniformValue(look, property, uniform.source, m_space, size);
}

QByteArray Surfaces::blockBytes(const Pass &pass, const UniformBlock &block, const Look &look)
{
    QByteArray &shared = m_sharedBytes[&block];
    if (shared.isEmpty()) {
        shared = block.filled({});
        for (const Uniform &uniform : pass.uniforms) {
            if (uniform.source != UniformSource::Frame)
                continue;
            if (!m_shared.contains(uniform.ownName))
                reject({look.effect.name}, QString("nothing gives \"%1\" a value").arg(uniform.name));
            block.set(shared, uniform.name, m_shared[uniform.ownName]);
        }
    }
    QByteArray bytes = shared;
    for (const Uniform &uniform : pass.uniforms) {
        if (uniform.property)
            block.set(bytes, uniform.name, materialValue(uniform, look));
    }
    return bytes;
}

Sampled Surfaces::textureOf(const Resource &resource, const Look &look) const
{
    if (resource.source == UniformSource::Given)
        return m_gpu.texture({resource.image, resource.isSrgb, resource.kind, resource.sampler});
    if (const auto shared = m_textures.find(resource.ownName);
        shared != m_textures.end() && (!resource.property || !look.texture(resource.ownName).isSet()))
        return *shared;
    if (!resource.property)
        reject({look.effect.name}, QString("nothing gives \"%1\" an image").arg(resource.name));
    const QImage image = require(m_assets.texture(look.textureImage(resource.ownName)));
    return m_gpu.texture(
        {image, resource.isSrgb && m_space == ColorSpace::Linear, resource.kind, resource.sampler});
}

Bound Surfaces::bind(const Pass &pass, const std::shared_ptr<GpuProgram> &program, const Look &look,
                     const Placement &placement, const UniformValues &more)
{
    UniformValues given = pass.givenValues ? pass.givenValues(placement) : UniformValues();
    given.insert(more);
    QList<QByteArray> blocks;
    for (const UniformBlock &block : program->blocks()) {
        QByteArray &bytes = blocks.emplaceBack(blockBytes(pass, block, look));
        for (const auto &[name, numbers] : given.asKeyValueRange())
            block.set(bytes, name, numbers);
    }
    QList<Sampled> textures;
    for (const GpuProgram::Slot &slot : program->textureSlots()) {
        const auto resource = std::ranges::find(pass.resources, slot.name, &Resource::name);
        if (resource != pass.resources.end()) {
            textures.append(textureOf(*resource, look));
            continue;
        }
        const auto sharer = std::ranges::find(pass.resources, slot.name,
                                              [](const Resource &one) { return samplerName(one.sampler); });
        if (sharer == pass.resources.end())
            reject({look.effect.name}, QString("nothing gives \"%1\" an image").arg(slot.name));
        textures.append({nullptr, m_gpu.samplerFor(sharer->sampler)});
    }
    return m_gpu.bind(program, blocks, textures);
}

ProgramKey keyFor(const Look &look, const Scene &scene, const QList<LightGroup> &lights, Assets &assets)
{
    return forCanvas(programKey(look, scene, lights, imageSizesIn(assets)), look, scene, assets);
}

ProgramKey codeKeyFor(const Look &look, const Scene &scene, const QList<LightGroup> &lights, Assets &assets)
{
    ProgramKey key = unity::codeKey(*look.unity, scene, lights, imageSizesIn(assets));
    key.seesDepth = look.unity->facts->readsDepth;
    return forCanvas(std::move(key), look, scene, assets);
}

} // namespace glint
