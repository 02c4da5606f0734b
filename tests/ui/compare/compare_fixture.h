#pragma once

#include "core/compare/picture_difference.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/document/document.h"
#include "ui/viewport/viewport.h"

#include <QMenu>
#include <QToolBar>

namespace glint::test {

/// The editor on a plain scene whose pixels can be worked out on paper.
class CompareFixture : public EditorFixture
{
public:
    explicit CompareFixture(std::optional<Backend> backend = {}) : EditorFixture(backend)
    {
        window().openDocument(folder().write("ball.glint", R"({
            "glint": 1, "colorSpace": "gamma",
            "materials": {"Red": {"properties": {"_Color": [0.8, 0.1, 0.1], "_SpecColor": [0.5, 0.5, 0.5]}}},
            "nodes": [{"name": "Ball", "mesh": "builtin:sphere", "segments": 32, "material": "Red"},
                      {"name": "Key", "position": [2, 2, 3], "light": {}}]})"));
    }

    Viewport &viewport() const { return window().viewport(); }
    Pane pane(int index) const { return viewport().panes().at(index); }
    const Comparison &comparison() const { return scene().comparison; }

    void clickTool(const QString &name) const
    {
        click(*window().toolBar().widgetForAction(&action(name)));
        QCoreApplication::processEvents(); // a bar that appears moves the viewport
    }

    void clickAt(QPointF point, Qt::MouseButton button = Qt::LeftButton) const
    {
        QTest::mouseClick(&viewport(), button, {}, point.toPoint());
    }

    void pressInViewport(const QKeySequence &keys) const
    {
        viewport().setFocus();
        press(keys);
        QCoreApplication::processEvents();
    }

    static void pick(QMenu &menu, const QString &text)
    {
        const QList<QAction *> actions = menu.actions();
        const auto found = std::ranges::find(actions, text, &QAction::text);
        QVERIFY2(found != actions.end(), qPrintable(text));
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(*found).center());
        QCoreApplication::processEvents();
    }

    void set(const QString &key, const QString &value) const
    {
        document().tryEdit(key, [&](Scene &edited) { return applyOverrides(edited, {{key, value}}); });
    }

    /// The open scene with some values changed, as `glint render --set` would draw it.
    QImage render(const QList<Override> &overrides, QSize size) const
    {
        Scene single = scene();
        applyOverrides(single, overrides).value();
        return offscreen().render(single, size).value();
    }

    static int largestDifference(const QImage &first, const QImage &second)
    {
        return first.size() == second.size() ? differenceOf(first, second, 1).largest : 255;
    }
};

} // namespace glint::test
