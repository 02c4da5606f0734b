#include "core/graph/graph_json.h"

#include "core/graph/canvas.h"

namespace glint::graph {
namespace {

Json objectOf(const QList<std::pair<QString, QString>> &members)
{
    Json json = Json::object();
    for (const auto &[key, text] : members) {
        if (!text.isEmpty())
            json.add(key, Json::string(text));
    }
    return json;
}

QString idOf(const Canvas &canvas, NodeId node)
{
    return canvas.function.key + '/' + QString::number(node);
}

Json nodeJson(const Canvas &canvas, NodeId id)
{
    static const QStringList kinds{"input",   "property", "constant", "operation",
                                   "swizzle", "variable", "code",     "output"};
    const Node &node = canvas.nodes[id];
    Json json = objectOf({{"id", idOf(canvas, id)},
                          {"kind", kinds[int(node.kind)]},
                          {"function", canvas.function.key},
                          {"title", node.title},
                          {"code", node.operation},
                          {"name", node.name},
                          {"comment", node.comments.join('\n')}});
    json.add("position", Json::array({Json::number(node.position.x()), Json::number(node.position.y())}));
    return json;
}

} // namespace

Json graphJson(const SharedGraph &graph)
{
    Json nodes = Json::array();
    Json links = Json::array();
    for (const Function &function : graph->functions()) {
        const Canvas canvas = canvasOf(graph, function);
        for (NodeId id = 0; id < canvas.nodes.size(); ++id) {
            nodes.items.push_back(nodeJson(canvas, id));
            for (const Input &input : canvas.nodes[id].inputs) {
                if (input.source)
                    links.items.push_back(objectOf({{"from", idOf(canvas, input.source->node)},
                                                    {"output", canvas.output(*input.source).label},
                                                    {"to", idOf(canvas, id)},
                                                    {"input", input.label}}));
            }
        }
    }
    Json json = Json::object();
    json.add("nodes", std::move(nodes));
    json.add("links", std::move(links));
    return json;
}

} // namespace glint::graph
