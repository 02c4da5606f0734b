#include "core/export/engines/monogame/class_reader.h"

#include "core/base/text.h"
#include "core/export/engines/monogame/material_class.h"
#include "core/json/json.h"
#include "core/scene/fields.h"

namespace glint::engines::monogame {
namespace {

/// The C# of each value, by what it is assigned to.
using Assignments = QMap<QString, QString>;

/// `owner` is a pattern for what stands before the name.
Assignments assignmentsIn(const QString &text, const QString &owner = {})
{
    Assignments found;
    for (const QRegularExpressionMatch &match :
         linePattern(R"(^\s*)" + owner + R"((\w+) = (.*)[;,]$)").globalMatch(text))
        found.insert(match.captured(1), match.captured(2));
    return found;
}

class ClassReader
{
public:
    ClassReader(const ExportedText &code, const ExportedFiles &files) : m_code(code), m_files(files)
    {
        const QRegularExpressionMatch constructor =
            code.find(R"(^\s*: base\(.*, ColorSpace\.(\w+), lighting\)\s*\{$([\s\S]*?)^\s*\})", "a constructor");
        m_space = constructor.captured(1) == "Linear" ? ColorSpace::Linear : ColorSpace::Gamma;
        m_properties = assignmentsIn(constructor.captured(2));
    }

    Uploads read()
    {
        readProperties();
        readSurroundings();
        readLights();
        return m_uploads;
    }

private:
    glm::dvec4 vectorOf(const QString &literal, qsizetype size) const
    {
        const language::Numbers numbers = numbersIn(literal);
        if (numbers.size() != size)
            reject({m_code.name}, QString("\"%1\" is not %2 plain numbers").arg(literal).arg(size));
        glm::dvec4 vector(0, 0, 0, 1);
        std::ranges::copy(numbers, &vector[0]);
        return vector;
    }

    /// Of a bool, an enum's option, a number or a vector.
    language::Numbers numbersOfLiteral(const QString &literal) const
    {
        static const QRegularExpression option(R"(^([A-Z]\w*)\.(\S+)$)");
        if (literal == "true" || literal == "false")
            return {double(literal == "true")};
        const QRegularExpressionMatch named = option.match(literal);
        if (!named.hasMatch())
            return numbersIn(literal);
        const QString pattern = R"(^\s*public enum %1\s*\{(?:\s*///.*|\s*\S+ = -?\d+,)*?\s*%2 = (-?\d+),)";
        const QString declared = pattern.arg(named.captured(1), QRegularExpression::escape(named.captured(2)));
        return {m_code.find(declared, literal).captured(1).toDouble()};
    }

    TrialTexture textureOf(const QString &literal) const
    {
        static const QRegularExpression call(R"(^LoadImage\((".*"), (true|false)\)$)");
        const QRegularExpressionMatch load = call.match(literal);
        if (!load.hasMatch())
            reject({m_code.name}, QString("\"%1\" is no call of LoadImage").arg(literal));
        Problems ignored;
        const QString file = require(parseJson(load.captured(1), m_code.name, ignored)).text; // the same escapes
        return {m_files.image(file), load.captured(2) == "true", true};
    }

    void readProperties()
    {
        for (const QRegularExpressionMatch &call :
             m_code.findAll(R"re(^\s*Upload(Color|Map)?\("(\w+)", (?:\(int\))?(\w+)(?:, "(\w+)")?)re")) {
            const QString parameter = call.captured(2);
            const QString literal = m_properties.value(call.captured(3));
            if (literal.isEmpty())
                reject({m_code.name}, "its constructor gives no value to " + call.captured(3));
            if (call.captured(1) == "Map")
                m_uploads.textures.insert(parameter, textureOf(literal));
            else if (call.captured(1) == "Color")
                m_uploads.values.insert(parameter, numbersOf(workingColor(vectorOf(literal, 4), m_space)));
            else
                m_uploads.values.insert(parameter, numbersOfLiteral(literal));
            if (call.hasCaptured(4))
                m_uploads.values.insert(call.captured(4), {0}); // LoadImage has decoded it
        }
    }

