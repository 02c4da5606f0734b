#include "core/unity/reading.h"

#include "core/base/file_formats.h"
#include "core/base/files.h"
#include "core/scene/roles.h"
#include "core/unity/attributes.h"
#include "core/unity/code_files.h"
#include "core/unity/drives.h"
#include "core/unity/importer.h"
#include "core/unity/recognition.h"
#include "core/unity/running.h"
#include "core/unity/stock_habits.h"
#include "core/unity/stock_shaders.h"
#include "core/unity/writing.h"

#include <QFileInfo>

namespace glint::unity {
namespace {

QByteArray bytesOf(const QString &file)
{
    return require(readBytes(file, maxTextFileBytes));
}

/// Outside a project, a shader that Glint wrote says which colour space it is for.
void followProject(UnityLink &link, const Project &project)
{
    if (!project.root().isEmpty())
        link.isGamma = project.isGamma();
}

/// Null for a shader that Glint wrote only to hold a Properties block.
SharedUnityCode codeOf(const Shader &shader, const SourceText &source, const QByteArray &bytes, Project &project,
                       UnityOrigin &origin)
{
    if (shader.exported && !shader.hasCode)
        return {};
    SharedUnityCode code = gatherCode(source.file(), bytes, source.editableText(), project);
    for (const QString &file : code->texts.keys()) {
        if (file != source.file())
            origin.sources.append(file);
    }
    return code;
}

/// Follows a .mat's references to its parents, its shader and its images.
class MaterialResolver
{
public:
    MaterialResolver(UnityOrigin &origin, Project &project, Problems &warnings)
        : m_origin(origin), m_project(project), m_warnings(warnings)
    {
    }

    Look resolve()
    {
        const MaterialFile material = withParents(readMaterial(materialSource(m_origin.file, m_origin.bytes)));
        m_shaderLine = material.shaderLine;
        const std::optional<Shader> shader = findShader(material.shader);
        UnityLink link = linkOf(shader.value_or(Shader()));
        m_origin.isExported = shader && shader->exported;
        followProject(link, m_project);
        link.queue = material.queue;
        link.keywords = material.keywords;
        link.keywords.sort();
        if (m_code)
            attachCode(link, m_code);
        else if (m_obstacle)
            setObstacle(link, *m_obstacle);
        takeEntries(link, material, shader.has_value());
        for (const Property &property : std::as_const(link.properties)) {
            if (isKeywordOnly(property))
                link.values[property.name] = double(material.keywords.contains(property.name));
        }

        Look look = previewOf(shader.value_or(Shader()), link);
        // Other shaders leave a white emission behind, which only a keyword switches on.
        if (!shader && !material.keywords.contains("_EMISSION")
            && look.values.value(nameFor(look.effect, Role::EmissionColor)) == Value(Color(1)))
            setDrive(look, nameFor(look.effect, Role::EmissionColor), std::nullopt);
        checkImages(look);
        return look;
    }

private:
    void warn(const QString &cause) { m_warnings.append(warning({m_origin.file}, cause)); }

    /// A variant holds only what it overrides, so its own entries come first.
    MaterialFile withParents(MaterialFile material)
    {
        for (Reference parent = material.parent; parent.isSet();) {
            const QString file = m_project.find(parent.guid);
            if (file.isEmpty() || file == m_origin.file || m_origin.sources.contains(file)) {
                warn(QString("the parent of this variant (GUID %1) %2, so what it inherits is at its defaults")
                         .arg(parent.guid, file.isEmpty() ? "was not found" : "descends from itself"));
                break;
            }
            m_origin.sources.append(file);
            const auto read = attempt([&] { return readMaterial(materialSource(file, bytesOf(file))); });
            if (!read) {
                m_warnings.append(warning(read.error().place, read.error().cause));
                break;
            }
            material.entries += read->entries;
            if (!material.shader.isSet())
                material.shader = read->shader;
            material.queue = material.queue ? material.queue : read->queue;
            parent = read->parent;
        }
        return material;
    }

    std::optional<Shader> findShader(const Reference &reference)
    {
        if (std::optional<Shader> stock = stockShader(reference))
            return stock;
        const QString file = reference.guid == builtinGuid ? QString() : m_project.find(reference.guid);
        if (!isShaderFile(file)) {
            m_obstacle = {
                {m_origin.file, m_shaderLine},
                !file.isEmpty()
                    ? QString("%1 is a Shader Graph, which Glint cannot run").arg(QFileInfo(file).fileName())
                : reference.guid == builtinGuid
                    ? QString("its shader is one of Unity's own that Glint does not know")
                    : QString("its shader (GUID %1) is not in the project").arg(reference.guid)};
            return std::nullopt;
        }
        m_origin.sources.append(file);
        Result<Shader> shader = attempt([&] {
            const QByteArray bytes = bytesOf(file);
            const SourceText source(file, bytes);
            Shader read = readShader(source, m_warnings);
            m_code = codeOf(read, source, bytes, m_project, m_origin);
            return read;
        });
        if (shader)
            return std::move(*shader);
        m_obstacle = shader.error();
        m_warnings.append(warning(shader.error().place, shader.error().cause));
        return std::nullopt;
    }

    /// A material has only the image and its tiling. The image's importer has more, and `declared` has what a
    /// shader of Glint's does to any image in the slot.
    Value valueOf(const MaterialEntry &entry, const Value &declared)
    {
        Value value = finite(entry.property.defaultValue);
        auto *texture = std::get_if<Texture>(&value);
        if (!texture || !entry.texture.isSet())
            return value;
        if (entry.texture.guid != builtinGuid)
            texture->image.file = m_project.find(entry.texture.guid);
        if (!texture->isSet()) {
            texture->lostGuid = entry.texture.guid;
            return value;
        }
        const Texture slot = std::holds_alternative<Texture>(declared) ? std::get<Texture>(declared) : Texture();
        takeImporterSettings(*texture, slot, m_origin.isExported);
        return value;
    }

