#include "core/graph/pictures/node_pictures.h"

#include "core/motion/look_inputs.h"

#include <cmath>
#include <numbers>

namespace glint::graph {
namespace {

using language::Declaration;

constexpr QLatin1StringView watchedName("glintShown");
constexpr QLatin1StringView entryName("glintPicture");

/// The function with a variable for each node's value, whose name ends in the node's id.
QString watchedCode(const Canvas &canvas)
{
    Body body = canvas.body;
    QHash<StepId, QList<StepId>> before;
    QHash<StepId, QList<StepId>> after;
    for (NodeId id = 0; id < canvas.nodes.size(); ++id) {
        const Node &node = canvas.nodes[id];
        if (!node.showsPicture())
            continue;
        const Output &output = node.outputs[0];
        const bool isStored = !output.place.isEmpty();
        const StepId user = canvas.body.stepOf(node.terms[0]);
        const Slot slot = body.terms[node.terms[0]].slot;
        const QString name = watchedName + QString::number(id);
        const TermId value = isStored ? body.addRead(output.place, output.type, user) : node.terms[0];
        const StepId step =
            body.insert({.value = value, .writes = {{name, output.type, true}}, .typeName = output.type.name()},
                        body.order.size());
        (isStored ? after : before)[user].append(step);
        if (!isStored)
            body.put(slot, body.addRead(name, output.type, step));
    }
    body.order.clear();
    for (const StepId step : canvas.body.order)
        body.order += before.value(step) + QList{step} + after.value(step);
    return replaced(canvas.graph->code(), canvas.function.inside, printBody(body));
}

/// Statements that fill in a struct, but for the members that an effect has given another type.
QString filling(const Symbols &symbols, const QString &structure, const QString &variable,
                const QStringList &members)
{
    QString text = structure + ' ' + variable + ";\n";
    for (const QString &member : members) {
        if (symbols.typeOfMember(*symbols.typeNamed(structure), member.section(' ', 1, 1)).name()
            == member.section(' ', 0, 0))
            text += variable + '.' + member.section(' ', 1) + ";\n";
    }
    return text;
}

/// A function that runs the hooks for one point, as far as the canvas's own. For a helper, it runs all of them.
QString entryCode(const Canvas &canvas)
{
    static const QHash<QString, QString> arguments{{"Vertex", "v"},
                                                   {"Lighting", "s, l, diffuse, specular"},
                                                   {"Environment", "s, diffuse, specular"},
                                                   {"Indirect", "s, diffuse, specular"},
                                                   {"FinalColor", "s, color"}};
    const Graph &graph = *canvas.graph;
    const HookKind &vertex = hookKindOf(&Hooks::vertex);
    QString text = filling(graph.symbols(), "Surface", "s",
                           {"float3 albedo = _Color.rgb * tex2D(_MainTex, uv).rgb",
                            "float alpha = _Color.a * tex2D(_MainTex, uv).a",
                            "float3 specular = _SpecColor.rgb * tex2D(_SpecMap, uv).rgb",
                            "float3 emission = _EmissionColor.rgb * tex2D(_EmissionMap, uv).rgb",
                            "float3 normal = n", "float3 view = float3(0, 0, 1)", "float3 position = n",
                            "float3 objectPosition = n", "float2 uv = uv", "float2 uv2 = uv", "float3 tangent = t",
                            "float3 bitangent = cross(n, t)", "float occlusion = 1", "float4 color = 1",
                            "float facing = 1", "float2 screenPosition = 0.5 + 0.5 * n.xy"})
                   + filling(graph.symbols(), "Light", "l",
                             {"float3 direction = float3(-0.48, 0.6, 0.64)", "float3 color = 1",
                              "float attenuation = 1", "float shadow = 1"})
                   + "float3 diffuse;\nfloat3 specular;\n";
    if (graph.hook(vertex, canvas.function.pass))
        text +=
            filling(graph.symbols(), "Vertex", "v",
                    {"float3 position = n", "float3 normal = n", "float4 tangent = float4(t, 1)", "float2 uv = uv",
                     "float2 uv2 = uv", "float4 color = 1", "float3 worldPosition = n", "float3 worldNormal = n"});
    for (const HookKind &kind : hookKinds()) {
        const Function *hook = graph.hook(kind, canvas.function.pass);
        if (kind.slot == &Hooks::finalColor)
            text += "float4 color = float4(s.albedo * diffuse + specular + s.emission, s.alpha);\n";
        if (hook && (&kind != &vertex || !canvas.function.hook || canvas.function.hook == &vertex))
            text += hook->declaration->name + '(' + arguments.value(kind.attribute, "s") + ");\n";
        if (&kind == canvas.function.hook)
            break;
    }
    return QString("\nvoid %1(float3 n, float3 t, float2 uv) {\n%2}\n").arg(entryName, text);
}

/// The arguments of the entry function for a place in a picture, from -1 to 1 with y upwards.
std::array<Numbers, 3> pointAt(glm::dvec2 place, bool isFlat)
{
    if (isFlat)
        return {Numbers{0, 0, 1}, Numbers{1, 0, 0}, numbersOf(0.5 + 0.5 * place)};
    const glm::dvec3 normal =
        glm::normalize(glm::dvec3(place, std::sqrt(std::max(1 - glm::dot(place, place), 1e-4))));
    const glm::dvec2 uv(0.5 + std::atan2(normal.x, normal.z) / (2 * std::numbers::pi),
                        0.5 + std::asin(normal.y) / std::numbers::pi);
    return {numbersOf(normal), numbersOf(glm::normalize(glm::dvec3(normal.z, 0, -normal.x))), numbersOf(uv)};
}

QRgb pixelFor(const Numbers &value, ColorSpace space, double coverage)
{
    Color color(1);
    for (int i = 0; i < 3; ++i) {
        const double number = value.size() == 1 ? value[0] : value.value(i, 0);
        color[i] = std::isnan(number) ? 0 : std::clamp(number, 0.0, 1.0);
    }
    const glm::ivec4 bytes(
        255.0 * Color(glm::dvec3(space == ColorSpace::Linear ? encodeSrgb(color) : color), coverage) + 0.5);
    return qRgba(bytes.r, bytes.g, bytes.b, bytes.a);
}

class Painter
{
public:
    Painter(const Canvas &canvas, const Look &look, ColorSpace space, Assets &assets)
        : m_canvas(canvas), m_space(space), m_key(keyWithoutScene(look, space, assets)),
          m_code(look.effect.name, watchedCode(canvas) + entryCode(canvas), space, m_key.textures),
          m_entry(**std::ranges::find(m_code.module().declarations, entryName, &Declaration::name)),
          m_inputs(look, m_key, m_code, {&m_entry}, assets)
    {
    }

