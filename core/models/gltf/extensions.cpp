#include "core/models/gltf/extensions.h"

namespace glint::gltf {
namespace {

/// Those that are read, and those that hold nothing to draw. Whatever part of one cannot be drawn is warned of
/// where it is met.
bool isKnownExtension(const QString &name)
{
    static const QStringList known =
        QString("EXT_mesh_gpu_instancing EXT_meshopt_compression EXT_texture_webp KHR_animation_pointer "
                "KHR_draco_mesh_compression KHR_lights_punctual KHR_materials_anisotropy KHR_materials_clearcoat "
                "KHR_materials_diffuse_transmission KHR_materials_dispersion KHR_materials_emissive_strength "
                "KHR_materials_ior KHR_materials_iridescence KHR_materials_pbrSpecularGlossiness "
                "KHR_materials_sheen KHR_materials_specular KHR_materials_transmission KHR_materials_unlit "
                "KHR_materials_variants KHR_materials_volume KHR_mesh_quantization KHR_meshopt_compression "
                "KHR_node_visibility KHR_texture_transform KHR_xmp KHR_xmp_json_ld MSFT_texture_dds")
            .split(' ');
    return known.contains(name);
}

constexpr QLatin1StringView ktxExtension("KHR_texture_basisu");

} // namespace

void checkExtensions(const File &file)
{
    constexpr qsizetype longestName = 100;
    for (const Element &required : file.top()["extensionsRequired"].elements()) {
        if (required.text() == ktxExtension) {
            required.fail("the model needs KHR_texture_basisu: its textures are KTX2, which Glint cannot read; "
                          "export it with PNG, JPEG or WebP textures");
        }
        if (!isKnownExtension(required.text())) {
            required.fail(
                QString("the model needs the extension %1, which Glint does not have; export it without that")
                    .arg(required.text().left(longestName)));
        }
    }
    QStringList used = file.top().extensionsWithin();
    for (const Element &name : file.top()["extensionsUsed"].elements())
        used.append(name.text());
    for (const QString &name : std::as_const(used)) {
        if (!isKnownExtension(name) && name != ktxExtension)
            file.import().warn(QString("the extension %1 is not drawn").arg(name.left(longestName)));
    }
}

} // namespace glint::gltf
