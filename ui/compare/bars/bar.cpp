#include "ui/compare/bars/bar.h"

#include "core/compare/sweep_warnings.h"
#include "ui/compare/bars/buttons.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QLabel>

namespace glint {

Bar::Bar(Studio &studio, const QString &name)
    : m_studio(studio), m_rows(new QVBoxLayout(this)), m_complaint(new QLabel)
{
    setObjectName(name);
    m_rows->setContentsMargins(6, 4, 6, 4);
    m_rows->setSpacing(4);
    m_complaint->setObjectName(name + "Problem");
    m_complaint->setTextFormat(Qt::PlainText);
    m_complaint->setWordWrap(true);
    QPalette ink;
    ink.setColor(QPalette::WindowText, colors::error);
    m_complaint->setPalette(ink);
    m_rows->addWidget(m_complaint);
    m_complaint->hide();
    connect(&studio, &Studio::changed, this, &Bar::follow);
    hide();
}

QSize Bar::minimumSizeHint() const
{
    return {fontMetrics().horizontalAdvance('0') * 56, QWidget::minimumSizeHint().height()};
}

void Bar::resizeEvent(QResizeEvent *)
{
    if (isWanted())
        display();
}

bool Bar::isEditing(CompareMode mode) const
{
    return m_studio.comparison().mode == mode && !m_studio.viewing().isPresenting;
}

bool Bar::isNarrowerThan(int digits) const
{
    // A hidden bar has not been given its width yet.
    return parentWidget()->width() < fontMetrics().horizontalAdvance('0') * digits;
}

void Bar::showTexts(const QList<QToolButton *> &buttons, bool areShown)
{
    for (QToolButton *button : buttons)
        button->setToolButtonStyle(areShown ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
}

QHBoxLayout *Bar::addRow()
{
    auto *row = new QHBoxLayout;
    row->setSpacing(4);
    m_rows->insertLayout(m_rows->count() - 1, row);
    return row;
}

void Bar::addCommonButtons(QHBoxLayout &row, const CompareCommands &commands)
{
    row.addSpacing(8);
    for (QAction *action : {commands.loupe, commands.keep, commands.present, commands.share})
        row.addWidget(buttonFor(action));
}

void Bar::complain(const QString &text)
{
    constexpr qsizetype longest = 200; // the list of all keys would take the viewport's room
    m_typedProblem = text;
    const std::optional<Problem> &problem = m_studio.problem();
    QString whole = text.isEmpty() && problem ? problem->text() : text;
    for (const Sweep &sweep : m_studio.comparison().sweeps) {
        if (whole.isEmpty() && isEditing(CompareMode::Sweep))
            whole = doubtAbout(m_studio.scene(), sweep);
    }
    m_complaint->setText(whole.size() > longest ? whole.simplified().left(longest) + "…" : whole);
    m_complaint->setToolTip(plainToolTip(whole));
    m_complaint->setVisible(!whole.isEmpty());
}

void Bar::follow()
{
    if (isWanted()) {
        display();
        complain(m_typedProblem);
    }
    setEnabled(!m_studio.showsTrial());
    setVisible(isWanted());
}

} // namespace glint
