#include "core/motion/look_inputs.h"

#include "core/images/cube_faces.h"
#include "core/language/usage.h"

namespace glint {

ProgramKey keyWithoutScene(const Look &look, ColorSpace space, Assets &assets)
{
    return programKey(look, {.colorSpace = space}, {}, [&](const TextureImage &image, TextureKind kind) {
        const Result<QImage> read = assets.texture(image);
        return read && (kind == TextureKind::Flat || isCubeShaped(read->size())) ? std::optional(read->size())
                                                                                 : std::nullopt;
    });
}

LookInputs::LookInputs(const Look &look, const ProgramKey &key, const EffectCode &code,
                       const QList<const language::Declaration *> &functions, Assets &assets)
{
    const language::Usage usage(functions);
    for (const auto &[declaration, source, property] : code.uniformEntries()) {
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

language::Inputs LookInputs::uniformsAt(double time) const
{
    return
        [this, time](const language::Declaration &uniform) { return m_values.value(&uniform, timeUniform(time)); };
}

language::Texels LookInputs::texels() const
{
    return [this](const language::Declaration &texture, const language::Numbers &place, double) {
        return numbersOf(m_textures[&texture]->read(place));
    };
}

} // namespace glint
