#include "ui/compare/share/view_picture.h"

#include "ui/document/document.h"
#include "ui/viewport/viewport.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>

namespace glint {

ViewPicture::ViewPicture(const Studio &studio, const PictureOptions &options)
    : m_options(options), m_scale(std::min(double(options.size.width()) / studio.viewport().width(),
                                           double(options.size.height()) / studio.viewport().height())),
      m_board(studio, QRect({}, options.size / m_scale)), m_orders(m_board.layerOrders(m_scale))
{
    for (const Pane &pane : m_board.panes())
        m_views.append(studio.viewport().viewOf(pane, m_scale));
    if (!m_views.isEmpty() && m_views.first().rect.topLeft().isNull()
        && m_board.tiles().first().pane.rect.topLeft().isNull() && !m_views.first().clip)
        m_views.first().rect.setSize(options.size); // rounding must leave no border around a single picture
}

Result<ViewPicture::Drawn> ViewPicture::drawn(Offscreen &offscreen) const
{
    FrameOptions frame = m_options.frameOptions();
    frame.clear = {sheetColor.redF(), sheetColor.greenF(), sheetColor.blueF(), 1};
    return offscreen.render(m_views, m_options.size, frame).transform([&](const QImage &picture) {
        return Drawn{picture, drawLayers(m_orders, offscreen)};
    });
}

QImage ViewPicture::lettered(Drawn drawn) const
{
    QPainter painter(&drawn.picture);
    painter.scale(m_scale, m_scale);
    m_board.paint(painter, m_scale, -1, drawn.layers);
    painter.end();
    return drawn.picture;
}

QSize viewSize(const Studio &studio)
{
    return studio.viewport().size() * studio.viewport().devicePixelRatioF();
}

void copyView(const Studio &studio)
{
    const ViewPicture view(studio, {.size = viewSize(studio)});
    studio.workbench().drawings().add(
        &studio.viewport(), [view](Offscreen &offscreen) { return view.drawn(offscreen); },
        [view, &studio](const Result<ViewPicture::Drawn> &drawn) {
            if (drawn)
                QGuiApplication::clipboard()->setImage(view.lettered(*drawn));
            else
                studio.document().report(drawn.error());
        });
}

} // namespace glint
