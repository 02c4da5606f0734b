#include "core/editing/shared_tiling.h"

namespace glint {
namespace {

bool mayShareTiling(const Property &slot, const Texture &texture)
{
    return hasTiling(slot) && !slot.has("Clamp") && texture.image.isFile() && texture.uvSet == UvSet::First;
}

bool areTiledAlike(const Texture &one, const Texture &other)
{
    return one.scale == other.scale && one.offset == other.offset && one.rotation == other.rotation;
}

} // namespace

bool hasTiling(const Property &slot)
{
    return slot.type == PropertyType::Texture && slot.textureKind == TextureKind::Flat
           && !slot.has("NoScaleOffset") && !slot.has("Gradient");
}

QList<const Property *> mapsSharingTiling(const Look &look)
{
    if (look.unity)
        return {};
    QList<const Property *> maps;
    for (const Property &slot : look.effect.properties) {
        if (hasTiling(slot) && mayShareTiling(slot, look.texture(slot.name)))
            maps.append(&slot);
    }
    QList<const Property *> most;
    for (const Property *map : std::as_const(maps)) {
        const Texture model = look.texture(map->name);
        QList<const Property *> alike = maps;
        alike.removeIf([&](const Property *other) { return !areTiledAlike(model, look.texture(other->name)); });
        if (alike.size() > most.size())
            most = alike;
    }
    return most;
}

Texture withSharedTiling(const Look &look, const Property &slot, Texture texture)
{
    const QList<const Property *> sharing = mapsSharingTiling(look);
    if (sharing.isEmpty() || !mayShareTiling(slot, texture))
        return texture;
    const Texture shared = look.texture(sharing.first()->name);
    texture.scale = shared.scale;
    texture.offset = shared.offset;
    texture.rotation = shared.rotation;
    return texture;
}

const QList<TilingSetting> &tilingSettings()
{
    static const QList<TilingSetting> settings{
        {"tiling", "scale", "Tiling",
         "How many times the maps repeat, across (U) and up (V). A map with a tiling of its own keeps that."},
        {"tilingOffset", "offset", "Map offset", "Slides the maps across (U) and up (V), in widths of the image."},
        {"tilingRotation", "rotation", "Map rotation",
         "Turns the maps clockwise about their bottom left corner, in degrees."},
    };
    return settings;
}

} // namespace glint
