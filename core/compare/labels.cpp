#include "core/compare/labels.h"

#include "core/base/text.h"
#include "core/scene/gradient.h"
#include "core/scene/needs.h"
#include "core/scene/roles.h"
#include "core/scene/texture_settings.h"

#include <QFileInfo>

namespace glint {
namespace {

QString shortNumber(double number)
{
    return numberText(roundToDigits(number, 6));
}

template<class Vector>
QString shortVector(const Vector &vector, int count = Vector::length())
{
    QStringList parts;
    for (int i = 0; i < count; ++i)
        parts.append(numberText(roundToDigits(vector[i], 4)));
    return parts.join(", ");
}

Label colorLabel(const Property &property, const Color &color)
{
    if (property.has("HDR"))
        return {shortVector(color, 3), encodeSrgb(glm::clamp(color, 0.0, 1.0))};
    const QString alpha = color.a == 1 ? QString() : QString(" %1%").arg(qRound(color.a * 100));
    return {hexText(color) + alpha, glm::clamp(color, 0.0, 1.0)};
}

QString choiceLabel(const QList<Choice> &choices, const QString &name, const QString &otherwise)
{
    const auto found = std::ranges::find(choices, name, &Choice::name);
    return found == choices.end() || found->label.isEmpty() ? otherwise : found->label;
}

QString imageLabel(const ImageRef &image)
{
    if (image.isGradient())
        return gradientText(image.gradient).section('(', 1).chopped(1);
    const QString name = image.isFile() ? QFileInfo(image.file).fileName() : "None";
    return image.embedded < 0 ? name : name + QString(" image %1").arg(image.embedded + 1);
}

QString textureLabel(const Texture &texture)
{
    QString text = imageLabel(texture.image);
    if (texture.scale != glm::dvec2(1))
        text += ", tiling " + shortVector(texture.scale);
    if (texture.offset != glm::dvec2(0))
        text += ", offset " + shortVector(texture.offset);
    if (texture.rotation != 0)
        text += ", rotation " + shortNumber(texture.rotation);
    if (texture.uvSet == UvSet::Second)
        text += ", second UV set";
    if (texture.wrap)
        text += ", wrap " + wrapText(*texture.wrap);
    if (texture.filter)
        text += ", filter " + wordFor(*texture.filter);
    if (texture.opacity.isSet())
        text += ", opacity " + imageLabel(texture.opacity);
    if (texture.normalForm != NormalForm::Automatic)
        text += ", " + wordFor(texture.normalForm);
    if (texture.bumpDepth != usualBumpDepth)
        text += ", depth " + shortNumber(texture.bumpDepth);
    if (texture.isSrgb)
        text += *texture.isSrgb ? ", sRGB" : ", not sRGB";
    return texture.flipGreen ? text + ", green flipped" : text;
}

QString prefixed(const QString &prefix, const QString &label)
{
    if (label.contains(prefix, Qt::CaseInsensitive))
        return label;
    const bool isAcronym = label.size() > 1 && label[1].isUpper();
    return prefix + ' ' + (isAcronym ? label : label.left(1).toLower() + label.mid(1));
}

/// Away from its group, a feature's "Width" is "Outline width", and a map's "Channel" "Metallic map channel".
QString fullLabel(const Effect &effect, const Setting &setting, QString label)
{
    const Property &property = *effect.property(setting.name);
    if (roleOf(property) == Role::SmoothnessShift)
        return setting.part.isEmpty() ? prefixed("Smoothness", label) : label;
    if (const Property *map = effect.property(property.needs()); map && map->type == PropertyType::Texture)
        label = prefixed(map->label, label);
    const Property *feature = featureOf(effect, property);
    return feature ? prefixed(feature->label, label) : label;
}

} // namespace

Label labelOf(const Property &property, const Value &value)
{
    if (const auto *number = std::get_if<double>(&value)) {
        if (property.has("Toggle"))
            return {*number != 0 ? "On" : "Off"};
        return {choiceLabel(enumChoices(property), numberText(*number), shortNumber(*number))};
    }
    if (const auto *isOn = std::get_if<bool>(&value))
        return {*isOn ? "On" : "Off"};
    if (const auto *name = std::get_if<QString>(&value))
        return {choiceLabel(property.choices, *name, name->isEmpty() ? "None" : QFileInfo(*name).fileName())};
    if (const auto *three = std::get_if<glm::dvec3>(&value))
        return {shortVector(*three)};
    if (const auto *four = std::get_if<glm::dvec4>(&value))
        return property.type == PropertyType::Color
                   ? colorLabel(property, *four)
                   : Label{shortVector(*four, property.has("Uniform") && four->z == 0 && four->w == 0 ? 2 : 4)};
    return {textureLabel(std::get<Texture>(value))};
}

SettingName settingName(const Scene &scene, const Setting &setting)
{
    SettingName name{.label = describe(scene, setting)->label};
    if (setting.group == Setting::Group::Property)
        name.label = fullLabel(scene.material(setting.owner)->look.effect, setting, name.label);
    if (const Material *material = scene.material(setting.owner))
        name.owner = material->name;
    else if (const Node *node = scene.node(setting.owner))
        name.owner = node->name;
    else if (setting.name.contains('.'))
        name.owner = capitalized(setting.name.section('.', 0, 0));
    if (setting.group == Setting::Group::Scene && name.label.startsWith(name.owner))
        name.owner.clear();
    return name;
}

QString snapshotLabel(const QString &name)
{
    return name.isEmpty() ? "Live" : name;
}

QString cellLetter(int cell)
{
    return (cell < 26 ? QString() : cellLetter(cell / 26 - 1)) + QChar('A' + cell % 26);
}

} // namespace glint
