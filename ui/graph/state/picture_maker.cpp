#include "ui/graph/state/picture_maker.h"

#include "ui/document/document.h"
#include "ui/graph/state/graph_state.h"

namespace glint {

PictureMaker::PictureMaker(GraphState &state, QObject *parent) : QObject(parent), m_state(state)
{
    connect(&state, &GraphState::canvasChanged, this, &PictureMaker::follow);
    connect(&state.document(), &Document::sceneChanged, this, &PictureMaker::drawSoon);
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(40));
    m_pause.callOnTimeout(this, &PictureMaker::drawIfChanged);
}

// The viewport's frame comes first: a software driver wants every core for it.
void PictureMaker::drawSoon()
{
    if (m_state.isActive() && !m_pause.isActive())
        m_pause.start();
}

PictureMaker::~PictureMaker()
{
    m_isWanted = false;
    m_work.waitForFinished();
}

void PictureMaker::follow(const graph::Canvas *earlier)
{
    const graph::Pictures old = std::exchange(m_pictures, {});
    if (earlier) {
        adopt(old, *earlier);
    } else {
        m_isWanted = false;
        m_subject = {};
    }
    drawSoon();
}

void PictureMaker::adopt(const graph::Pictures &pictures, const graph::Canvas &earlier)
{
    for (const auto &[node, picture] : pictures.asKeyValueRange()) {
        if (const std::optional<graph::NodeId> now = m_state.canvas()->counterpart(earlier, node))
            m_pictures.insert(*now, picture);
    }
}

// Work that is under way ends first, so that pictures keep coming during a drag.
void PictureMaker::drawIfChanged()
{
    const graph::Canvas *canvas = m_state.canvas();
    if (m_isWorking || !m_state.isActive() || !canvas || !m_state.material() || !canvas->graph->checked())
        return;
    Assets &assets = m_state.document().assets();
    const Look look{.effect = *canvas->graph->checked(), .values = m_state.material()->look.values};
    Subject subject{
        canvas->graph->code(), canvas->function.key, {}, look.values, m_state.document().scene().colorSpace,
        assets.revision()};
    std::ranges::transform(canvas->nodes, std::back_inserter(subject.pictured), &graph::Node::showsPicture);
    if (std::exchange(m_subject, subject) == subject)
        return;
    m_isWanted = m_isWorking = true;
    m_work = QtFuture::makeReadyVoidFuture().then(
        QtFuture::Launch::Async, [this, canvas = *canvas, look, space = subject.space, &assets] {
            return graph::drawPictures(canvas, look, space, assets, [this] { return m_isWanted.load(); });
        });
    m_work.then(this, [this, drawnCanvas = *canvas](const graph::Pictures &pictures) {
        m_isWorking = false;
        if (m_isWanted) {
            if (drawnCanvas.graph->code() == m_state.canvas()->graph->code())
                m_pictures.clear();
            adopt(pictures, drawnCanvas);
            emit drawn();
        }
        drawIfChanged();
    });
}

} // namespace glint
