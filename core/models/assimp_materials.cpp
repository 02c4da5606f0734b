#include "core/models/assimp_materials.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/scene/color.h"
#include "core/scene/roles.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effects.h"

#include <QBuffer>
#include <QImage>
#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <cmath>

namespace glint {
namespace {

enum Channel { Red, Green, Blue, Alpha };

unsigned uvSetOfTexture(const aiMaterial &material, aiTextureType type)
{
    int set = 0;
    material.Get(AI_MATKEY_UVWSRC(type, 0), set);
    return unsigned(std::max(set, 0));
}

void setGltfSampler(Texture &texture, const aiMaterial &material, aiTextureType type)
{
    const auto wrapOf = [&](const char *key, unsigned semantic, unsigned index) {
        int mode = aiTextureMapMode_Wrap;
        material.Get(key, semantic, index, mode);
        return mode == aiTextureMapMode_Clamp    ? Wrap::Clamp
               : mode == aiTextureMapMode_Mirror ? Wrap::Mirror
                                                 : Wrap::Repeat;
    };
    if (const WrapPair wrap{wrapOf(AI_MATKEY_MAPPINGMODE_U(type, 0)), wrapOf(AI_MATKEY_MAPPINGMODE_V(type, 0))};
        wrap != WrapPair())
        texture.wrap = wrap;
    constexpr int gltfNearest = 9728;
    int filter = 0;
    material.Get(AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), filter);
    if (filter == gltfNearest)
        texture.filter = Filter::Nearest;
}

/// KHR_texture_transform turns UVs about the image's top left corner, and Glint about the bottom left. Assimp has
/// shifted the offset towards a turn about the centre, which is undone first.
void setGltfRotation(Texture &texture, double radians)
{
    if (radians == 0)
        return;
    const double sine = std::sin(radians);
    const double cosine = std::cos(radians);
    texture.offset -= texture.scale / 2.0 * glm::dvec2(1 - cosine + sine, sine + cosine - 1);
    texture.offset += texture.scale.y * glm::dvec2(sine, 1 - cosine);
    texture.offset = glm::round(texture.offset * 1e6) / 1e6 + 0.0; // adding 0 turns -0 into 0
    texture.rotation = roundToDigits(glm::degrees(radians), 6);
}

class MaterialReader
{
public:
    MaterialReader(const aiScene &scene, unsigned material, Dialect dialect, Import &import)
        : m_scene(scene), m_material(*scene.mMaterials[material]), m_uvSets(uvSetsOf(scene, material)),
          m_isGltf(dialect == Dialect::Gltf), m_import(import)
    {
    }

    QString name() const { return text(AI_MATKEY_NAME); }
    bool hasTexture() const { return m_material.GetTextureCount(aiTextureType_DIFFUSE) > 0; }
    SourceMaterial readClassic(Dialect dialect) const;
    SourceMaterial readGltf() const;

private:
    QString text(const char *key, unsigned type, unsigned index) const
    {
        aiString value;
        m_material.Get(key, type, index, value);
        return QString::fromUtf8(value.C_Str());
    }

    std::optional<double> number(const char *key, unsigned type, unsigned index) const
    {
        float value = 0;
        const bool isThere = m_material.Get(key, type, index, value) == AI_SUCCESS && std::isfinite(value);
        return isThere ? std::optional(widen(value)) : std::nullopt;
    }

    std::optional<glm::dvec3> color(const char *key, unsigned type, unsigned index) const
    {
        aiColor3D value;
        if (m_material.Get(key, type, index, value) != AI_SUCCESS || !std::isfinite(value.r + value.g + value.b))
            return std::nullopt;
        return glm::dvec3(widen(value.r), widen(value.g), widen(value.b));
    }

    bool isTwoSided() const
    {
        bool value = false;
        return m_material.Get(AI_MATKEY_TWOSIDED, value) == AI_SUCCESS && value;
    }

    ImageRef imageNamed(const QString &written) const;
    /// The first of these kinds that the material has.
    Texture texture(std::initializer_list<aiTextureType> types) const;
    void readGltfRoughness(Look &look) const;

