#include "ui/compare/share/view_picture.h"

#include "render/offscreen.h"
#include "ui/compare/view/board.h"
#include "ui/document/document.h"
#include "ui/viewport/viewport.h"
#include "ui/workbench/workbench.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>

namespace glint {

Result<QImage> viewPicture(const Studio &studio, QSize size)
{
    // Lettering keeps its share of the picture.
    const Viewport &viewport = studio.viewport();
    const double scale =
        std::min(double(size.width()) / viewport.width(), double(size.height()) / viewport.height());
    const Board board(studio, QRect(0, 0, qRound(size.width() / scale), qRound(size.height() / scale)));
    QList<View> views;
    for (const Pane &pane : board.panes())
        views.append(viewport.viewOf(pane, scale));
    if (views.first().rect.topLeft().isNull() && board.tiles().first().pane.rect.topLeft().isNull()
        && !views.first().clip)
        views.first().rect.setSize(size); // rounding must leave no border around a single picture
    const Color clear(sheetColor.redF(), sheetColor.greenF(), sheetColor.blueF(), 1);
    return studio.workbench().offscreen().render(views, size, {.clear = clear}).transform([&](QImage picture) {
        QPainter painter(&picture);
        painter.scale(scale, scale);
        board.paint(painter, scale, -1);
        painter.end();
        return picture;
    });
}

QSize viewSize(const Studio &studio)
{
    return studio.viewport().size() * studio.viewport().devicePixelRatioF();
}

void copyView(const Studio &studio)
{
    if (const Result<QImage> picture = viewPicture(studio, viewSize(studio)))
        QGuiApplication::clipboard()->setImage(*picture);
    else
        studio.document().report(picture.error());
}

} // namespace glint
