#include "core/looks/look_json.h"

#include "core/base/file_formats.h"
#include "core/base/files.h"
#include "core/base/spelling.h"
#include "core/scene/look_parts.h"
#include "core/shading/effects.h"

#include <QDir>

namespace glint {
namespace {

using Type = Json::Type;

const QString effectTextKey = "effectText";
const QString effectDraftKey = "effectDraft";
const QString effectFallbackKey = "effectFallback";

/// Text is written as a list of its lines, which people and version control can read.
QString readLines(const JsonAt &at)
{
    QStringList lines;
    for (const JsonAt &line : at.is(Type::String) ? QList{at} : at.elements())
        lines.append(line.string());
    return lines.join('\n');
}

Effect readEffectText(const JsonAt &at, const QString &name)
{
    Result<Effect> effect = parseEffect(name, readLines(at));
    if (!effect)
        reject(at.place(), QString("line %1: %2").arg(effect.error().place.line).arg(effect.error().cause));
    return std::move(*effect);
}

/// Leaves the look's effect as it is where the object names none.
void readEffect(ObjectReader &object, Look &look, Problems &warnings)
{
    const std::optional<JsonAt> named = object.take("effect");
    const std::optional<JsonAt> text = object.take(effectTextKey);
    const std::optional<JsonAt> draft = object.take(effectDraftKey);
    const std::optional<JsonAt> fallback = object.take(effectFallbackKey);
    if (named || text) {
        const QString name =
            named ? std::get<QString>(readValue(*named, effectProperty(), warnings)) : look.effect.name;
        const Result<Effect> effect = text ? readEffectText(*text, name) : loadEffect(name);
        if (effect) {
            look.takeEffectOf({.effect = *effect, .carriesEffect = text.has_value()});
        } else if (const Result<FileVersion> unfinished = readVersion(name); unfinished && fallback) {
            look.takeEffectOf({.effect = readEffectText(*fallback, name), .effectDraft = unfinished->text});
            look.effect.link = {*unfinished};
        } else {
            named->rejectFor(effect.error());
        }
    }
    if (draft)
        look.effectDraft = readLines(*draft);
}

bool isBuiltinProperty(const QString &name)
{
    return std::ranges::any_of(builtinEffects(),
                               [&](const Choice &effect) { return builtinEffect(effect.name).property(name); });
}

/// The value of a property that the effect does not declare, if it looks like one.
std::optional<Value> readByShape(const JsonAt &at)
{
    const bool isTexture = at.is(Type::Object)
                               ? at.json->find("file") || at.json->find("gradient")
                               : at.is(Type::String) && kindOfFile(at.json->text) == FileKind::Image;
    const Property property{.type = isTexture                                   ? PropertyType::Texture
                                    : at.is(Type::Array) || at.is(Type::String) ? PropertyType::Color
                                                                                : PropertyType::Float};
    Problems warnings;
    const Result<Value> value = attempt([&] { return readValue(at, property, warnings); });
    return value ? std::optional(*value) : std::nullopt;
}

/// A value is kept for the next effect, and its text so that a save spells it the same.
void readUndeclared(const JsonAt &at, Look &look, Problems &warnings)
{
    const QString &name = at.json->key;
    const std::optional<Value> value = readByShape(at);
    if (value)
        look.values.insert(name, *value);
    if (!value || std::holds_alternative<glm::dvec4>(*value))
        look.valueExtras.unknown.insert(name, printJson(*at.json));
    if (isBuiltinProperty(name))
        return;
    QStringList declared;
    for (const Property &property : std::as_const(look.effect.properties))
        declared.append(property.name);
    warnings.append(warning(
        at.place(), QString("%1 has no such property; it is kept but not used").arg(effectLabel(look.effect.name))
                        + didYouMean(name, declared)));
}

bool isSpeltAs(const Value &value, const QByteArray &text)
{
    Problems warnings;
    const Result<Json> json = parseJson(QString::fromUtf8(text), {}, warnings);
    return json && readByShape({&*json}) == value;
}

/// What another effect left behind may not suit this one, and would not be read back.
std::optional<Value> suited(const Property &property, const Value &value)
{
    if (value.index() != property.defaultValue.index())
        return std::nullopt;
    const auto checked =
        validated(property, property.type == PropertyType::Int ? std::round(std::get<double>(value)) : value);
    return checked ? std::optional(*checked) : std::nullopt;
}

Json valuesJson(const Look &look, const QString &holder)
{
    Extras extras = look.valueExtras;
    for (const Property &property : look.effect.properties)
        extras.unknown.remove(property.name);
    ObjectWriter object(extras);
    for (const Property &property : look.effect.properties) {
        if (!look.values.contains(property.name))
            continue;
        if (const std::optional<Value> value = suited(property, look.values[property.name]))
            object.add(property.name, valueJson(*value, holder));
    }
    for (const auto [name, value] : look.values.asKeyValueRange()) {
        if (!look.effect.property(name) && !isSpeltAs(value, extras.unknown.value(name)))
            object.add(name, valueJson(value, holder));
    }
    return object.finish();
}

} // namespace

void takeLook(ObjectReader &object, Look &look, Problems &warnings)
{
    look.valueExtras = {};
    readEffect(object, look, warnings);
    object.takeFields(look);
    if (const std::optional<JsonAt> properties = object.take("properties")) {
        for (const JsonAt &member : properties->members()) {
            look.valueExtras.keyOrder.append(member.json->key);
            if (const Property *property = look.effect.property(member.json->key))
                look.values.insert(property->name, readValue(member, *property, warnings));
            else
                readUndeclared(member, look, warnings);
        }
    }
}

Look readPlainLook(const JsonAt &at, Problems &warnings)
{
    ObjectReader object(at, warnings);
    object.take("glint");
    Look look = defaultLook();
    takeLook(object, look, warnings);
    look.extras = object.finishWithComments();
    return look;
}

QString partOfKey(const QString &key)
{
    if (key == effectPart || key == effectTextKey || key == effectDraftKey || key == effectFallbackKey)
        return effectPart;
    return key == unityPart || fieldOf<Look>(key) ? key : QString();
}

OwnEffect readOwnEffect(const JsonAt &at, Problems &warnings)
{
    ObjectReader object(at, warnings);
    const std::optional<JsonAt> text = object.take(effectTextKey);
    if (!text)
        reject(at.place(), R"(an effect needs its "effectText")");
    const QString name = QFileInfo(at.json->key).fileName();
    OwnEffect own{readEffectText(*text, kindOfFile(name) == FileKind::Effect ? name : name + ".geffect"),
                  object.take(effectDraftKey).transform(readLines)};
    own.extras = object.finishWithComments();
    return own;
}

Json ownEffectJson(const OwnEffect &own)
{
    ObjectWriter object(own.extras);
    object.add(effectTextKey, linesJson(own.effect.text));
    if (own.draft)
        object.add(effectDraftKey, linesJson(*own.draft));
    return object.finish();
}

void addLook(ObjectWriter &object, const Look &look, const QString &holder)
{
    const QString &effect = look.effect.name;
    const bool isNew = look.extras.keyOrder.isEmpty();
    object.add("effect", Json::string(QDir::isAbsolutePath(effect) ? relativePath(effect, holder) : effect),
               !isNew && effect == defaultLook().effect.name);
    object.addFields(look);
    object.addUnlessEmpty("properties", valuesJson(look, holder));
}

void addEffectCode(ObjectWriter &object, const Look &look)
{
    if (look.carriesEffect)
        object.add(effectTextKey, linesJson(look.effect.text));
    if (look.linksEffect() && look.effectDraft && look.effect.text != look.effect.link.version.text)
        object.add(effectFallbackKey, linesJson(look.effect.text));
    if (const std::optional<QString> draft = look.ownDraft())
        object.add(effectDraftKey, linesJson(*draft));
}

Json plainLookJson(const Look &look, const QString &holder)
{
    ObjectWriter object(look.extras);
    addLook(object, look, holder);
    addEffectCode(object, look);
    return object.finish();
}

} // namespace glint
