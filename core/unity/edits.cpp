#include "core/unity/edits.h"

#include "core/scene/fields.h"
#include "core/unity/attributes.h"
#include "core/unity/code_edits.h"
#include "core/unity/code_files.h"
#include "core/unity/drives.h"
#include "core/unity/running.h"
#include "core/unity/writing.h"

namespace glint::unity {
namespace {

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

} // namespace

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

Value valueIn(const Look &base, const Look &look, const QString &name)
{
    return base.unity->values.contains(name) ? base.unity->values[name] : look.unity->property(name)->defaultValue;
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

Look withCodeOf(const Look &other, Look look)
{
    if (look.unity->code && other.unity->code && look.unity->code != other.unity->code)
        std::ignore = takeCode(look, other.unity->code);
    return look;
}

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

} // namespace glint::unity
