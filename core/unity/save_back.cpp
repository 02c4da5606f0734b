#include "core/unity/save_back.h"

#include "core/language/printer.h"
#include "core/scene/texture_settings.h"
#include "core/unity/code_edits.h"
#include "core/unity/code_files.h"
#include "core/unity/material_changes.h"
#include "core/unity/new_files.h"
#include "core/unity/running.h"
#include "core/unity/shader_file.h"
#include "core/unity/writing.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace glint::unity {
namespace {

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

bool needsSavingBack(const Material &material)
{
    return material.isInOwnFile() && savesBackTo(material, material.file) && !editedProperties(material).isEmpty();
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
