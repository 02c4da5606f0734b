#include "core/unity/save_back.h"

#include "core/language/printer.h"
#include "core/scene/fields.h"
#include "core/scene/texture_settings.h"
#include "core/unity/attributes.h"
#include "core/unity/code_edits.h"
#include "core/unity/code_files.h"
#include "core/unity/drives.h"
#include "core/unity/material_changes.h"
#include "core/unity/new_files.h"
#include "core/unity/running.h"
#include "core/unity/shader_file.h"
#include "core/unity/writing.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace glint::unity {
namespace {

/// Undo takes a look back to before the last save, with its origin. The material's original stays up to date.
const UnityOrigin *baseOf(const Material &material)
{
    const UnityOrigin *own = originOf(material.look);
    return own && material.original && originOf(*material.original) ? originOf(*material.original) : own;
}

bool hasSameImage(const Value &first, const Value &second)
{
    const auto *one = std::get_if<Texture>(&first);
    const auto *other = std::get_if<Texture>(&second);
    return !one || !other || (one->image == other->image && one->lostGuid == other->lostGuid);
}

/// `settings` with what a Unity material can hold of `texture`: an image file and its tiling. Glint leaves the
/// image's importer alone, which holds the wrap mode, the filter, sRGB and the flip of green.
Texture withStorablePartsOf(const Texture &texture, Texture settings)
{
    if (!texture.image.isGradient()) {
        settings.image = texture.image;
        settings.lostGuid = texture.lostGuid;
    }
    settings.scale = texture.scale;
    settings.offset = texture.offset;
    settings.extras = texture.extras;
    return settings;
}

bool hasSameSettings(const Value &first, const Value &second)
{
    const auto *one = std::get_if<Texture>(&first);
    const auto *other = std::get_if<Texture>(&second);
    return !one || !other || withStorablePartsOf({}, *one) == withStorablePartsOf({}, *other);
}

/// Compares two values at the precision of Unity's floats.
bool isSame(const Value &first, const Value &second)
{
    return first.index() == second.index() && hasSameImage(first, second) && hasSameSettings(first, second)
           && std::ranges::equal(numbersOf(first), numbersOf(second),
                                 [](double a, double b) { return float(a) == float(b); });
}

/// What `base` has for a property of `look`, which may have come with other code or keywords.
Value valueIn(const Look &base, const Look &look, const QString &name)
{
    return base.unity->values.contains(name) ? base.unity->values[name] : look.unity->property(name)->defaultValue;
}

/// The look's Unity values that differ from those in `base`.
QMap<QString, Value> editsOver(const Look &look, const Look &base)
{
    QMap<QString, Value> edits;
    for (const auto &[name, value] : look.unity->values.asKeyValueRange()) {
        const Value old = valueIn(base, look, name);
        if (old.index() == value.index() && !isSame(old, value))
            edits.insert(name, value);
    }
    return edits;
}

QMap<QString, Value> storableEdits(const Look &look, const UnityOrigin &base)
{
    QMap<QString, Value> edits = editsOver(look, base.look);
    edits.removeIf([&](const auto &edit) {
        const Property &property = *look.unity->property(edit.key());
        // Where a draft has the number is not known.
        const bool isInText = property.name == tunedNumberName && !look.unity->draft;
        if (isShaderFile(base.file))
            return property.type == PropertyType::Texture || (property.has(codeAttribute) && !isInText);
        return property.has(scriptAttribute) || property.name == tunedNumberName;
    });
    for (const auto &[name, value] : edits.asKeyValueRange()) {
        if (auto *texture = std::get_if<Texture>(&value))
            *texture = withStorablePartsOf(*texture, std::get<Texture>(valueIn(base.look, look, name)));
    }
    edits.removeIf([&](const auto &edit) { return isSame(edit.value(), valueIn(base.look, look, edit.key())); });
    return edits;
}

Look withOwnValues(Look look, const QMap<QString, Value> &values)
{
    setOwnValues(look, values);
    return look;
}

bool isCodeEdited(const Look &look, const UnityOrigin &base)
{
    const SharedUnityCode &given = base.look.unity->code;
    return look.unity->code && given && !isSameCode(*look.unity->writtenCode(), *given, isShaderFile(base.file));
}

/// `look` with the code that `other` draws with.
Look withCodeOf(const Look &other, Look look)
{
    if (look.unity->code && other.unity->code && look.unity->code != other.unity->code)
        std::ignore = takeCode(look, other.unity->code);
    return look;
}

/// Gives `look` what the user chose for the preview of `edited`, where that is not what `base` has.
void carryChoices(Look &look, const Look &edited, const Look &base)
{
    if (edited.effect != base.effect || edited.effectDraft)
        look.takeEffectOf(edited);
    look.extras = edited.extras;
    preferEffect(look, edited.unity->prefersEffect);
    for (const Field<Look> &field : fieldsOf<Look>()) {
        if (field.get(edited) != field.get(base))
            field.set(look, field.get(edited));
    }
    const Drives &drives = edited.unity->drives;
    for (const QString &name : drives.keys() + base.unity->drives.keys()) {
        if (drives.value(name) != base.unity->drives.value(name))
            setDrive(look, name, drives.contains(name) ? std::optional(drives[name]) : std::nullopt);
    }
    for (const auto &[name, value] : edited.values.asKeyValueRange()) {
        if (!look.unity->drives.contains(name) && !drives.contains(name)
            && value != base.values.value(name, QString()))
            look.values.insert(name, value);
    }
}

/// A .shader with a look's code, the number that is tuned in that, and its values as the defaults.
QByteArray shaderBytesWith(const UnityOrigin &base, const Look &look, const QMap<QString, Value> &edits)
{
    const UnityLink &link = *look.unity;
    const SourceText source(base.file, base.bytes);
    const bool isNumberEdited = edits.contains(tunedNumberName);
    if (!isNumberEdited && !isCodeEdited(look, base))
        return edits.isEmpty() ? base.bytes : shaderWith(source, edits);
    QString text = link.writtenCode()->text();
    if (const std::optional<CodeExponent> &number = link.facts->exponent;
        isNumberEdited && number && number->from >= 0)
        text.replace(number->from, number->to - number->from,
                     language::floatText(std::get<double>(edits[tunedNumberName])));
    // A draft's defaults have not been read, so only the values that were edited go over them.
    QMap<QString, Value> values = link.draft ? edits : link.values;
    values.removeIf([&](const auto &value) {
        return !link.draft && value.value() == link.property(value.key())->defaultValue;
    });
    return shaderWith({base.file, source.rewrittenAs(text)}, values);
}

/// Has a look run what a shader's file now holds.
void settleCode(Look &look, const QString &file, const QByteArray &bytes)
{
    UnityCode code = *look.unity->writtenCode();
    code.bytes = bytes;
    const QString text = SourceText(file, bytes).editableText();
    Project project(file);
    require(takeCode(look, file == code.file ? editedCode(code, text) : gatherCode(file, bytes, text, project)));
    setEditedOver(look, {});
}

QStringList sourcesWithCodeOf(const Look &look, const UnityOrigin &base)
{
    QStringList files = base.sources + (look.unity->code ? look.unity->code->texts.keys() : QStringList());
    files.removeDuplicates();
    files.removeAll(base.file);
    return files;
}

QByteArray materialBytesWith(const UnityOrigin &base, const Look &look, const QMap<QString, Value> &edits,
                             const QString &path)
{
    if (edits.isEmpty())
        return base.bytes;
    const SourceText source(base.file, base.bytes);
    QList<MaterialChange> changes;
    for (const auto &[name, value] : edits.asKeyValueRange()) {
        const bool changesImage = !hasSameImage(value, valueIn(base.look, look, name));
        // An image that a variant inherits has to be named when its tiling is overridden.
        const auto *texture = std::get_if<Texture>(&value);
        changes.append({*look.unity->property(name), value,
                        texture ? imageGuid(*texture, {.file = path, .path = name}) : QString(), changesImage});
    }
    return materialWith(source, changes);
}

/// A file's text without the numbers that are its properties' values. A shader's code keeps its numbers.
QString withoutValues(const QByteArray &bytes, bool isShader)
{
    static const QRegularExpression number(
        R"((?<![\w.-])(?<!guid: )(?<!fileID: )-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?(?!\w))");
    static const QRegularExpression code(R"(\b(SubShader|Category|CGINCLUDE|HLSLINCLUDE|GLSLINCLUDE)\b)",
                                         QRegularExpression::CaseInsensitiveOption);
    const QString text = QString::fromLatin1(bytes).remove('\r');
    const qsizetype start = isShader ? text.indexOf(code) : -1;
    const qsizetype end = start < 0 ? text.size() : start;
    return text.first(end).replace(number, "0") + text.sliced(end);
}

/// "_MainTex (wrap, rotation)", or only the name if it is not that of a texture with such settings.
QString withExtendedKeys(const QString &name, const Look &look)
{
    const Value value =
        look.unity && look.unity->values.contains(name) ? look.unity->values[name] : look.values.value(name);
    const auto *texture = std::get_if<Texture>(&value);
    const QStringList keys = texture ? extendedKeys(*texture) : QStringList();
    return keys.isEmpty() ? name : QString("%1 (%2)").arg(name, keys.join(", "));
}

/// The textures of which a new .mat would lose something.
QStringList extendedTextures(const Look &look)
{
    QStringList names;
    for (const Property &property : look.effect.properties) {
        if (!extendedKeys(look.texture(property.name)).isEmpty())
            names.append(property.name);
    }
    return names;
}

} // namespace

