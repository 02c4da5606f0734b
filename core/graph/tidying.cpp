#include "core/graph/tidying.h"

#include "core/graph/shapes.h"

namespace glint::graph {
namespace {

constexpr int columnGap = 38;
constexpr int rowGap = 10;

struct Use
{
    Port input;
    qsizetype output;
};

QList<QList<Use>> usesOf(const QList<Node> &nodes, const QSet<NodeId> &chosen)
{
    QList<QList<Use>> uses(nodes.size());
    for (NodeId id = 0; id < nodes.size(); ++id) {
        for (qsizetype index = 0; chosen.contains(id) && index < nodes[id].inputs.size(); ++index) {
            if (const std::optional<Port> &source = nodes[id].inputs[index].source)
                uses[source->node].append({{id, index}, source->index});
        }
    }
    return uses;
}

/// The top that would make its wires level, on average.
double levelTop(const QList<Node> &nodes, NodeId id, const QList<Use> &uses)
{
    double sum = 0;
    for (const Use &use : uses)
        sum += inputPoint(nodes[use.input.node], use.input.index).y()
               - (outputPoint(nodes[id], use.output).y() - boundsOf(nodes[id]).top());
    return sum / double(uses.size());
}

struct Wish
{
    NodeId node; ///< None for a lane, which keeps the way free for a wire that passes the column.
    double top;
    double rank;
    int height;
};

/// The tops nearest to those wished for, in their order and without overlap: isotonic regression, by pooling.
QList<int> topsFor(const QList<Wish> &wishes)
{
    struct Pool
    {
        double sum;
        double weight;
        int count;
    };
    QList<Pool> pools;
    QList<int> tops;
    int stacked = 0;
    for (const Wish &wish : wishes) {
        const double weight = wish.node == none ? 50 : 1; // a wire does not follow its lane
        Pool pool{weight * (wish.top - stacked), weight, 1};
        while (!pools.isEmpty() && pools.last().sum / pools.last().weight > pool.sum / pool.weight) {
            const Pool above = pools.takeLast();
            pool = {above.sum + pool.sum, above.weight + pool.weight, above.count + pool.count};
        }
        pools.append(pool);
        tops.append(stacked);
        stacked += wish.height + rowGap;
    }
    qsizetype next = 0;
    for (const Pool &pool : std::as_const(pools)) {
        for (int i = 0; i < pool.count; ++i)
            tops[next++] += qRound(pool.sum / pool.weight);
    }
    return tops;
}

/// Gives its width.
int placeColumn(QList<Node> &nodes, const QList<NodeId> &column, const QList<QList<Use>> &uses,
                const QList<Port> &passing, int right)
{
    QList<Wish> wishes;
    for (const Port input : passing) {
        const int level = inputPoint(nodes[input.node], input.index).y();
        wishes.append({none, double(level), double(level), 0});
    }
    int width = 0;
    for (const NodeId id : column) {
        const QRect bounds = boundsOf(nodes[id]);
        const double top = uses[id].isEmpty() ? 0 : levelTop(nodes, id, uses[id]);
        const double socket =
            uses[id].isEmpty() ? 0 : outputPoint(nodes[id], uses[id][0].output).y() - bounds.top();
        wishes.append({id, top, top + socket, bounds.height()});
        width = std::max(width, bounds.width());
    }
    std::ranges::stable_sort(wishes, {}, &Wish::rank);
    const QList<int> tops = topsFor(wishes);
    for (qsizetype i = 0; i < wishes.size(); ++i) {
        if (wishes[i].node == none)
            continue;
        Node &node = nodes[wishes[i].node];
        node.position += QPoint(right - boundsOf(node).width(), tops[i]) - boundsOf(node).topLeft();
    }
    return width;
}

void placeBesideNeighbours(QList<Node> &nodes, NodeId id, const QList<Use> &uses, const QSet<NodeId> &placed)
{
    Node &node = nodes[id];
    const auto use = std::ranges::find_if(uses, [&](const Use &one) { return placed.contains(one.input.node); });
    const auto input = std::ranges::find_if(
        node.inputs, [&](const Input &one) { return one.source && placed.contains(one.source->node); });
    if (use != uses.end())
        node.position += inputPoint(nodes[use->input.node], use->input.index) - QPoint(columnGap * 2 / 3, 0)
                         - outputPoint(node, use->output);
    else if (input != node.inputs.end())
        node.position =
            outputPoint(nodes[input->source->node], input->source->index) + QPoint(columnGap, -headerHeight);
    else
        node.position = boundsOf(nodes, placed).bottomLeft() + QPoint(0, columnGap);

    // So that its wire crosses no other into the same node.
    const auto isPlaced = [&](const Input &one) { return one.source && placed.contains(one.source->node); };
    const QList<Input> siblings = use == uses.end() ? QList<Input>() : nodes[use->input.node].inputs;
    const qsizetype index = use == uses.end() ? 0 : use->input.index;
    const int direction = int(std::ranges::any_of(siblings.first(index), isPlaced))
                          - int(std::ranges::any_of(siblings.sliced(index), isPlaced));
    node.position.ry() += shiftToRoom(nodes, placed, boundsOf(node), direction);
}

/// For each column, the inputs whose wires go through it. Very long ones are left to cross what they may.
QList<QList<Port>> wiresPassing(const QList<QList<NodeId>> &columns, const QList<QList<Use>> &uses,
                                const QList<qsizetype> &depths)
{
    constexpr qsizetype longestLane = 12;
    QList<QList<Port>> passing(columns.size());
    for (qsizetype depth = 0; depth < columns.size(); ++depth) {
        for (const NodeId id : columns[depth]) {
            for (const Use &use : uses[id]) {
                const qsizetype end = depths[use.input.node];
                for (qsizetype between = end + 1; between < depth && depth - end <= longestLane; ++between)
                    passing[between].append(use.input);
            }
        }
    }
    return passing;
}

/// They start at the origin.
void arrange(QList<Node> &nodes, const QSet<NodeId> &chosen)
{
    const QList<QList<Use>> uses = usesOf(nodes, chosen);
    QList<qsizetype> depths(nodes.size(), 0);
    QList<QList<NodeId>> columns; // from the right
    for (NodeId id = nodes.size() - 1; id >= 0; --id) {
        if (!chosen.contains(id))
            continue;
        for (const Use &use : uses[id]) // a code node's many inputs have a column to themselves
            depths[id] = std::max(
                depths[id], depths[use.input.node]
                                + (nodes[use.input.node].kind == Node::Kind::Code && !isPill(nodes[id]) ? 2 : 1));
        columns.resize(std::max(columns.size(), depths[id] + 1));
        columns[depths[id]].append(id);
    }
    const QList<QList<Port>> passing = wiresPassing(columns, uses, depths);
    int right = 0;
    for (qsizetype depth = 0; depth < columns.size(); ++depth) {
        if (!columns[depth].isEmpty())
            right -= placeColumn(nodes, columns[depth], uses, passing[depth], right) + columnGap;
    }
    const QPoint corner = boundsOf(nodes, chosen).topLeft();
    for (const NodeId id : chosen)
        nodes[id].position -= corner;
}

} // namespace

void tidyUp(Canvas &canvas, const QSet<NodeId> &chosen)
{
    QList<QSet<NodeId>> framed(canvas.frames.size());
    for (NodeId id = 0; id < canvas.nodes.size(); ++id) {
        for (qsizetype i = 0; i < framed.size(); ++i) {
            if (canvas.frames[i].rect.contains(boxOf(canvas.nodes[id]).center()))
                framed[i].insert(id);
        }
    }
    const QPoint corner = boundsOf(canvas.nodes, chosen).topRight();
    arrange(canvas.nodes, chosen);
    const QPoint shift = corner - boundsOf(canvas.nodes, chosen).topRight();
    for (const NodeId id : chosen) {
        canvas.nodes[id].position += shift;
        for (Input &input : canvas.nodes[id].inputs)
            input.route.clear();
    }
    for (qsizetype i = 0; i < framed.size(); ++i) {
        if (framed[i].intersects(chosen))
            canvas.frames[i].rect = boundsOf(canvas.nodes, framed[i]) + frameMargins;
    }
}

void findPlaces(QList<Node> &nodes, const QSet<NodeId> &unplaced)
{
    constexpr qsizetype mostPlacedSingly = 100;
    QSet<NodeId> placed = allOf(nodes) - unplaced;
    if (placed.isEmpty() || unplaced.size() > mostPlacedSingly
        || unplaced.size() > std::max<qsizetype>(3 * placed.size(), 12)) {
        arrange(nodes, allOf(nodes));
        return;
    }
    const QList<QList<Use>> uses = usesOf(nodes, allOf(nodes));
    for (NodeId id = nodes.size() - 1; id >= 0; --id) {
        if (unplaced.contains(id))
            placeBesideNeighbours(nodes, id, uses[id], placed);
        placed.insert(id);
    }
}

int shiftToRoom(const QList<Node> &nodes, const QSet<NodeId> &others, const QRect &wanted, int direction)
{
    QList<QRect> taken;
    for (const NodeId other : others) {
        if (const QRect rect = boundsOf(nodes[other]).adjusted(-3, -3, 3, 3);
            rect.left() <= wanted.right() && rect.right() >= wanted.left())
            taken.append(rect);
    }
    int shift = 0;
    while (std::ranges::any_of(taken,
                               [&](const QRect &rect) { return rect.intersects(wanted.translated(0, shift)); }))
        shift = direction != 0 ? shift + 4 * direction : shift > 0 ? -shift : 4 - shift;
    return shift;
}

QRect boundsOf(const QList<Node> &nodes, const QSet<NodeId> &chosen)
{
    QRect bounds;
    for (const NodeId id : chosen)
        bounds |= boundsOf(nodes[id]);
    return bounds;
}

QSet<NodeId> allOf(const QList<Node> &nodes)
{
    QSet<NodeId> all;
    for (NodeId id = 0; id < nodes.size(); ++id)
        all.insert(id);
    return all;
}

} // namespace glint::graph
