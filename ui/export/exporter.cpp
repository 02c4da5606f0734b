#include "ui/export/exporter.h"

#include "core/export/delivery.h"
#include "core/export/target.h"
#include "ui/document/document.h"
#include "ui/document/write_question.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/loading.h"
#include "ui/workbench/workbench.h"

#include <QDesktopServices>
#include <QDir>
#include <QUrl>
#include <QUuid>

namespace glint {

ExportSettings Exporter::settings() const
{
    ExportSettings settings = m_workbench.document().scene().exportSettings;
    if (settings.target.isEmpty())
        settings.target = exportTargets().first().name;
    return settings;
}

ExportRequest Exporter::request() const
{
    const ExportSettings now = settings();
    return {now.target, now.folder, now.material, now.options};
}

void Exporter::change(const std::function<void(ExportSettings &)> &change) const
{
    ExportSettings changed = settings();
    change(changed);
    if (changed != settings())
        m_workbench.document().edit(tr("Export Settings"), [&](Scene &scene) {
            scene.exportSettings = changed;
            // GUIDs come from this, or else from the file's name, which many scenes share.
            if (!changed.folder.isEmpty() && scene.id.isEmpty())
                scene.id = QUuid::createUuid().toString(QUuid::Id128);
        });
}

void Exporter::chooseTarget(const QString &target) const
{
    change([&](ExportSettings &settings) {
        if (settings.target == target)
            return;
        // One engine's files do not belong in another's project.
        QList<ExportSettings> others = std::exchange(settings.others, {});
        const QString material = std::exchange(settings.material, {});
        const auto known = std::ranges::find(others, target, &ExportSettings::target);
        ExportSettings chosen =
            known == others.end() ? ExportSettings{.target = target} : others.takeAt(known - others.begin());
        if (settings.folder.isEmpty())
            chosen.extras.unknown.insert(settings.extras.unknown);
        else
            others.append(settings);
        chosen.material = material;
        chosen.others = others;
        settings = chosen;
    });
}

bool Exporter::chooseFolder() const
{
    const QString folder = askFolder(&m_workbench, tr("Export To"));
    m_workbench.document().trust(folder);
    if (!folder.isEmpty())
        change([&](ExportSettings &settings) { settings.folder = folder; });
    return !folder.isEmpty();
}

void Exporter::setExportsOnSave(bool isOn) const
{
    if (!isOn || !settings().folder.isEmpty() || chooseFolder())
        change([&](ExportSettings &settings) { settings.onSave = isOn; });
}

void Exporter::exportNow() const
{
    if (settings().folder.isEmpty() && !chooseFolder())
        return;
    const std::optional<Export> made = make();
    Document &document = m_workbench.document();
    if (!made || !document.write(exportWrites(*made, document.scene()), askInWindow(&m_workbench)))
        return;
    const QString folder = settings().folder;
    m_workbench.offer(tr("Exported %1 files to %2.").arg(made->files.size()).arg(QDir::toNativeSeparators(folder)),
                      tr("Show"), [folder] { QDesktopServices::openUrl(QUrl::fromLocalFile(folder)); });
}

void Exporter::exportAfterSave() const
{
    if (!settings().onSave || settings().folder.isEmpty())
        return;
    const std::optional<Export> made = make();
    if (!made)
        return;
    const auto ask = [this](const Question &question) {
        const auto isReplacing = [](const Concern &one) { return one.kind != Concern::Kind::ForeignPlace; };
        const auto replacing = std::ranges::find_if(question.concerns, isReplacing);
        if (replacing == question.concerns.end())
            return askInWindow(&m_workbench)(question);
        m_workbench.offer(
            tr("Saved, but not exported. %1: %2.").arg(QFileInfo(replacing->file).fileName(), replacing->cause),
            tr("Export…"), [exporter = *this] { exporter.exportNow(); });
        return Answer::Cancel;
    };
    m_workbench.document().write(exportWrites(*made, m_workbench.document().scene()), ask);
}

void Exporter::previewAsTarget() const
{
    Document &document = m_workbench.document();
    const Scene before = document.scene();
    const bool isDone = document.tryEdit(tr("Preview as Target"), [&](Scene &scene) {
        return attempt([&] { scene = planExport(scene, request(), document.assets()).scene; });
    });
    if (isDone && document.scene() == before)
        m_workbench.offer(tr("The export's target can draw the scene as it is."), {}, {});
    emit m_workbench.previewedAsTarget(before);
}

std::optional<Export> Exporter::make() const
{
    Document &document = m_workbench.document();
    Result<Export> made;
    const auto work = [&made, scene = document.scene(), request = request()](Assets &assets) {
        made = makeExport(scene, request, assets);
    };
    if (!loadWithProgress(document.assets(), {}, work))
        return std::nullopt;
    if (!made)
        document.report(made.error());
    return made ? std::optional(*made) : std::nullopt;
}

} // namespace glint