    Value valueOf(const Property &field, const QString &literal) const
    {
        switch (field.type) {
        case PropertyType::Switch:
            return literal == "true";
        case PropertyType::Choice:
            return literal.section('.', -1).toLower();
        case PropertyType::Color:
            return vectorOf(literal, 3);
        case PropertyType::Vector3:
            return glm::dvec3(vectorOf(literal, 3));
        default:
            return vectorOf(literal, 1).x;
        }
    }

    /// A Light, the Sky or the Fog, whose C# properties are named after its fields.
    template<class Part>
    Part partFrom(const Assignments &assignments) const
    {
        Part part;
        for (const Field<Part> &field : fieldsOf<Part>()) {
            const QString name = capitalized(field.property.name);
            if (!assignments.contains(name))
                continue;
            const auto value = validated(field.property, valueOf(field.property, assignments[name]));
            if (!value)
                reject({.file = m_code.name, .path = name}, value.error());
            field.set(part, *value);
        }
        return part;
    }

    glm::dvec3 working(const Color &color) const { return workingColor(color, m_space); }

    void readSurroundings()
    {
        const Color ambient = vectorOf(m_code.find(R"(^\s*lighting\.Ambient = (.*);)", "Ambient").captured(1), 3);
        const auto sky = partFrom<Sky>(assignmentsIn(m_code.text, R"(lighting\.Sky\.)"));
        const auto fog = partFrom<Fog>(assignmentsIn(m_code.text, R"(lighting\.Fog\.)"));
        const double skyIntensity = sky.enabled ? sky.intensity : 0;
        m_uploads.values.insert({{"AmbientColor", numbersOf(working(ambient))},
                                 {"SkyZenith", numbersOf(working(sky.zenith) * skyIntensity)},
                                 {"SkyHorizon", numbersOf(working(sky.horizon) * skyIntensity)},
                                 {"SkyGround", numbersOf(working(sky.ground) * skyIntensity)},
                                 {"FogMode", {double(fog.mode)}},
                                 {"FogColor", numbersOf(working(fog.color))},
                                 {"FogStart", {fog.start}},
                                 {"FogEnd", {fog.end}},
                                 {"FogDensity", {fog.density}}});
    }

    void readLights()
    {
        const auto lights = m_code.findAll(R"(^\s*lighting\.Lights\.Add\(new Light\s*\{$([\s\S]*?)^\s*\}\);)");
        if (lights.size() > mostLights)
            reject({m_code.name}, QString("it adds more than %1 lights").arg(mostLights));
        m_uploads.values["LightCount"] = {double(lights.size())};
        for (int slot = 0; slot < mostLights; ++slot) {
            const Assignments given = assignmentsIn(lights.value(slot).captured(1));
            setLight(slot, partFrom<Light>(given), vectorOf(given.value("Position", "0, 0, 0"), 3));
        }
    }

    void setLight(int slot, const Light &light, const glm::dvec3 &position)
    {
        const bool isDirectional = light.type == LightType::Directional;
        const glm::dvec2 cone = light.type == LightType::Spot
                                    ? glm::cos(glm::radians(glm::dvec2(light.innerAngle, light.outerAngle)))
                                    : glm::dvec2(-1, -2);
        const auto set = [&](const QString &part, const glm::dvec3 &xyz, double w) {
            m_uploads.values["Light" + QString::number(slot) + part] = numbersOf(glm::dvec4(xyz, w));
        };
        set("Position", position, isDirectional ? 0 : std::max(light.radius, 1e-4));
        set("Direction", safeNormalize(light.direction), cone.x);
        set("Color", working(light.color) * light.intensity, cone.y);
        set("Falloff", light.coefficients, double(isDirectional ? Falloff::None : light.falloff));
    }

    const ExportedText &m_code;
    const ExportedFiles &m_files;
    ColorSpace m_space = ColorSpace::Linear;
    Assignments m_properties;
    Uploads m_uploads;
};

} // namespace

Uploads readClass(const ExportedText &code, const ExportedFiles &files)
{
    return ClassReader(code, files).read();
}

} // namespace glint::engines::monogame
