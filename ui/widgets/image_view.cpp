#include "ui/widgets/image_view.h"

#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace glint {
namespace {

constexpr double closestZoom = 128;

} // namespace

QImage imageOfChannels(const QImage &image, Channels channels)
{
    if (channels == Channels::Rgba)
        return image;
    const QImage source = image.convertToFormat(QImage::Format_RGBA8888);
    const bool isOne = channels != Channels::Rgb;
    QImage shown(source.size(), isOne ? QImage::Format_Grayscale8 : QImage::Format_RGB888);
    const int count = isOne ? 1 : 3;
    for (int y = 0; y < shown.height(); ++y) {
        const uchar *from = source.constScanLine(y) + (isOne ? int(channels) : 0);
        uchar *to = shown.scanLine(y);
        for (int x = 0; x < shown.width(); ++x, from += 4)
            to = std::copy_n(from, count, to);
    }
    return shown;
}

ImageView::ImageView()
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setMinimumSize(200, 160);
}

void ImageView::setImage(const QImage &image)
{
    if (image.size() != m_levels.first().size())
        m_framing.reset();
    m_levels = {image};
    update();
    emit changed();
}

double ImageView::zoom() const
{
    return framing().zoom;
}

void ImageView::setZoom(double zoom)
{
    zoomAbout(QRectF(rect()).center(), zoom);
}

void ImageView::fit()
{
    m_framing.reset();
    update();
    emit changed();
}

std::optional<QPoint> ImageView::pointedTexel() const
{
    if (!m_pointer)
        return std::nullopt;
    const QPointF place = placeInImage(*m_pointer);
    const QPoint texel(int(std::floor(place.x())), int(std::floor(place.y())));
    return m_levels.first().valid(texel) ? std::optional(texel) : std::nullopt;
}

ImageView::Framing ImageView::fitted() const
{
    const QSizeF size = m_levels.first().size().expandedTo({1, 1});
    return {std::min(width() / size.width(), height() / size.height()), QRectF({}, size).center()};
}

void ImageView::frame(Framing framing)
{
    const QSizeF size = m_levels.first().size();
    framing.middle = {std::clamp(framing.middle.x(), 0.0, size.width()),
                      std::clamp(framing.middle.y(), 0.0, size.height())};
    m_framing = framing;
    update();
    emit changed();
}

void ImageView::zoomAbout(QPointF point, double zoom)
{
    const double whole = fitted().zoom;
    zoom = std::clamp(zoom, std::min(whole, 1.0) / 4, std::max(whole, closestZoom));
    frame({zoom, placeInImage(point) - (point - QRectF(rect()).center()) / zoom});
}

void ImageView::moveBy(QPointF distance)
{
    frame({zoom(), framing().middle - distance / zoom()});
}

QPointF ImageView::placeInImage(QPointF point) const
{
    return framing().middle + (point - QRectF(rect()).center()) / zoom();
}

/// QPainter blends only four texels, so a much smaller picture would sparkle.
const QImage &ImageView::levelFor(double pixelsPerTexel)
{
    const int level = std::max(0, int(std::floor(-std::log2(pixelsPerTexel))));
    while (m_levels.size() <= level) {
        const QSize half = (m_levels.last().size() / 2).expandedTo({1, 1});
        m_levels.append(m_levels.last().scaled(half, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    }
    return m_levels[level];
}

void ImageView::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), colors::well);
    if (m_levels.first().isNull())
        return;
    const QRectF place(QRectF(rect()).center() - framing().middle * zoom(),
                       QSizeF(m_levels.first().size()) * zoom());
    const double pixelsPerTexel = zoom() * devicePixelRatio();
    const QImage &level = levelFor(pixelsPerTexel);
    if (level.hasAlphaChannel())
        painter.fillRect(place & rect(), checkerboard());

    // Only the texels in view are drawn: all of a large image, enlarged, would lie beyond QPainter's range.
    const QTransform toView = QTransform::fromScale(place.width() / level.width(), place.height() / level.height())
                              * QTransform::fromTranslate(place.x(), place.y());
    const QRect seen = toView.inverted().mapRect(QRectF(rect())).toAlignedRect() & level.rect();
    painter.setRenderHint(QPainter::SmoothPixmapTransform, pixelsPerTexel < 2);
    painter.drawImage(toView.mapRect(QRectF(seen)), level, seen);
}

void ImageView::resizeEvent(QResizeEvent *)
{
    emit changed();
}

void ImageView::wheelEvent(QWheelEvent *event)
{
    m_pointer = event->position();
    zoomAbout(event->position(), zoom() * std::exp2(event->angleDelta().y() / 240.0));
}

void ImageView::mousePressEvent(QMouseEvent *event)
{
    m_pointer = event->position();
    emit changed();
}

void ImageView::mouseMoveEvent(QMouseEvent *event)
{
    const std::optional<QPointF> last = std::exchange(m_pointer, event->position());
    if (last && event->buttons() & (Qt::LeftButton | Qt::MiddleButton))
        moveBy(event->position() - *last);
    else
        emit changed();
}

void ImageView::leaveEvent(QEvent *)
{
    m_pointer.reset();
    emit changed();
}

void ImageView::keyPressEvent(QKeyEvent *event)
{
    constexpr double stride = 40;
    const int key = event->key();
    const QPointF way(int(key == Qt::Key_Left) - int(key == Qt::Key_Right),
                      int(key == Qt::Key_Up) - int(key == Qt::Key_Down));
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        setZoom(zoom() * (key == Qt::Key_Minus ? 0.5 : 2));
    else if (!way.isNull())
        moveBy(way * stride);
    else
        event->ignore();
}

} // namespace glint
