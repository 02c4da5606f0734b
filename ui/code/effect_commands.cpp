#include "ui/code/effect_commands.h"

#include "core/authoring/effect_edits.h"
#include "core/authoring/literals.h"
#include "core/conversion/conversion.h"
#include "core/conversion/pasted_code.h"
#include "core/editing/own_effects.h"
#include "core/editing/variant_edits.h"
#include "core/shading/effects.h"
#include "core/unity/reading.h"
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
    if (m_draft.isUnityCode())
        m_workbench.findChild<QAction *>(m_draft.material()->isInOwnFile() ? "saveUnityFiles" : "save")->trigger();
    else if (const Material *material = m_draft.material(); material && material->look.linksEffect())
        saveEffect(m_workbench, material->id, QString(material->look.effect.name)); // saving replaces the material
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
        if (effectsOfVariants(m_document.scene()).contains(effectChoiceOf(spare)))
            continue;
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

void EffectCommands::convert()
{
    const QString copied = QGuiApplication::clipboard()->text();
    if (const Material *material = m_draft.material();
        !m_draft.isUnityCode() && unity::looksLikeUnityCode(m_draft.text())) {
        convert({}, unity::lookOfPastedCode({}, m_draft.text()));
    } else if (material && material->look.unity && material->look.unity->code) {
        convert(material->look.unity->code->file, material->look);
    } else if (unity::looksLikeUnityCode(copied)) {
        convertInPanel(copied);
    } else if (const QString file = askFileToOpen(&m_workbench, tr("Convert a Unity Shader"), FileKind::Material);
               !file.isEmpty()) {
        convert(file, attempt([&] {
                    Problems known;
                    Look look = unity::isUnityFile(file) ? unity::readUnityFile(file, known) : Look();
                    if (!look.unity || !look.unity->code)
                        reject({file}, "this file has no Unity shader whose code Glint can read");
                    return look;
                }));
    }
}

/// There, a line that stands in the way can be seen and mended.
void EffectCommands::convertInPanel(const QString &text)
{
    if (!m_draft.material())
        startNew();
    m_editor.setPlainText(text);
    m_draft.settle();
    convert({}, unity::lookOfPastedCode({}, m_draft.text()));
}

void EffectCommands::convert(const QString &file, const Result<Look> &look)
{
    const Scene &scene = m_document.scene();
    const QString name =
        freeEffectName(scene, file.isEmpty() ? tr("Converted") : QFileInfo(file).completeBaseName());
    const Result<unity::Conversion> made =
        look.and_then([&](const Look &given) { return unity::convertToEffect(given, scene, name); });
    if (!made) {
        Problem problem = made.error();
        if (problem.place.file == (m_draft.isUnityCode() ? m_draft.name() : QString())) {
            m_editor.markMistakes({problem});
            m_editor.goToMistake(0);
        }
        problem.place.file = QFileInfo(problem.place.file).fileName();
        m_workbench.offer(file.isEmpty() ? tr("Line %1: %2").arg(problem.place.line).arg(problem.cause)
                                         : problem.text(),
                          {}, {});
        return;
    }
    const bool wasLinked = m_draft.material() && m_draft.material()->look.unity;
    editMaterialOf(m_document, currentTarget(m_document), tr("Convert to an Effect"),
                   [&](Scene &edited, Id material) {
                       if (file.isEmpty())
                           dropDraft(edited, edited.material(material)->look.writtenText());
                       unity::adoptConversion(*edited.editMaterial(material), made->look);
                       return Result<void>();
                   });
    tellOfConversion(made->notes, wasLinked);
}

void EffectCommands::tellOfConversion(const Problems &notes, bool wasLinked)
{
    m_document.report(notes);
    QString text =
        wasLinked
            ? tr("Converted. This ends the link to Unity: its files stay as they are, and get no more of your changes.")
            : tr("Converted.");
    if (!notes.isEmpty())
        text += tr(" Problems lists how the effect differs.");
    if (!writtenExponent(m_draft.text())) {
        m_workbench.offer(text, {}, {});
        return;
    }
    m_workbench.offer(text + tr(" The highlight's exponent is written into the code."), tr("Put It on the Ladder"),
                      [this] {
                          const std::optional<qsizetype> offset = writtenExponent(m_draft.text());
                          if (offset && !promoteNumber(*offset).isEmpty())
                              m_workbench.findChild<QAction *>("exponentLadder")->trigger();
                      });
}

} // namespace glint
