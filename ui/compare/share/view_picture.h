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

    struct Drawn
    {
        QImage picture;
        Layers layers;
    };

    /// The renderer's part. Any thread may ask for it.
    Result<Drawn> drawn(Offscreen &offscreen) const;
    /// Adds the rest to that.
    QImage lettered(Drawn drawn) const;

private:
    PictureOptions m_options;
    double m_scale; ///< Lettering keeps its share of the picture.
    Board m_board;
    QList<View> m_views;
    QMap<int, LayerOrder> m_orders;
};

/// The viewport's own size, in pixels.
QSize viewSize(const Studio &studio);

void copyView(const Studio &studio);

} // namespace glint
