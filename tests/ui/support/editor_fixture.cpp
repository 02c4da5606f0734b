#include "tests/ui/support/editor_fixture.h"

#include "ui/inspector/row.h"
#include "ui/inspector/texture_editor.h"
#include "ui/problems/banner.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QProgressDialog>
#include <QScrollArea>
#include <QSettings>
#include <QStandardPaths>
#include <QTest>

namespace glint::test {
namespace {

void removeUsersFiles()
{
    for (const auto location : {QStandardPaths::AppDataLocation, QStandardPaths::CacheLocation})
        QDir(QStandardPaths::writableLocation(location)).removeRecursively();
}

void activate(QWidget &window)
{
    if (QApplication::activePopupWidget() || QApplication::activeWindow() == &window)
        return;
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window, 30'000))
        qFatal("the window does not become active");
}

/// Nested layouts take their places one level at a time.
void settle()
{
    for (int level = 0; level < 6; ++level)
        QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

Row *rowNamed(const QWidget &window, const QString &name)
{
    for (Row *row : window.findChildren<Row *>()) {
        const bool isRetired = row->objectName().isEmpty();
        if (row->objectName() == name || (!isRetired && row->map() && row->map()->setting().name == name))
            return row;
    }
    return nullptr;
}

} // namespace

EditorFixture::EditorFixture(std::optional<Backend> backend)
{
    [[maybe_unused]] static const bool isThemed = (applyTheme(), true);
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QCoreApplication::setOrganizationName("Glint");
    QCoreApplication::setApplicationName(QString("test-%1").arg(QCoreApplication::applicationPid()));
    QStandardPaths::setTestModeEnabled(true);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, m_folder.path(".settings"));
    QSettings().setValue("folders/files", m_folder.path());
    removeUsersFiles();

