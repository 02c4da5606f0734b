#include "ui/inspector/thumbnail_button.h"

#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QPixmapCache>

namespace glint {
namespace {

QPixmap thumbnailOf(const QImage &image, Channels channels, int side)
{
    const QString key = QString("texture/%1/%2/%3").arg(image.cacheKey()).arg(int(channels)).arg(side);
    QPixmap thumbnail;
    if (!QPixmapCache::find(key, &thumbnail)) {
        // Smoothing a whole 8K image would be felt.
        const QImage rough = imageOfChannels(image.scaled(image.size().boundedTo({8 * side, 8 * side})), channels);
        thumbnail = QPixmap::fromImage(rough.scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        QPixmapCache::insert(key, thumbnail);
    }
    return thumbnail;
}

} // namespace

ThumbnailButton::ThumbnailButton()
{
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
}

void ThumbnailButton::setImage(const QImage &image, Channels channels)
{
    m_image = image;
    m_channels = channels;
    update();
}

void ThumbnailButton::setBroken(bool isBroken)
{
    m_isBroken = isBroken;
    update();
}

void ThumbnailButton::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const QColor fill = m_isBroken ? colors::error.darker(380) : colors::well;
    paintBox(painter, rect(), underMouse() ? fill.lighter(120) : fill);

    const QRect square(0, 0, std::min(width(), std::max(height(), thumbnailSide(fontMetrics()))), height());
    if (m_image.isNull()) {
        const QColor ink = m_isBroken ? colors::error : underMouse() ? colors::text : colors::faintText;
        glint::icon(m_isBroken ? "triangle-alert" : "image", ink)
            .paint(&painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {14, 14}, square));
    } else {
        const QRect inside = square.adjusted(1, 1, -1, -1);
        painter.fillRect(inside, checkerboard());
        painter.drawPixmap(inside, thumbnailOf(m_image, m_channels, qRound(inside.width() * devicePixelRatio())));
    }
    const QColor resting = m_isBroken ? colors::error
                                      : QColor(255, 255, 255,
                                               m_image.isNull() ? 0
                                               : underMouse()   ? 110
                                                                : 30);
    paintBox(painter, rect(), Qt::NoBrush, isDown() || hasFocus() ? colors::accent : resting);

    const QRect rest = rect().adjusted(square.width() + 5, 0, -4, 0);
    if (rest.width() > 0) {
        painter.setPen(m_isBroken ? colors::error : m_image.isNull() ? colors::dimText : colors::text);
        painter.drawText(rest, Qt::AlignVCenter,
                         fontMetrics().elidedText(text().replace("&&", "&"), Qt::ElideMiddle, rest.width()));
    }
}

int thumbnailSide(const QFontMetrics &metrics)
{
    return fieldHeight(metrics) + 8;
}

} // namespace glint