Merged merged(const Material &material, const Look &fresh)
{
    const UnityOrigin *base = baseOf(material);
    if (!base)
        return {fresh};
    Merged result{fresh};
    QMap<QString, Value> edits = editsOver(material.look, base->look);
    const Look before = withOwnValues(withCodeOf(material.look, base->look), edits);
    if (const SharedUnityCode &theirs = fresh.unity->code; theirs && isCodeEdited(material.look, *base)) {
        const UnityCode &mine = *material.look.unity->writtenCode();
        if (isCodeEdited(fresh, *base) && !isSameCode(mine, *theirs, isShaderFile(base->file)))
            result.conflicts.append(codeEdit);
        typeCode(result.look, editedCode(*theirs, mine.text()));
        setEditedOver(result.look, result.conflicts.isEmpty() ? material.look.unity->editedOver
                                                              : fingerprint(base->look.unity->code->bytes));
    }
    edits.removeIf([&](const auto &edit) {
        return result.look.unity->values.value(edit.key(), edit.value()).index() != edit.value().index();
    });
    for (const auto &[name, value] : edits.asKeyValueRange()) {
        const Value old = valueIn(base->look, material.look, name);
        const Value theirs = fresh.unity->values.value(name, old);
        if (!isSame(theirs, old) && !isSame(theirs, value))
            result.conflicts.append(name);
    }
    setOwnValues(result.look, edits);
    carryChoices(result.look, material.look, before);
    return result;
}

