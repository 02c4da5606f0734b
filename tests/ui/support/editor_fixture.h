#pragma once

#include "render/offscreen.h"
#include "tests/support/folder.h"
#include "ui/window/main_window.h"

#include <QMessageBox>
#include <QTimer>

class QMimeData;

namespace glint::test {

/// The real main window on the starter scene, shown and active, with settings, presets and caches of its own.
/// What is looked up by name must exist: otherwise the test program ends, saying what is missing.
class EditorFixture
{
public:
    explicit EditorFixture(std::optional<Backend> backend = {});
    ~EditorFixture();
    Q_DISABLE_COPY_MOVE(EditorFixture)

    MainWindow &window() const { return *m_window; }
    Document &document() const { return m_window->document(); }
    const Scene &scene() const { return document().scene(); }
    /// A renderer of the test's own.
    Offscreen &offscreen() const { return *m_offscreen; }
    /// Waits until the window has had all the pictures that it asked for in the background.
    void awaitDrawings() const;
    const Folder &folder() const { return m_folder; }
    /// Closes the window and opens another, as the next start would.
    void restart();

    template<class Type = QWidget>
    Type &find(const QString &name, const QObject *within = nullptr) const
    {
        auto *found = (within ? within : m_window.get())->findChild<Type *>(name);
        if (!found)
            qFatal("there is no %s named \"%s\"", Type::staticMetaObject.className(), qPrintable(name));
        return *found;
    }
    QAction &action(const QString &name) const { return find<QAction>(name); }

    /// An inspector row by its setting's name ("_SpecPower", "fog.mode") or its map's, scrolled into view.
    /// In a pop-over, a part of a texture has the part's name: "wrap".
    QWidget &row(const QString &name) const;
    bool hasRow(const QString &name) const;
    /// Clicks the thumbnail of a map that has an image, and gives its pop-over.
    QWidget &openDetails(const QString &map) const;
    /// A row's first editor of this type, or the one with the name `part`.
    template<class Type>
    Type &field(const QString &rowName, const QString &part = {}) const
    {
        return find<Type>(part, &row(rowName));
    }

    /// The value that a key, as `--set` spells it, first names.
    Value value(const QString &key) const;
    double number(const QString &key) const { return std::get<double>(value(key)); }
    /// Empty while the banner is hidden.
    QString bannerText() const;

    /// Presses keys in whatever has the focus.
    void press(const QKeySequence &keys) const;
    /// Drops files on a widget; on its middle, unless a point is given.
    void drop(const QStringList &files, QWidget &target, std::optional<QPoint> point = {}) const;
    void drop(const QMimeData &data, QWidget &target, std::optional<QPoint> point = {}) const;

    // Modal dialogs are answered in the order of these calls, which come before what opens them. A file dialog or
    // message box that nobody expects fails the test.
    /// An empty path cancels.
    void answerFileDialog(const QString &path);
    void answerMessageBox(QMessageBox::StandardButton button);
    void answerDialog(const std::function<void(QDialog &)> &answer);
    bool areAllAnswered() const { return m_answers.isEmpty(); }

private:
    void show();
    void answerNext();

    Folder m_folder;
    Assets m_assets;
    std::unique_ptr<Offscreen> m_offscreen;
    std::unique_ptr<MainWindow> m_window;
    QList<std::function<void(QDialog &)>> m_answers;
    QTimer m_answering;
};

/// What a viewport shows, once its shaders are compiled.
QImage finishedPicture(Viewport &viewport);

void click(QWidget &widget);
/// With the left button, in several moves.
void drag(QWidget &widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
/// From the widget's middle, to the right.
void dragBy(QWidget &widget, int pixels, Qt::KeyboardModifiers modifiers = {});
/// Clicks a number field, types, and presses Enter.
void typeInto(QWidget &field, const QString &text);
/// Opens a combo box and picks the entry with this text.
void choose(QWidget &comboBox, const QString &text);
/// Right-clicks, and gives the menu that opens.
QMenu &contextMenuOf(QWidget &widget, std::optional<QPoint> point = {});

} // namespace glint::test