    auto offscreen = Offscreen::create(m_assets, backend);
    if (!offscreen)
        qFatal("%s", qPrintable(offscreen.error().text()));
    m_offscreen = std::move(*offscreen);
    m_answering.callOnTimeout([this] { answerNext(); });
    m_answering.start(10);
    show();
}

EditorFixture::~EditorFixture()
{
    m_window.reset();
    removeUsersFiles();
}

void EditorFixture::restart()
{
    m_window->close();
    m_window.reset();
    show();
}

QWidget &EditorFixture::row(const QString &name) const
{
    settle();
    Row *found = rowNamed(*m_window, name);
    if (!found)
        qFatal("there is no row named \"%s\"", qPrintable(name));
    if (found->window() == m_window.get())
        find<QScrollArea>("inspector").ensureWidgetVisible(found);
    return *found;
}

QWidget &EditorFixture::openDetails(const QString &map) const
{
    click(field<QWidget>(map, "slot"));
    settle();
    return find("details");
}

bool EditorFixture::hasRow(const QString &name) const
{
    return rowNamed(*m_window, name) != nullptr;
}

Value EditorFixture::value(const QString &key) const
{
    const Result<QList<Setting>> settings = findSettings(scene(), key);
    if (!settings)
        qFatal("%s", qPrintable(settings.error().text()));
    return read(scene(), settings->first());
}

QString EditorFixture::bannerText() const
{
    return find<Banner>("banner").text();
}

void EditorFixture::press(const QKeySequence &keys) const
{
    activate(*m_window);
    QWidget *focus = QApplication::focusWidget();
    QTest::keySequence(focus ? focus : m_window.get(), keys);
}

void EditorFixture::drop(const QStringList &files, QWidget &target, std::optional<QPoint> point) const
{
    QList<QUrl> urls;
    for (const QString &file : files)
        urls.append(QUrl::fromLocalFile(file));
    QMimeData data;
    data.setUrls(urls);
    drop(data, target, point);
}

// Through the native window, so that Qt finds who takes it as it does for a real drop.
void EditorFixture::drop(const QMimeData &data, QWidget &target, std::optional<QPoint> point) const
{
    settle();
    const QPoint at = target.mapTo(m_window.get(), point.value_or(target.rect().center()));
    const Qt::DropActions actions = Qt::CopyAction | Qt::MoveAction;
    QDragEnterEvent enter(at, actions, &data, Qt::LeftButton, {});
    QDragMoveEvent move(at, actions, &data, Qt::LeftButton, {});
    QDropEvent release(at, actions, &data, Qt::NoButton, {});
    for (QEvent *event : std::initializer_list<QEvent *>{&enter, &move, &release})
        QCoreApplication::sendEvent(m_window->windowHandle(), event);
    settle();
}

void EditorFixture::answerFileDialog(const QString &path)
{
    answerDialog([path](QDialog &dialog) {
        auto *name = dialog.findChild<QLineEdit *>("fileNameEdit");
        if (!name)
            qFatal("expected a file dialog, not \"%s\"", qPrintable(dialog.windowTitle()));
        name->setText(path);
        QTest::keyClick(name, path.isEmpty() ? Qt::Key_Escape : Qt::Key_Return);
    });
}

void EditorFixture::answerMessageBox(QMessageBox::StandardButton button)
{
    answerDialog([button](QDialog &dialog) {
        const auto *box = qobject_cast<QMessageBox *>(&dialog);
        if (!box || !box->button(button))
            qFatal("expected a message box with that button, not \"%s\"", qPrintable(dialog.windowTitle()));
        click(*box->button(button));
    });
}

void EditorFixture::answerDialog(const std::function<void(QDialog &)> &answer)
{
    m_answers.append(answer);
}

void EditorFixture::show()
{
    m_window = std::make_unique<MainWindow>(m_assets, m_offscreen->device());
    m_window->viewport().setOptions({.refines = false}); // its frames would come whenever a test waits
    m_window->setWindowState(Qt::WindowNoState);
    m_window->resize(1366, 768);
    m_window->show();
    if (!QTest::qWaitForWindowExposed(m_window.get(), 30'000))
        qFatal("the window does not appear");
    activate(*m_window);
}

void EditorFixture::answerNext()
{
    auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
    if (!dialog || qobject_cast<QProgressDialog *>(dialog) || dialog->objectName() == "renderDialog")
        return;
    if (!m_answers.isEmpty()) {
        m_answers.takeFirst()(*dialog);
    } else if (qobject_cast<QFileDialog *>(dialog) || qobject_cast<QMessageBox *>(dialog)) {
        const QString title = dialog->windowTitle();
        dialog->reject();
        QFAIL(qPrintable("an unexpected dialog: " + title));
    }
}

void EditorFixture::awaitDrawings() const
{
    QCoreApplication::processEvents();
    if (!QTest::qWaitFor([this] { return m_window->drawings().isIdle(); }, std::chrono::seconds(60)))
        qFatal("the window's pictures do not get drawn");
}

QImage finishedPicture(Viewport &viewport)
{
    QImage picture;
    const auto isFinished = [&] {
        picture = viewport.grabFramebuffer();
        return !viewport.awaitsShaders();
    };
    if (!isFinished() && !QTest::qWaitFor(isFinished, std::chrono::seconds(60)))
        qFatal("the viewport's shaders do not get compiled");
    return picture;
}

void click(QWidget &widget)
{
    // The empty part of a check box takes no clicks.
    const QPoint place = widget.inherits("QCheckBox") ? QPoint(7, widget.height() / 2) : widget.rect().center();
    QTest::mouseClick(&widget, Qt::LeftButton, {}, place);
}

void drag(QWidget &widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers)
{
    constexpr int moves = 5;
    QTest::mousePress(&widget, Qt::LeftButton, modifiers, from);
    for (int move = 1; move <= moves; ++move) {
        const QPoint at = from + (to - from) * move / moves;
        QMouseEvent event(QEvent::MouseMove, at, widget.mapToGlobal(at), Qt::NoButton, Qt::LeftButton, modifiers);
        QCoreApplication::sendEvent(&widget, &event); // QTest::mouseMove() takes no modifiers
    }
    QTest::mouseRelease(&widget, Qt::LeftButton, modifiers, to);
}

void dragBy(QWidget &widget, int pixels, Qt::KeyboardModifiers modifiers)
{
    drag(widget, widget.rect().center(), widget.rect().center() + QPoint(pixels, 0), modifiers);
}

void typeInto(QWidget &field, const QString &text)
{
    click(field);
    auto *editor = field.findChild<QLineEdit *>();
    if (!editor)
        qFatal("the field cannot be typed in");
    QTest::keyClicks(editor, text);
    QTest::keyClick(editor, Qt::Key_Return);
}

void choose(QWidget &comboBox, const QString &text)
{
    auto &box = dynamic_cast<QComboBox &>(comboBox);
    const int index = box.findText(text);
    if (index < 0)
        qFatal("there is no entry \"%s\"", qPrintable(text));
    QAbstractItemView *list = box.view();
    QTest::keyClick(&box, Qt::Key_Space);
    list->setCurrentIndex(box.model()->index(index, 0));
    QTest::keyClick(list, Qt::Key_Return);
}

QMenu &contextMenuOf(QWidget &widget, std::optional<QPoint> point)
{
    const QPoint at = point.value_or(widget.rect().center());
    QContextMenuEvent event(QContextMenuEvent::Mouse, at, widget.mapToGlobal(at));
    QCoreApplication::sendEvent(&widget, &event);
    auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
    if (!menu)
        qFatal("no menu opens");
    return *menu;
}

} // namespace glint::test
