#include "core/scene/node.h"

#include <QHash>

#include <algorithm>

namespace glint {
namespace {

constexpr qsizetype longestRun = 64;

using NodePointers = QList<const Node *>;

NodePointers nodesIn(const QList<QList<Node>> &runs, qsizetype first, qsizetype end)
{
    NodePointers nodes;
    for (qsizetype run = first; run < end; ++run) {
        for (const Node &node : runs[run])
            nodes.append(&node);
    }
    return nodes;
}

/// For a stretch that begins at `row`, between runs that both lists share.
void addChanges(QList<NodeList::Change> &changes, qsizetype row, const NodePointers &before,
                const NodePointers &after)
{
    const auto idOf = [](const Node *node) { return node->id; };
    const qsizetype head = std::ranges::mismatch(before, after, {}, idOf, idOf).in1 - before.begin();
    qsizetype tail = 0;
    while (head + tail < std::min(before.size(), after.size())
           && before[before.size() - 1 - tail]->id == after[after.size() - 1 - tail]->id)
        ++tail;

    const auto addIfEdited = [&](const Node *was, qsizetype index) {
        if (*was != *after[index])
            changes.append({row + index, was, after[index]});
    };
    for (qsizetype i = 0; i < head; ++i)
        addIfEdited(before[i], i);
    for (qsizetype i = head; i < before.size() - tail; ++i)
        changes.append({row + head, before[i], nullptr});
    for (qsizetype i = head; i < after.size() - tail; ++i)
        changes.append({row + i, nullptr, after[i]});
    for (qsizetype i = tail; i > 0; --i)
        addIfEdited(before[before.size() - i], after.size() - i);
}

} // namespace

NodeList::NodeList() = default;
NodeList::NodeList(const NodeList &other) = default;
NodeList::NodeList(NodeList &&other) noexcept = default;
NodeList &NodeList::operator=(const NodeList &other) = default;
NodeList &NodeList::operator=(NodeList &&other) noexcept = default;
NodeList::~NodeList() = default;

NodeList::NodeList(std::initializer_list<Node> nodes)
{
    for (const Node &node : nodes)
        append(node);
}

qsizetype NodeList::size() const
{
    qsizetype count = 0;
    for (const QList<Node> &run : m_runs)
        count += run.size();
    return count;
}

bool NodeList::contains(const Node &node) const
{
    return std::ranges::contains(*this, node);
}

std::pair<qsizetype, qsizetype> NodeList::locate(qsizetype row) const
{
    qsizetype run = 0;
    while (run + 1 < m_runs.size() && row >= m_runs[run].size())
        row -= m_runs[run++].size();
    return {run, row};
}

const Node &NodeList::operator[](qsizetype row) const
{
    const auto [run, offset] = locate(row);
    return m_runs[run][offset];
}

Node &NodeList::operator[](qsizetype row)
{
    const auto [run, offset] = locate(row);
    return m_runs[run][offset];
}

NodeList NodeList::mid(qsizetype row, qsizetype count) const
{
    NodeList part;
    for (const QList<Node> &run : m_runs) {
        if (row < run.size() && count > 0)
            count -= part.m_runs.emplaceBack(run.mid(row, count)).size();
        row = std::max<qsizetype>(row - run.size(), 0);
    }
    return part;
}

qsizetype NodeList::bisect(const std::function<bool(const Node &)> &isAtOrBefore) const
{
    const auto end =
        std::ranges::partition_point(m_runs, [&](const QList<Node> &run) { return isAtOrBefore(run.first()); });
    if (end == m_runs.begin())
        return -1;
    const QList<Node> &found = *std::prev(end);
    qsizetype row = std::ranges::partition_point(found, isAtOrBefore) - found.begin() - 1;
    for (auto run = m_runs.begin(); &*run != &found; ++run)
        row += run->size();
    return row;
}

void NodeList::append(Node node)
{
    if (isEmpty() || m_runs.constLast().size() >= longestRun)
        m_runs.emplaceBack();
    m_runs.last().append(std::move(node));
}

void NodeList::append(const NodeList &nodes)
{
    m_runs += nodes.m_runs;
}

void NodeList::insert(qsizetype row, Node node)
{
    if (row == size()) {
        append(std::move(node));
        return;
    }
    const auto [run, offset] = locate(row);
    m_runs[run].insert(offset, std::move(node));
    if (const QList<Node> whole = m_runs[run]; whole.size() > longestRun) {
        m_runs[run] = whole.first(longestRun / 2);
        m_runs.insert(run + 1, whole.sliced(longestRun / 2));
    }
}

Node NodeList::takeAt(qsizetype row)
{
    const auto [run, offset] = locate(row);
    Node taken = m_runs[run].takeAt(offset);
    if (m_runs[run].isEmpty())
        m_runs.removeAt(run);
    return taken;
}

void NodeList::removeIf(const std::function<bool(const Node &)> &isUnwanted)
{
    for (qsizetype run = m_runs.size() - 1; run >= 0; --run) {
        if (std::ranges::none_of(m_runs.at(run), isUnwanted))
            continue;
        m_runs[run].removeIf(isUnwanted);
        if (m_runs[run].isEmpty())
            m_runs.removeAt(run);
    }
}

void NodeList::clear()
{
    m_runs.clear();
}

void NodeList::editEach(const std::function<void(Node &)> &edit)
{
    for (qsizetype run = 0; run < m_runs.size(); ++run) {
        for (qsizetype offset = 0; offset < m_runs.at(run).size(); ++offset) {
            Node edited = m_runs.at(run).at(offset);
            edit(edited);
            if (edited != m_runs.at(run).at(offset))
                m_runs[run][offset] = std::move(edited);
        }
    }
}

bool NodeList::isSharedWith(const NodeList &other) const
{
    return (isEmpty() && other.isEmpty()) || m_runs.isSharedWith(other.m_runs);
}

bool NodeList::isLike(const NodeList &other, const std::function<bool(const Node &, const Node &)> &areAlike) const
{
    if (isSharedWith(other))
        return true;
    if (size() != other.size())
        return false;
    auto otherRun = other.m_runs.begin();
    qsizetype offset = 0;
    for (const QList<Node> &run : m_runs) {
        if (offset == 0 && run.isSharedWith(*otherRun)) {
            ++otherRun;
            continue;
        }
        for (const Node &node : run) {
            if (!areAlike(node, (*otherRun)[offset]))
                return false;
            if (++offset == otherRun->size()) {
                ++otherRun;
                offset = 0;
            }
        }
    }
    return true;
}

QList<NodeList::Change> NodeList::changesSince(const NodeList &earlier) const
{
    QList<Change> changes;
    if (isSharedWith(earlier))
        return changes;
    QHash<const Node *, qsizetype> earlierRuns;
    for (qsizetype run = 0; run < earlier.m_runs.size(); ++run)
        earlierRuns.insert(earlier.m_runs[run].constData(), run);

    qsizetype row = 0;
    qsizetype from = 0;        // the first run that is not yet accounted for
    qsizetype earlierFrom = 0; // likewise
    for (qsizetype run = 0; run <= m_runs.size(); ++run) {
        const bool isEnd = run == m_runs.size();
        const qsizetype twin = isEnd ? earlier.m_runs.size() : earlierRuns.value(m_runs[run].constData(), -1);
        if (twin < earlierFrom)
            continue;
        const NodePointers after = nodesIn(m_runs, from, run);
        addChanges(changes, row, nodesIn(earlier.m_runs, earlierFrom, twin), after);
        row += after.size() + (isEnd ? 0 : m_runs[run].size());
        from = run + 1;
        earlierFrom = twin + 1;
    }
    return changes;
}

bool NodeList::operator==(const NodeList &other) const
{
    return isLike(other, std::equal_to<>());
}

} // namespace glint
