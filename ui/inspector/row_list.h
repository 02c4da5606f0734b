#pragma once

#include "core/editing/panel_rows.h"

#include <QWidget>

class QVBoxLayout;

namespace glint {

class Row;
class Workbench;

/// Rows, one under another. Features that are off stand side by side.
class RowList : public QWidget
{
    Q_OBJECT

public:
    explicit RowList(Workbench &workbench);

    /// Shows these settings' values. Rows that it has already are kept, with their focus and any drag.
    void display(const QList<PanelRow> &plans);
    const QList<Row *> &rows() const { return m_rows; }

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    /// The rows that share one line, out of a number of columns.
    struct Line
    {
        QList<Row *> rows;
        qsizetype columns = 1;

        bool operator==(const Line &) const = default;
    };

    void retire(Row &row);
    QList<Line> lines() const;
    void arrange();
    void addLine(const Line &line);

    Workbench &m_workbench;
    QVBoxLayout *m_layout;
    QList<Row *> m_rows;
    QList<Line> m_lines;
    bool m_isDisplaying = false; ///< The rows are arranged once, at the end.
};

} // namespace glint
