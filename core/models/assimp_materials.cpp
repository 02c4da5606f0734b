#include "core/models/assimp_materials.h"

#include "core/base/text.h"
#include "core/models/fbx_shaders.h"

#include <QBuffer>
#include <QImage>
#include <assimp/scene.h>

#include <cmath>

namespace glint {
namespace {

/// What Assimp has a common word for.
StatedMaterial readCommon(AssimpProperties &properties, const AssimpFile &file)
{
    StatedMaterial stated{
        .name = properties.name(),
        .hasLinearColors = file.isFromBlender,
        .diffuse = properties.color("$clr.base").or_else([&] { return properties.color("$clr.diffuse"); }),
        .specular = properties.color("$clr.specular"),
        .emission = properties.color("$clr.emissive"),
        .exponent = properties.number("$mat.shininess"),
        .opacity = properties.number("$mat.opacity"),
        .bumpScale = properties.number("$mat.bumpscaling"),
        .diffuseMap = properties.map({aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}),
        .specularMap = properties.map({aiTextureType_SPECULAR}),
        .emissionMap = properties.map({aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}),
        .normalMap = properties.map({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT}),
        .heightMap = properties.map({aiTextureType_DISPLACEMENT, aiTextureType_HEIGHT}),
        .opacityMap = properties.map({aiTextureType_OPACITY}),
        .occlusionMap = properties.map({aiTextureType_AMBIENT_OCCLUSION})};
    if (file.dialect != Dialect::Other && stated.diffuseMap.isSet())
        stated.diffuse.reset(); // in these formats a map takes the colour's place
    if (stated.specular)
        *stated.specular = glm::min(*stated.specular * properties.number("$mat.shinpercent").value_or(1), 1.0);
    return stated;
}

StatedMaterial readStated(AssimpProperties &properties, const AssimpFile &file)
{
    StatedMaterial stated = readCommon(properties, file);
    // 3DS holds glossiness in per cent, of which 3ds Max makes an exponent from 1 to 1024.
    if (file.dialect == Dialect::Studio3ds && stated.exponent)
        stated.exponent = roundToDigits(std::exp2(std::min(*stated.exponent, 100.0) / 10), 4);
    // Assimp fills in a highlight for surfaces that have none.
    if (properties.number("$mat.shadingm") == aiShadingMode_Gouraud
        && (file.dialect == Dialect::Collada || file.dialect == Dialect::Studio3ds)) {
        stated.specular.reset();
        stated.exponent.reset();
    }
    if (file.dialect == Dialect::Fbx)
        readFbxShader(properties, file.isFromBlender, stated);
    else
        stated.setShininessMap(properties.map({aiTextureType_SHININESS}), false);
    return stated;
}

} // namespace

SourceMaterial convertMaterial(const AssimpFile &file, unsigned material, Import &import)
{
    AssimpProperties properties(file, material, import);
    // Assimp makes up a material where the file has none.
    const QString name = properties.name();
    if (file.scene.mMaterials[material]->GetTextureCount(aiTextureType_DIFFUSE) == 0
        && (file.dialect == Dialect::Bare || name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT"))
        return standInMaterial();
    SourceMaterial source = convertMaterial(readStated(properties, file), import);
    file.scene.mMaterials[material]->Get(AI_MATKEY_TWOSIDED, source.look.twoSided);
    properties.warnOfUnusedMaps(source.look);
    return source;
}

UvSet tangentUvSetOf(const aiScene &scene, unsigned material)
{
    int set = -1;
    scene.mMaterials[material]->Get(AI_MATKEY_UVWSRC(aiTextureType_NORMALS, 0), set);
    const bool isSecond = uvSetsOf(scene, material).indexOf(unsigned(set)) == 1;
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
