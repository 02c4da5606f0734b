#include "ui/graph/state/graph_state.h"

#include "core/authoring/effect_edits.h"
#include "core/graph/tidying.h"
#include "core/scene/unity_link.h"
#include "core/shading/effects.h"
#include "ui/document/document.h"

#include <QScopedValueRollback>

namespace glint {
namespace {

/// The hook that there is most reason to look at.
const HookKind &firstHookToShow(const graph::Graph &effect)
{
    for (const auto slot : {&Hooks::surface, &Hooks::lighting, &Hooks::vertex, &Hooks::finalColor}) {
        if (const graph::Function *hook = effect.hook(hookKindOf(slot));
            hook && !graph::textIn(effect.code(), hook->inside).trimmed().isEmpty())
            return hookKindOf(slot);
    }
    return hookKindOf(&Hooks::surface);
}

} // namespace

GraphState::GraphState(Document &document, QObject *parent) : QObject(parent), m_document(document)
{
    connect(&document, &Document::sceneReplaced, this, [this] {
        m_material = Id::None;
        m_function.clear();
        m_hook = nullptr;
    });
    connect(&document, &Document::sceneChanged, this, &GraphState::follow);
    connect(&document, &Document::selectionChanged, this, &GraphState::follow);
}

const Material *GraphState::material() const
{
    return m_document.scene().material(m_document.selection().material);
}

void GraphState::setActive(bool isActive)
{
    m_isActive = isActive;
    follow();
}

void GraphState::clear(const QString &obstacle)
{
    m_obstacle = obstacle;
    m_text.clear();
    m_graph.reset();
    m_canvas.reset();
    m_selection.clear();
    m_current = graph::none;
    m_frame.reset();
    emit canvasChanged(nullptr, false);
}

void GraphState::follow()
{
    if (!m_isActive)
        return;
    const Material *selected = material();
    if (!selected || showsCode(selected->look)) {
        clear(selected ? tr("This material draws with a Unity shader. Converted to an effect, it has a graph.")
                       : tr("Select a material, or start a new effect."));
        return;
    }
    const QString text = selected->look.writtenText();
    const bool isSameMaterial = std::exchange(m_material, selected->id) == selected->id;
    if (isSameMaterial && m_graph && text == m_text)
        return;
    const Result<graph::SharedGraph> read =
        m_storing && m_storing->text() == text ? m_storing : graph::Graph::read(selected->look.effect.name, text);
    if (!read) {
        clear(tr("Line %1 of the code hides its functions: %2.")
                  .arg(read.error().place.line)
                  .arg(read.error().cause));
        return;
    }
    // A built-in effect becomes a copy when it is edited, and itself again at an undo.
    const QString name = effectLabel(selected->look.effect.name);
    const bool isSameEffect =
        isSameMaterial
        && (name == m_name || name.startsWith(m_name + " copy") || m_name.startsWith(name + " copy"));
    m_name = name;
    if (!isSameEffect) {
        m_function.clear();
        m_hook = nullptr;
    }
    m_text = text;
    m_graph = *read;
    showGraph(m_graph, isSameEffect);
}

void GraphState::show(const HookKind &hook)
{
    m_hook = &hook;
    m_function.clear();
    if (m_graph)
        showGraph(m_graph, false);
}

void GraphState::show(const graph::Function &function)
{
    m_function = function.key;
    showGraph(m_graph, false);
}

void GraphState::goBack()
{
    m_function = m_function.section('/', 0, -2);
    showGraph(m_graph, false);
}

void GraphState::showGraph(const graph::SharedGraph &graph, bool isSameEffect, bool isPreview)
{
    graph::SharedGraph shown = graph;
    const graph::Function *function = shown->function(m_function);
    if (!function) {
        m_hook = m_hook ? m_hook : &firstHookToShow(*shown);
        if (!shown->hook(*m_hook))
            shown = attempt([&] { return graph->withHook(*m_hook); }).value_or(graph);
        function = shown->hook(*m_hook);
    }
    if (!function) {
        clear(tr("Mend the mistakes in the code first."));
        return;
    }
    const std::optional<graph::Canvas> old = std::exchange(m_canvas, graph::canvasOf(shown, *function));
    const graph::Canvas *earlier = isSameEffect && old && old->function.key == function->key ? &*old : nullptr;
    const auto counterparts = [&](const graph::Nodes &nodes) {
        graph::Nodes found;
        for (const graph::NodeId node : earlier ? nodes : graph::Nodes())
            found.insert(m_canvas->counterpart(*earlier, node).value_or(graph::none));
        return found - graph::Nodes{graph::none};
    };
    m_selection = earlier && m_select == Select::Added
                      ? graph::allOf(m_canvas->nodes) - counterparts(graph::allOf(earlier->nodes))
                      : counterparts(m_selection);
    m_current = m_select == Select::Added || m_current == graph::none
                    ? graph::none
                    : counterparts({m_current}).values().value(0, graph::none);
    if (m_current == graph::none && !m_selection.isEmpty())
        m_current = std::ranges::max(m_selection);
    if (!earlier || m_frame >= m_canvas->frames.size())
        m_frame.reset();
    m_obstacle.clear();
    emit canvasChanged(earlier, isPreview);
}

void GraphState::keepLayout(const QString &stepName)
{
    if (m_canvas->graph != m_graph
        && m_canvas->frames.isEmpty()) { // moving the output of an empty hook is no reason to write that hook
        m_canvas->stampPlacements();
        emit selectionChanged();
    } else if (!apply(stepName, graph::keepLayout(*m_canvas))) {
        revert();
    }
}

void GraphState::preview(const graph::Edit &edit)
{
    showGraph(edit.graph, true, true);
}

void GraphState::revert()
{
    if (m_graph)
        showGraph(m_graph, true);
}

bool GraphState::apply(const QString &stepName, const Result<graph::Edit> &edit, Select select,
                       const std::function<void(Scene &, Id)> &also)
{
    if (!edit || !m_graph) {
        emit refused(edit.error_or(Problem()).cause);
        return false;
    }
    const QScopedValueRollback storing(m_storing, edit->graph);
    const QScopedValueRollback selecting(m_select, select);
    m_document.edit(stepName, [&](Scene &scene) {
        authoring::writeText(scene, m_material, m_storing->text(), m_storing->checked());
        const Effect effect = scene.material(m_material)->look.effect;
        for (const Material &sharer : QList(scene.materials)) {
            if (also && sharer.look.effect == effect)
                also(scene, sharer.id);
        }
    });
    return true;
}

void GraphState::select(const graph::Nodes &nodes, graph::NodeId current)
{
    m_selection = nodes;
    m_current = nodes.contains(current) ? current : nodes.isEmpty() ? graph::none : std::ranges::max(nodes);
    m_frame.reset();
    emit selectionChanged();
}

void GraphState::selectFrame(qsizetype frame)
{
    select({});
    m_frame = frame;
    emit selectionChanged();
}

} // namespace glint
