#include "core/export/engines/monogame/material_class.h"

#include "core/base/text.h"
#include "core/export/engines/monogame/csharp.h"
#include "core/export/engines/plumbing.h"
#include "core/scene/fields.h"
#include "core/shading/effects.h"
#include "core/shading/templates.h"

#include <QJsonArray>

namespace glint::engines::monogame {
namespace {

using namespace csharp;

/// What a class inherits, and the types that its expressions name.
QSet<QString> inheritedNames()
{
    return {"Effect",    "Lighting",    "SetMatrices",  "SetTime",        "Dispose",         "Upload",
            "UploadMap", "UploadColor", "UploadValues", "LoadImage",      "CreateLighting",  "ColorSpace",
            "LightType", "FogMode",     "LightFalloff", "Equals",         "ReferenceEquals", "GetHashCode",
            "GetType",   "ToString",    "Finalize",     "MemberwiseClone"};
}

bool fitsInt(double number)
{
    return number == std::trunc(number) && std::abs(number) <= std::numeric_limits<int>::max();
}

/// Whether an enum can hold the value, and stand for every option.
bool fitsEnum(const Property &property, double value)
{
    const auto numberOf = [](const Choice &option) { return option.name.toDouble(); };
    const QList<Choice> options = enumChoices(property);
    return std::ranges::all_of(options, fitsInt, numberOf) && std::ranges::count(options, value, numberOf) > 0;
}

QString remarksOn(const Property &property)
{
    if (property.type == PropertyType::Range) {
        return QString("Its slider in Glint runs from %1 to %2.")
            .arg(numberText(property.slider.min), numberText(property.slider.max));
    }
    if (property.type != PropertyType::Color)
        return {};
    return property.isSrgb() ? "Red, green, blue and alpha from 0 to 1, as a colour picker shows them."
                             : "Red, green, blue and alpha as amounts of light, which may exceed 1.";
}

/// A C# property, with the statements that start it and hand it to the effect.
struct Member
{
    QString name;
    QString type;
    QString value;
    QString upload;
    QString summary;
    QString remarks;
    QJsonArray options; ///< Of its type, if that is an enum.
};

class MemberList
{
public:
    MemberList(const ExportJob &job, const Pass &pass, Bundle &bundle)
        : m_job(job), m_bundle(bundle), m_taken(inheritedNames() << className(job))
    {
        const QList<Uniform> all = QList<Uniform>(pass.resources.begin(), pass.resources.end()) + pass.uniforms;
        for (const Property &property : job.material.look.effect.properties) {
            for (const Uniform &uniform : all) {
                if (uniform.property && uniform.property->name == property.name)
                    add(describe(property, uniform));
            }
        }
    }

    const QJsonArray &members() const { return m_members; }

private:
    void add(const Member &member)
    {
        m_members.append(QJsonObject{{"name", member.name},
                                     {"type", member.type},
                                     {"value", member.value},
                                     {"upload", member.upload},
                                     {"summary", member.summary},
                                     {"remarks", member.remarks},
                                     {"options", member.options}});
    }

    Member describe(const Property &property, const Uniform &uniform)
    {
        const bool isMap = uniform.type.base == language::Base::Texture;
        const bool isTiling = property.type == PropertyType::Texture && !isMap;
        const QString label = property.label.trimmed().isEmpty() ? property.name : property.label;
        // The gamma space leaves a colour as it is. The class decodes it.
        const language::Numbers numbers = propertyUniform(m_job.material.look, property, ColorSpace::Gamma);
        Member member{.name = claimName(pascalName(property.name, "Value") + (isTiling ? "Tiling" : ""), m_taken),
                      .type = numbers.size() == 1 ? "float" : "Vector4",
                      .value = numbersLiteral(numbers),
                      .summary = documentation(label + ". " + property.tooltip),
                      .remarks = remarksOn(property)};
        const bool isPicked = property.type == PropertyType::Color && property.isSrgb();
        member.upload = QString("Upload%1(\"%2\", %3)").arg(isPicked ? "Color" : "", uniform.name, member.name);
        if (isMap)
            makeMap(member, uniform);
        else if (isTiling)
            member.summary = documentation(label + ": its tiling in X and Y, and its offset in Z and W.");
        else if (property.isNumber())
            narrowNumber(member, property, uniform.name, numbers[0]);
        return member;
    }

    void makeMap(Member &member, const Uniform &texture)
    {
        const bool decodes = needsDecoding(m_job, texture);
        const QString file = m_bundle.addImage(m_job.material.look.textureImage(texture.ownName));
        const QString flag = decodes ? QString(", \"%1IsSrgb\"").arg(texture.name) : QString();
        member.type = "Texture2D";
        member.value = QString("LoadImage(%1, %2)").arg(stringLiteral(file), decodes ? "true" : "false");
        member.upload = QString("UploadMap(\"%1\", %2%3)").arg(texture.name, member.name, flag);
    }

