#pragma once

#include "ui/compare/bars/commands.h"
#include "ui/compare/match/matcher.h"
#include "ui/compare/panels/lazy_panel.h"

class QComboBox;
class QProgressBar;
class QPushButton;
class QToolButton;

namespace glint {

class ValueList;

/// Chooses a reference and the values that may change, runs the match, and says what came of it.
class MatchPanel : public LazyPanel
{
    Q_OBJECT

public:
    MatchPanel(Studio &studio, Matcher &matcher, const CompareCommands &commands);

protected:
    void display() override;

private:
    /// A snapshot's name, or a material.
    using Chosen = std::variant<std::monostate, QString, Id>;

    QWidget *makeLineUpButtons();
    void followComparison();
    void listReferences();
    void chooseReference(int index);
    const Snapshot *picture() const;
    void setLineUpMode(LineUpMode mode);
    void startOrCancel();
    QString summary() const;

    Matcher &m_matcher;
    Chosen m_chosen;
    bool m_isStarting = false; ///< The panel's own button is starting a match.
    bool m_wasCancelled = false;
    QList<Chosen> m_listed;
    QStringList m_shown; ///< The comparison's, when it was last followed.
    QComboBox *m_references;
    QWidget *m_lineUp = nullptr;
    QMap<LineUpMode, QToolButton *> m_modes;
    QToolButton *m_reset = nullptr;
    QPushButton *m_run;
    QProgressBar *m_progress;
    QLabel *m_summary;
    ValueList *m_values;
};

} // namespace glint
