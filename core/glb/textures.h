#pragma once

#include "core/assets/assets.h"
#include "core/glb/document.h"
#include "core/scene/roles.h"

namespace glint::glb {

/// What goes into one channel of a glTF texture: bias + scale times a channel of one of the look's maps. Without
/// an image in that map, the channel is white.
struct Plane
{
    Role map;
    Channel channel = Channel::Red;
    double scale = 1;
    double bias = 0;
};

/// By the channel that they go into. One that is left out may hold anything.
using Planes = std::array<std::optional<Plane>, 4>;

/// Writes a look's maps as glTF's textures. An image that is already as glTF wants it keeps its bytes.
class TextureWriter
{
public:
    /// It finds the textures that the document has, and uses them again.
    TextureWriter(Document &document, Assets &assets);

    /// What glTF calls a textureInfo; null if no plane has an image that can be read. `uvSets` are the numbers
    /// that the mesh's one or two sets of UVs have in the file.
    Js info(const Look &look, const Planes &planes, bool isSrgb, const QList<int> &uvSets);
    /// A normal map that leans nowhere.
    Js flatNormals();

private:
    struct Source;
    using Curve = std::array<uchar, 256>;
    /// For each channel of an image: the QImage that it comes from, the channel of that, and the curve.
    using Recipe = std::array<std::optional<std::tuple<qint64, Channel, Curve>>, 4>;

    std::optional<Source> sourceOf(const Look &look, const std::optional<Plane> &plane, bool isSrgb);
    int imageFor(const std::array<std::optional<Source>, 4> &sources, const Planes &planes);
    int addImage(const QByteArray &bytes, const QString &name);
    int textureFor(int image, const Sampler &sampler);

    Document &m_document;
    Assets &m_assets;
    std::map<Recipe, int> m_images;
    std::map<std::tuple<int, Wrap, Wrap, Filter>, int> m_textures;
};

/// The media type of an image file that glTF, or an extension of it, can hold; else null.
const char *mimeTypeOf(QByteArrayView bytes);

} // namespace glint::glb
