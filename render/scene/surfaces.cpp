#include "render/scene/surfaces.h"

#include "core/images/images.h"

namespace glint {
namespace {

const QImage &white()
{
    static const QImage image = [] {
        QImage pixel(1, 1, QImage::Format_RGBA8888);
        pixel.fill(Qt::white);
        return pixel;
    }();
    return image;
}

} // namespace

Surfaces::Surfaces(Gpu &gpu, Assets &assets, ColorSpace space, UniformValues shared, Sampled shadowMap)
    : m_gpu(gpu), m_assets(assets), m_space(space), m_shared(std::move(shared)), m_shadowMap(std::move(shadowMap))
{
}

Bound Surfaces::bind(const SurfaceProgram &program, const Look &look)
{
    const UniformBlock &block = program.gpu->blocks().first();
    QByteArray &shared = m_sharedBytes[&program];
    if (shared.isEmpty()) {
        shared = block.filled(m_shared);
        // One that gave its name up to a property is printed under another.
        for (const Uniform &uniform : program.program.uniforms) {
            if (!uniform.property && uniform.name != uniform.source)
                block.set(shared, uniform.name, m_shared.value(uniform.source));
        }
    }
    QByteArray bytes = shared;
    for (const Uniform &uniform : program.program.uniforms) {
        if (uniform.property)
            block.set(bytes, uniform.name, propertyUniform(look, *uniform.property, m_space));
    }

    QList<Sampled> textures;
    for (const GpuProgram::Slot &slot : program.gpu->textureSlots()) {
        const auto map = std::ranges::find(program.program.textures, slot.name, &Uniform::name);
        if (map == program.program.textures.end()) {
            textures.append(m_shadowMap);
            continue;
        }
        const QImage image = m_assets.image(look.texture(map->property->name).image).value_or(white());
        textures.append(m_gpu.texture(image, m_space == ColorSpace::Linear && map->property->isSrgb()));
    }
    return m_gpu.bind(program.gpu, {bytes}, textures);
}

ProgramKey keyFor(const Look &look, const Scene &scene, const QList<LightGroup> &lights, Assets &assets)
{
    return programKey(look, scene, lights, [&](const ImageRef &image) {
        const Result<QImage> read = assets.image(image);
        if (isOutOfMemory(read))
            throw Rejection{read.error()};
        return read.has_value();
    });
}

Bound bindForeign(Gpu &gpu, const std::shared_ptr<GpuProgram> &program, const ForeignProgram &foreign,
                  const Placement &placement)
{
    const UniformValues values = foreign.uniforms(placement);
    QList<QByteArray> blocks;
    for (const UniformBlock &block : program->blocks())
        blocks.append(block.filled(values));
    QList<Sampled> textures;
    for (const GpuProgram::Slot &slot : program->textureSlots()) {
        const ForeignProgram::Image image = foreign.textures.value(slot.name, {white()});
        textures.append(gpu.texture(image.pixels, image.isSrgb));
    }
    return gpu.bind(program, blocks, textures);
}

} // namespace glint
