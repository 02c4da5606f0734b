#pragma once

#include "ui/viewport/viewport_tool.h"

#include <QCoreApplication>

namespace glint {

class Viewport;

/// The words over the picture: an unusual view, a stand-in, the statistics, a hint for newcomers, or why there is
/// no picture.
class Captions : public ViewportTool
{
    Q_DECLARE_TR_FUNCTIONS(Captions)

public:
    explicit Captions(Viewport &viewport);

    void paint(QPainter &painter) override;
    bool handle(QEvent &event) override;

    /// As menus and captions name it.
    static QString nameOf(ViewMode mode);
    /// Which Unity material is not drawn by its own code, and why; empty if all are.
    QString standIn() const;

private:
    QString state() const;
    QString statistics() const;
    QString hint() const;

    Viewport &m_viewport;
    bool m_wasClicked = false;
};

} // namespace glint
