#include "core/compare/line_up.h"

#include <QPainter>

#include <algorithm>

namespace glint {
namespace {

QRectF placeInPixels(QSizeF picture, const LineUp &lineUp, QSize frame)
{
    const QRectF place = placeOf(picture, lineUp, double(frame.width()) / frame.height());
    return QTransform::fromScale(frame.width(), frame.height()).mapRect(place);
}

} // namespace

QRectF placeOf(QSizeF picture, const LineUp &lineUp, double frameAspect)
{
    QRectF place(0, 0, lineUp.zoom * picture.width() / picture.height() / frameAspect, lineUp.zoom);
    place.moveCenter({0.5 + (lineUp.offset.x / frameAspect), 0.5 + lineUp.offset.y});
    return place;
}

void zoomAround(LineUp &lineUp, double factor, QPointF point, double frameAspect)
{
    const glm::dvec2 pivot((point.x() - 0.5) * frameAspect, point.y() - 0.5);
    const double zoom = std::clamp(lineUp.zoom * factor, LineUp::zooms.min, LineUp::zooms.max);
    lineUp.offset = pivot + ((lineUp.offset - pivot) * (zoom / lineUp.zoom));
    lineUp.zoom = zoom;
}

QImage placedPicture(const QImage &picture, const LineUp &lineUp, QSize frame)
{
    QImage placed(frame, QImage::Format_RGBA8888);
    if (placed.isNull())
        return {};
    placed.fill(Qt::transparent);
    const QRectF place = placeInPixels(picture.size(), lineUp, frame);
    // QPainter's own filter skips pixels when it shrinks by more than half.
    const QImage source = place.height() < picture.height()
                              ? picture.scaled(place.size().toSize().expandedTo({1, 1}), Qt::IgnoreAspectRatio,
                                               Qt::SmoothTransformation)
                              : picture;
    if (source.isNull())
        return {};
    QPainter painter(&placed);
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(place, source);
    painter.end();
    return placed;
}

QImage placedMask(QSizeF picture, const LineUp &lineUp, QSize frame)
{
    QImage mask(frame, QImage::Format_Grayscale8);
    mask.fill(lineUp.mask.isEmpty() || lineUp.mask.first().erases ? Qt::white : Qt::black);
    const QRectF place = placeInPixels(picture, lineUp, frame);
    QPainter painter(&mask);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(place.topLeft());
    for (const Stroke &stroke : lineUp.mask) {
        QPolygonF line;
        for (const glm::dvec2 &point : stroke.points)
            line.append(QPointF(point.x, point.y) * place.height());
        painter.setPen(QPen(stroke.erases ? Qt::black : Qt::white, 2 * stroke.radius * place.height(),
                            Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        if (line.size() == 1)
            painter.drawPoint(line.first());
        else
            painter.drawPolyline(line);
    }
    painter.end();
    return mask;
}

} // namespace glint
