#include "app/commands/save.h"

#include "app/cli/console.h"
#include "app/cli/input.h"
#include "app/commands/commands.h"
#include "app/commands/mesh.h"
#include "core/authoring/effect_edits.h"
#include "core/base/file_formats.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/documents/saving.h"
#include "core/glb/glb.h"
#include "core/graph/graph.h"
#include "core/models/assembly/import.h"
#include "core/scene/unity_link.h"
#include "core/shading/effects.h"

namespace glint {
namespace {

void keepOnlyMaterial(Scene &scene, const QString &name)
{
    QStringList names;
    for (const Material &material : std::as_const(scene.materials))
        names.append(material.name);
    if (!names.contains(name)) {
        reject({scene.file}, QString("there is no material \"%1\"; %2")
                                 .arg(name, names.isEmpty() ? "it has none" : "expected " + alternatives(names)));
    }
    scene.materials = {*scene.material(name)};
}

void printFromGraph(Scene &scene)
{
    for (const Material &material : QList(scene.materials)) {
        if (showsCode(material.look))
            reject({scene.file}, "a Unity shader has no graph; save it as a .geffect first");
        const Effect &effect = material.look.effect;
        const QString text = require(graph::Graph::read(effect.name, effect.text))->printed();
        authoring::writeText(scene, material.id, text, require(parseEffect(effect.name, text)));
    }
}

SavePlan planModelSave(Input &input, const QString &output)
{
    Problems warnings;
    FileWrite write{namesGlb(output) ? input.check(glbFile(input.scene, output, input.assets, warnings))
                                     : gmeshFile(input, output),
                    replaces::Anything()};
    if (realPath(output) == realPath(input.scene.file))
        write.replaces = replaces::Version{{FileVersion::of(require(readBytes(output, maxModelFileBytes)))}};
    return {.writes = {write}, .warnings = warnings};
}

int save(const Call &call)
{
    const QString output = call.value("--output");
    const FileKind kind = kindOfFile(output);
    const bool isModel = namesGmesh(output) || namesGlb(output);
    if (call.has("--material") && (kind == FileKind::Scene || kind == FileKind::Entity || isModel))
        throw UsageError{"--material goes with an output file that holds one material"};
    if (call.has("--from-graph") && kind != FileKind::Effect)
        throw UsageError{"--from-graph goes with a .geffect as the output file"};
    Input input(call);
    if (call.has("--material"))
        keepOnlyMaterial(input.scene, call.value("--material"));
    if (kind == FileKind::Effect && input.scene.materials.size() == 1)
        require(authoring::checkDraft(input.scene.materials.first().look));
    if (call.has("--from-graph"))
        printFromGraph(input.scene);
    const SavePlan plan = planOutput(input, output);
    input.write(plan.writes, call.has("--force") ? Input::Force::Yes : Input::Force::No);
    printProblems(plan.warnings);
    return Success;
}

} // namespace

SavePlan planOutput(Input &input, const QString &output)
{
    return namesGmesh(output) || namesGlb(output) ? planModelSave(input, output)
                                                  : require(planSave(input.scene, output, SharedFiles::Inline));
}

Command saveCommand()
{
    return {
        "save", "Write FILE again, as the kind of file that OUT's ending names",
        QList<Option>{{.name = "-o,--output",
                       .valueName = "OUT",
                       .help = "A .glint, .gmaterial, .gentity, .geffect, .gmesh, .glb, .shader or .mat",
                       .isRequired = true},
                      {.name = "--material",
                       .valueName = "NAME",
                       .help = "Which of several materials a .gmaterial or .geffect gets"},
                      {.name = "--from-graph", .help = "Write a .geffect as its node graph prints it"},
                      {.name = "--force",
                       .help = "Replace an OUT that would lose its own code or settings, keeping it as OUT.bak"}}
            + modelRigOptions(),
        Needs::Files, save};
}

} // namespace glint