QStringList editedProperties(const Material &material)
{
    const UnityOrigin *base = baseOf(material);
    if (!base)
        return {};
    return storableEdits(material.look, *base).keys()
           + (isCodeEdited(material.look, *base) ? QStringList{codeEdit} : QStringList());
}

bool needsSavingBack(const Material &material)
{
    return material.isInOwnFile() && savesBackTo(material, material.file) && !editedProperties(material).isEmpty();
}

void revertCode(Material &material)
{
    if (!editedProperties(material).contains(codeEdit))
        return;
    std::ignore = takeCode(material.look, baseOf(material)->look.unity->code);
    setEditedOver(material.look, {});
    material.link.clashes.removeAll(codeEdit);
}

void revertProperties(Material &material)
{
    revertCode(material);
    QMap<QString, Value> values;
    for (const QString &name : editedProperties(material))
        values.insert(name, valueIn(baseOf(material)->look, material.look, name));
    if (!values.isEmpty())
        setOwnValues(material.look, values);
}

QStringList previewOnlyEdits(const Material &material)
{
    const UnityOrigin *base = baseOf(material);
    if (!base)
        return {};
    const Look &look = material.look;
    const Look given = withOwnValues(withCodeOf(look, base->look), storableEdits(look, *base));
    QStringList keys = editsOver(look, given).keys();
    if (runsCode(look))
        return keys;
    if (look.effect != given.effect || look.unity->prefersEffect)
        keys.append("effect");
    if (look.unity->drives != given.unity->drives)
        keys.append("drives");
    for (const Field<Look> &field : fieldsOf<Look>()) {
        if (field.get(look) != field.get(given))
            keys.append(field.property.name);
    }
    for (const Property &property : look.effect.properties) {
        if (!look.unity->drives.contains(property.name) && look.value(property) != given.value(property))
            keys.append(property.name);
    }
    return keys;
}