    void paint(bool isFlat, Pictures &pictures, const std::function<bool()> &isWanted)
    {
        constexpr double operationsInAll = 3e7;
        const int side = std::clamp(int(std::sqrt(operationsInAll / std::max(m_entry.cost, 1.0))), 12, 64);
        const language::Inputs uniforms = m_inputs.uniformsAt(0);
        const language::Texels texels = m_inputs.texels();
        for (int y = 0; y < side && isWanted(); ++y) {
            for (int x = 0; x < side; ++x) {
                const glm::dvec2 place = glm::dvec2(2 * x + 1 - side, side - 2 * y - 1) / double(side);
                const double coverage = isFlat ? 1 : std::min((1 - glm::length(place)) * side / 2, 1.0);
                std::array<Numbers, 3> arguments = pointAt(place, isFlat);
                const auto watch = [&](const Declaration &variable, const Numbers &value) {
                    const NodeId node = nodeOf(variable);
                    if (node == none || (m_canvas.nodes[node].isFlat && m_canvas.function.hook) != isFlat)
                        return;
                    QImage &picture = pictures[node];
                    if (picture.isNull())
                        (picture = QImage(side, side, QImage::Format_ARGB32)).fill(0);
                    if (picture.pixel(x, y) == 0) // a helper shows its first call
                        picture.setPixel(x, y, pixelFor(value, m_space, coverage));
                };
                if (coverage > 0)
                    language::run(m_entry, arguments, uniforms, texels, watch);
            }
        }
    }

private:
    NodeId nodeOf(const Declaration &variable)
    {
        auto found = m_nodes.find(&variable);
        if (found == m_nodes.end()) {
            const NodeId node = variable.name.startsWith(watchedName)
                                    ? variable.name.sliced(watchedName.size()).toLongLong()
                                    : none;
            found = m_nodes.insert(&variable, node < m_canvas.nodes.size() ? node : none);
        }
        return *found;
    }

    const Canvas &m_canvas;
    ColorSpace m_space;
    ProgramKey m_key;
    EffectCode m_code;
    const Declaration &m_entry;
    LookInputs m_inputs;
    QHash<const Declaration *, NodeId> m_nodes;
};

} // namespace

Pictures drawPictures(const Canvas &canvas, const Look &look, ColorSpace space, Assets &assets,
                      const std::function<bool()> &isWanted)
{
    Pictures pictures;
    std::ignore = attempt([&] { // the canvas tells of a mistake
        Painter painter(canvas, look, space, assets);
        for (const bool isFlat : {false, true}) {
            if (std::ranges::any_of(canvas.nodes, [&](const Node &node) {
                    return node.showsPicture() && (node.isFlat && canvas.function.hook) == isFlat;
                }))
                painter.paint(isFlat, pictures, isWanted);
        }
    });
    return pictures;
}

} // namespace glint::graph
