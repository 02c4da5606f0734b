#include "tests/ui/support/graph_driver.h"

#include "core/graph/shapes.h"
#include "ui/graph/state/graph_state.h"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QTabBar>
#include <QTest>

namespace glint::test {
namespace {

bool isCalled(const graph::Node &node, const QString &word)
{
    return node.name == word || node.title == word || node.operation == word;
}

QWidget &openPopup()
{
    if (!QTest::qWaitFor([] { return QApplication::activePopupWidget() != nullptr; }))
        qFatal("no pop-up has opened");
    return *QApplication::activePopupWidget();
}

} // namespace

GraphDriver::GraphDriver(const EditorFixture &editor) : m_editor(editor)
{
    editor.press(Qt::SHIFT | Qt::Key_F7);
    QApplication::processEvents();
}

const graph::Canvas &GraphDriver::canvas() const
{
    if (!view().state().canvas())
        qFatal("there is no canvas: %s", qPrintable(view().state().obstacle()));
    return *view().state().canvas();
}

QString GraphDriver::code() const
{
    return view().state().graph()->code();
}

QString GraphDriver::status() const
{
    return m_editor.find<QLabel>("graphStatus").text();
}

bool GraphDriver::has(const QString &word) const
{
    return std::ranges::any_of(canvas().nodes, [&](const graph::Node &one) { return isCalled(one, word); });
}

graph::NodeId GraphDriver::idOf(const QString &word) const
{
    const auto isUnfinished = [](const graph::Input &input) { return !input.constant.isEmpty(); };
    for (const bool mustBeUnfinished : {true, false}) {
        for (graph::NodeId id = canvas().output(); id >= 0; --id) {
            if (isCalled(canvas().nodes[id], word)
                && (!mustBeUnfinished || std::ranges::any_of(canvas().nodes[id].inputs, isUnfinished)))
                return id;
        }
    }
    qFatal("there is no node %s (%s) in\n%s", qPrintable(word), qPrintable(status()), qPrintable(code()));
}

qsizetype GraphDriver::indexOf(const QString &word, const QString &label) const
{
    const QList<graph::Input> &inputs = node(word).inputs;
    const auto found = std::ranges::find(inputs, label, &graph::Input::label);
    if (found == inputs.end())
        qFatal("%s has no input %s", qPrintable(word), qPrintable(label));
    return found - inputs.begin();
}

void GraphDriver::fit() const
{
    view().frameAll();
    view().zoomAt(view().rect().center(), 0.85);
}

QPoint GraphDriver::header(const QString &word) const
{
    fit();
    return view().toWidget(node(word).position + QPoint(20, 10));
}

QPoint GraphDriver::output(const QString &word) const
{
    fit();
    return view().toWidget(graph::outputPoint(node(word), 0));
}

QPoint GraphDriver::input(const QString &word, const QString &label) const
{
    fit();
    return view().toWidget(graph::inputPoint(node(word), indexOf(word, label)));
}

QPoint GraphDriver::value(const QString &word, const QString &label) const
{
    fit();
    return view().toWidget(graph::valueOf(node(word), indexOf(word, label)).center());
}

void GraphDriver::showCanvas(const QString &title) const
{
    auto &tabs = m_editor.find<QTabBar>("canvasTabs");
    for (int i = 0; i < tabs.count(); ++i) {
        if (tabs.tabText(i) == title)
            QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(i).center());
    }
}

void GraphDriver::select(const QString &word, Qt::KeyboardModifiers modifiers) const
{
    QTest::mouseClick(&view(), Qt::LeftButton, modifiers, header(word));
}

void GraphDriver::feed(const QString &word, const QString &label, const QString &search) const
{
    const QPoint from = input(word, label);
    QPoint to = from - QPoint(40, 0);
    while (view().hitUnder(to).isOnNode())
        to.ry() += 10;
    drag(view(), from, to);
    answer(search);
}

void GraphDriver::wire(const QString &from, const QString &to, const QString &label) const
{
    drag(view(), output(from), input(to, label));
}

void GraphDriver::answer(const QString &text)
{
    QWidget *field = openPopup().focusWidget();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
    QApplication::processEvents();
}

void GraphDriver::chooseFromMenu(QPoint point, const QString &entry) const
{
    QTest::mouseClick(&view(), Qt::RightButton, {}, point);
    auto &menu = dynamic_cast<QMenu &>(openPopup());
    const QList<QAction *> actions = menu.actions();
    const auto found = std::ranges::find(actions, entry, &QAction::iconText);
    if (found == actions.end())
        qFatal("the menu has no entry %s", qPrintable(entry));
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(*found).center());
    QApplication::processEvents();
}

void GraphDriver::press(const QKeySequence &keys) const
{
    view().setFocus();
    m_editor.press(keys);
}

void GraphDriver::buildBlinnPhong() const
{
    showCanvas("Lighting");
    feed("output", "Diffuse", "mul");
    feed("Multiply", "b", "lambert");
    feed("Multiply", "a", "light");
    feed("output", "Specular", "mul");
    feed("Multiply", "a", "specular col");
    feed("Multiply", "b", "mul");
    wire("arriving", "Multiply", "a");
    feed("Multiply", "b", "blinn");
    chooseFromMenu(value("Blinn highlight", "exponent"), "Make It a Property");
}

void GraphDriver::buildRim() const
{
    showCanvas("Surface");
    feed("output", "Emission", "mul");
    feed("Multiply", "a", "fresnel");
    feed("Multiply", "b", "colour prop");
}

void GraphDriver::buildDissolve() const
{
    showCanvas("Surface");
    select("Multiply");
    press(Qt::Key_0);
    answer("add");
    wire("Add", "output", "Emission");
    press(Qt::Key_T);
    feed("Add", "b", "mul");
    feed("Multiply", "a", "dissolve");
    feed("Multiply", "b", "glow prop");
    chooseFromMenu(value("Dissolve", "amount"), "Make It a Property");
}

void GraphDriver::buildWaves() const
{
    showCanvas("Vertex");
    feed("output", "Offset", "mul");
    feed("Multiply", "a", "normal");
    feed("Multiply", "b", "mul");
    feed("Multiply", "b", "0.04");
    feed("Multiply", "a", "waves");
}

} // namespace glint::test
