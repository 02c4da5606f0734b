#include "ui/compare/share/view_picture.h"

#include "ui/document/document.h"
#include "ui/viewport/viewport.h"
#include "ui/workbench/workbench.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>

namespace glint {

ViewPicture::ViewPicture(const Studio &studio, const PictureOptions &options)
    : m_options(options), m_scale(std::min(double(options.size.width()) / studio.viewport().width(),
                                           double(options.size.height()) / studio.viewport().height())),
      m_board(studio, QRect({}, options.size / m_scale))
{
    for (const Pane &pane : m_board.panes())
        m_views.append(studio.viewport().viewOf(pane, m_scale));
    if (!m_views.isEmpty() && m_views.first().rect.topLeft().isNull()
        && m_board.tiles().first().pane.rect.topLeft().isNull() && !m_views.first().clip)
        m_views.first().rect.setSize(options.size); // rounding must leave no border around a single picture
}

Result<QImage> ViewPicture::drawn(Offscreen &offscreen) const
{
    FrameOptions frame = m_options.frameOptions();
    frame.clear = {sheetColor.redF(), sheetColor.greenF(), sheetColor.blueF(), 1};
    return offscreen.render(m_views, m_options.size, frame);
}

QImage ViewPicture::lettered(QImage picture) const
{
    QPainter painter(&picture);
    painter.scale(m_scale, m_scale);
    m_board.paint(painter, m_scale, -1);
    painter.end();
    return picture;
}

Result<QImage> ViewPicture::made(Offscreen &offscreen) const
{
    return drawn(offscreen).transform([this](QImage picture) { return lettered(std::move(picture)); });
}

QSize viewSize(const Studio &studio)
{
    return studio.viewport().size() * studio.viewport().devicePixelRatioF();
}

void copyView(const Studio &studio)
{
    if (const Result<QImage> picture =
            ViewPicture(studio, {.size = viewSize(studio)}).made(studio.workbench().offscreen()))
        QGuiApplication::clipboard()->setImage(*picture);
    else
        studio.document().report(picture.error());
}

} // namespace glint