    /// Gives a number the type that its row in the panel suggests, if its value fits that.
    void narrowNumber(Member &member, const Property &property, const QString &parameter, double value)
    {
        const QString upload = "Upload(\"%1\", %2)";
        if (property.has("Toggle") && (value == 0 || value == 1)) {
            member.type = "bool";
            member.value = value == 1 ? "true" : "false";
            member.upload = upload.arg(parameter, member.name + " ? 1 : 0");
        } else if (fitsEnum(property, value)) {
            makeEnum(member, property, value);
            member.upload = upload.arg(parameter, "(int)" + member.name);
        } else if ((property.type == PropertyType::Int || property.has("IntRange")) && fitsInt(value)) {
            member.type = "int";
            member.value = QString::number(int(value));
        }
    }

    void makeEnum(Member &member, const Property &property, double value)
    {
        member.type = claimName(member.name + "Option", m_taken);
        QSet<QString> taken;
        for (const Choice &option : enumChoices(property)) {
            const QString name = claimName(pascalName(option.label, "Option"), taken);
            member.options.append(QJsonObject{{"name", name},
                                              {"value", int(option.name.toDouble())},
                                              {"summary", documentation(option.label + '.')}});
            if (option.name.toDouble() == value)
                member.value = member.type + '.' + name;
        }
    }

    const ExportJob &m_job;
    Bundle &m_bundle;
    QSet<QString> m_taken;
    QJsonArray m_members;
};

QJsonObject assignment(const QString &name, const QString &value)
{
    return {{"name", name}, {"value", value}};
}

/// The value of a light's, the sky's or the fog's field, for the C# property of the same name.
QString fieldLiteral(const QString &field, const Value &value)
{
    static const QMap<QString, QString> enums{
        {"type", "LightType"}, {"falloff", "LightFalloff"}, {"mode", "FogMode"}};
    if (const auto *choice = std::get_if<QString>(&value))
        return enums[field] + '.' + (*choice == "directx" ? "DirectX" : pascalName(*choice, {}));
    if (const auto *isOn = std::get_if<bool>(&value))
        return *isOn ? "true" : "false";
    if (const auto *color = std::get_if<Color>(&value))
        return numbersLiteral(numbersOf(glm::dvec3(*color)));
    if (const auto *vector = std::get_if<glm::dvec3>(&value))
        return numbersLiteral(numbersOf(*vector));
    return numbersLiteral({std::get<double>(value)});
}

/// Fields that are idle count too: the game may switch the sky or the fog on.
QJsonArray describeSurroundings(const Scene &scene)
{
    QJsonArray settings{assignment("Ambient", fieldLiteral("ambient", scene.ambient))};
    const auto add = [&]<class Part>(const QString &owner, const Part &part, const QStringList &names) {
        for (const QString &name : names)
            settings.append(assignment(owner + '.' + pascalName(name, {}),
                                       fieldLiteral(name, fieldOf<Part>(name)->get(part))));
    };
    add("Sky", scene.sky, {"enabled", "zenith", "horizon", "ground", "intensity"});
    add("Fog", scene.fog, {"mode", "color", "start", "end", "density"});
    return settings;
}

QJsonArray describeSceneLight(const Scene &scene, const PlacedLight &placed)
{
    Light light = placed.light;
    light.direction = placed.direction;
    QJsonArray settings{assignment("Name", stringLiteral(scene.node(placed.node)->name))};
    for (const Field<Light> &field : fieldsOf<Light>()) {
        const QString &name = field.property.name;
        if (field.matters(light) && name != "shadows")
            settings.append(assignment(pascalName(name, {}), fieldLiteral(name, field.get(light))));
    }
    if (light.type != LightType::Directional)
        settings.insert(2, assignment("Position", numbersLiteral(numbersOf(placed.position))));
    return settings;
}

} // namespace

QString supportCode()
{
    return fillTemplate("exports/monogame/support.cs.in", {{"mostLights", mostLights}});
}

QString className(const ExportJob &job)
{
    QSet<QString> taken;
    QString name;
    for (const Material &material : job.scene.materials) {
        name = claimName(pascalName(material.name, "Glint"), taken);
        if (material.id == job.material.id)
            break;
    }
    return name + "Material";
}

QString materialClass(const ExportJob &job, const Pass &pass, Bundle &bundle)
{
    QJsonArray lights;
    for (const PlacedLight &placed : job.lights)
        lights.append(describeSceneLight(job.scene, placed));
    const QString summary =
        QString("%1: the %2 effect.").arg(job.title(), language::commentText(effectLabel(job.key.effectName)));
    return fillTemplate("exports/monogame/material.cs.in",
                        {{"title", job.title()},
                         {"summary", documentation(summary)},
                         {"supportFile", supportFile},
                         {"className", className(job)},
                         {"assetName", stringLiteral(job.stem)},
                         {"isLinear", job.scene.colorSpace == ColorSpace::Linear},
                         {"hasImages", !pass.resources.isEmpty()},
                         {"members", MemberList(job, pass, bundle).members()},
                         {"surroundings", describeSurroundings(job.scene)},
                         {"sceneLights", lights}});
}

bool needsDecoding(const ExportJob &job, const Uniform &texture)
{
    return job.scene.colorSpace == ColorSpace::Linear && job.key.textures.value(texture.ownName).isSrgb;
}

} // namespace glint::engines::monogame
