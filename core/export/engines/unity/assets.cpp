#include "core/export/engines/unity/assets.h"

#include "core/scene/roles.h"
#include "core/unity/project.h"

#include <QDir>
#include <QRegularExpression>

namespace glint::engines {

UnityAssets::UnityAssets(const ExportJob &job, Bundle &bundle) : m_job(job), m_bundle(bundle)
{
    if (bundle.folder().isEmpty())
        return;
    const unity::Project &project = bundle.unityProject();
    m_projectRoot = project.root();
    if (!m_projectRoot.isEmpty() && project.isGamma() != (job.scene.colorSpace == ColorSpace::Gamma)) {
        bundle.warn(warning({m_projectRoot}, QString("this project's Color Space is %1 and the scene's is not, so "
                                                     "materials will look different there")
                                                 .arg(project.isGamma() ? "Gamma" : "Linear")));
    }
}

std::pair<Texture, QString> UnityAssets::addTexture(const Property &property)
{
    Texture texture = m_job.material.look.texture(property.name);
    const TextureImport wanted(property, texture);
    const QString &source = texture.image.file;
    if (!m_projectRoot.isEmpty() && wanted.kind == TextureKind::Flat && texture.image.embedded < 0
        && unity::Project(source).root() == m_projectRoot) {
        const bool isUnitysWork = texture.normalForm == NormalForm::TwoChannel || texture.opacity == texture.image
                                  || unity::metaValue(unity::metaOf(source), "convertToNormalMap") == "1";
        if (const QString guid = unity::guidOf(source);
            !guid.isEmpty() && (isUnitysWork || !m_bundle.converts(imageOf(property, texture)))) {
            checkImporter(source, unity::metaOf(source), property);
            return {texture, guid};
        }
    }
    const QString file = copyImage(imageOf(property, texture), wanted);
    texture.image = {QFileInfo(m_bundle.pathOf(file)).absoluteFilePath()};
    texture.opacity = {};
    if (const auto meta = m_bundle.existing(file + ".meta"))
        checkImporter(texture.image.file, QString::fromUtf8(*meta), property);
    return {texture, addMeta(file, stableGuid({sceneIdentity(m_job.scene), file, "texture"}), wanted.metaText())};
}

QString UnityAssets::addShader(const QString &file, const QString &text, const QString &newGuid)
{
    m_bundle.addText(file, text);
    return addMeta(file, newGuid, "ShaderImporter:\n  defaultTextures: []\n  userData: \n");
}

void UnityAssets::addMaterial(unity::NewMaterial material)
{
    const QString file = m_job.stem + ".mat";
    material.name = m_job.stem; // Unity complains of any name but the file's
    const Look &look = m_job.material.look;
    material.isEmissive =
        glm::dvec3(std::get<Color>(look.value(*propertyFor(look.effect, Role::EmissionColor)))) != glm::dvec3(0);
    m_bundle.add(file, unity::materialText(material));
    addMeta(file, m_job.guid("material"),
            "NativeFormatImporter:\n  externalObjects: {}\n  mainObjectFileID: 2100000\n  userData: \n");
}

QString UnityAssets::shaderName(const QString &file, const QString &wanted)
{
    if (m_bundle.folder().isEmpty())
        return wanted;
    QString present = unity::shaderNameOf(m_bundle.pathOf(file));
    if (present == wanted || (present.startsWith(wanted + " (") && present.endsWith(')')))
        return present;
    QString name = wanted;
    for (int number = 2; !m_bundle.unityProject().shaderNamed(name).isEmpty(); ++number)
        name = wanted + " (" + QString::number(number) + ')';
    return name;
}

QString UnityAssets::freeGuid(QString guid)
{
    while (!m_bundle.folder().isEmpty() && !m_bundle.unityProject().find(guid).isEmpty())
        guid = stableGuid({guid, QDir(m_bundle.unityProject().top()).relativeFilePath(m_bundle.folder())});
    return guid;
}

QString UnityAssets::addMeta(const QString &file, const QString &newGuid, const QString &importer)
{
    const std::optional<QByteArray> existing = m_bundle.existing(file + ".meta");
    if (!existing) {
        QString guid = freeGuid(newGuid);
        m_bundle.addText(file + ".meta", "fileFormatVersion: 2\nguid: " + guid + '\n' + importer);
        return guid;
    }
    static const QRegularExpression guidForm(R"(\A[0-9a-fA-F]{32}\z)");
    QString guid = unity::metaValue(QString::fromUtf8(*existing), "guid");
    if (!guidForm.match(guid).hasMatch())
        reject({m_bundle.pathOf(file + ".meta")},
               "it has no guid, and Glint never overwrites a .meta: mend or delete it");
    return guid;
}

void UnityAssets::checkImporter(const QString &file, const QString &meta, const Property &property)
{
    const QString advice = TextureImport(property, m_job.material.look.texture(property.name)).adviceOn(meta);
    if (!advice.isEmpty())
        m_bundle.warn(
            warning({file}, QString("Unity imports this otherwise than %1 needs: %2").arg(property.name, advice)));
}

QString UnityAssets::copyImage(const TextureImage &image, const TextureImport &wanted)
{
    QString file = wanted.kind == TextureKind::Cube
                       ? m_bundle.addCubeStrip(image.image)
                       : m_bundle.addImage(image, {"png", "jpg", "tga", "bmp", "tif", "tiff"});
    // An image file serves the whole scene, whichever material is exported. A ramp is one material's.
    if (wanted == firstImport(wanted.isRamp ? QList{m_job.material} : m_job.scene.materials, image.image))
        return file;
    const QFileInfo first(file);
    QString second = QString("%1 (%2).%3").arg(first.completeBaseName(), wanted.label(), first.suffix());
    m_bundle.addImageAgain(second, file);
    return second;
}

} // namespace glint::engines
