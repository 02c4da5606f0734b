#include "core/graph/pictures/wire_view.h"

#include "core/authoring/lexemes.h"
#include "core/scene/placing.h"
#include "core/shading/effects.h"

namespace glint::graph {
namespace {

/// A copy of a function that also runs a statement. Its first parameter, `glintShown`, takes the value.
QString probeOf(const Graph &graph, const Function &function, Body body, qsizetype position,
                const QString &statement, const QString &name)
{
    body.insert({.kind = Step::Kind::Action, .value = body.add({.kind = Term::Kind::Code, .pieces = {statement}})},
                position);
    if (function.hook) // what follows could cut holes
        body.order.resize(position + 1);
    const QString parameters =
        function.declaration->parts.empty() ? QString() : ", " + textIn(graph.code(), function.parameters);
    return QString("\n%1 %2(inout float3 glintShown").arg(function.declaration->typeName, name) + parameters
           + textIn(graph.code(), {function.parameters.to, function.inside.from}) + printBody(body)
           + textIn(graph.code(), {function.inside.to, function.whole.to}) + '\n';
}

struct Probes
{
    QString code;
    QString last;
    const Function *hook = nullptr; ///< The function that the last is a copy of.
};

/// A statement's text with each call of a function made one of its probe.
QString withProbeCalled(QString statement, const QString &function, const QString &probe)
{
    const authoring::Lexemes words = authoring::codeOf(statement);
    for (qsizetype i = words.size() - 3; i >= 0; --i) {
        if (words[i].text == function && words[i + 1].text == "(")
            statement.replace(words[i].from, words[i + 1].to() - words[i].from,
                              probe + (words[i + 2].text == ")" ? "(glintShown" : "(glintShown, "));
    }
    return statement;
}

/// A probe of a caller, which runs a function's probe where it first calls that function. Nothing if it never
/// does.
std::optional<QString> probeOfCaller(const Graph &graph, const Function &caller, const Function &function,
                                     const QString &probe, const QString &name)
{
    Body body = graph.bodyOf(caller);
    for (TermId id = 0; id < body.terms.size(); ++id) {
        const auto position = [&] { return body.order.indexOf(body.stepOf(id)); };
        if (signatureOf(body, id, graph.symbols()).declaration == function.declaration) {
            QStringList arguments{"glintShown"};
            for (const TermId argument : std::as_const(body.terms[id].operands))
                arguments.append(printTerm(body, argument));
            return probeOf(graph, caller, body, position(), probe + '(' + arguments.join(", ") + ");", name);
        }
        const QString code = body.terms[id].kind == Term::Kind::Code ? printTerm(body, id) : QString();
        if (const QString probing = withProbeCalled(code, function.declaration->name, probe); probing != code) {
            const qsizetype at = position();
            body.order.removeAt(at);
            return probeOf(graph, caller, body, at, probing, name);
        }
    }
    return std::nullopt;
}

/// Adds a probe for each caller on a way from a hook.
std::optional<Probes> reachedFromHook(const Graph &graph, const Function &function, const Probes &probes,
                                      QSet<QString> &tried)
{
    if (function.hook)
        return Probes{probes.code, probes.last, &function};
    tried.insert(function.key);
    for (const Function &caller : graph.functions()) {
        if (tried.contains(caller.key)
            || !textIn(graph.code(), caller.inside).contains(function.declaration->name))
            continue;
        const QString name = probes.last + 'x';
        const std::optional<QString> code = probeOfCaller(graph, caller, function, probes.last, name);
        if (std::optional<Probes> whole =
                code ? reachedFromHook(graph, caller, {probes.code + *code, name}, tried) : std::nullopt)
            return whole;
    }
    return std::nullopt;
}

/// Without its Pass blocks, the attributes that name a pass, and those of some kinds.
QString withoutHooks(const QString &code, const QStringList &attributes)
{
    const authoring::Lexemes words = authoring::codeOf(code);
    const auto textAt = [&](qsizetype index) { return words.value(index).text; };
    QString left = code;
    const auto blank = [&](qsizetype first, qsizetype last) {
        std::fill(left.begin() + words[first].from, left.begin() + words[last].to(), u' ');
    };
    for (qsizetype i = 0; i < words.size(); ++i) {
        const qsizetype last = textAt(i) == "{" || textAt(i) == "[" ? authoring::partnerOf(words, i) : -1;
        if (last < 0)
            continue;
        qsizetype first = i - (textAt(i - 1) == "Pass" ? 1 : 2);
        if (textAt(i) == "{" && textAt(first) == "Pass")
            blank(textAt(first - 1) == ")" ? authoring::partnerOf(words, first - 1) - 1 : first, last);
        else if (textAt(i) == "[" && std::ranges::contains(hookKinds(), textAt(i + 1), &HookKind::attribute)
                 && (textAt(i + 2) == "(" || attributes.contains(textAt(i + 1))))
            blank(i, last);
        i = last;
    }
    return left;
}

/// The hooks that run a probe and show what it gives. @probe and @own stand for the names of the probe and its
/// hook, and @surface for a call of the effect's surface hook.
QString hooksShowing(const HookKind &kind)
{
    const QString surface =
        "[Surface] void glintSurface(inout Surface s) { float3 shown; float3 a = 1; float3 b; %1 s.emission = shown; }\n"
        "[FinalColor] void glintColor(Surface s, inout float4 color) { color = float4(s.emission, 1); }\n";
    if (kind.slot == &Hooks::vertex)
        return "[Vertex] void glintVertex(inout Vertex v) { float3 shown; Vertex copy = v; @probe(shown, copy); @own(v); v.color.rgb = shown; }\n"
               + surface.arg("shown = s.color.rgb;");
    if (kind.slot == &Hooks::lighting)
        return "[Surface] void glintSurface(inout Surface s) { @surface s.emission = 0; }\n"
               "[Lighting] void glintLighting(Surface s, Light l, out float3 diffuse, out float3 specular) {\n"
               "    float3 shown; @probe(shown, s, l, diffuse, specular); diffuse = 0; specular = shown + 0 * l.shadow; }\n"
               "[FinalColor] void glintColor(Surface s, inout float4 color) { color.a = 1; }\n";
    if (kind.slot == &Hooks::finalColor)
        return "[Surface] void glintSurface(inout Surface s) { @surface }\n"
               "[FinalColor] void glintColor(Surface s, inout float4 color) { float3 shown; @probe(shown, s, color); color = float4(shown, 1); }\n";
    return surface.arg(kind.slot == &Hooks::surface || kind.slot == &Hooks::uv
                           ? "@probe(shown, s);"
                           : "@surface @probe(shown, s, a, b);");
}

} // namespace

void WireView::applyTo(Scene &scene, Id material, Id preferredLight) const
{
    Look &look = scene.editMaterial(material)->look;
    look = {.effect = effect, .twoSided = look.twoSided, .values = look.values};
    scene.fog.mode = FogMode::Off;
    scene.display = {};
    if (!isOfLight)
        return;
    scene.ambient = {0, 0, 0, 1};
    scene.sky.enabled = false;
    const QList<PlacedLight> lights = placeLights(scene);
    const Id kept =
        std::ranges::contains(lights, preferredLight, &PlacedLight::node) ? preferredLight : lights.value(0).node;
    for (const PlacedLight &light : lights) {
        if (light.node != kept)
            scene.editNode(light.node)->light.reset();
    }
}

Result<WireView> wireViewOf(const Canvas &canvas, Port output)
{
    const Graph &graph = *canvas.graph;
    const Node &node = canvas.nodes[output.node];
    const Output &shown = canvas.output(output);
    if (!shown.type.isPlain())
        return failure({}, "Only numbers and vectors can be shown on the model.");
    const bool isStored = !shown.place.isEmpty();
    const QString value = isStored ? shown.place : printTerm(canvas.body, node.terms[0]);
    const qsizetype position = isStored ? canvas.body.order.indexOf(node.step) + 1
                                        : canvas.body.order.indexOf(canvas.body.stepOf(node.terms[0]));
    const QString statement = "glintShown = " + (shown.type.size == 2 ? "float3(" + value + ", 0)" : value) + ';';
    QSet<QString> tried;
    const std::optional<Probes> probes = reachedFromHook(
        graph, *graph.function(canvas.function.key),
        {probeOf(graph, canvas.function, canvas.body, position, statement, "glintProbe"), "glintProbe"}, tried);
    if (!probes)
        return failure({}, "No hook calls this function, so its wires have no value to show.");

    const HookKind &kind = *probes->hook->hook;
    const Function *surface = graph.hook(hookKindOf(&Hooks::surface), probes->hook->pass);
    const QString hooks = hooksShowing(kind)
                              .replace("@probe", probes->last)
                              .replace("@own", probes->hook->declaration->name)
                              .replace("@surface", surface ? surface->declaration->name + "(s);" : QString());
    const QString code = withoutHooks(
        graph.code(),
        {"Surface", "FinalColor",
         kind.slot == &Hooks::vertex || kind.slot == &Hooks::lighting || kind.slot == &Hooks::uv ? kind.attribute
                                                                                                 : QString(),
         kind.slot == &Hooks::lighting ? QString("Indirect") : QString()});
    return parseEffect(graph.file(), code + probes->code + hooks)
        .transform([&](const Effect &effect) { return WireView{effect, kind.slot == &Hooks::lighting}; })
        .transform_error([](const Problem &problem) {
            return Problem{.cause = "This wire cannot be shown: " + problem.cause + '.'};
        });
}

} // namespace glint::graph
