#include "core/export/engines/plumbing.h"

#include "core/base/text.h"
#include "core/export/passes.h"
#include "core/language/printer.h"
#include "core/scene/shadow_caster.h"

#include <QRegularExpression>

#include <cfloat>

namespace glint::engines {
namespace {

QString pascalCase(const QString &name)
{
    static const QRegularExpression marks(R"(\p{M})");
    static const QRegularExpression gaps("[^A-Za-z0-9]+");
    QString joined;
    const QString plain = name.left(100).normalized(QString::NormalizationForm_D).remove(marks);
    for (const QString &word : plain.split(gaps, Qt::SkipEmptyParts))
        joined += capitalized(word);
    return joined.isEmpty() || joined[0].isDigit() ? "Glint" + joined : joined;
}

} // namespace

Technique engineTechnique(ProgramKey key, const language::Dialect &dialect, const QStringList &entries,
                          PassLayout layout)
{
    key.lights.clear();
    key.fog = FogMode::Linear; // the engine may have some, so a lit vertex always hands on its visibility
    const QStringList always{"LightSum", "describeSurface", "describeVertex", "addLight", "finishColor"};
    language::Dialect withHostNames = dialect;
    withHostNames.taken += {"EngineIrradiance", "EngineReflection", "SurroundingPlace", "SurroundingPixel"};
    const Technique technique = require(buildTechnique(key, {.dialect = withHostNames,
                                                             .host = "exports/engine.hlsl.in",
                                                             .vertexEntries = {},
                                                             .pixelEntries = always + entries,
                                                             .isOneFile = layout != PassLayout::TextForEachStage,
                                                             .joinsPasses = layout == PassLayout::OneText}));
    // An .fx leaves its last pass's state on the device, and URP's usual light mode is the last that it draws.
    return layout == PassLayout::OneText ? withMainPassLast(technique) : technique;
}

void noteMergedShadows(const ExportJob &job, const Technique &technique, const QString &engine, Bundle &bundle)
{
    QList<Id> casters = job.scene.shadows.enabled ? shadowCasters(job.lights) : QList<Id>();
    casters.removeIf([&](Id id) { return job.scene.node(id)->light.value().type == LightType::Directional; });
    if (casters.isEmpty()
        || std::ranges::none_of(technique.passes, [](const Pass &pass) { return pass.traits.readsShadow; }))
        return;
    bundle.warn(warning(
        {.file = job.scene.file, .path = job.material.name},
        QString(
            "%1 tells the effect only a directional light's shadow. That of \"%2\" takes all of its light away")
            .arg(engine, job.scene.node(casters.first())->name)));
}

void noteLateMainPass(const ExportJob &job, const Technique &technique, const QString &consequence, Bundle &bundle)
{
    if (!technique.mainPass().state.isSolid())
        return;
    bundle.warn(warning({.file = job.scene.file, .path = job.material.name},
                        "another pass puts this material among the transparent ones, so " + consequence));
}

Property printedProperty(const Uniform &uniform)
{
    Property property = uniform.property.value();
    property.name = uniform.name;
    return property;
}

QString floatList(const language::Numbers &numbers, const QString &suffix)
{
    QStringList texts;
    for (const double number : numbers)
        texts.append(language::floatText(widen(float(std::clamp<double>(number, -FLT_MAX, FLT_MAX))) + 0.0)
                     + suffix);
    return texts.join(", ");
}

QString claimName(const QString &wanted, QSet<QString> &taken)
{
    QString name = wanted;
    for (int number = 2; taken.contains(name); ++number)
        name = wanted + QString::number(number);
    taken.insert(name);
    return name;
}

QString identifierOf(const ExportJob &job)
{
    QSet<QString> taken;
    QString name;
    for (const Material &material : job.scene.materials) {
        name = claimName(pascalCase(material.name), taken);
        if (material.id == job.material.id)
            break;
    }
    return name;
}

} // namespace glint::engines
