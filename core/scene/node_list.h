#pragma once

#include <QList>

#include <functional>
#include <initializer_list>
#include <iterator>

namespace glint {

struct Node;

/// A list of nodes, kept in short runs that its copies share. Editing a node copies one run, so an undo step or a
/// snapshot costs what has changed, and so does a comparison of two versions.
class NodeList
{
public:
    /// It only reads, so that a loop never unshares the list. See editEach().
    class Iterator
    {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = Node;
        using difference_type = qsizetype;
        using pointer = const Node *;
        using reference = const Node &;

        Iterator() = default;
        explicit Iterator(const QList<Node> *run) : m_run(run) {}

        // Defined in node.h, where Node is complete.
        inline const Node &operator*() const;
        inline Iterator &operator++();
        const Node *operator->() const { return &**this; }
        Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
        bool operator==(const Iterator &) const = default;

    private:
        const QList<Node> *m_run = nullptr;
        qsizetype m_offset = 0;
    };

    /// One step from an earlier list towards this one. Without `before` it inserts, and without `after` it
    /// removes. The row counts in the list as the steps before it have left it.
    struct Change
    {
        qsizetype row = 0;
        const Node *before = nullptr;
        const Node *after = nullptr;
    };

    NodeList();
    NodeList(std::initializer_list<Node> nodes);
    NodeList(const NodeList &other);
    NodeList(NodeList &&other) noexcept;
    NodeList &operator=(const NodeList &other);
    NodeList &operator=(NodeList &&other) noexcept;
    ~NodeList();

    qsizetype size() const;
    bool isEmpty() const { return m_runs.isEmpty(); }
    inline Iterator begin() const;
    inline Iterator end() const;
    bool contains(const Node &node) const;

    const Node &operator[](qsizetype row) const;
    const Node &first() const { return (*this)[0]; }
    const Node &last() const { return (*this)[size() - 1]; }
    Node &operator[](qsizetype row);
    Node &first() { return (*this)[0]; }
    Node &last() { return (*this)[size() - 1]; }
    /// As many of those rows as exist.
    NodeList mid(qsizetype row, qsizetype count) const;
    /// The last row for which `isAtOrBefore` holds, if it holds from the first row up to some row and no further.
    /// Otherwise any row, or -1.
    qsizetype bisect(const std::function<bool(const Node &)> &isAtOrBefore) const;

    void append(Node node);
    void append(const NodeList &nodes);
    void insert(qsizetype row, Node node);
    Node takeAt(qsizetype row);
    void removeIf(const std::function<bool(const Node &)> &isUnwanted);
    void clear();
    /// A node that `edit` leaves as it was stays shared.
    void editEach(const std::function<void(Node &)> &edit);

    /// Whether neither has been edited since one was copied from the other.
    bool isSharedWith(const NodeList &other) const;
    /// Whether they are as long, and `areAlike` holds for each row that they do not share.
    bool isLike(const NodeList &other, const std::function<bool(const Node &, const Node &)> &areAlike) const;
    /// Nodes are known by their ids. One that has moved is removed and inserted.
    QList<Change> changesSince(const NodeList &earlier) const;
    bool operator==(const NodeList &other) const;

private:
    /// The run that holds a row, and the row within it.
    std::pair<qsizetype, qsizetype> locate(qsizetype row) const;

    QList<QList<Node>> m_runs; ///< None is empty.
};

} // namespace glint
