#include "core/export/engines/stand_in.h"

#include "core/shading/templates.h"

namespace glint::engines {

QRegularExpression linePattern(const QString &pattern)
{
    return QRegularExpression(pattern, QRegularExpression::MultilineOption);
}

ExportedText::ExportedText(const ExportedFiles &files, QString file)
    : name(std::move(file)), text(files.text(name).remove('\r'))
{
}

QRegularExpressionMatch ExportedText::find(const QString &pattern, const QString &what) const
{
    QRegularExpressionMatch match = linePattern(pattern).match(text);
    if (!match.hasMatch())
        reject({name}, "it lacks " + what);
    return match;
}

QList<QRegularExpressionMatch> ExportedText::findAll(const QString &pattern) const
{
    QList<QRegularExpressionMatch> all;
    for (const QRegularExpressionMatch &match : linePattern(pattern).globalMatch(text))
        all.append(match);
    return all;
}

void ExportedText::blank(const QString &pattern)
{
    const QList<QRegularExpressionMatch> matches = findAll(pattern);
    for (const QRegularExpressionMatch &match : matches | std::views::reverse) {
        text.replace(match.capturedStart(), match.capturedLength(),
                     match.captured("kept") + QString(match.captured().count('\n'), '\n'));
    }
}

QJsonArray ExportedText::inputsOf(const QString &structure, const QMap<QString, QString> &sources) const
{
    const QString body =
        find(QString(R"(^\s*struct %1\s*\{([^}]*)\})").arg(structure), "struct " + structure).captured(1);
    QJsonArray inputs;
    for (const QRegularExpressionMatch &member : linePattern(R"(^\s*\w+ (\w+)(?: : (\w+))?;)").globalMatch(body)) {
        const QString key = member.captured(member.hasCaptured(2) ? 2 : 1);
        if (sources.contains(key))
            inputs.append(QJsonObject{{"member", member.captured(1)}, {"value", sources[key]}});
        else if (member.hasCaptured(2))
            reject({name}, QString("the engine has nothing for the semantic %1").arg(key));
    }
    return inputs;
}

language::Numbers numbersIn(const QString &text)
{
    static const QRegularExpression number(R"((?<![\w.])-?\d+\.?\d*(?:e[-+]?\d+)?)");
    language::Numbers numbers;
    for (const QRegularExpressionMatch &match : number.globalMatch(text))
        numbers.append(match.captured().toDouble());
    return numbers;
}

UniformValues lightUniforms(const Scene &scene, const QList<PlacedLight> &lights, const glm::dvec3 &mirror)
{
    const auto color = [&](const Color &picked, double intensity) {
        return numbersOf(glm::dvec3(workingColor(picked, scene.colorSpace)) * intensity);
    };
    const double sky = scene.sky.enabled ? scene.sky.intensity : 0;
    UniformValues values{{"standInAmbient", color(scene.ambient, 1)},
                         {"standInHorizon", color(scene.sky.horizon, sky)}};
    for (const PlacedLight &placed : lights) {
        const Light &light = placed.light;
        const auto add = [&](const QString &array, const language::Numbers &numbers) {
            values["standInLight" + array].append(numbers.data(), numbers.size());
        };
        const double radius = light.type == LightType::Directional ? 0 : std::max(light.radius, 1e-4);
        const glm::dvec2 everywhere(-1, -2);
        const glm::dvec2 cone = glm::cos(glm::radians(glm::dvec2(light.innerAngle, light.outerAngle)));
        add("Position", numbersOf(glm::dvec4(placed.position * mirror, radius)));
        add("Direction", numbersOf(placed.direction * mirror));
        add("Color", color(light.color, light.intensity));
        add("Cone", numbersOf(light.type == LightType::Spot ? cone : everywhere));
    }
    return values;
}

PlacedLight darkness()
{
    return {.light = {.type = LightType::Directional, .intensity = 0}};
}

TrialPass hlslPass(const QString &file, const QString &standIn, const QJsonObject &data, const PassState &state)
{
    const QString text = fillTemplate(standIn, data);
    return {{file, text, "standInVertex"}, {file, text, "standInPixel"}, state};
}

} // namespace glint::engines
