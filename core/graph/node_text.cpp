#include "core/graph/node_text.h"

#include "core/authoring/property_text.h"
#include "core/graph/catalog.h"

#include <QRegularExpression>

namespace glint::graph {
namespace {

void describeSource(Node &node, const Body &body, TermId term, const Symbols &symbols)
{
    const Term &whole = body.terms[term];
    const bool isPart = whole.kind == Term::Kind::Select;
    const Term &read = isPart ? body.terms[whole.operands[0]] : whole;
    const Parameter *parameter = body.parameter(read.text);
    const Property *property = parameter ? nullptr : symbols.property(read.text);
    node.kind = property ? Node::Kind::Property : Node::Kind::Input;
    node.operation = body.sourceName(term);
    if (!node.title.isEmpty())
        return;
    if (property) {
        node.property = property->name;
        node.title = property->label.isEmpty() ? property->name : property->label;
        node.help = property->tooltip;
    } else if (read.type.structure && !usualVariableFor(read.type).isEmpty()) {
        node.title = read.type.name();
    } else {
        node.title = read.text.contains('.') ? labelOfPlace(read.text) : read.text;
    }
    if (isPart && !(property && (whole.text == "rgb" || whole.text == "xyz")))
        node.title += '.' + whole.text;
}

void describeCall(Node &node, const Graph &graph, const Body &body, TermId term)
{
    const language::Declaration *called = signatureOf(body, term, graph.symbols()).declaration;
    const auto own = std::ranges::find(graph.functions(), called, &Function::declaration);
    if (own != graph.functions().end()) {
        node.function = own->key;
        node.group = "Functions";
    }
    if (called && node.help.isEmpty())
        node.help = called->remarks.before.join(' ');
}

QString titleOfCode(const QString &firstWord)
{
    static const QHash<QString, QString> titles{
        {"for", "Loop"}, {"while", "Loop"}, {"do", "Loop"}, {"if", "If"}, {"switch", "Switch"}};
    return titles.value(firstWord, "Code");
}

QStringList usualOutputs(const Function &function, const Type &structure)
{
    if (structure.name() == "Vertex")
        return {"offset", "position", "normal", "uv", "color"};
    if (function.hook && function.hook->slot == &Hooks::uv)
        return {"uv", "uv2"};
    return {"albedo", "emission", "normal", "alpha", "specular", "smoothness", "metallic", "occlusion"};
}

} // namespace

Node describedNode(const Graph &graph, const Body &body, TermId term)
{
    const Term &described = body.terms[term];
    Node node{.operation = operationOf(described), .terms = {term}};
    if (const NodeType *type = typeDoing(body, term, graph.symbols())) {
        node.title = type->title;
        node.group = type->group;
        node.help = type->help;
    }
    if (body.isSource(term)) {
        describeSource(node, body, term, graph.symbols());
    } else if (described.kind == Term::Kind::Number) {
        node.kind = Node::Kind::Constant;
    } else if (described.kind == Term::Kind::Read) {
        node = {.kind = Node::Kind::Variable, .title = "Variable", .operation = "wire", .terms = {term}};
    } else if (described.kind == Term::Kind::Select) {
        node.kind = Node::Kind::Swizzle;
        node.title = node.operation;
    } else if (described.kind == Term::Kind::Code) {
        node = {.kind = Node::Kind::Code,
                .title = titleOfCode(described.text),
                .operation = printTerm(body, term),
                .terms = {term}};
        node.operation.replace('\n' + body.indent, "\n");
        if (const Property *tested = graph.symbols().property(node.operation.section(')', 0, 0).section('(', 1));
            tested && described.text == "if")
            node.title += ' ' + tested->label;
    } else if (described.kind == Term::Kind::Patch) {
        node.title = described.text.endsWith(" =") ? "Set " + described.text.chopped(2) : described.text;
    } else if (described.kind == Term::Kind::Call) {
        describeCall(node, graph, body, term);
    }
    if (node.title.isEmpty())
        node.title = described.kind == Term::Kind::Index  ? "Element"
                     : described.kind == Term::Kind::Cast ? "As " + described.text
                                                          : described.text;
    return node;
}

QList<Parameter> operandsOf(const Body &body, TermId term, const Symbols &symbols)
{
    const Term &whole = body.terms[term];
    QList<Parameter> operands = signatureOf(body, term, symbols).parameters;
    if (whole.kind == Term::Kind::Operator && whole.operands.size() > 1)
        operands = parametersNamed(whole.text == "?" ? QStringList{"if", "then", "else"} : QStringList{"a", "b"});
    else if (whole.kind == Term::Kind::Index)
        operands = parametersNamed({"of", "index"});
    else if (whole.kind == Term::Kind::Patch)
        operands = parametersNamed({{}, "value"});
    operands.resize(whole.operands.size());
    for (qsizetype i = 0; i < operands.size(); ++i) {
        if (whole.kind == Term::Kind::Code || (whole.kind == Term::Kind::Patch && i == 0))
            operands[i] = {body.terms[whole.operands[i]].text, body.terms[whole.operands[i]].type};
    }
    return operands;
}

QList<Write> outputPlaces(const Function &function, const Body &body, const Symbols &symbols)
{
    constexpr qsizetype mostOwnMembers = 6;
    const Writers writers = writersBefore(body, body.order.size());
    QList<Write> places;
    for (const Parameter &parameter : body.parameters) {
        if (!parameter.isOutput())
            continue;
        const QList<Parameter> members = symbols.membersOf(parameter.type);
        if (members.isEmpty() || writers.of(parameter.name) != none)
            places.append({parameter.name, parameter.type});
        if (members.isEmpty())
            continue;
        QStringList names =
            usualVariableFor(parameter.type).isEmpty() ? QStringList() : usualOutputs(function, parameter.type);
        if (const auto &own = parameter.type.structure->parts;
            symbols.isOwn(parameter.type.structure) && std::cmp_less_equal(own.size(), mostOwnMembers))
            std::ranges::transform(own, std::back_inserter(names), &language::Declaration::name);
        for (const QString &member : writers.membersSince(parameter.name))
            names.append(member.section('.', 1));
        names.removeDuplicates();
        for (const QString &name : std::as_const(names)) {
            if (const Type type = symbols.typeOfMember(parameter.type, name); type != Type())
                places.append({parameter.name + '.' + name, type});
        }
    }
    return places;
}

QString labelOfPlace(const QString &place)
{
    static const QHash<QString, QString> labels{{"uv", "UV"}, {"uv2", "Second UV"}, {"color", "Colour"}};
    const QString word = place.section('.', -1);
    return labels.value(word, authoring::labelFor(word));
}

bool namesColor(const QString &name)
{
    static const QRegularExpression words(
        "colou?r|tint|albedo|emission|specular|diffuse|glow|rgb|^base$|^layer$|^f0$",
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(words);
}

} // namespace glint::graph
