#pragma once

#include "core/fitting/fit.h"
#include "ui/compare/studio/drawing_job.h"
#include "ui/compare/studio/studio.h"

namespace glint {

/// What a match is to look like: one of the scene's snapshots, or a scene that becomes one when the match ends.
struct MatchTarget
{
    QString name;
    std::optional<Scene> scene;
};

/// A finished match.
struct MatchOutcome
{
    struct Change
    {
        Setting setting;
        Value before;
        FittedValue found;
    };
    QList<Change> changes;
    QString reference; ///< The snapshot's name.
    double errorBefore = 0;
    double errorAfter = 0;
};

/// Runs one match at a time in the background. The viewport shows it on its way, and the document changes only at
/// its end, in one step. Any other edit stops it, but saving does not.
class Matcher : public QObject
{
    Q_OBJECT

public:
    explicit Matcher(Studio &studio);

    void start(const MatchTarget &target, const QList<Setting> &settings);
    void cancel();
    bool isRunning() const { return m_job != nullptr; }
    double fraction() const { return m_fraction; }
    /// The best scene so far, while it runs.
    const Scene &trial() const { return m_trial; }
    /// Of the last match, until it is undone.
    const std::optional<MatchOutcome> &outcome() const { return m_outcome; }

signals:
    void started(const QList<glint::Setting> &settings);
    void changed();

private:
    Result<Reference> referenceOf(const Snapshot &snapshot) const;
    void showProgress(const Scene &best, double fraction);
    void finish(const Fit &fit, const QList<Setting> &settings, const QString &reference);
    void followDocument();

    Studio &m_studio;
    Scene m_start; ///< The document's, when the match began.
    Scene m_trial;
    double m_fraction = 0;
    std::optional<MatchOutcome> m_outcome;
    int m_outcomeStep = 0; ///< As Document::stepCount() has it.
    std::unique_ptr<DrawingJob> m_job;
};

} // namespace glint
