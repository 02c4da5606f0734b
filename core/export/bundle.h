#pragma once

#include "core/assets/assets.h"
#include "core/base/files.h"
#include "core/unity/project.h"

#include <QSet>

namespace glint {

/// Hands out names that any file system can hold and tell apart.
class FileNames
{
public:
    QString claim(const QString &wanted);

private:
    QSet<QString> m_taken;
};

/// "studio.sky.exr"
QString skyCopyName(const Sky &sky);

/// The files of an export, as they are gathered in memory. Names are within the export's folder.
class Bundle
{
public:
    /// `stems` are the names, without endings, of the files that the scene's materials have in the folder.
    Bundle(const Scene &scene, QString folder, QSet<QString> stems, Assets &assets);

    /// Says whose files are added next. `stem` is their name without its ending.
    void beginMaterial(const QString &stem, const Look &look);
    /// Adding the same file twice adds it once, so materials can share it.
    void add(const QString &name, const QByteArray &bytes);
    void addText(const QString &name, const QString &text) { add(name, text.toUtf8()); }
    /// Copies an image and gives the copy's name. It becomes a PNG unless its format is among `endings`. It is
    /// numbered where the folder has another image of its name, which another material may use.
    /// A gradient's image is one of the material's own files, and is named after the material and the property.
    QString addImage(const TextureImage &texture, const QStringList &endings = {"png", "jpg"});
    /// Whether addImage() would write other texels than those of the image's own file.
    bool converts(const TextureImage &texture) const { return require(m_assets.imageFile(texture)).isMade; }
    /// A cube map as six PNGs, +X, -X, +Y, -Y, +Z and -Z.
    QStringList addCubeFaces(const ImageRef &image);
    /// Adds a cube's faces side by side in one PNG.
    QString addCubeStrip(const ImageRef &image);
    /// A sky's prefiltered atlas, as a Radiance file.
    QString addSkyAtlas(const Sky &sky);
    /// Copies a sky's own file, under skyCopyName(). If a light stands in for its sun, the copy has none.
    void addSkyFile(const Sky &sky);
    /// A second copy of an image that was added as `first`.
    void addImageAgain(const QString &name, const QString &first);
    /// Moves a file up to `index` in files(): a main file that had to wait for the names of its images.
    void bringForward(const QString &name, qsizetype index);
    void warn(const Problem &problem);

    /// Empty for an export that is only shown or checked.
    const QString &folder() const { return m_folder; }
    QString pathOf(const QString &name) const;
    /// What the folder holds under that name already, if anything: a .meta, which wins.
    std::optional<QByteArray> existing(const QString &name) const;
    /// What was added under that name.
    QByteArray bytesOf(const QString &name) const;
    /// The Unity project around the folder, which is searched at most once.
    unity::Project &unityProject();
    Assets &assets() const { return m_assets; }

    const QList<OutputFile> &files() const { return m_files; }
    const QHash<QString, QString> &imageSources() const { return m_imageSources; }
    const Problems &warnings() const { return m_warnings; }

private:
    QString addRamp(const ImageRef &ramp);
    QString addConverted(const TextureImage &texture, const QByteArray &png);
    QString addMadeImage(const ImageRef &source, const QString &ending, const QImage &made);
    QString imageStem(const ImageRef &image);
    bool isUsedOnlyByOwnFiles(const QString &image) const;
    bool isFreeFor(const QString &name, const QString &source, const QByteArray &bytes) const;

    QString m_folder;
    QSet<QString> m_stems;
    Assets &m_assets;
    FileNames m_imageNames;
    QMap<std::pair<QString, int>, QString> m_imageStems;
    QList<std::pair<ImageRef, QString>> m_rampNames; ///< Of the present material.
    QList<std::pair<TextureImage, QString>> m_madeNames;
    QHash<QString, QString> m_imageSources;
    QList<OutputFile> m_files;
    QHash<QString, OutputFile> m_filesByName; ///< By the path in one letter case.
    std::optional<unity::Project> m_project;
    Problems m_warnings;
};

} // namespace glint
