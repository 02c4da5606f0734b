#include "ui/compare/view/layers.h"

namespace glint {
namespace {

QImage drawnFrom(const LayerOrder::Source &source, Offscreen &offscreen)
{
    const View *view = std::get_if<View>(&source);
    if (!view)
        return std::get<QImage>(source);
    if (const Result<QImage> drawn = offscreen.render({*view}, view->rect.size()))
        return *drawn;
    QImage black(view->rect.size(), QImage::Format_RGBX8888); // the viewport says what is wrong
    black.fill(Qt::black);
    return black;
}

} // namespace

Layers drawLayers(const QMap<int, LayerOrder> &orders, Offscreen &offscreen)
{
    Layers layers;
    for (const auto &[tile, order] : orders.asKeyValueRange()) {
        const QImage shown = drawnFrom(order.shown, offscreen);
        layers[tile] = order.subtracted ? differenceOf(shown, drawnFrom(*order.subtracted, offscreen), order.gain)
                                        : PictureDifference{.picture = shown};
    }
    return layers;
}

} // namespace glint
