#pragma once

#include <QWidget>

#include <optional>

namespace glint {

/// The single channels come first, in an image's own order.
enum class Channels { Red, Green, Blue, Alpha, Rgb, Rgba };

/// One channel is shown as grey. Only Rgba has any transparency.
QImage imageOfChannels(const QImage &image, Channels channels);

/// An image that the wheel zooms about the pointer, and a drag or the arrows move. It fits the view until then.
class ImageView : public QWidget
{
    Q_OBJECT

public:
    ImageView();

    /// An image of the same size keeps the zoom.
    void setImage(const QImage &image);
    /// In points of the screen for each texel.
    double zoom() const;
    /// About the view's middle.
    void setZoom(double zoom);
    void fit();
    /// From the image's top left corner. Nothing while the pointer is off the image.
    std::optional<QPoint> pointedTexel() const;

signals:
    /// The zoom, or the texel under the pointer.
    void changed();

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    struct Framing
    {
        double zoom = 1;
        QPointF middle; ///< The place in the image that is in the middle of the view.
    };

    Framing fitted() const;
    Framing framing() const { return m_framing.value_or(fitted()); }
    void frame(Framing framing);
    void zoomAbout(QPointF point, double zoom);
    void moveBy(QPointF distance);
    QPointF placeInImage(QPointF point) const;
    const QImage &levelFor(double pixelsPerTexel);

    QList<QImage> m_levels{QImage()}; ///< Each half of the last, made when first needed.
    std::optional<Framing> m_framing; ///< Nothing while it fits.
    std::optional<QPointF> m_pointer;
};

} // namespace glint
