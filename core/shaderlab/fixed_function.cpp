#include "core/shaderlab/fixed_function.h"

#include "core/base/text.h"
#include "core/shaderlab/pass_state.h"
#include "core/shading/templates.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace glint::unity {
namespace {

using shaderlab::Command;
using shaderlab::isWord;

class FixedPass
{
public:
    FixedPass(const CodePass &pass, const QList<Property> &properties) : m_pass(pass), m_properties(properties) {}

    QString text()
    {
        const QList<Command> &commands = m_pass.commands;
        const Command *material = findCommand(commands, "Material");
        const QString painted = wordAfter("ColorMaterial").toLower();
        const auto ofMaterial = [&](const char *name) {
            const bool isPainted = painted.contains(QLatin1StringView(name), Qt::CaseInsensitive);
            return isPainted ? "v.color"
                             : valueOf(material ? findCommand(material->members, name) : nullptr, "0.0");
        };
        QJsonObject data{{"isLit", isWord(wordAfter("Lighting"), "On")},
                         {"addsHighlight", isWord(wordAfter("SeparateSpecular"), "On")},
                         {"color", valueOf(findCommand(commands, "Color"), "v.color")},
                         {"alphaTest", alphaTest()}};
        for (const char *name : {"diffuse", "ambient", "emission", "specular", "shininess"})
            data[name] = ofMaterial(name);
        QJsonArray stages;
        for (const Command &command : commands) {
            if (isWord(command.name, "SetTexture"))
                stages.append(stageOf(command));
        }
        m_declarations.removeDuplicates();
        data["stages"] = stages;
        data["declarations"] = QJsonArray::fromStringList(m_declarations);
        return fillTemplate("shaders/unity/fixed_function.hlsl.in", data);
    }

private:
    [[noreturn]] void fail(const Command &command) const
    {
        reject(language::placeOf(m_pass.at.file, command.at),
               QString("Glint cannot read this %1").arg(command.name));
    }

    QString wordAfter(const char *name) const
    {
        const Command *command = findCommand(m_pass.commands, name);
        return command ? command->arguments.value(0) : QString();
    }

    /// `[_Color]`, `(1, 0, 0, 1)` or a number, as a float4.
    QString valueOf(const Command *command, const QString &otherwise, qsizetype first = 0)
    {
        if (!command)
            return "(float4)" + otherwise;
        QStringList parts;
        for (const QString &argument : command->arguments.mid(first)) {
            if (const QString name = bracketedName(argument); !name.isEmpty()) {
                const auto property = std::ranges::find(m_properties, name, &Property::name);
                const bool isNumber = property != m_properties.end() && property->isNumber();
                m_declarations.append((isNumber ? "float " : "float4 ") + name);
                parts.append(name);
            } else if (parseNumber(argument)) {
                parts.append(argument);
            }
        }
        if (parts.size() == 3)
            parts.append("1.0");
        if (parts.size() != 1 && parts.size() != 4)
            fail(*command);
        return "float4(" + parts.join(", ") + ')';
    }

    QString alphaTest()
    {
        static const QMap<QString, QString> tests{{"greater", ">"}, {"gequal", ">="}, {"less", "<"},
                                                  {"lequal", "<="}, {"equal", "=="},  {"notequal", "!="}};
        const QString test = tests.value(wordAfter("AlphaTest").toLower());
        return test.isEmpty() ? test
                              : test + ' ' + valueOf(findCommand(m_pass.commands, "AlphaTest"), {}, 1) + ".x";
    }

    QString combined(QString formula, const Command &command) const
    {
        static const QRegularExpression source(R"((one - )?\b(texture|previous|primary|constant)\b( alpha)?)");
        static const QRegularExpression mixing(R"(^(\S+) lerp \( (\S+) \) (\S+)$)");
        static const QRegularExpression signedSum(R"(\+ -)");
        static const QRegularExpression sound(R"(^(?:[-+*(), .\d]|lerp|texel|previous|primary|constant|a+\b)+$)");
        const QString factor = formula.contains("quad") ? "4.0" : formula.contains("double") ? "2.0" : "1.0";
        formula = formula.remove("quad").remove("double").simplified();
        QList<QRegularExpressionMatch> matches;
        for (const QRegularExpressionMatch &match : source.globalMatch(formula))
            matches.prepend(match);
        for (const QRegularExpressionMatch &match : std::as_const(matches)) {
            const QString value =
                match.captured(2).replace("texture", "texel") + (match.hasCaptured(3) ? ".aaaa" : "");
            formula.replace(match.capturedStart(), match.capturedLength(),
                            match.hasCaptured(1) ? "(1.0-" + value + ')' : value);
        }
        formula.replace(mixing, R"(lerp(\3, \1, \2.a))").replace(signedSum, "- 0.5 +");
        if (!formula.contains(sound))
            fail(command);
        return QString("%1 * (%2)").arg(factor, formula);
    }

    QJsonObject stageOf(const Command &command)
    {
        const QString texture = bracketedName(command.arguments.value(0));
        if (texture.isEmpty())
            fail(command);
        m_declarations << "sampler2D " + texture << "float4 " + texture + "_ST";
        const Command *combine = findCommand(command.members, "Combine");
        const QStringList formulas =
            (combine ? combine->arguments.join(' ').toLower() : "texture * previous").split(',');
        const QString color = combined(formulas.first(), command);
        return {{"texture", texture},
                {"constant", valueOf(findCommand(command.members, "ConstantColor"), "0.0")},
                {"color", color},
                {"alpha", formulas.size() > 1 ? combined(formulas.last(), command) : color}};
    }

    const CodePass &m_pass;
    const QList<Property> &m_properties;
    QStringList m_declarations;
};

} // namespace

QString fixedFunctionCode(const CodePass &pass, const QList<Property> &properties)
{
    return FixedPass(pass, properties).text();
}

} // namespace glint::unity
