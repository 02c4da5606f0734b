#include "ui/graph/state/model_preview.h"

#include "core/authoring/effect_edits.h"
#include "core/graph/edits/constants.h"
#include "core/graph/edits/wiring.h"
#include "render/bake_ahead.h"
#include "ui/document/document.h"
#include "ui/graph/state/graph_state.h"
#include "ui/viewport/tools/strokes.h"
#include "ui/viewport/viewport.h"

namespace glint {

ModelPreview::ModelPreview(GraphState &state, Viewport &viewport, Backend backend, QObject *parent)
    : QObject(parent), m_state(state), m_viewport(viewport), m_backend(backend)
{
    viewport.addTool(*this);
    connect(&state, &GraphState::canvasChanged, this, &ModelPreview::follow);
}

ModelPreview::~ModelPreview()
{
    m_viewport.removeTool(*this);
    m_baking.waitForFinished();
}

Result<void> ModelPreview::showWire(std::optional<graph::Port> output)
{
    const Result<graph::WireView> view = output ? graph::wireViewOf(*m_state.canvas(), *output) : failure({}, {});
    m_wire = view ? output : std::nullopt;
    m_wireView = view ? std::optional(*view) : std::nullopt;
    m_viewport.refresh();
    emit wireChanged();
    return view || !output ? Result<void>() : std::unexpected(view.error());
}

void ModelPreview::follow(const graph::Canvas *earlier, bool isPreview)
{
    if (!isPreview && std::exchange(m_tuning, std::nullopt))
        m_viewport.refresh();
    if (!m_wire)
        return;
    const graph::Canvas *canvas = m_state.canvas();
    const std::optional<graph::NodeId> node = earlier ? canvas->counterpart(*earlier, m_wire->node) : std::nullopt;
    if (!node || m_wire->index >= canvas->nodes[*node].outputs.size())
        std::ignore = showWire({});
    else if ((isPreview && m_tuning && m_tuning->tunable) || !canvas->graph->checked()) // the last picture stays
        m_wire->node = *node;
    else
        std::ignore = showWire(graph::Port{*node, m_wire->index});
}

void ModelPreview::beginTuning(graph::Port input)
{
    const graph::Canvas &canvas = *m_state.canvas();
    m_tuning = {canvas, input};
    const Result<graph::Edit> tunable = graph::makeTunable(canvas, input);
    if (!tunable || !tunable->graph->checked())
        return;
    if (m_wire) {
        const graph::Canvas tuned =
            graph::canvasOf(tunable->graph, *tunable->graph->function(canvas.function.key));
        const std::optional<graph::NodeId> node = tuned.counterpart(canvas, m_wire->node);
        const Result<graph::WireView> view =
            node ? graph::wireViewOf(tuned, {*node, m_wire->index}) : failure({}, {});
        if (!view)
            return;
        m_wireView = *view;
    }
    m_tuning->tunable = *tunable->graph->checked();
    const graph::Numbers &start = canvas.input(input).constant;
    for (int i = 0; i < 4; ++i)
        m_tuning->value[i] = start.value(start.size() == 1 ? 0 : i);
}

void ModelPreview::tune(const graph::Numbers &numbers)
{
    const Result<graph::Edit> edit =
        m_tuning ? graph::setConstant(m_tuning->start, m_tuning->input, numbers) : failure({}, {});
    if (!edit)
        return;
    m_tuning->edit = *edit;
    for (int i = 0; i < 4; ++i)
        m_tuning->value[i] = numbers.value(numbers.size() == 1 ? 0 : i);
    m_state.preview(*edit);
    m_viewport.refresh();
}

void ModelPreview::endTuning(bool isKept)
{
    if (!m_tuning)
        return;
    const std::optional<graph::Edit> edit = m_tuning->edit;
    if (isKept && edit && edit->graph->code() != m_tuning->start.graph->code())
        m_state.apply(tr("Change a Constant"), *edit);
    else
        m_state.revert();
}

void ModelPreview::prepare(const graph::Edit &edit)
{
    if (m_baking.isRunning() || !edit.graph->checked() || !m_state.material())
        return;
    Look look = m_state.material()->look;
    look.effect = *edit.graph->checked();
    Document &document = m_state.document();
    m_baking = QtFuture::makeReadyVoidFuture().then(
        QtFuture::Launch::Async,
        [look, scene = document.scene(), &assets = document.assets(), backend = m_backend] {
            std::ignore = bakeAhead(look, scene, assets, backend); // the viewport tells of a failure
        });
}

void ModelPreview::arrange(QList<Pane> &panes)
{
    const Material *own = m_state.material();
    if (!own || !(m_wireView || (m_tuning && m_tuning->edit && m_tuning->edit->graph->checked())))
        return;
    for (Pane &pane : panes) {
        for (const Material &material : QList(pane.scene.materials)) {
            const bool isOwn = material.id == own->id;
            if (material.look.effect != own->look.effect
                || (!isOwn && (m_wireView || authoring::isBuiltIn(own->look))))
                continue;
            if (m_wireView)
                m_wireView->applyTo(pane.scene, material.id, m_state.document().selection().node);
            Look &look = pane.scene.editMaterial(material.id)->look;
            if (!m_wireView)
                look.effect = m_tuning->tunable.value_or(*m_tuning->edit->graph->checked());
            if (m_tuning)
                look.values.insert(graph::tunedProperty, m_tuning->value);
        }
    }
}

void ModelPreview::paint(QPainter &painter)
{
    if (!m_wire)
        return;
    const graph::Node &node = m_state.canvas()->nodes[m_wire->node];
    drawLabel(
        painter, QRectF(m_viewport.rect()).adjusted(8, 8, -8, -34), Qt::AlignBottom | Qt::AlignHCenter,
        (m_wireView->isOfLight ? tr("Showing the wire from %1, for one light") : tr("Showing the wire from %1"))
            .arg(node.name.isEmpty() ? node.title : node.name));
}

} // namespace glint