    const aiScene &m_scene;
    const aiMaterial &m_material;
    QList<unsigned> m_uvSets;
    bool m_isGltf;
    Import &m_import;
};

/// FBX names an embedded image by the path that it once had. Assimp compares only the paths' last parts.
ImageRef MaterialReader::imageNamed(const QString &written) const
{
    const QByteArray name = written.toUtf8();
    for (unsigned index = 0; index < m_scene.mNumTextures; ++index) {
        if (name == m_scene.mTextures[index]->mFilename.C_Str())
            return {m_import.file, int(index)};
    }
    const auto [embedded, index] = m_scene.GetEmbeddedTextureAndIndex(name.constData());
    return embedded ? ImageRef{m_import.file, index} : ImageRef{resolvePath(written.trimmed(), m_import.file)};
}

Texture MaterialReader::texture(std::initializer_list<aiTextureType> types) const
{
    for (const aiTextureType type : types) {
        const QString written = text(AI_MATKEY_TEXTURE(type, 0));
        if (written.trimmed().isEmpty())
            continue;
        const qsizetype set = m_uvSets.indexOf(uvSetOfTexture(m_material, type));
        if (set != 0 && set != 1) {
            m_import.warn(QString("a texture of \"%1\" is left out: it needs a third set of UVs").arg(name()));
            continue;
        }
        Texture texture{.image = imageNamed(written), .uvSet = UvSet(set)};
        aiUVTransform uv;
        m_material.Get(AI_MATKEY_UVTRANSFORM(type, 0), uv);
        if (!std::isfinite(uv.mScaling.SquareLength() + uv.mTranslation.SquareLength() + uv.mRotation))
            uv = {};
        texture.scale = {widen(uv.mScaling.x), widen(uv.mScaling.y)};
        texture.offset = {widen(uv.mTranslation.x), widen(uv.mTranslation.y)};
        if (m_isGltf) {
            setGltfSampler(texture, m_material, type);
            setGltfRotation(texture, -uv.mRotation);
        } else if (std::abs(uv.mRotation) > 1e-4F) { // each format turns about a point of its own
            m_import.warn(
                QString("the rotation of a texture of \"%1\" is not imported; set it by hand").arg(name()));
        }
        return texture;
    }
    return {};
}

SourceMaterial MaterialReader::readClassic(Dialect dialect) const
{
    ClassicMaterial classic{
        .name = name(),
        .diffuse = color(AI_MATKEY_BASE_COLOR).or_else([&] { return color(AI_MATKEY_COLOR_DIFFUSE); }),
        .specular = color(AI_MATKEY_COLOR_SPECULAR),
        .emission = color(AI_MATKEY_COLOR_EMISSIVE),
        .exponent = number(AI_MATKEY_SHININESS),
        .opacity = number(AI_MATKEY_OPACITY),
        .bumpScale = number(AI_MATKEY_BUMPSCALING),
        .diffuseMap = texture({aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}),
        .specularMap = texture({aiTextureType_SPECULAR}),
        .emissionMap = texture({aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}),
        .normalMap = texture({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT}),
        .opacityMap = texture({aiTextureType_OPACITY})};

    if (dialect != Dialect::Other && classic.diffuseMap.isSet())
        classic.diffuse.reset(); // in these formats a map takes the colour's place
    if (classic.specular)
        *classic.specular = glm::min(*classic.specular * number(AI_MATKEY_SHININESS_STRENGTH).value_or(1), 1.0);
    // 3DS holds glossiness in per cent, of which 3ds Max makes an exponent from 1 to 1024.
    if (dialect == Dialect::Studio3ds && classic.exponent)
        classic.exponent = roundToDigits(std::exp2(std::min(*classic.exponent, 100.0) / 10), 4);
    // Assimp fills in a highlight for surfaces that have none.
    int shading = aiShadingMode_Phong;
    m_material.Get(AI_MATKEY_SHADING_MODEL, shading);
    if (shading == aiShadingMode_Gouraud && (dialect == Dialect::Collada || dialect == Dialect::Studio3ds)) {
        classic.specular.reset();
        classic.exponent.reset();
    }

    SourceMaterial source = convertMaterial(classic, m_import);
    source.look.twoSided = isTwoSided();
    return source;
}

void MaterialReader::readGltfRoughness(Look &look) const
{
    if (const std::optional<double> glossiness = number(AI_MATKEY_GLOSSINESS_FACTOR)) {
        setValueFor(look, Role::Smoothness, *glossiness);
        if (const Texture map = texture({aiTextureType_SPECULAR}); map.isSet()) {
            setValueFor(look, Role::SmoothnessMap, map);
            setValueFor(look, Role::SmoothnessChannel, double(Alpha));
        }
        return;
    }
    setValueFor(look, Role::Smoothness, roundToDigits(1 - number(AI_MATKEY_ROUGHNESS_FACTOR).value_or(1), 7));
    setValueFor(look, Role::Metallic, number(AI_MATKEY_METALLIC_FACTOR).value_or(1));
    if (const Texture map = texture({aiTextureType_DIFFUSE_ROUGHNESS}); map.isSet()) {
        setValueFor(look, Role::SmoothnessMap, map);
        setValueFor(look, Role::SmoothnessChannel, double(Green));
        setValueFor(look, Role::MapIsRoughness, 1.0);
        setValueFor(look, Role::MetallicMap, map);
        setValueFor(look, Role::MetallicChannel, double(Blue));
    }
}

SourceMaterial MaterialReader::readGltf() const
{
    Look look{.effect = builtinEffect(effectNameFor(LightingModel::Physical)), .twoSided = isTwoSided()};
    const auto setMap = [&](Role role, aiTextureType type) {
        const Texture map = texture({type});
        if (map.isSet())
            setValueFor(look, role, map);
        return map.isSet();
    };

    // glTF's factors are linear. So is the emission colour, but the base colour is kept as a picker shows it.
    aiColor4D base(1, 1, 1, 1);
    m_material.Get(AI_MATKEY_COLOR_DIFFUSE, base);
    Color picked = encodeSrgb(glm::clamp(Color(base.r, base.g, base.b, base.a), 0.0, 1.0));
    for (int channel = 0; channel < 4; ++channel)
        picked[channel] = roundToDigits(picked[channel], 6);
    setValueFor(look, Role::BaseColor, picked);
    setValueFor(look, Role::EmissionColor, Color(color(AI_MATKEY_COLOR_EMISSIVE).value_or(glm::dvec3(0)), 1));
    setMap(Role::BaseMap, aiTextureType_DIFFUSE);
    setMap(Role::EmissionMap, aiTextureType_EMISSIVE);
    if (setMap(Role::NormalMap, aiTextureType_NORMALS))
        setValueFor(look, Role::NormalStrength,
                    number(AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0)).value_or(1));
    if (setMap(Role::OcclusionMap, aiTextureType_LIGHTMAP)) {
        setValueFor(look, Role::OcclusionChannel, double(Red));
        setValueFor(look, Role::OcclusionStrength,
                    number(AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0))
                        .or_else([&] { return number("$tex.file.strength", aiTextureType_LIGHTMAP, 0); })
                        .value_or(1));
    }
    readGltfRoughness(look);

    const QString alphaMode = text(AI_MATKEY_GLTF_ALPHAMODE);
    if (alphaMode == "BLEND") {
        look.alphaMode = AlphaMode::Blend;
    } else if (alphaMode == "MASK") {
        look.alphaMode = AlphaMode::Cutout;
        setValueFor(look, Role::Cutoff, number(AI_MATKEY_GLTF_ALPHACUTOFF).value_or(0.5));
    }
    return {.name = name(), .look = look, .statesSides = true};
}

} // namespace

