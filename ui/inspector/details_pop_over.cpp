#include "ui/inspector/details_pop_over.h"

#include "ui/document/gloss_word.h"
#include "ui/inspector/row.h"
#include "ui/inspector/row_list.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QUndoStack>

namespace glint {

DetailsPopOver::DetailsPopOver(Workbench &workbench, Setting setting, QWidget *header, QWidget *parent)
    : PopOver(parent), m_workbench(workbench), m_setting(std::move(setting)), m_rows(new RowList(workbench))
{
    setObjectName("details");
    setAccessibleName(parent->accessibleName());
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 10, 2, 10);
    layout->setSpacing(10);
    if (header)
        layout->addWidget(header);
    layout->addWidget(m_rows);
    connect(&workbench.document(), &Document::sceneChanged, this, &DetailsPopOver::refresh);
    refresh();
}

void DetailsPopOver::showAtRow()
{
    QWidget *row = parentWidget();
    while (!qobject_cast<Row *>(row))
        row = row->parentWidget();
    setFixedWidth(row->width() + 12);
    showBeside(*row);
    focusNextChild();
}

/// The main window's shortcuts do not reach into a pop-up.
void DetailsPopOver::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Undo))
        m_workbench.document().undoStack().undo();
    else if (event->matches(QKeySequence::Redo))
        m_workbench.document().undoStack().redo();
    else
        PopOver::keyPressEvent(event);
}

void DetailsPopOver::refresh()
{
    const QList<PanelRow> rows = detailRows(m_workbench.document().scene(), m_setting, preferredGlossWord());
    if (rows.isEmpty())
        close();
    else
        m_rows->display(rows);
}

} // namespace glint
