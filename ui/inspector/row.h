#pragma once

#include "ui/inspector/row_editor.h"

#include <QWidget>

class QToolButton;

namespace glint {

class Workbench;

/// One setting: its label, its editor, and a button that resets it. Its object name is the setting's name.
/// A feature's row is the heading of a group, and has an arrow that folds the group.
class Row : public QWidget
{
    Q_OBJECT

public:
    Row(Workbench &workbench, Setting setting, Property property, QWidget *parent);

    const Setting &setting() const { return m_setting; }
    const Property &description() const { return m_property; }
    void refresh();

    /// The heading that this row stands under, or null. That row must outlive its use here.
    void setHeading(Row *heading);
    /// Whether a heading above this row is folded.
    bool isFoldedAway() const;
    /// Unfolds those headings.
    void unfold();

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void foldChanged();

protected:
    bool event(QEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    void addFoldButton();
    void setFolded(bool isFolded);
    void paintLabel(QPainter &painter) const;
    int topInset() const;
    int indent() const;
    /// A feature's tick box stands before its label, which then has the rest of the row.
    bool hasLeadingTick() const;
    QRect labelRect() const;
    int labelWidth() const;
    void arrange();
    void reset();

    Workbench &m_workbench;
    Setting m_setting;
    Property m_property;
    RowEditor m_editor;
    QToolButton *m_reset = nullptr; ///< Made when first needed.
    QToolButton *m_fold = nullptr;  ///< Only a feature has one. It is disabled while the feature is off.
    Row *m_heading = nullptr;
    bool m_isFolded = false;
    bool m_isDefault = true;
};

} // namespace glint
