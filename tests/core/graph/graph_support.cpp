#include "tests/core/graph/graph_support.h"

#include "core/graph/edits/wiring.h"
#include "core/language/interpreter.h"
#include "core/shading/effect_code.h"
#include "core/shading/effects.h"
#include "core/shading/uniforms.h"

#include <cmath>

namespace glint::test {
namespace {

graph::Canvas canvasIn(const graph::SharedGraph &graph, const QString &key)
{
    if (!graph->function(key))
        qFatal("there is no function %s", qPrintable(key));
    return graph::canvasOf(graph, *graph->function(key));
}

} // namespace

Board::Board(const QString &text, const QString &key)
    : Canvas(canvasIn(graph::Graph::read("x", text).value(), key))
{
}

void Board::take(const Result<graph::Edit> &edit)
{
    if (!edit)
        qFatal("%s\n%s", qPrintable(edit.error().text()), qPrintable(graph->code()));
    Canvas::operator=(canvasIn(edit->graph, function.key));
}

graph::NodeId Board::node(const QString &word) const
{
    for (graph::NodeId id = output(); id >= 0; --id) {
        if (nodes[id].name == word || nodes[id].title == word || nodes[id].operation == word)
            return id;
    }
    qFatal("there is no node %s in\n%s", qPrintable(word), qPrintable(graph->code()));
}

graph::Port Board::in(const QString &word, const QString &label) const
{
    const QList<graph::Input> &inputs = nodes[node(word)].inputs;
    const auto found = std::ranges::find(inputs, label, &graph::Input::label);
    if (found == inputs.end())
        qFatal("%s has no input %s", qPrintable(word), qPrintable(label));
    return {node(word), found - inputs.begin()};
}

void Board::add(const QString &title, const std::optional<graph::LooseEnd> &wire)
{
    const QList<graph::Offer> offers = graph::offersFor(*this, wire);
    const auto found =
        std::ranges::find(offers, title, [](const graph::Offer &offer) { return offer.type.title; });
    if (found == offers.end())
        qFatal("%s is not offered", qPrintable(title));
    take(graph::addNode(*this, *found, {}, wire));
}

void Board::wire(graph::Port from, graph::Port to)
{
    take(graph::link(*this, {from, to}));
}

QString Board::statements() const
{
    return graph::textIn(graph->code(), function.inside).trimmed().replace("\n    ", "\n");
}

Board surfaceWith(const QString &statements, const QString &before)
{
    return {before + "void surface(inout Surface s) {\n    " + QString(statements).replace('\n', "\n    ")
                + "\n}\n",
            "surface"};
}

QList<double> behaviourOf(const QString &text)
{
    using language::Numbers;
    const Look look{.effect = require(parseEffect("x", text))};
    const EffectCode code("x", text, ColorSpace::Linear, {});
    const language::Inputs inputs = [&](const language::Declaration &uniform) {
        const auto entry = std::ranges::find(code.uniformEntries(), &uniform,
                                             [](const auto &one) { return one.declaration.get(); });
        return entry->property ? uniformValue(look, *entry->property, entry->source, ColorSpace::Linear)
                               : timeUniform(0.7);
    };
    QList<double> results;
    for (const language::Declaration *hook : code.allHooks()) {
        for (qsizetype point = 1; point <= 2; ++point) {
            QList<Numbers> arguments;
            for (const auto &parameter : hook->parts) {
                arguments.append(Numbers(parameter->type.numberCount()));
                for (qsizetype i = 0; i < arguments.last().size(); ++i)
                    arguments.last()[i] = 0.45 + 0.4 * std::sin(double(point * 31 + i * 7 + arguments.size() * 3));
            }
            language::run(*hook, arguments, inputs);
            for (qsizetype i = 0; i < arguments.size(); ++i) {
                if (hook->parts[i]->passing != language::Passing::In)
                    std::ranges::copy(arguments[i], std::back_inserter(results));
            }
        }
    }
    return results;
}

bool isSameBehaviour(const QString &a, const QString &b)
{
    return std::ranges::equal(behaviourOf(a), behaviourOf(b), [](double x, double y) {
        return x == y || std::abs(x - y) <= 1e-9 * std::abs(x) + 1e-12 || (std::isnan(x) && std::isnan(y));
    });
}

} // namespace glint::test
