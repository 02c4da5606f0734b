#include "core/unity/link_json.h"

#include "core/json/comments.h"
#include "core/json/writing.h"
#include "core/looks/look_json.h"
#include "core/unity/attributes.h"
#include "core/unity/drives.h"
#include "core/unity/recognition.h"
#include "core/unity/save_back.h"
#include "core/unity/writing.h"

namespace glint::unity {
namespace {

Drives readDrives(const JsonAt &at, Problems &warnings)
{
    const Property scales{.type = PropertyType::Choice, .defaultValue = QString(), .choices = driveScales()};
    Drives drives;
    for (const JsonAt &member : at.members()) {
        ObjectReader object(member, warnings);
        Drive &drive = drives[member.json->key] = {object.takeString("from")};
        if (const std::optional<JsonAt> scale = object.take("scale")) {
            const QString name = std::get<QString>(readValue(*scale, scales, warnings));
            drive.scale =
                DriveScale(std::ranges::find(driveScales(), name, &Choice::name) - driveScales().begin());
        }
        object.finish();
    }
    return drives;
}

Json valuesJson(const UnityLink &link, const QStringList &names, const QString &holder)
{
    Json values = Json::object();
    for (const QString &name : names)
        values.add(name, valueJson(withoutExtras(link.values[name]), holder));
    return values;
}

UnityLink readDeclarations(const JsonAt &at, Problems &warnings)
{
    QStringList lines;
    for (const JsonAt &line : at.elements())
        lines.append(line.string());
    if (lines.isEmpty())
        return {};
    const auto shader = attempt([&] { return readShaderFragment({{}, lines.join('\n').toUtf8()}, warnings); });
    if (!shader)
        reject(at.place(), QString("line %1: %2").arg(shader.error().place.line).arg(shader.error().cause));
    return linkOf(*shader);
}

} // namespace

Json drivesJson(const Drives &drives)
{
    Json all = Json::object();
    for (const auto &[target, drive] : drives.asKeyValueRange()) {
        Json one = Json::object();
        one.add("from", Json::string(drive.source));
        if (drive.scale != DriveScale::Same)
            one.add("scale", Json::string(driveScales()[int(drive.scale)].name));
        all.add(target, std::move(one));
    }
    return all;
}

Json linkJson(const Look &look, const QString &holder)
{
    const UnityLink &link = *look.unity;
    Json declarations = Json::array();
    QStringList changed;
    for (const Property &property : link.properties) {
        if (property.has(leftoverAttribute) || !isDeclarable(property.name))
            continue;
        declarations.items.push_back(Json::string(ownDeclaration(property)));
        if (link.values[property.name] != property.defaultValue
            || (property.type == PropertyType::Texture && property.defaultValue != Value(Texture())))
            changed.append(property.name);
    }
    Json json = Json::object();
    json.add("shader", Json::string(link.shaderName));
    if (link.isGamma)
        json.add("gamma", Json::boolean(true));
    json.add("declarations", std::move(declarations));
    json.add("values", valuesJson(link, changed, holder));
    json.add("drives", drivesJson(link.drives));
    return json;
}

Json listedJson(const Material &material, const QString &holder)
{
    Json path = Json::string(relativePath(material.file, holder));
    if (!isUnityFile(material.file))
        return path;
    QStringList edits = previewOnlyEdits(material) + editedProperties(material);
    edits.removeDuplicates();
    if (edits.isEmpty() && material.look.extras.comments.isEmpty())
        return path;
    const UnityLink &link = *material.look.unity;
    edits.removeIf([&](const QString &key) { return !link.values.contains(key); });
    Json unity = Json::object();
    unity.add("file", std::move(path));
    if (!edits.isEmpty())
        unity.add("values", valuesJson(link, edits, holder));
    unity.add("drives", drivesJson(link.drives));

    Look preview = material.look;
    preview.unity = {};
    preview.extras.comments.clear();
    preview.values.removeIf([&](const auto &value) { return link.drives.contains(value.key()); });
    Json json = plainLookJson(preview, holder);
    json.add("unity", std::move(unity));
    placeComments(json, material.look.extras.comments);
    return json;
}

void readLink(const JsonAt &at, Look &look, Problems &warnings)
{
    ObjectReader object(at, warnings);
    UnityLink link;
    if (const std::optional<JsonAt> file = object.take("file")) {
        if (!isUnityFile(file->string()))
            file->refuse("the path of a .shader or a .mat");
        const Result<Look> read = attempt([&] { return readUnityFile(file->filePath(), warnings); });
        if (!read)
            file->rejectFor(read.error());
        link = *read->unity;
    } else {
        if (const std::optional<JsonAt> declarations = object.take("declarations"))
            link = readDeclarations(*declarations, warnings);
        link.shaderName = object.takeString("shader");
        const Property gamma{.type = PropertyType::Switch, .defaultValue = false};
        if (const std::optional<JsonAt> isGamma = object.take("gamma"))
            link.isGamma = std::get<bool>(readValue(*isGamma, gamma, warnings));
    }
    if (const std::optional<JsonAt> values = object.take("values")) {
        for (const JsonAt &member : values->members()) {
            if (const Property *property = link.property(member.json->key))
                link.values.insert(property->name, withoutExtras(readValue(member, *property, warnings)));
            else
                warnings.append(warning(member.place(), "the shader has no such property"));
        }
    }
    if (const std::optional<JsonAt> drives = object.take("drives"))
        link.drives = readDrives(*drives, warnings);
    object.finish();
    setUnityLink(look, std::move(link));
    applyDrives(look);
}

void linkToOrigin(Material &material)
{
    if (const UnityOrigin *origin = originOf(material.look)) {
        material.home = Home::File;
        material.file = origin->file;
        material.settleAs(origin->version);
    }
}

} // namespace glint::unity
