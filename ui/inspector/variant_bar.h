#pragma once

#include <QWidget>

class QMenu;
class QTabBar;

namespace glint {

class Document;
class Workbench;

/// A tab for each variant of the tuned material. It is hidden for a material that has none.
class VariantBar : public QWidget
{
    Q_OBJECT

public:
    /// It adds the command that makes a variant to the menu.
    VariantBar(Workbench &workbench, QMenu &materialMenu);

    void refresh();

private:
    void choose(int tab);
    void rename(int tab);
    void openMenu(QPoint at);

    Document &m_document;
    QTabBar *m_tabs;
    QAction *m_new;
    QStringList m_names;
};

} // namespace glint
