#pragma once

#include "core/graph/edits/offers.h"

namespace glint::test {

/// One function of an effect, which follows the edits that it is given. What is looked up must exist, and an edit
/// must work: otherwise the test program ends, saying why.
struct Board : graph::Canvas
{
    Board(const QString &text, const QString &key);

    void take(const Result<graph::Edit> &edit);
    /// The last node with that variable's name, title or operation.
    graph::NodeId node(const QString &word) const;
    graph::Port in(const QString &word, const QString &label) const;
    graph::Port out(const QString &word) const { return {node(word)}; }

    void add(const QString &title, const std::optional<graph::LooseEnd> &wire = {});
    void wire(graph::Port from, graph::Port to);
    /// The function's statements, a line for each, without their indentation.
    QString statements() const;
};

/// An effect whose `surface` has these lines.
Board surfaceWith(const QString &statements, const QString &before = {});

/// All that an effect's surface and lighting come to at a few points, by the interpreter.
QList<double> behaviourOf(const QString &text);
bool isSameBehaviour(const QString &a, const QString &b);

} // namespace glint::test
