#include "core/compare/snapshots.h"
#include "ui/compare/bars/bar.h"
#include "ui/compare/bars/buttons.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QLineEdit>
#include <QShortcut>

namespace glint {
namespace {

class PresentBar : public Bar
{
public:
    PresentBar(Studio &studio, const CompareCommands &commands)
        : Bar(studio, "presentBar"), m_title(new ElidedLabel), m_note(new QLineEdit),
          m_escape(new QShortcut(Qt::Key_Escape, &studio.workbench(), commands.present, &QAction::trigger))
    {
        m_escape->setEnabled(false);
        m_title->setObjectName("presentTitle");
        m_note->setObjectName("presentNote");
        m_note->setPlaceholderText(tr("Why this one?"));
        m_note->setMaximumWidth(320);
        m_note->setFocusPolicy(Qt::ClickFocus);
        m_orbit = flatButton("presentOrbit", "orbit", tr("Orbit Light"), tr("Send the light round the scene"),
                             [this] { this->studio().viewport().setLightOrbit(m_orbit->isChecked()); });
        m_orbit->setCheckable(true);
        connect(&studio.viewport(), &Viewport::optionsChanged, this,
                [this, &studio] { m_orbit->setChecked(studio.viewport().options().orbitsLights); });

        QHBoxLayout *row = addRow();
        row->addWidget(m_title, 2);
        m_views = {buttonFor(commands.hideValues), m_orbit, buttonFor(commands.loupe)};
        for (QToolButton *button : std::as_const(m_views))
            row->addWidget(button);
        row->addSpacing(16);
        row->addWidget(m_note, 1);
        row->addWidget(buttonFor(commands.keep, Qt::ToolButtonTextBesideIcon));
        row->addSpacing(16);
        row->addWidget(flatButton("leavePresenting", "x", tr("Leave"), tr("Back to the editor (Esc)"),
                                  [present = commands.present] { present->trigger(); }));

        connect(m_note, &QLineEdit::returnPressed, commands.keep, &QAction::trigger);
        connect(commands.keep, &QAction::triggered, this, [this] {
            if (isWanted() && this->studio().keep(m_note->text())) {
                m_note->clear();
                this->studio().viewport().setFocus();
            }
        });
        connect(&studio, &Studio::changed, this, &PresentBar::switchWindow);
        studio.viewport().installEventFilter(this);
    }

protected:
    /// After a click on a cell, what is typed is the note, and does not fly the lights.
    bool eventFilter(QObject *viewport, QEvent *event) override
    {
        if (event->type() != QEvent::MouseButtonRelease || !isWanted())
            return false;
        // At once: after a slow frame, the first letters are already waiting behind the click.
        viewport->event(event);
        if (studio().chosen() >= 0)
            m_note->setFocus();
        return true;
    }

private:
    bool isWanted() const override { return studio().viewing().isPresenting; }

    void switchWindow()
    {
        if (m_escape->isEnabled() == isWanted())
            return;
        m_escape->setEnabled(isWanted());
        Viewport &viewport = studio().viewport();
        if (isWanted())
            m_editingOptions = viewport.options();
        ViewOptions options = viewport.options();
        options.orbitsLights = m_editingOptions.orbitsLights;
        options.showsGizmos = !isWanted() && m_editingOptions.showsGizmos;
        options.pointer = isWanted() ? PointerMode::Select : m_editingOptions.pointer;
        viewport.setOptions(options);
        studio().workbench().setPresenting(isWanted());
        viewport.setFocus();
    }

    void display() override
    {
        showTexts(m_views, !isNarrowerThan(150));
        QString state = studio().cells().isSingle() ? QString() : tr("Click the one that looks best.");
        if (const int chosen = studio().chosen(); chosen >= 0) {
            const bool isKept = shownDecision(studio().scene()) != nullptr;
            state = (isKept ? tr("%1 is kept as a decision.") : tr("%1 is chosen.")).arg(cellLetter(chosen));
        }
        const QString title = studio().viewing().showsValues() ? studio().cells().title() : QString();
        m_title->setText(title.isEmpty() ? state : title + "  ·  " + state);
    }

    QLabel *m_title;
    QLineEdit *m_note;
    QShortcut *m_escape;
    QToolButton *m_orbit = nullptr;
    QList<QToolButton *> m_views;
    ViewOptions m_editingOptions;
};

} // namespace

QWidget *makePresentBar(Studio &studio, const CompareCommands &commands)
{
    return new PresentBar(studio, commands);
}

} // namespace glint
