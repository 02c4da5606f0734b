#pragma once

#include "core/graph/code/body.h"

#include <QRect>

namespace glint::graph {

// What a graph needs beyond its code. It is kept in comment lines at the end of the effect, each a JSON array that
// stands by itself, so that damage to one costs only that one. docs/graph.md has the format.

constexpr int maxCoordinate = 1'000'000;

struct Frame
{
    QString title;
    QRect rect;

    bool operator==(const Frame &) const = default;
};

struct StepLayout
{
    QMap<QString, Placement> terms; ///< By what each does, with a number from the second on: "dot", "dot 2".
    bool isUnnamed = false;
};

struct FunctionLayout
{
    std::optional<QPoint> output;
    QList<Frame> frames;
    QMap<QString, StepLayout> steps; ///< By what each writes or calls, numbered likewise.
};

/// By Function::key.
using Layout = QMap<QString, FunctionLayout>;

/// Takes the layout's lines out of a text, and gives what can be read of them.
Layout takeLayout(QString &text);
/// Empty for an empty layout.
QString layoutLines(const Layout &layout);

/// "dot", "*", "-x", ".rgb", or the place that a term reads.
QString operationOf(const Term &term);
QMap<QString, StepLayout> stepLayoutsOf(const Body &body);
void applyLayout(Body &body, const FunctionLayout &layout);

} // namespace glint::graph
