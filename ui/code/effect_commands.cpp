#include "ui/code/effect_commands.h"

#include "core/authoring/conversion.h"
#include "core/authoring/effect_edits.h"
#include "core/authoring/literals.h"
#include "core/editing/own_effects.h"
#include "core/shading/effects.h"
#include "core/unity/source_text.h"
#include "ui/code/code_editor.h"
#include "ui/code/draft.h"
#include "ui/document/operations.h"
#include "ui/document/write_question.h"
#include "ui/theme/theme.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/workbench/workbench.h"

#include <QAction>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>

namespace glint {

using namespace authoring;

bool saveEffect(Workbench &workbench, Id material, const QString &file)
{
    Document &document = workbench.document();
    const auto plan = [&](const Scene &scene) { return planEffectSave(scene, material, file); };
    if (!document.savePart(EffectCommands::tr("Save Effect"), plan, askInWindow(&workbench)))
        return false;
    QString message = EffectCommands::tr("Saved %1.").arg(QFileInfo(file).fileName());
    if (file == document.scene().file) {
        document.markMaterialsSaved(document.scene());
        if (document.isModified())
            message += EffectCommands::tr(" Only a scene keeps your other changes.");
    }
    workbench.offer(message, {}, {});
    return true;
}

EffectCommands::EffectCommands(Workbench &workbench, Draft &draft, CodeEditor &editor)
    : m_workbench(workbench), m_document(workbench.document()), m_draft(draft), m_editor(editor)
{
}

void EffectCommands::editCopy()
{
    editMaterialOf(m_document, currentTarget(m_document), tr("Copy Effect"), [](Scene &scene, Id material) {
        copyEffect(scene, material);
        return Result<void>();
    });
}

void EffectCommands::startNew()
{
    editMaterialOf(m_document, currentTarget(m_document), tr("New Effect"), [](Scene &scene, Id material) {
        const Effect effect = templateEffect(freeEffectName(scene, tr("New effect")));
        carryEffect(scene.editMaterial(material)->look, effect);
        return Result<void>();
    });
}

void EffectCommands::open()
{
    const QString file = askFileToOpen(&m_workbench, tr("Open Effect"), FileKind::Effect);
    if (file.isEmpty())
        return;
    m_document.trust(file);
    editMaterialOf(m_document, currentTarget(m_document), tr("Open Effect"),
                   [&](Scene &scene, Id material) { return openEffectFile(scene, material, file); });
}

void EffectCommands::save()
{
    if (const Material *material = m_draft.material(); material && material->look.linksEffect())
        saveEffect(m_workbench, material->id, material->look.effect.name);
    else
        saveAs();
}

void EffectCommands::saveAs()
{
    if (!m_draft.material())
        return;
    const QString name = m_draft.material()->look.effect.name;
    const QString suggestion = QFileInfo(name).isAbsolute() && !isPresetPath(name) ? name : effectLabel(name);
    const QString file = askFileToSave(&m_workbench, tr("Save Effect"), FileKind::Effect, suggestion);
    m_document.trust(file);
    if (!file.isEmpty())
        saveEffect(m_workbench, m_draft.material()->id, file);
}

void EffectCommands::listUnused(QMenu &menu)
{
    menu.clear();
    for (const OwnEffect &spare : m_document.scene().spareEffects) {
        menu.addAction(plainMenuText(effectLabel(spare.effect.name)), &menu, [this, name = spare.effect.name] {
            m_document.edit(tr("Delete Effect"), [&](Scene &scene) { removeSpareEffect(scene, name); });
        });
    }
    if (menu.isEmpty())
        menu.addAction(tr("Every effect of the scene is in use"))->setEnabled(false);
}

QString EffectCommands::promoteNumber(qsizetype offset)
{
    if (!m_draft.material())
        return {};
    const Id material = m_draft.material()->id;
    const QString name = m_draft.material()->look.effect.name;
    const Result<Promotion> made = authoring::promoteNumber(name, m_draft.text(), offset);
    if (!made) {
        m_workbench.offer(tr("Line %1: %2").arg(made.error().place.line).arg(made.error().cause), {}, {});
        return {};
    }
    const bool isCrLf = m_draft.material()->look.effect.text.contains("\r\n");
    const QString text = QString(made->text).replace('\n', isCrLf ? "\r\n" : "\n");
    m_document.edit(tr("Make a Property"), [&](Scene &scene) {
        writeText(scene, material, text, parseEffect(name, text));
        // What an earlier effect left under that name would change the picture.
        const Effect effect = scene.material(material)->look.effect;
        for (Material &other : scene.materials) {
            if (other.look.effect == effect)
                other.look.values.remove(made->property);
        }
    });
    m_editor.goTo(int(made->offset));
    return made->property;
}

QString EffectCommands::unityShader() const
{
    const Material *material = m_draft.material();
    return material && material->file.endsWith(".shader", Qt::CaseInsensitive) ? material->file : QString();
}

void EffectCommands::convert()
{
    const QString copied = QGuiApplication::clipboard()->text();
    if (looksLikeSurfaceShader(m_draft.text())) {
        convert({}, m_draft.text());
        return;
    }
    if (unityShader().isEmpty() && looksLikeSurfaceShader(copied)) {
        convertInPanel(copied);
        return;
    }
    const QString file = unityShader().isEmpty()
                             ? askFileToOpen(&m_workbench, tr("Convert a Unity Shader"), FileKind::Material)
                             : unityShader();
    if (file.isEmpty())
        return;
    if (const Result<QString> text = unity::readSourceText(file))
        convert(file, *text);
    else
        m_document.report(text.error());
}

/// There, a line that stands in the way can be seen and mended.
void EffectCommands::convertInPanel(const QString &text)
{
    if (!m_draft.material())
        startNew();
    m_editor.setPlainText(text);
    m_draft.settle();
    convert({}, m_draft.text());
}

void EffectCommands::convert(const QString &file, const QString &text)
{
    const QString label = file.isEmpty() ? tr("Converted") : QFileInfo(file).completeBaseName();
    const Result<Look> converted = convertSurfaceShader(file, text, freeEffectName(m_document.scene(), label));
    if (!converted && file.isEmpty()) {
        m_editor.markMistakes({converted.error()});
        m_editor.goToMistake(0);
        m_workbench.offer(tr("Line %1: %2").arg(converted.error().place.line).arg(converted.error().cause), {},
                          {});
        return;
    }
    if (!converted) {
        Problem problem = converted.error();
        problem.place.file = QFileInfo(file).fileName();
        m_workbench.offer(problem.text(), tr("Mend a Copy Here"), [this, text] { convertInPanel(text); });
        return;
    }
    editMaterialOf(m_document, currentTarget(m_document), tr("Convert to an Effect"),
                   [&](Scene &scene, Id material) {
                       if (file.isEmpty())
                           dropDraft(scene, scene.material(material)->look.writtenText());
                       adoptConversion(*scene.editMaterial(material), *converted);
                       return Result<void>();
                   });
    offerLadder();
}

void EffectCommands::offerLadder()
{
    if (!writtenExponent(m_draft.text()))
        return;
    m_workbench.offer(tr("Converted. The highlight's exponent is written into the code."),
                      tr("Put It on the Ladder"), [this] {
                          const std::optional<qsizetype> offset = writtenExponent(m_draft.text());
                          if (offset && !promoteNumber(*offset).isEmpty())
                              m_workbench.findChild<QAction *>("exponentLadder")->trigger();
                      });
}

} // namespace glint