bool savesBackTo(const Material &material, const QString &path)
{
    const UnityOrigin *base = baseOf(material);
    return base && isUnityFile(path) && isShaderFile(base->file) == isShaderFile(path);
}

OutputFile unityFile(Material &material, const QString &path)
{
    if (!savesBackTo(material, path))
        return {path, isShaderFile(path) ? newShader(material.look, path) : newMaterial(material.look, path)};

    const UnityOrigin base = *baseOf(material);
    const QMap<QString, Value> edits = storableEdits(material.look, base);
    const bool isShader = isShaderFile(path);
    OutputFile file{path, isShader ? shaderBytesWith(base, material.look, edits)
                                   : materialBytesWith(base, material.look, edits, path)};
    const FileVersion version = FileVersion::of(file.bytes);
    Look given = base.look;
    if (isShader && material.look.unity->code && (file.bytes != base.bytes || path != base.file)) {
        settleCode(material.look, path, file.bytes);
        given = withCodeOf(material.look, given);
    }
    setOrigin(material.look, {path, file.bytes, withOwnValues(given, edits),
                              sourcesWithCodeOf(material.look, base), version, base.isExported});
    material.home = material.isInOwnFile() && material.file == path ? material.home : Home::File;
    material.file = path;
    material.overrides = {};
    material.settleAs(version);
    return file;
}

std::optional<ShaderEdit> editedShaderOf(Material &material)
{
    const UnityOrigin *known = baseOf(material);
    if (!known || isShaderFile(known->file) || !isCodeEdited(material.look, *known))
        return std::nullopt;
    UnityOrigin base = *known;
    const UnityCode given = *base.look.unity->code;
    const QByteArray bytes =
        SourceText(given.file, given.bytes).rewrittenAs(material.look.unity->writtenCode()->text());
    settleCode(material.look, given.file, bytes);
    base.look = withCodeOf(material.look, base.look);
    base.sources = sourcesWithCodeOf(material.look, base);
    setOrigin(material.look, base);
    material.settleAs(base.version);
    return ShaderEdit{{given.file, bytes}, FileVersion::of(given.bytes)};
}

QString lossOfReplacing(const QByteArray &present, const OutputFile &file)
{
    const bool isShader = isShaderFile(file.path);
    if (withoutValues(present, isShader) == withoutValues(file.bytes, isShader))
        return {};
    return isShader ? "this shader would lose its own text; to change only its numbers, open the shader itself"
                    : "this material would lose its own shader, images and settings; to change only its numbers, "
                      "open the material itself";
}

Problems lossesOfSaving(const Material &material, const QString &path)
{
    Problems losses;
    QStringList keys;
    if (savesBackTo(material, path)) {
        keys = previewOnlyEdits(material);
        const SharedUnityCode &code = material.look.unity->code;
        if (!isShaderFile(path) && path != baseOf(material)->file && editedProperties(material).contains(codeEdit))
            keys.append("the shader's edited code");
        if (isShaderFile(path) && code && code->texts.size() > 1
            && QFileInfo(path).path() != QFileInfo(code->file).path())
            losses.append(warning({path}, "the files that the shader includes are not copied with it"));
    } else {
        if (const QString note = noteOnNewFile(material.look, path); !note.isEmpty())
            losses.append(warning({path}, note));
        if (!isShaderFile(path))
            keys = extendedTextures(material.look);
    }
    for (QString &key : keys)
        key = withExtendedKeys(key, material.look);
    if (!keys.isEmpty())
        losses.append(warning(
            {path}, QString("the file has no place for %1; only a scene keeps that").arg(keys.join(", "))));
    return losses;
}

} // namespace glint::unity
