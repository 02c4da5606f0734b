#include "core/export/bundle.h"

#include "core/base/text.h"
#include "core/base/udim.h"
#include "core/images/cube_faces.h"
#include "core/images/images.h"
#include "core/images/png.h"
#include "core/images/radiance.h"
#include "core/scene/skies.h"
#include "core/sky/prefiltered_sky.h"
#include "core/writing/output_records.h"

#include <QBuffer>
#include <QDir>
#include <QImageReader>

namespace glint {
namespace {

/// As radiance, which half floats might not hold.
QImage sharpestLevelOf(const SkyAtlas &atlas)
{
    QImage image = atlas.image.copy(atlas.levels.first()).convertToFormat(QImage::Format_RGBX32FPx4);
    for (glm::vec4 &texel :
         std::span(reinterpret_cast<glm::vec4 *>(image.bits()), image.sizeInBytes() / sizeof(glm::vec4)))
        texel *= glm::vec4(glm::vec3(float(atlas.scale)), 1);
    return image.scaled(image.size().expandedTo({8, 4})); // the least that radianceBytes() takes
}

QString folded(const QString &name)
{
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

/// Browsers and some engines turn a photograph as its EXIF data says, and Glint does not. As a PNG it has none.
bool asksToBeTurned(const QByteArray &image)
{
    QBuffer file;
    file.setData(image);
    return QImageReader(&file).transformation() != QImageIOHandler::TransformationNone;
}

} // namespace

QString FileNames::claim(const QString &wanted)
{
    const QString name = uniqueName(safeFileName(wanted),
                                    [&](const QString &candidate) { return m_taken.contains(folded(candidate)); });
    m_taken.insert(folded(name));
    return name;
}

Bundle::Bundle(const Scene &scene, QString folder, QSet<QString> stems, Assets &assets)
    : m_folder(std::move(folder)), m_stems(std::move(stems)), m_assets(assets)
{
    // Named up front, so that exporting one material does not overwrite another's image. Those that lie in the
    // folder already go first, and so keep their names and their pixels.
    QList<ImageRef> images;
    for (const Material &material : scene.materials) {
        for (const Value &value : material.look.values) {
            if (const auto *texture = std::get_if<Texture>(&value); texture && texture->image.isFile())
                images.append(texture->image);
        }
    }
    std::ranges::stable_partition(
        images, [&](const ImageRef &image) { return image.file == pathOf(QFileInfo(image.file).fileName()); });
    for (const ImageRef &image : std::as_const(images))
        imageStem(image);
}

void Bundle::beginMaterial(const QString &stem, const Look &look)
{
    m_rampNames.clear();
    for (const Property &property : look.effect.properties) {
        if (const ImageRef image = look.texture(property.name).image; image.isGradient()) {
            const QString slot = property.name.sliced(property.name.startsWith('_') ? 1 : 0);
            m_rampNames.append({image, m_imageNames.claim(stem + '-' + slot) + ".png"});
        }
    }
}

void Bundle::add(const QString &name, const QByteArray &bytes)
{
    const OutputFile file{pathOf(name), bytes};
    const auto [earlier, isNew] = m_filesByName.tryInsert(folded(file.path), file);
    if (isNew)
        m_files.append(file);
    else if (earlier->bytes != bytes)
        reject({file.path},
               "two files of the export would have this name; rename a material, an image or an effect");
}

QString Bundle::addImage(const TextureImage &texture, const QStringList &endings)
{
    const ImageRef &image = texture.image;
    if (image.isGradient() && !texture.opacity.isSet())
        return addRamp(image);
    const Assets::ImageFile file = require(m_assets.imageFile(texture));
    if (file.isMade)
        return addConverted(texture, file.bytes);
    const bool isKept = endings.contains(file.ending) && !asksToBeTurned(file.bytes);
    const QString ending = '.' + (isKept ? file.ending : "png");
    if (QString known = imageStem(image) + ending; !bytesOf(known).isEmpty())
        return known;
    const QByteArray bytes = isKept ? file.bytes : pngBytes(require(m_assets.texture(texture)));
    const QString source = image.embedded < 0 ? image.file : image.file + '#' + QString::number(image.embedded);
    while (!isFreeFor(imageStem(image) + ending, source, bytes))
        m_imageStems.remove({image.file, image.embedded});
    const QString name = imageStem(image) + ending;
    add(name, bytes);
    m_imageSources.insert(pathOf(name), source);
    return name;
}

QString Bundle::addConverted(const TextureImage &texture, const QByteArray &png)
{
    if (const auto known = std::ranges::find(m_madeNames, texture, &std::pair<TextureImage, QString>::first);
        known != m_madeNames.end())
        return known->second;
    const ImageRef &named = texture.image.isFile() ? texture.image : texture.opacity;
    const QString source = named.file + "#converted";
    const char *ending = texture.opacity.isSet()  ? "-with-opacity"
                         : isUdimPath(named.file) ? "-tiles"
                                                  : "-normals";
    QString name;
    while (name.isEmpty() || !isFreeFor(name, source, png))
        name = m_imageNames.claim(imageStem(named) + ending) + ".png";
    add(name, png);
    m_imageSources.insert(pathOf(name), source);
    return m_madeNames.emplaceBack(texture, name).second;
}

QString Bundle::addMadeImage(const ImageRef &source, const QString &ending, const QImage &made)
{
    const QString name = imageStem(source) + ending + ".png";
    add(name, pngBytes(made));
    m_imageSources.insert(pathOf(name), source.file);
    return name;
}

QStringList Bundle::addCubeFaces(const ImageRef &image)
{
    static const QStringList endings{".px", ".nx", ".py", ".ny", ".pz", ".nz"};
    QStringList names;
    for (const QImage &face : require(cubeFaces(require(m_assets.image(image)), {image.file})))
        names.append(addMadeImage(image, endings[names.size()], face));
    return names;
}

QString Bundle::addCubeStrip(const ImageRef &image)
{
    const std::array<QImage, 6> faces = require(cubeFaces(require(m_assets.image(image)), {image.file}));
    return addMadeImage(image, ".cube", stripOf({faces.begin(), faces.end()}));
}

QString skyCopyName(const Sky &sky)
{
    const QFileInfo file(skyFile(sky.image));
    return safeFileName(file.completeBaseName())
           + (sky.hasSun ? ".sky." + safeFileName(file.suffix().toLower()) : ".sunless.sky.hdr");
}

QString Bundle::addSkyAtlas(const Sky &sky)
{
    const QString name = safeFileName(QFileInfo(skyFile(sky.image)).completeBaseName())
                         + (sky.hasSun ? "" : ".sunless") + ".atlas.hdr";
    if (bytesOf(name).isEmpty())
        add(name, radianceBytes(m_assets.lightOf(sky)->lighting.image));
    m_imageSources.insert(pathOf(name), skyFile(sky.image));
    return name;
}

void Bundle::addSkyFile(const Sky &sky)
{
    const QString name = skyCopyName(sky);
    if (bytesOf(name).isEmpty())
        add(name, sky.hasSun ? require(readBytes(skyFile(sky.image), maxImageFileBytes))
                             : radianceBytes(sharpestLevelOf(m_assets.lightOf(sky)->lighting)));
    m_imageSources.insert(pathOf(name), skyFile(sky.image));
}

void Bundle::addImageAgain(const QString &name, const QString &first)
{
    add(name, bytesOf(first));
    if (m_imageSources.contains(pathOf(first)))
        m_imageSources.insert(pathOf(name), m_imageSources.value(pathOf(first)));
}

QString Bundle::addRamp(const ImageRef &ramp)
{
    for (const auto &[image, name] : std::as_const(m_rampNames)) {
        if (image == ramp) {
            add(name, require(m_assets.imageFile({ramp})).bytes);
            return name;
        }
    }
    reject({m_folder}, "the gradient belongs to none of the material's properties");
}

bool Bundle::isFreeFor(const QString &name, const QString &source, const QByteArray &bytes) const
{
    const QFileInfo present(pathOf(name));
    return m_folder.isEmpty() || !present.exists() || isRecordedFor(pathOf(name), {Maker::Job::CopyImage, source})
           || (present.size() == bytes.size() && readBytes(pathOf(name), maxImageFileBytes) == bytes)
           || isUsedOnlyByOwnFiles(name);
}

// For an earlier export that this computer has no record of.
bool Bundle::isUsedOnlyByOwnFiles(const QString &image) const
{
    QByteArrayList mentions{'"' + image.toUtf8() + '"', '/' + image.toUtf8() + '"'};
    if (const QString guid = unity::guidOf(pathOf(image)); !guid.isEmpty())
        mentions.append(guid.toLatin1());
    bool isUsed = false;
    for (const QFileInfo &file :
         QDir(m_folder).entryInfoList({"*.json", "*.tres", "*.cs", "*.fx", "*.mat", "*.js"}, QDir::Files)) {
        const QByteArray text = readBytes(file.filePath(), maxTextFileBytes).value_or(QByteArray());
        if (std::ranges::none_of(mentions, [&](const QByteArray &mention) { return text.contains(mention); }))
            continue;
        if (!m_stems.contains(file.completeBaseName()))
            return false;
        isUsed = true;
    }
    return isUsed;
}

unity::Project &Bundle::unityProject()
{
    if (!m_project)
        m_project.emplace(QFileInfo(pathOf("asset")).absoluteFilePath());
    return *m_project;
}

void Bundle::bringForward(const QString &name, qsizetype index)
{
    const qsizetype from = std::ranges::find(m_files, pathOf(name), &OutputFile::path) - m_files.begin();
    m_files.move(from, std::min(from, index));
}

void Bundle::warn(const Problem &problem)
{
    if (!m_warnings.contains(problem))
        m_warnings.append(problem);
}

QString Bundle::pathOf(const QString &name) const
{
    return m_folder.isEmpty() ? name : QDir::cleanPath(m_folder + '/' + name);
}

std::optional<QByteArray> Bundle::existing(const QString &name) const
{
    if (m_folder.isEmpty() || !QFileInfo::exists(pathOf(name)))
        return std::nullopt;
    return require(readBytes(pathOf(name), maxTextFileBytes));
}

QByteArray Bundle::bytesOf(const QString &name) const
{
    return m_filesByName.value(folded(pathOf(name))).bytes;
}

QString Bundle::imageStem(const ImageRef &image)
{
    QString &stem = m_imageStems[{image.file, image.embedded}];
    if (stem.isEmpty()) {
        const QString base = QFileInfo(image.file).completeBaseName();
        stem = m_imageNames.claim(image.embedded < 0 ? base : base + '-' + QString::number(image.embedded + 1));
    }
    return stem;
}

} // namespace glint
