#include "ui/compare/match/matcher.h"

#include "core/compare/snapshots.h"
#include "render/matching.h"
#include "ui/document/document.h"
#include "ui/viewport/animator.h"
#include "ui/viewport/viewport.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QUndoStack>

namespace glint {
namespace {

/// Whether the scenes differ only by looking around, or by a save.
bool hasSameValues(Scene now, const Scene &before)
{
    now.camera = before.camera;
    now.file = before.file;
    now.previewLights = before.previewLights;
    for (Material &material : now.materials) {
        if (const Material *earlier = before.material(material.id))
            material.original = earlier->original;
    }
    return now == before;
}

} // namespace

Matcher::Matcher(Studio &studio) : QObject(&studio), m_studio(studio)
{
    connect(&studio.document(), &Document::sceneChanged, this, &Matcher::followDocument);
    connect(&studio.document().undoStack(), &QUndoStack::indexChanged, this, [this] {
        if (m_outcome && m_studio.document().stepCount() < m_outcomeStep) {
            m_outcome.reset();
            emit changed();
        }
    });
}

Result<Reference> Matcher::referenceOf(const Snapshot &snapshot) const
{
    if (snapshot.picture.isEmpty())
        return *snapshot.scene;
    return m_studio.document().assets().image({snapshot.picture}).transform([&](const QImage &picture) {
        return Reference(ReferencePicture{picture, snapshot.lineUp});
    });
}

void Matcher::start(const MatchTarget &target, const QList<Setting> &settings)
{
    cancel();
    Document &document = m_studio.document();
    Scene scene = m_start = document.scene();
    const QString name = target.scene ? pinSnapshot(scene, target.name, *target.scene) : target.name;
    const Result<Reference> reference = referenceOf(*scene.snapshot(name));
    if (!reference) {
        document.report(reference.error());
        return;
    }
    const QString before = pinSnapshot(scene, tr("Before the match"));
    showSnapshots(scene.comparison, {before, {}, name});
    scene.comparison.layout = SnapshotLayout::Row;
    scene.comparison.chosen = -1;

    FitRequest request{scene, {}, *reference, usualSizeFor(*reference, m_studio.workbench().viewportAspect())};
    for (const Setting &setting : settings)
        request.keys.append(keyOf(scene, setting));
    const auto work = [this, request, settings, name, &assets = document.assets(),
                       time = m_studio.viewport().animator().time()](Offscreen &offscreen, DrawingJob &job) {
        // On a software driver, the viewport's frames take their time from the match.
        QElapsedTimer sinceShown;
        const auto watch = [&](const Scene &best, double fraction) {
            if (sinceShown.isValid() && !sinceShown.hasExpired(200))
                return;
            sinceShown.start();
            job.post([this, best, fraction] { showProgress(best, fraction); });
        };
        return matchReference(offscreen, assets, request, time, watch).transform([&](const Fit &fit) {
            job.post([this, fit, settings, name] { finish(fit, settings, name); });
        });
    };
    m_outcome.reset();
    m_job = std::make_unique<DrawingJob>(document.assets(), m_studio.workbench().drawings().backend(), work,
                                         [this](const Problem &problem) {
                                             cancel();
                                             m_studio.document().report(problem);
                                         });
    m_studio.view([](Viewing &viewing) { viewing.lineUp = LineUpMode::Off; });
    showProgress(scene, 0);
    emit started(settings);
}

void Matcher::cancel()
{
    if (!std::exchange(m_job, nullptr))
        return;
    m_studio.showTrial({});
    emit changed();
}

void Matcher::showProgress(const Scene &best, double fraction)
{
    m_trial = best;
    if (m_studio.scene().camera != m_start.camera)
        m_trial.camera = m_studio.scene().camera;
    m_fraction = fraction;
    m_studio.showTrial(m_trial);
    emit changed();
}

void Matcher::finish(const Fit &fit, const QList<Setting> &settings, const QString &reference)
{
    if (m_studio.document().isWriting()) {
        showProgress(fit.scene, 1);
        QTimer::singleShot(std::chrono::milliseconds(100), m_job.get(),
                           [=, this] { finish(fit, settings, reference); });
        return;
    }
    m_job.reset();
    MatchOutcome outcome{.reference = reference, .errorBefore = fit.errorBefore, .errorAfter = fit.errorAfter};
    for (qsizetype i = 0; i < settings.size(); ++i)
        outcome.changes.append({settings[i], read(m_start, settings[i]), fit.values[i]});
    const bool isDone = m_studio.document().tryEdit(tr("Match %1").arg(reference), [&](Scene &scene) {
        return attempt([&] {
            for (const MatchOutcome::Change &change : std::as_const(outcome.changes))
                require(write(scene, change.setting, change.found.value));
            scene.snapshots = fit.scene.snapshots;
            scene.comparison = fit.scene.comparison;
        });
    });
    m_outcomeStep = m_studio.document().stepCount();
    m_outcome = isDone ? std::optional(outcome) : std::nullopt;
    m_studio.showTrial({});
    emit changed();
}

void Matcher::followDocument()
{
    if (!m_job)
        return;
    if (hasSameValues(m_studio.scene(), m_start)) {
        showProgress(m_trial, m_fraction);
        return;
    }
    cancel();
    m_studio.workbench().offer(tr("The scene has changed, so the match was stopped."), {}, {});
}

} // namespace glint
