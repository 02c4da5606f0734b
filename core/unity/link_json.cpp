#include "core/unity/link_json.h"

#include "core/json/comments.h"
#include "core/json/writing.h"
#include "core/looks/look_json.h"
#include "core/scene/fields.h"
#include "core/unity/attributes.h"
#include "core/unity/code_edits.h"
#include "core/unity/code_files.h"
#include "core/unity/code_json.h"
#include "core/unity/drives.h"
#include "core/unity/recognition.h"
#include "core/unity/running.h"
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

Look lookInFile(const JsonAt &file, Problems &warnings)
{
    if (!isUnityFile(file.string()))
        file.refuse("the path of a .shader or a .mat");
    const Result<Look> read = attempt([&] { return readUnityFile(file.filePath(), warnings); });
    if (!read)
        file.rejectFor(read.error());
    return *read;
}

/// Of a material that is linked to no file. Only its link counts.
Look ownLook(ObjectReader &object, Problems &warnings)
{
    UnityLink link;
    if (const std::optional<JsonAt> declarations = object.take("declarations"))
        link = readDeclarations(*declarations, warnings);
    link.shaderName = object.takeString("shader");
    const Property gamma{.type = PropertyType::Switch, .defaultValue = false};
    if (const std::optional<JsonAt> isGamma = object.take("gamma"))
        link.isGamma = std::get<bool>(readValue(*isGamma, gamma, warnings));
    link.keywords = object.takeString("keywords").split(' ', Qt::SkipEmptyParts);
    if (const std::optional<JsonAt> queue = object.take("queue"))
        link.queue = int(std::clamp(queue->number(), 0.0, 5000.0));
    if (const std::optional<JsonAt> code = object.take("code"))
        attachCode(link, readCode(*code, warnings));
    Look look;
    setUnityLink(look, std::move(link));
    return look;
}

void readValues(const JsonAt &at, Look &look, Problems &warnings)
{
    UnityLink link = *look.unity;
    QList<JsonAt> unread = at.members();
    // A keyword may bring the rows that some of the other values are for.
    for (int round = 0; round < 2; ++round) {
        QStringList read;
        unread.removeIf([&](const JsonAt &member) {
            const Property *property = link.property(member.json->key);
            if (property)
                link.values.insert(read.emplaceBack(property->name),
                                   withoutExtras(readValue(member, *property, warnings)));
            return property != nullptr;
        });
        followKeywords(link, read);
    }
    for (const JsonAt &member : std::as_const(unread))
        warnings.append(warning(member.place(), "the shader has no such property"));
    setUnityLink(look, std::move(link));
}

/// Whether a file that does not say so was saved with a preview of the user's own choosing.
bool choosesEffect(const Look &look, const Drives &drives, const Look &given)
{
    const auto isChanged = [&](const Property &property) {
        return look.values.contains(property.name) && !drives.contains(property.name)
               && look.value(property) != given.value(property);
    };
    return look.effect.text != given.effect.text || std::ranges::any_of(look.effect.properties, isChanged)
           || std::ranges::any_of(fieldsOf<Look>(),
                                  [&](const Field<Look> &field) { return field.get(look) != field.get(given); });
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
        if (!property.has(codeAttribute))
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
    if (!link.code)
        return json;
    json.add("runs", Json::boolean(!link.prefersEffect));
    json.add("keywords", Json::string(link.keywords.join(' ')));
    if (link.queue)
        json.add("queue", Json::number(*link.queue));
    json.add("code", codeJson(*link.code, holder));
    if (link.draft)
        json.add("text", Json::string(link.draft->text()));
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
    const bool isCodeEdited = edits.contains(codeEdit);
    edits.removeIf([&](const QString &key) { return !link.values.contains(key); });
    Json unity = Json::object();
    unity.add("file", std::move(path));
    if (!edits.isEmpty())
        unity.add("values", valuesJson(link, edits, holder));
    unity.add("drives", drivesJson(link.drives));
    if (link.code)
        unity.add("runs", Json::boolean(!link.prefersEffect));
    if (isCodeEdited) {
        const QByteArray base =
            link.editedOver.isEmpty()
                ? fingerprint(
                      originOf(material.original ? *material.original : material.look)->look.unity->code->bytes)
                : link.editedOver;
        unity.add("text", Json::string(link.writtenCode()->text()));
        unity.add("editedOver", Json::string(base.toHex()));
    }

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
    const std::optional<JsonAt> file = object.take("file");
    Look given = file ? lookInFile(*file, warnings) : ownLook(object, warnings);
    const QStringList keywords = given.unity->keywords;
    const QByteArray base = QByteArray::fromHex(object.takeString("editedOver").toLatin1());
    if (const std::optional<JsonAt> text = object.take("text"); text && given.unity->code) {
        const SharedUnityCode inFile = given.unity->code;
        typeCode(given, editedCode(*inFile, text->string()));
        if (!base.isEmpty() && base != fingerprint(inFile->bytes) && text->string() != inFile->text()) {
            setEditedOver(given, base);
            warnings.append(warning(
                {inFile->file},
                "this shader has changed since the scene's own version of it was edited; that version is shown"));
        }
    }
    if (const std::optional<JsonAt> values = object.take("values"))
        readValues(*values, given, warnings);

    UnityLink link = *given.unity;
    if (!file && link.code) {
        link.keywords = keywords;
        attachCode(link, link.code);
    }
    if (const std::optional<JsonAt> drives = object.take("drives"))
        link.drives = readDrives(*drives, warnings);
    const Property runs{.type = PropertyType::Switch, .defaultValue = true};
    const std::optional<JsonAt> stated = object.take("runs");
    link.prefersEffect = link.code
                         && (stated ? !std::get<bool>(readValue(*stated, runs, warnings))
                                    : choosesEffect(look, link.drives, given));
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
