#pragma once

#include "core/language/checker.h"
#include "core/scene/color.h"

namespace glint {

/// What a program's text depends on, of a texture that has an image.
struct BoundTexture
{
    bool flipsGreen = false;
    bool isRotated = false;
    bool isSrgb = false;
    UvSet uvSet = UvSet::First;
    Sampler sampler;
    bool isImportedNormal = false; ///< Unity's importer has made a normal map of it.
    bool operator==(const BoundTexture &) const = default;
};

/// By the property's name.
using BoundTextures = QMap<QString, BoundTexture>;

/// What fills a uniform.
enum class UniformSource {
    Frame,     ///< The scene, the camera or the clock, under the uniform's own name.
    Value,     ///< A property's value, or its image.
    Tiling,    ///< A texture's scale and offset.
    Rotation,  ///< The cosine and sine of a texture's rotation.
    TexelSize, ///< 1 / width, 1 / height, width and height of a texture's image.
    Given,     ///< The technique brings it along, as one that is read back from an export does.
};

/// "linearRepeat", "nearestClampMirror"
QString samplerName(const Sampler &sampler);

language::Type uniformType(const Property &property);

/// The uniforms that an effect's properties become, and `_Time`.
class EffectUniforms
{
public:
    struct Entry
    {
        std::unique_ptr<language::Declaration> declaration;
        UniformSource source = UniformSource::Frame;
        std::optional<Property> property;
    };

    EffectUniforms(const QList<Property> &properties, ColorSpace space, const BoundTextures &textures);

    /// In the order of the properties, with `_Time` last.
    const std::vector<Entry> &entries() const { return m_entries; }
    /// The uniforms that code can name.
    const language::Scope &scope() const { return m_scope; }

private:
    language::Declaration &add(const QString &name, const language::Type &type, UniformSource source,
                               const std::optional<Property> &property, const QString &comment);
    language::Sampling addPartsOf(const Property &property, ColorSpace space, const BoundTextures &textures);

    std::vector<Entry> m_entries;
    language::Scope m_scope;
};

} // namespace glint