SourceMaterial convertMaterial(const aiScene &scene, unsigned material, Dialect dialect, Import &import)
{
    const MaterialReader reader(scene, material, dialect, import);
    // Assimp makes up a material where the file has none: the last one for glTF, a named one elsewhere.
    if (dialect == Dialect::Gltf)
        return material + 1 == scene.mNumMaterials ? standInMaterial() : reader.readGltf();
    const QString name = reader.name();
    if (!reader.hasTexture()
        && (dialect == Dialect::Bare || name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT"))
        return standInMaterial();
    return reader.readClassic(dialect);
}

QList<unsigned> uvSetsOf(const aiScene &scene, unsigned material)
{
    const aiMaterial &source = *scene.mMaterials[material];
    const auto has = [&](aiTextureType type) { return source.GetTextureCount(type) > 0; };
    constexpr std::array leading{aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR, aiTextureType_NORMALS,
                                 aiTextureType_EMISSIVE, aiTextureType_LIGHTMAP};
    const auto *leader = std::ranges::find_if(leading, has);
    QList<unsigned> sets{leader == leading.end() ? 0 : uvSetOfTexture(source, *leader)};
    for (const aiTextureType type :
         {aiTextureType_BASE_COLOR, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT,
          aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_SPECULAR, aiTextureType_EMISSIVE,
          aiTextureType_EMISSION_COLOR, aiTextureType_LIGHTMAP, aiTextureType_OPACITY}) {
        if (has(type) && !sets.contains(uvSetOfTexture(source, type)))
            sets.append(uvSetOfTexture(source, type));
    }
    return sets;
}

UvSet tangentUvSetOf(const aiScene &scene, unsigned material)
{
    const aiMaterial &source = *scene.mMaterials[material];
    const bool isSecond = source.GetTextureCount(aiTextureType_NORMALS) > 0
                          && uvSetsOf(scene, material).indexOf(uvSetOfTexture(source, aiTextureType_NORMALS)) == 1;
    return isSecond ? UvSet::Second : UvSet::First;
}

QList<QByteArray> embeddedImagesOf(const aiScene &scene)
{
    QList<QByteArray> images;
    for (const aiTexture *texture : std::span(scene.mTextures, scene.mNumTextures)) {
        const auto *data = reinterpret_cast<const uchar *>(texture->pcData);
        QByteArray &bytes = images.emplace_back();
        if (data && texture->mHeight == 0) {
            bytes.assign(QByteArrayView(data, texture->mWidth));
        } else if (data) {
            QBuffer buffer(&bytes);
            QImage(data, int(texture->mWidth), int(texture->mHeight), QImage::Format_ARGB32).save(&buffer, "png");
        }
    }
    return images;
}

} // namespace glint
