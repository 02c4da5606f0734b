#include "core/unity/importer.h"

#include "core/base/text.h"
#include "core/unity/project.h"

namespace glint::unity {
namespace {

void takeConversions(Texture &texture, const QString &meta)
{
    // Unity does not document how deep its Bumpiness is. At the usual 0.25, this gives Glint's usual depth.
    constexpr double depthOfBumpiness = usualBumpDepth / 0.25;
    const QString type = metaValue(meta, "textureType");
    if (metaValue(meta, "convertToNormalMap") == "1" && type != "0") {
        texture.normalForm = NormalForm::Heights;
        texture.bumpDepth = depthOfBumpiness * parseNumber(metaValue(meta, "heightScale")).value_or(0.25);
    } else if (type == "1") {
        texture.normalForm = NormalForm::TwoChannel;
    } else if (const QString srgb = metaValue(meta, "sRGBTexture"); !srgb.isEmpty()) {
        texture.isSrgb = srgb == "1";
    }
    if (metaValue(meta, "alphaUsage") == "2") // from its grey
        texture.opacity = texture.image;
}

} // namespace

void takeImporterSettings(Texture &texture, const Texture &slot, bool isExported)
{
    const QString meta = metaOf(texture.image.file);
    const Sampler imported = samplerOfMeta(meta);
    texture = {.image = texture.image,
               .scale = texture.scale,
               .offset = texture.offset,
               .flipGreen = (metaValue(meta, "flipGreenChannel") == "1") != slot.flipGreen,
               .rotation = slot.rotation,
               .uvSet = slot.uvSet,
               .isSrgb = slot.isSrgb,
               .extras = texture.extras};
    if (slot.wrap || imported.wrap != WrapPair())
        texture.wrap = imported.wrap;
    if (slot.filter || imported.filter != Filter::Linear)
        texture.filter = imported.filter;
    if (!isExported)
        takeConversions(texture, meta);
}

Value asImported(const UnityLink &link, const QString &property, Value value)
{
    auto *texture = std::get_if<Texture>(&value);
    const Value old = link.values.value(property);
    if (!texture || !link.origin || link.origin->isExported || !std::holds_alternative<Texture>(old)
        || texture->image == std::get<Texture>(old).image || texture->image.isGradient())
        return value;
    // An image from outside the project has no importer yet, and keeps what its name has said.
    const bool isImported = texture->image.isFile() && !metaOf(texture->image.file).isEmpty();
    takeImporterSettings(*texture, {.flipGreen = !isImported && texture->flipGreen}, false);
    return value;
}

bool dropsAlpha(const QString &image)
{
    return !image.endsWith(".jpg", Qt::CaseInsensitive) && metaValue(metaOf(image), "alphaUsage") == "0";
}

} // namespace glint::unity
