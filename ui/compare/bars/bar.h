#pragma once

#include "ui/compare/bars/commands.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QToolButton;
class QVBoxLayout;

namespace glint {

/// A strip above the viewport that shows itself when its time comes: rows of controls, and under them what is
/// wrong.
class Bar : public QWidget
{
    Q_OBJECT

public:
    Bar(Studio &studio, const QString &name);

    /// A bar fits itself to the viewport's width, and never widens the window.
    QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent *event) override;
    Studio &studio() const { return m_studio; }
    virtual bool isWanted() const = 0;
    virtual void display() = 0;

    bool isEditing(CompareMode mode) const;
    /// In widths of a digit.
    bool isNarrowerThan(int digits) const;
    /// Beside the icons of the buttons that have both.
    static void showTexts(const QList<QToolButton *> &buttons, bool areShown);
    QHBoxLayout *addRow();
    static void addCommonButtons(QHBoxLayout &row, const CompareCommands &commands);
    /// Of typed input. With an empty text the bar shows what is wrong with the comparison itself.
    void complain(const QString &text);

private:
    void follow();

    Studio &m_studio;
    QVBoxLayout *m_rows;
    QLabel *m_complaint;
    QString m_typedProblem;
};

QWidget *makeSweepBar(Studio &studio, const CompareCommands &commands);
QWidget *makeSnapshotBar(Studio &studio, const CompareCommands &commands);
/// It also takes the window into and out of its full-screen state.
QWidget *makePresentBar(Studio &studio, const CompareCommands &commands);

} // namespace glint
