#pragma once

#include "ui/widgets/image_view.h"

#include <QAbstractButton>

namespace glint {

/// A texture's picture in a square, with the button's text beside it if there is room.
class ThumbnailButton : public QAbstractButton
{
public:
    ThumbnailButton();

    /// A null image leaves it empty.
    void setImage(const QImage &image, Channels channels);
    /// Marks an image that cannot be read.
    void setBroken(bool isBroken);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QImage m_image;
    Channels m_channels = Channels::Rgba;
    bool m_isBroken = false;
};

/// The side of a row's thumbnail.
int thumbnailSide(const QFontMetrics &metrics);

} // namespace glint
