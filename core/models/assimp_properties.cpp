#include "core/models/assimp_properties.h"

#include "core/base/paths.h"
#include "core/base/text.h"

#include <QFileInfo>
#include <assimp/scene.h>

#include <cmath>

namespace glint {
namespace {

unsigned uvSetOfTexture(const aiMaterial &material, aiTextureType type)
{
    int set = 0;
    material.Get(AI_MATKEY_UVWSRC(type, 0), set);
    return unsigned(std::max(set, 0));
}

} // namespace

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
          aiTextureType_EMISSION_COLOR, aiTextureType_LIGHTMAP, aiTextureType_OPACITY,
          aiTextureType_AMBIENT_OCCLUSION, aiTextureType_SHININESS, aiTextureType_METALNESS}) {
        if (has(type) && !sets.contains(uvSetOfTexture(source, type)))
            sets.append(uvSetOfTexture(source, type));
    }
    return sets;
}

AssimpProperties::AssimpProperties(const AssimpFile &file, unsigned material, Import &import)
    : m_file(file), m_material(*file.scene.mMaterials[material]), m_uvSets(uvSetsOf(file.scene, material)),
      m_import(import)
{
}

QString AssimpProperties::text(const char *key, unsigned type, unsigned index) const
{
    aiString value;
    m_material.Get(key, type, index, value);
    return QString::fromUtf8(value.C_Str());
}

QString AssimpProperties::name() const
{
    return text(AI_MATKEY_NAME);
}

bool AssimpProperties::has(const QByteArray &key) const
{
    return std::ranges::any_of(std::span(m_material.mProperties, m_material.mNumProperties),
                               [&](const aiMaterialProperty *one) {
                                   return key == one->mKey.C_Str() || key + "|file" == one->mKey.C_Str();
                               });
}

std::optional<double> AssimpProperties::number(const QByteArray &key) const
{
    float value = 0;
    const bool isThere = m_material.Get(key.constData(), 0, 0, value) == AI_SUCCESS && std::isfinite(value);
    return isThere ? std::optional(widen(value)) : std::nullopt;
}

std::optional<glm::dvec3> AssimpProperties::color(const QByteArray &key) const
{
    std::array<float, 3> value{};
    unsigned count = value.size();
    if (m_material.Get(key.constData(), 0, 0, value.data(), &count) != AI_SUCCESS
        || !std::isfinite(value[0] + value[1] + value[2]))
        return std::nullopt;
    return count < 3 ? glm::dvec3(widen(value[0])) : glm::dvec3(widen(value[0]), widen(value[1]), widen(value[2]));
}

/// FBX names an embedded image by the path that it once had. Assimp compares only the paths' last parts.
ImageRef AssimpProperties::imageNamed(const QString &written) const
{
    const QByteArray name = written.toUtf8();
    for (unsigned index = 0; index < m_file.scene.mNumTextures; ++index) {
        if (name == m_file.scene.mTextures[index]->mFilename.C_Str())
            return {m_import.file, int(index)};
    }
    const auto [embedded, index] = m_file.scene.GetEmbeddedTextureAndIndex(name.constData());
    return embedded ? ImageRef{m_import.file, index} : ImageRef{resolvePath(written.trimmed(), m_import.file)};
}

Texture AssimpProperties::readMap(const std::function<QByteArray(const char *)> &keyOf, unsigned type) const
{
    const auto whole = [&](const char *part) {
        int value = 0;
        m_material.Get(keyOf(part).constData(), type, 0, value);
        return value;
    };
    QString written = text(keyOf("file").constData(), type, 0);
    const qsizetype set = m_uvSets.indexOf(unsigned(std::max(whole("uvwsrc"), 0)));
    if (written.trimmed().isEmpty() || (set != 0 && set != 1))
        return {};
    Texture texture{.image = imageNamed(written), .uvSet = UvSet(set)};
    aiUVTransform uv;
    m_material.Get(keyOf("uvtrafo").constData(), type, 0, uv);
    if (!std::isfinite(uv.mScaling.SquareLength() + uv.mTranslation.SquareLength() + uv.mRotation))
        uv = {};
    texture.scale = {widen(uv.mScaling.x), widen(uv.mScaling.y)};
    texture.offset = {widen(uv.mTranslation.x), widen(uv.mTranslation.y)};
    if (std::abs(uv.mRotation) > 1e-4F) // each format turns about a point of its own
        m_import.warn(QString("the rotation of a texture of \"%1\" is not imported; set it by hand").arg(name()));

    const auto wrapOf = [&](const char *part) {
        return whole(part) == aiTextureMapMode_Wrap     ? Wrap::Repeat
               : whole(part) == aiTextureMapMode_Mirror ? Wrap::Mirror
                                                        : Wrap::Clamp;
    };
    if (texture.image.embedded >= 0)
        written = m_file.scene.mTextures[texture.image.embedded]->mFilename.C_Str();
    if (const WrapPair wrap = m_file.fbx.wraps.value(written, {wrapOf("mapmodeu"), wrapOf("mapmodev")});
        wrap != WrapPair())
        texture.wrap = wrap;
    return texture;
}

Texture AssimpProperties::map(std::initializer_list<aiTextureType> types) const
{
    for (const aiTextureType type : types) {
        if (Texture found = readMap([](const char *part) { return QByteArray("$tex.") + part; }, type);
            found.isSet())
            return found;
    }
    return {};
}

Texture AssimpProperties::fbxMap(const QByteArray &property) const
{
    return readMap([&](const char *part) { return QByteArray("$raw." + property + '|' + part); },
                   aiTextureType_UNKNOWN);
}

void AssimpProperties::warnOfUnused(const QString &what) const
{
    glint::warnOfUnused(what, name(), m_import);
}

void AssimpProperties::warnOfUnusedMaps(const Look &look) const
{
    QList<ImageRef> met = m_passedOver;
    for (const Value &value : look.values) {
        if (const auto *texture = std::get_if<Texture>(&value))
            met << texture->image << texture->opacity;
    }
    for (const aiMaterialProperty *property : std::span(m_material.mProperties, m_material.mNumProperties)) {
        const QString key = property->mKey.C_Str();
        if (key != "$tex.file" && !key.endsWith("|file"))
            continue;
        const QString written = text(property->mKey.C_Str(), property->mSemantic, property->mIndex).trimmed();
        const ImageRef image = written.isEmpty() ? ImageRef() : imageNamed(written);
        if (!image.isFile() || met.contains(image))
            continue;
        met.append(image);
        const QString slot = key == "$tex.file" ? aiTextureTypeToString(aiTextureType(property->mSemantic))
                                                : key.sliced(5).section('|', -2, -2);
        warnOfUnused(slot + " map" + (image.embedded < 0 ? ' ' + QFileInfo(image.file).fileName() : QString()));
    }
}

} // namespace glint
