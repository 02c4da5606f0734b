#pragma once

#include "tests/ui/support/editor_fixture.h"
#include "ui/graph/canvas/canvas_view.h"

namespace glint::test {

/// Works the Graph tab with the mouse and the keyboard. A node is named by its variable, title or operation; of
/// several, it is the last that has a constant, else the last.
class GraphDriver
{
public:
    /// Opens the tab.
    explicit GraphDriver(const EditorFixture &editor);

    CanvasView &view() const { return m_editor.find<CanvasView>("graphCanvas"); }
    const graph::Canvas &canvas() const;
    QString code() const;
    QString status() const;
    bool has(const QString &word) const;
    const graph::Node &node(const QString &word) const { return canvas().nodes[idOf(word)]; }
    graph::NodeId idOf(const QString &word) const;

    // In the view, which first brings everything into sight.
    QPoint header(const QString &word) const;
    QPoint output(const QString &word) const;
    QPoint input(const QString &word, const QString &label) const;
    QPoint value(const QString &word, const QString &label) const;

    void showCanvas(const QString &title) const;
    void select(const QString &word, Qt::KeyboardModifiers modifiers = {}) const;
    /// Drags from an input into the open, and takes the first that a search finds.
    void feed(const QString &word, const QString &label, const QString &search) const;
    void wire(const QString &from, const QString &to, const QString &label) const;
    /// Types into the open pop-up, and presses Enter.
    static void answer(const QString &text);
    void chooseFromMenu(QPoint point, const QString &entry) const;
    /// Presses a key on the canvas.
    void press(const QKeySequence &keys) const;

    // The steps of the manual's tutorial.
    void buildBlinnPhong() const;
    void buildRim() const;
    void buildDissolve() const;
    void buildWaves() const;

private:
    qsizetype indexOf(const QString &word, const QString &label) const;
    void fit() const;

    const EditorFixture &m_editor;
};

} // namespace glint::test
