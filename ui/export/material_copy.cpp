#include "ui/export/material_copy.h"

#include "core/documents/saving.h"
#include "ui/document/document.h"
#include "ui/document/write_question.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/workbench/workbench.h"

#include <QAction>
#include <QFileInfo>

namespace glint {

void saveMaterialCopy(Workbench &workbench, const QString &file)
{
    Document &document = workbench.document();
    const Material *material = document.scene().material(document.selection().material);
    if (!material) {
        document.report({{file}, QObject::tr("the scene has no material to save")});
        return;
    }
    const QString name = material->name;
    document.trust(file);
    const auto plan = [&, id = material->id](const Scene &scene) { return planMaterialSave(scene, id, file); };
    // Its own file is no copy: the material is then saved, and no longer edited.
    if (material->file == file ? document.savePart(QObject::tr("Save Material"), plan, askInWindow(&workbench))
                               : document.save(plan, askInWindow(&workbench)).has_value())
        workbench.offer(QObject::tr("Saved the material %1 as %2.").arg(name, QFileInfo(file).fileName()), {}, {});
}

QList<QAction *> addUnityFileCommands(Workbench &workbench)
{
    const auto add = [&](const QString &ending, const QString &text, const QString &tip) {
        const auto ask = [&workbench, ending] {
            const Document &document = workbench.document();
            const Material *material = document.scene().material(document.selection().material);
            QList<FileType> types = savedTypes(FileKind::Material);
            types.removeIf([&](const FileType &type) { return !type.endings.contains(ending); });
            const QString file = askFileToSave(&workbench, QObject::tr("Save for Unity"), types,
                                               safeFileName(material ? material->name : QString()));
            if (!file.isEmpty())
                saveMaterialCopy(workbench, file);
        };
        QAction *action = workbench.addCommand(Workbench::Menu::Export, "saveUnity:" + ending, text, {}, ask);
        action->setStatusTip(tip);
        return action;
    };
    return {
        add("mat", QObject::tr("Unity &Material (.mat)…"),
            QObject::tr(
                "Save the material's values for one of Unity's own shaders, or for the shader that it came with.")),
        add("shader", QObject::tr("Unity Properties &Block (.shader)…"),
            QObject::tr("Save the material's properties, with their values, as ShaderLab."))};
}

} // namespace glint
