#include "core/graph/edits/constants.h"

#include "core/authoring/property_text.h"
#include "core/base/text.h"
#include "core/graph/edits/editing.h"
#include "core/graph/edits/fragment.h"
#include "core/graph/edits/wiring.h"
#include "core/scene/roles.h"
#include "core/shading/library.h"

#include <QRegularExpression>

namespace glint::graph {
namespace {

bool isHighlightExponent(const Canvas &canvas, Port port)
{
    const Node &node = canvas.nodes[port.node];
    const Input &input = canvas.input(port);
    const bool isLit = canvas.function.hook && canvas.function.hook->slot == &Hooks::lighting;
    return input.label == "exponent" && input.constant.size() == 1
           && (node.operation != "pow" || (isLit && input.constant[0] >= 8))
           && !authoring::isNameTaken(canvas.graph->code(), usualName(Role::Exponent));
}

QString labelForConstant(const Node &node, const Input &input)
{
    const bool isTelling = input.label.size() > 1 && node.operation != "?";
    if (input.isOwnValue)
        return input.isColor && (node.name.isEmpty() || node.name.startsWith("color")) ? QString("Tint")
               : node.name.isEmpty() || node.name.startsWith("number")
                   ? QString("Amount")
                   : authoring::labelFor(node.name.section('.', -1));
    if (node.kind == Node::Kind::Output)
        return input.label + (input.isColor ? " tint" : " amount");
    const QString subject = authoring::labelFor(node.name.isEmpty() ? node.title : node.name.section('.', -1));
    return isTelling             ? subject + ' ' + authoring::labelFor(input.label).toLower()
           : node.name.isEmpty() ? QString("Amount")
                                 : subject + " amount";
}

QString vectorLine(const QString &name, const QString &label, const Input &input)
{
    QStringList numbers;
    for (qsizetype i = 0; i < 4; ++i)
        numbers.append(numberText(i < 3 && input.constant.size() == 1
                                      ? input.constant[0]
                                      : input.constant.value(i, input.isColor ? 1 : 0)));
    // Only an [HDR] colour is linear light, as a constant is.
    return QString("%1%2 (\"%3\", %4) = (%5)")
        .arg(input.isColor ? "[HDR] " : "", name, label, input.isColor ? "Color" : "Vector", numbers.join(", "));
}

/// Reads a property, as the type that the constant had if whole numbers matter there.
TermId addReadOfProperty(Body &body, const QString &name, const QString &letters, const Canvas &canvas, Port port)
{
    const Input &input = canvas.input(port);
    TermId read = body.addRead(name, language::floatType(letters.isEmpty() ? 1 : 4), none);
    if (!letters.isEmpty() && letters.size() < 4)
        read = body.add({.kind = Term::Kind::Select,
                         .text = letters,
                         .operands = {read},
                         .type = language::floatType(int(letters.size()))});
    if (input.type.base != Base::Float && input.wanted == Type() && takesWholeNumbers(canvas, port))
        read = body.add(
            {.kind = Term::Kind::Cast, .text = input.type.name(), .operands = {read}, .type = input.type});
    body.terms[read].placement.position = body.terms[input.term].placement.position;
    return read;
}

const language::DeclaredProperty &ownProperty(const Graph &graph, const QString &name)
{
    const QList<language::DeclaredProperty> &own = graph.symbols().module().properties;
    const auto found = std::ranges::find(own, name, [](const auto &one) { return one.property.name; });
    if (found == own.end() || std::ranges::contains(shaderLibrary().surfaceProperties, name, &Property::name))
        reject({}, "Every material has this property, so it stays as it is.");
    return *found;
}

} // namespace

Result<Edit> makeProperty(const Canvas &canvas, Port input)
{
    const Input &one = canvas.input(input);
    if (one.constant.isEmpty())
        return failure({}, "Only a constant can become a property.");
    const Node &node = canvas.nodes[input.node];
    const QString label = authoring::freeLabel(canvas.graph->code(), labelForConstant(node, one));
    const bool isExponent = isHighlightExponent(canvas, input);
    const QString name = isExponent ? usualName(Role::Exponent) : authoring::propertyNameFor(label);
    const QString letters = one.isColor               ? QString("rgb")
                            : one.constant.size() > 1 ? QString("xyzw").first(one.constant.size())
                                                      : QString();
    const QString line = isExponent           ? authoring::exponentLine(one.constant[0])
                         : !letters.isEmpty() ? vectorLine(name, label, one)
                         : one.type.base == Base::Bool
                             ? QString("[Toggle] %1 (\"%2\", Float) = %3").arg(name, label).arg(one.constant[0])
                         : takesWholeNumbers(canvas, input)
                             ? "[IntRange] " + authoring::sliderLine(name, label, one.constant[0])
                             : authoring::sliderLine(name, label, one.constant[0]);
    return attempt([&] {
        Editing editing(canvas, withProperty(canvas.graph->code(), line));
        DraftBody &body = editing.body;
        body.replace(one.term, addReadOfProperty(body, name, letters, canvas, input));
        if (one.isOwnValue && node.step != none && body.steps[node.step].kind == Step::Kind::Declare) {
            body.steps[node.step].isUnnamed = true; // the property has its name now
            body.steps[node.step].followsType &= one.type.base == Base::Float;
        }
        return editing.finish();
    });
}

Result<Edit> changeProperty(const Canvas &canvas, const QString &name, const QString &label,
                            std::optional<Interval> slider)
{
    static const QRegularExpression quoted(R"("[^"]*")");
    static const QRegularExpression range(R"(Range\s*\([^)]*\))");
    return attempt([&] {
        const language::DeclaredProperty &declared = ownProperty(*canvas.graph, name);
        const QString words = label.simplified().replace('"', '\'').replace('\\', '/');
        if (words.isEmpty() || (slider && !(slider->min < slider->max)))
            reject({}, words.isEmpty() ? "A property needs a label." : "A slider must end above its start.");
        QString code = canvas.graph->code();
        const auto replaceFirst = [&](const QRegularExpression &pattern, qsizetype from, const QString &by) {
            const QRegularExpressionMatch match = pattern.match(code, from);
            code.replace(match.capturedStart(), match.capturedLength(), by);
        };
        if (slider && declared.property.type == PropertyType::Range)
            replaceFirst(range, declared.typeAt.offset,
                         QString("Range(%1, %2)").arg(numberText(slider->min), numberText(slider->max)));
        replaceFirst(quoted, declared.at.offset, '"' + words + '"');

        Editing editing(canvas, code);
        const QString renamed = authoring::propertyNameFor(words);
        Property successor = declared.property;
        successor.name = renamed;
        const bool followsLabel = name == authoring::propertyNameFor(declared.property.label)
                                  && !authoring::isNameTaken(code, renamed)
                                  && roleOf(declared.property) == Role::None && roleOf(successor) == Role::None;
        if (!followsLabel)
            return editing.finish();
        for (Term &term : editing.body.terms) // so that the layout knows the nodes by that name
            term.text = term.kind == Term::Kind::Read && term.text == name ? renamed : term.text;
        return editing.finish([&](QString &whole, Layout &) {
            whole = withNames(
                whole,
                {{name, renamed}, {name + "_ST", renamed + "_ST"}, {name + "_TexelSize", renamed + "_TexelSize"}});
        });
    });
}

Result<Edit> removeProperty(const Canvas &canvas, const QString &name)
{
    return attempt([&] {
        const Property property = ownProperty(*canvas.graph, name).property;
        Nodes readers;
        for (NodeId id = 0; id < canvas.nodes.size(); ++id) {
            if (canvas.nodes[id].property == name)
                readers.insert(id);
        }
        const SharedGraph unread = require(removeNodes(canvas, readers)).graph;
        const QString &code = unread->code();
        Span span = authoring::spanOf(code, ownProperty(*unread, name));
        const qsizetype lineStart = code.lastIndexOf('\n', span.from) + 1;
        if (textIn(code, {lineStart, span.from}).trimmed().isEmpty() && code.mid(span.to, 1) == "\n")
            span = {lineStart, span.to + 1};
        const SharedGraph without = unread->with(replaced(code, span, {}), unread->layout());
        if (without->mistakes().size() > unread->mistakes().size())
            reject({}, QString("Other parts of the effect still use %1.").arg(property.label));
        return Edit{without};
    });
}

Result<Edit> makeTunable(const Canvas &canvas, Port input)
{
    return attempt([&] {
        const Input &one = canvas.input(input);
        Editing editing(
            canvas, withProperty(canvas.graph->code(), tunedProperty + QString(" (\"\", Vector) = (0, 0, 0, 0)")));
        const QString letters = QString("xyzw").first(one.isColor ? 3 : one.constant.size());
        editing.body.replace(one.term, addReadOfProperty(editing.body, tunedProperty, letters, canvas, input));
        return editing.finish();
    });
}

} // namespace glint::graph
