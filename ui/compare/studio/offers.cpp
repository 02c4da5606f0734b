#include "ui/compare/studio/offers.h"

#include "core/compare/values.h"
#include "core/scene/roles.h"
#include "core/scene/unity_link.h"
#include "ui/document/document.h"
#include "ui/workbench/workbench.h"

namespace glint {
namespace {

/// Gives the sweeps cells for the values that the scene itself has, and marks that cell.
void addPresentValues(Studio &studio)
{
    studio.document().tryEdit(Studio::tr("Add to Sweep"), [](Scene &scene) {
        QList<Sweep> sweeps = scene.comparison.sweeps;
        int cell = 0;
        int stride = 1;
        for (Sweep &sweep : sweeps) {
            if (const Result<QList<Setting>> named = findSettings(scene, sweep.key)) {
                const QString value = valueText(*describe(scene, named->first()), read(scene, named->first()));
                sweep.values = withValue(sweep.values, value);
                cell += stride * int(sweep.values.indexOf(value));
            }
            stride *= int(sweep.values.size());
        }
        setSweeps(scene.comparison, sweeps);
        scene.comparison.chosen = cell;
        return makeCells(scene).transform([](const Cells &) {});
    });
}

void offerToAddCell(Studio &studio, const Scene &before)
{
    const Scene &scene = studio.scene();
    if (scene.comparison.mode != CompareMode::Sweep)
        return;
    for (const Sweep &sweep : scene.comparison.sweeps) {
        for (const Setting &setting : findSettings(scene, sweep.key).value_or(QList<Setting>())) {
            if (!describe(before, setting) || read(before, setting) == read(scene, setting))
                continue;
            if (sweep.values.contains(valueText(*describe(scene, setting), read(scene, setting))))
                continue;
            studio.workbench().offer(Studio::tr("%1 is being swept, so each cell keeps its own.")
                                         .arg(settingName(scene, setting).label),
                                     Studio::tr("Show This Value Too"), [&studio] { addPresentValues(studio); });
            return;
        }
    }
}

} // namespace

void followEditsWithOffers(Studio &studio)
{
    QObject::connect(&studio.document(), &Document::edited, &studio, [&studio](const Scene &before) {
        // Adopting a cell brings a look that was seen and wanted.
        if (before.comparison != studio.comparison())
            return;
        offerToAddCell(studio, before);
    });
}

void offerToShowHighlight(Studio &studio, Id material)
{
    const Look &look = studio.scene().material(material)->look;
    if (runsCode(look) && studio.comparison().sweeps.size() > 1) {
        studio.workbench().offer(
            Studio::tr("This shader has no exponent, so the ladder shows one of Glint's effects. "
                       "Clicking a cell sets the shader's own code aside."),
            Studio::tr("Leave the Ladder"), [&studio] { studio.setMode(CompareMode::Single); });
        return;
    }
    const Effect &effect = look.effect;
    const Setting color{Setting::Group::Property, material, nameFor(effect, Role::SpecularColor)};
    if (glm::dvec3(std::get<Color>(read(studio.scene(), color))) != glm::dvec3(0))
        return;
    studio.workbench().offer(Studio::tr("The specular colour of %1 is black, so no exponent shows a highlight.")
                                 .arg(studio.scene().material(material)->name),
                             Studio::tr("Make It White"),
                             [&studio, color] { studio.document().set(color, Color(1)); });
}

} // namespace glint
