#include "tests/engines/cases/corpus.h"

#include "core/shading/effects.h"
#include "tests/support/constructs.h"
#include "tests/support/effect_samples.h"
#include "tests/support/export_cases.h"

#include <QRegularExpression>

namespace glint::test {
namespace {

constexpr quint32 randomEffects = 8;

QString caseName(const QString &kind, const QString &words)
{
    static const QRegularExpression gaps("[^a-z0-9]+");
    return kind + '-' + words.toLower().remove('\'').replace(gaps, "-");
}

EngineCase materialCase(const QString &name, const QByteArray &material)
{
    return {name, [=](const Folder &folder, Assets &assets) { return openOnSphere(material, folder, assets); }};
}

EngineCase effectCase(const QString &name, const QString &text)
{
    return {name, [=](const Folder &folder, Assets &assets) { return openEffect(text, folder, assets); }};
}

} // namespace

QList<EngineCase> engineCorpus()
{
    QList<EngineCase> corpus;
    for (const Choice &effect : builtinEffects()) {
        corpus.append(materialCase(caseName("effect", effect.name),
                                   R"({"effect": ")" + effect.name.toUtf8()
                                       + R"(", "properties": {"_Color": [0.8, 0.35, 0.2]}})"));
    }
    for (const QByteArray preset :
         {"red-plastic", "gold", "car-paint", "green-glass", "marble", "toon", "brick-wall", "lava", "rusty-iron",
          "brushed-steel", "cel-shaded-character", "foliage-in-wind", "force-field", "lava-flow", "velvet",
          "satin", "skin", "soap-film"})
        corpus.append(materialCase(caseName("preset", preset), "\"preset:materials/" + preset + ".gmaterial\""));
    for (const QString &mode : exportCaseNames()) {
        corpus.append({caseName("mode", mode), [=](const Folder &folder, Assets &assets) {
                           return openExportCase(mode, folder, assets);
                       }});
    }
    for (const QString &construct : constructNames()) {
        corpus.append(effectCase(caseName("construct", construct), constructText(construct)));
        corpus.last().refusingTargets = targetsRefusing(construct);
    }
    for (const Habit &habit : hlslHabits()) {
        const QString shown =
            habit.body + QString("\ndiffuse = l.color * l.attenuation * (0.5 + 0.4 * sin(diffuse));");
        corpus.append(effectCase(caseName("habit", habit.name), withLighting(shown, habit.before)));
    }
    for (quint32 seed = 0; seed < randomEffects; ++seed) {
        QString text = randomEffect(seed);
        text.insert(text.lastIndexOf('}'), "diffuse *= l.color * l.attenuation;\n");
        corpus.append(effectCase(caseName("random", QString::number(seed)), text));
    }
    return corpus;
}

} // namespace glint::test
