#pragma once

#include "core/compare/values.h"
#include "ui/compare/studio/studio.h"

#include <QWidget>

class QLineEdit;
class QMenu;
class QPushButton;

namespace glint {

/// Fills a menu with all that can be swept, grouped by what it belongs to.
void fillSweepMenu(QMenu &menu, Studio &studio, int axis);

/// Edits the sweep that runs across (0) or down (1): what it changes, and through which values.
class SweepRow : public QWidget
{
    Q_OBJECT

public:
    SweepRow(Studio &studio, int axis);

    void setKeyWidth(int width);
    void display();

signals:
    /// What is wrong with the values that were typed; empty once nothing is.
    void complained(const QString &text);

private:
    Sweep sweep() const;
    void setValues(const std::expected<QStringList, QString> &values);
    void fillValuesMenu(QMenu &menu);
    void addChoices(QMenu &menu, const Property &property);
    void addRangeEditor(QMenu &menu, const Property &property, const Range &range);
    void pickColor(const Property &property);

    Studio &m_studio;
    int m_axis;
    QPushButton *m_key;
    QLineEdit *m_values;
    std::optional<Sweep> m_displayed;
};

} // namespace glint
