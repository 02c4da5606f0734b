#pragma once

#include "core/editing/panel_rows.h"
#include "ui/inspector/row_editor.h"

#include <QWidget>

class QMenu;
class QToolButton;

namespace glint {

class TextureEditor;
class Workbench;

/// One setting: its label, its map if it has one, its editor, and a button that resets it. Its object name is the
/// setting's name, or the part's for a part of a texture.
/// A feature's row is the heading of a group, and has an arrow that folds the group.
class Row : public QWidget
{
    Q_OBJECT

public:
    Row(Workbench &workbench, PanelRow plan, Property property, QWidget *parent);

    const Setting &setting() const { return m_plan.setting; }
    const Property &description() const { return m_property; }
    /// Null if it has no texture.
    TextureEditor *map() const { return m_map; }
    /// Whether it can go on showing this.
    bool suits(const PanelRow &plan, const Property &property) const;
    void refresh();
    /// Hides it, and deletes it later: it may be the one that made the change.
    void retire();

    /// A feature that is off is only a tick box and a name, and needs no line of its own.
    bool canShareLine() const;
    int sharedWidth() const;
    void setSharingLine(bool isSharing);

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
    void makeEditors();
    void addFoldButton();
    void refreshReset();
    void fillMenu(QMenu &menu, const Setting &setting);
    QString label() const;
    int lineHeight() const;
    void setFolded(bool isFolded);
    void paintLabel(QPainter &painter) const;
    int topInset() const;
    int indent() const;
    /// A feature's tick box stands before its label, which then has the rest of the row.
    bool hasLeadingTick() const;
    QRect labelRect() const;
    int labelWidth() const;
    void arrange();
    void reset(const Setting &setting);

    Workbench &m_workbench;
    PanelRow m_plan;
    Property m_property;
    std::optional<Property> m_mapProperty;
    RowEditor m_editor; ///< Empty for a texture alone.
    TextureEditor *m_map = nullptr;
    QWidget *m_content = nullptr;   ///< The map, which holds the editor, or else the editor.
    QToolButton *m_reset = nullptr; ///< Made when first needed.
    QToolButton *m_fold = nullptr;  ///< Only a feature has one. It is disabled while the feature is off.
    Row *m_heading = nullptr;
    bool m_isMixed = false; ///< The materials that are edited together differ in it.
    bool m_isFolded = false;
    bool m_isSharingLine = false;
};

} // namespace glint
