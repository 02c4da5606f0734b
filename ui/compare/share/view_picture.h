#pragma once

#include "render/picture.h"
#include "ui/compare/view/board.h"

namespace glint {

/// What the viewport shows, with labels and loupe but without gizmos, laid out afresh for another size. Of the
/// options, it takes the size and the quality.
class ViewPicture
{
public:
    ViewPicture(const Studio &studio, const PictureOptions &options);

    /// The renderer's part. Any thread may ask for it.
    Result<QImage> drawn(Offscreen &offscreen) const;
    /// Adds the rest to that.
    QImage lettered(QImage picture) const;
    Result<QImage> made(Offscreen &offscreen) const;

private:
    PictureOptions m_options;
    double m_scale; ///< Lettering keeps its share of the picture.
    Board m_board;
    QList<View> m_views;
};

/// The viewport's own size, in pixels.
QSize viewSize(const Studio &studio);

void copyView(const Studio &studio);

} // namespace glint
