#include "app/cli/input.h"

#include "app/cli/console.h"
#include "app/cli/pictures.h"
#include "core/authoring/effect_edits.h"
#include "core/authoring/hints.h"
#include "core/base/threads.h"
#include "core/compare/cells.h"
#include "core/documents/documents.h"
#include "core/editing/cameras.h"
#include "core/editing/edits.h"
#include "core/editing/model_rig.h"
#include "core/editing/settings.h"
#include "core/editing/sky_edits.h"

#include <QCoreApplication>
#include <QScopeGuard>
#include <QThread>

#include <future>

namespace glint {
namespace {

Problems draftWarnings(const Scene &scene)
{
    Problems warnings;
    for (const Material &material : scene.materials) {
        const Result<void> checked = authoring::checkDraft(material.look);
        if (checked)
            continue;
        const Problem &mistake = checked.error();
        const Problem note = warning(mistake.place, mistake.cause + "; the last text that compiled is used");
        if (!warnings.contains(note))
            warnings.append(note);
    }
    return warnings;
}

} // namespace

QList<Option> modelRigOptions()
{
    return {{.name = "--file-lights", .help = "Light a glTF model with its own lights"},
            {.name = "--file-camera",
             .valueName = "NAME",
             .help = "Look through a glTF model's own camera, by its name or its number from 1"},
            {.name = "--camera", .valueName = "NAME", .help = "Look through one of the scene's saved cameras"}};
}

Input::Input(const Call &call, Needs needs, Values values)
{
    assets.setBuilder(QCoreApplication::applicationFilePath());
    if (needs != Needs::Gpu) {
        read(call, values);
        return;
    }
    // A device belongs to the thread that makes it, so it is the reading that moves.
    std::packaged_task<void()> reading([&] { read(call, values); });
    const std::unique_ptr<QThread> reader(QThread::create(std::ref(reading)));
    reader->setStackSize(mainStackBytes);
    reader->start();
    {
        const auto joining = qScopeGuard([&] { reader->wait(); });
        m_offscreen = Offscreen::create(assets, backendOf(call));
    }
    reading.get_future().get();
}

void Input::read(const Call &call, Values values)
{
    Result<Scene> opened = openFile(call.file, assets, m_warnings);
    printProblems(m_warnings);
    scene = require(std::move(opened));
    addInputsOf(scene);
    takeModelRig(call);
    if (values == Values::Applied)
        apply(call.overrides);
}

Offscreen &Input::offscreen() const
{
    if (!m_offscreen)
        throw Rejection{m_offscreen.error()};
    return **m_offscreen;
}

void Input::takeModelRig(const Call &call)
{
    if (call.has("--file-lights"))
        check(useAllModelLights(scene, assets));
    if (call.has("--file-camera"))
        check(useModelCamera(scene, call.value("--file-camera"), assets));
    if (call.has("--camera"))
        scene.camera = check(savedCamera(scene, call.value("--camera")));
}

void Input::apply(const QList<Override> &overrides)
{
    Problems problems = require(applyOverridesWithSky(scene, overrides, assets));
    check(bindModelMaterials(scene, assets, problems));
    problems += assetProblems(scene, assets) + draftWarnings(scene) + authoring::effectWarnings(scene);
    if (const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
        error != problems.end())
        throw Rejection{*error};
    problems.removeIf([&](const Problem &problem) { return m_warnings.contains(problem); });
    printProblems(problems);
    addInputsOf(scene);
}

void Input::addInputsOf(const Scene &other)
{
    m_inputs += inputsOf(other, assets);
    m_inputs.removeDuplicates();
}

void Input::addCellsOf(const Scene &compared)
{
    const Problems known = assetProblems(scene, assets) + authoring::effectWarnings(scene);
    Problems warnings;
    for (const Cell &cell : check(makeCells(compared, assets)).list) {
        addInputsOf(cell.scene);
        for (const Problem &problem : assetProblems(cell.scene, assets) + authoring::effectWarnings(cell.scene)) {
            if (problem.severity == Severity::Error)
                throw Rejection{problem};
            if (!known.contains(problem))
                warnings.append(problem);
        }
    }
    printProblems(warnings);
}

void Input::write(const QList<FileWrite> &writes, Force force) const
{
    const auto isTolerable = [&](const Concern &concern) {
        return concern.kind == Concern::Kind::NotOwnOutput
               || (concern.kind == Concern::Kind::Destroys && force == Force::Yes);
    };
    const WriteGate gate{.inputs = m_inputs, .agrees = [&](const Concerns &concerns) {
                             return std::ranges::all_of(concerns, isTolerable);
                         }};
    printProblems(require(gate.writeOrRefuse(writes)).backups);
}

} // namespace glint
