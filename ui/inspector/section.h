#pragma once

#include "core/editing/settings.h"

#include <QWidget>

class QAbstractButton;
class QVBoxLayout;

namespace glint {

class Row;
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
    /// Shows these settings' values. Rows that it has already are kept, with their focus and any drag.
    void display(const QList<Setting> &settings);
    const QList<Row *> &rows() const { return m_rows; }

private:
    class Heading;

    void replaceRows(const QList<Row *> &rows);
    void showUnfoldedRows();

    Workbench &m_workbench;
    Heading *m_heading;
    QWidget *m_body;
    QVBoxLayout *m_rowLayout;
    QList<Row *> m_rows;
};

} // namespace glint
