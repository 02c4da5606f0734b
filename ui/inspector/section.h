#pragma once

#include "core/editing/panel_rows.h"

#include <QWidget>

namespace glint {

class Row;
class RowList;
class Workbench;

/// Rows under a heading that folds them away. Whether it is folded is remembered under its name.
class Section : public QWidget
{
    Q_OBJECT

public:
    Section(Workbench &workbench, const QString &name, bool isOpenAtFirst);

    /// `subject` is the name of the material or node, if any.
    void setTitle(const QString &title, const QString &subject = {});
    QString title() const;
    void setOpen(bool isOpen);
    /// Above the rows.
    void addBar(QWidget *bar);
    void display(const QList<PanelRow> &rows);
    const QList<Row *> &rows() const;

private:
    class Heading;

    Heading *m_heading;
    QWidget *m_body;
    RowList *m_rows;
};

} // namespace glint
