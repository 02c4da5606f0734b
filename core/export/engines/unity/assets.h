#pragma once

#include "core/export/engines/unity/texture_import.h"
#include "core/export/target.h"
#include "core/unity/writing.h"

namespace glint::engines {

/// Adds one material's files to a bundle as Unity assets: each with a .meta, unless the folder has one.
class UnityAssets
{
public:
    UnityAssets(const ExportJob &job, Bundle &bundle);

    /// Links or copies the image of a texture property. Gives the property's value, naming the file that Unity
    /// will read, and that file's GUID.
    std::pair<Texture, QString> addTexture(const Property &property);
    /// The name that the shader in `file` has, else `wanted`, numbered if the project has a shader of that name.
    QString shaderName(const QString &file, const QString &wanted);
    /// Gives the GUID that the folder's .meta has, else `newGuid` unless the project has that already.
    QString addShader(const QString &file, const QString &text, const QString &newGuid);
    void addMaterial(unity::NewMaterial material);

private:
    QString freeGuid(QString guid);
    QString addMeta(const QString &file, const QString &newGuid, const QString &importer);
    void checkImporter(const QString &file, const QString &meta, const Property &property);
    QString copyImage(const TextureImage &image, const TextureImport &wanted);

    const ExportJob &m_job;
    Bundle &m_bundle;
    QString m_projectRoot; ///< Empty when the folder is in no project.
};

} // namespace glint::engines