    /// Without its shader, all that is known of a property is its name and its value.
    static Property guessed(Property stored)
    {
        const Value value = finite(stored.defaultValue);
        if (const std::optional<Property> stock = stockProperty(stored)) {
            const double number = stored.isNumber() ? std::get<double>(value) : 0;
            if (stock->type != PropertyType::Range || number <= stock->slider.max)
                stored = *stock;
            stored.label = stored.name;
            stored.attributes.removeIf(
                [](const Attribute &attribute) { return attribute.name == keywordAttribute; });
        }
        if (stored.type == PropertyType::Color && stored.name.contains("Emissi"))
            stored.attributes.append(Attribute{"HDR"});
        stored.defaultValue = stored.type == PropertyType::Texture ? Texture() : value;
        return stored;
    }

    /// One name may be in two lists, where a shader changed its type. The shader says which counts.
    void takeEntries(UnityLink &link, const MaterialFile &material, bool hasShader)
    {
        QHash<QString, QString> unread;
        for (const Property &property : std::as_const(link.properties))
            unread.insert(property.name, sectionOf(property));
        for (const MaterialEntry &entry : material.entries) {
            const QString &name = entry.property.name;
            if (!link.values.contains(name)) {
                Property &property = link.properties.emplace_back(guessed(entry.property));
                if (hasShader)
                    property.attributes << Attribute{"HideInInspector"} << Attribute{leftoverAttribute};
            } else if (unread.value(name) != sectionOf(entry.property)) {
                continue;
            }
            unread.remove(name);
            link.values.insert(name, valueOf(entry, link.values.value(name)));
        }
    }

    void checkImages(Look &look)
    {
        QStringList lost = runsCode(look) ? look.unity->facts->usedProperties.values() : QStringList();
        for (const Drive &drive : runsCode(look) ? Drives() : look.unity->drives)
            lost.append(drive.source);
        lost.removeIf([&](const QString &name) {
            const Value value = look.unity->values.value(name);
            return !std::holds_alternative<Texture>(value) || std::get<Texture>(value).lostGuid.isEmpty();
        });
        lost.sort();
        lost.removeDuplicates();
        if (!lost.isEmpty())
            warn(QString("the project has no image file for %1; the preview does without").arg(lost.join(", ")));
        for (const Role role : {Role::BaseMap, Role::SmoothnessMap}) {
            const QString file = textureFor(look, role).image.file;
            const bool readsAlpha = role == Role::BaseMap ? look.alphaMode != AlphaMode::Opaque
                                                          : channelFor(look, role) == Channel::Alpha;
            if (readsAlpha && !file.isEmpty() && dropsAlpha(file))
                warn(QString("the preview uses the alpha of %1, although its Alpha Source is None")
                         .arg(QFileInfo(file).fileName()));
        }
        if (const QStringList undrawn = undrawnStockFeatures(*look.unity); !undrawn.isEmpty())
            warn("the preview does not draw " + undrawn.join(", "));
    }

    UnityOrigin &m_origin;
    Project &m_project;
    Problems &m_warnings;
    int m_shaderLine = 0;
    SharedUnityCode m_code;
    std::optional<Problem> m_obstacle; ///< Why there is none.
};

} // namespace

bool isShaderFile(const QString &path)
{
    return path.endsWith(".shader", Qt::CaseInsensitive);
}

bool isUnityFile(const QString &path)
{
    return formatOf(path).has(FileCapability::InUnityProject);
}

const UnityOrigin *originOf(const Look &look)
{
    return look.unity ? look.unity->origin.get() : nullptr;
}

void setOrigin(Look &look, UnityOrigin origin)
{
    UnityLink link = *look.unity;
    link.origin = std::make_shared<const UnityOrigin>(std::move(origin));
    setUnityLink(look, std::move(link));
}

Look readUnityFile(const QString &file, Project &project, Problems &warnings)
{
    UnityOrigin origin{file, bytesOf(file)};
    origin.version = FileVersion::of(origin.bytes);
    if (isShaderFile(file)) {
        const SourceText source(file, origin.bytes);
        const Shader shader = readShader(source, warnings);
        UnityLink link = linkOf(shader);
        followKeywords(link, link.values.keys());
        if (const SharedUnityCode code = codeOf(shader, source, origin.bytes, project, origin))
            attachCode(link, code);
        origin.isExported = shader.exported.has_value();
        followProject(link, project);
        origin.look = previewOf(shader, std::move(link));
    } else {
        origin.look = MaterialResolver(origin, project, warnings).resolve();
    }
    Look look = origin.look;
    setOrigin(look, std::move(origin));
    return look;
}

Look readUnityFile(const QString &file, Problems &warnings)
{
    Project project(file);
    return readUnityFile(file, project, warnings);
}

QList<Property> declaredIn(const Look &look)
{
    const UnityOrigin &origin = *originOf(look);
    QList<Property> properties;
    Problems warnings;
    if (isShaderFile(origin.file)) {
        properties = readShader({origin.file, origin.bytes}, warnings).properties;
    } else {
        for (const MaterialEntry &entry : readMaterial({origin.file, origin.bytes}).entries)
            properties.append(entry.property);
    }
    for (Property &property : properties) {
        const Value value = look.unity->values.value(property.name);
        if (value.index() == property.defaultValue.index()
            && (property.type == PropertyType::Texture || value != origin.look.unity->values.value(property.name)))
            property.defaultValue = value;
    }
    return properties;
}

} // namespace glint::unity
