#include "core/graph/edits/offers.h"

#include "core/authoring/lexemes.h"
#include "core/authoring/property_text.h"
#include "core/graph/code/body_reader.h"
#include "core/graph/edits/editing.h"
#include "core/graph/edits/fragment.h"
#include "core/graph/edits/wiring.h"
#include "core/graph/node_text.h"
#include "core/graph/shapes.h"
#include "core/language/conversions.h"
#include "core/language/function_library.h"

namespace glint::graph {
namespace {

/// What the node types' code may name: the whole library, and the properties that stand for new ones.
const Graph &prototypes()
{
    static const Graph graph = [] {
        QString includes;
        for (const QString &file : language::libraryFileNames())
            includes += QString("\n#include \"%1\"").arg(file);
        return Graph("nodes.hlsl", nodePrototypes() + includes);
    }();
    return graph;
}

Body fragmentOf(const Offer &offer, const QString &code, const Canvas &canvas, const Symbols &symbols)
{
    QList<Parameter> parameters = canvas.body.parameters;
    if (!offer.isOwn) {
        parameters.clear();
        for (const char *name : {"Surface", "Light", "Vertex"})
            parameters.append({usualVariableFor(*symbols.typeNamed(name)), *symbols.typeNamed(name)});
    }
    const QString text = (offer.type.name.isEmpty() ? "" : "return ") + code + ';';
    Body fragment = readBody(text, {0, text.size()}, {{}, parameters}, symbols);
    for (Step &step : fragment.steps) {
        step.lead.clear();
        step.isUnnamed = step.kind == Step::Kind::Declare;
        if (step.kind != Step::Kind::Return)
            continue;
        const Type type = fragment.terms[step.value].type;
        // Its title would not tell what it is, so its name must.
        const bool keepsName =
            offer.type.group == "Values"
                ? fragment.constantOf(step.value).has_value()
                : offer.type.group == "Lighting terms" && !signatureOf(fragment, step.value, symbols).declaration;
        step = {.value = step.value,
                .writes = {{offer.type.name, type, true}},
                .typeName = type.name(),
                .followsType = true,
                .isUnnamed = !keepsName};
    }
    return fragment;
}

/// A new node's constants and inputs.
QList<TermId> leavesOf(const Body &body, TermId term)
{
    QList<TermId> leaves;
    if (body.isSource(term) || body.terms[term].kind == Term::Kind::Read)
        return leaves;
    for (const TermId operand : body.terms[term].operands)
        leaves += body.isSource(operand) || body.constantOf(operand) ? QList{operand} : leavesOf(body, operand);
    return leaves;
}

/// The input of a new node that a wire of some type is meant for.
std::optional<Input> inputFor(const Body &body, TermId root, const Type &type, const Symbols &symbols)
{
    std::optional<Input> best;
    int bestRank = INT_MAX;
    for (const TermId id : leavesOf(body, root)) {
        const Term &leaf = body.terms[id];
        const Term &user = body.terms[leaf.slot.parent];
        const Parameter parameter = operandsOf(body, leaf.slot.parent, symbols)[leaf.slot.index];
        const auto isThere = [&](QChar letter) { return language::componentOf(letter) < type.size; };
        const bool fits = user.kind == Term::Kind::Select
                              ? type.isVector() && std::ranges::all_of(user.text, isThere)
                              : suits(type, leaf.type == language::boolType ? leaf.type : parameter.type);
        const bool isMarked = leaf.text == "0.0" && (parameter.type == Type() || parameter.type.size == type.size);
        const int rank = isMarked                                                       ? 0
                         : leaf.type == type                                            ? 1
                         : parameter.type == Type() || parameter.type.size <= type.size ? 2
                                                                                        : 3;
        if (fits && !leaf.isByName && rank < std::exchange(bestRank, std::min(rank, bestRank)))
            best = {.wanted = parameter.type, .isColor = namesColor(parameter.name), .term = id};
    }
    return best;
}

QString argumentFor(const Parameter &parameter, const Canvas &canvas, QString &declarations)
{
    const Symbols &symbols = canvas.graph->symbols();
    if (parameter.type.isTexture())
        return parameter.type.base == Base::Cube ? "_Cube" : "_Texture";
    for (const Parameter &own : canvas.body.parameters) {
        if (parameter.type.structure && own.type == parameter.type)
            return own.name;
        if (!parameter.isOutput() && isValue(parameter.type)
            && symbols.typeOfMember(own.type, parameter.name) == parameter.type)
            return own.name + '.' + parameter.name;
    }
    Body scratch;
    QString zero =
        isValue(parameter.type)
            ? printTerm(scratch, scratch.addConstant(parameter.type, Numbers(parameter.type.numberCount(), 0)))
            : QString();
    if (!parameter.isOutput() && !zero.isEmpty())
        return zero;
    const QString name = parameter.name + (canvas.body.parameter(parameter.name) ? "Value" : "");
    declarations += parameter.type.name() + ' ' + name
                    + (parameter.passing == language::Passing::InOut && !zero.isEmpty() ? " = " + zero : QString())
                    + "; ";
    return name;
}

QList<Offer> ownFunctions(const Canvas &canvas)
{
    QList<Offer> offers;
    for (const Function &function : canvas.graph->functions()) {
        if (function.declaration == canvas.function.declaration)
            break; // the rest are not in sight yet
        const QList<Parameter> parameters = function.signature.parameters;
        const bool givesValue = function.signature.result != Type();
        QString code;
        QStringList arguments;
        for (const Parameter &parameter : parameters)
            arguments.append(argumentFor(parameter, canvas, code));
        const QString name = function.declaration->name;
        const bool isOneValue =
            givesValue && code.isEmpty() && std::ranges::none_of(parameters, &Parameter::isOutput);
        if (givesValue && !isOneValue)
            code += QString("%1 %2Value = ").arg(function.declaration->typeName, name);
        if (!function.hook)
            offers.append(
                {{function.key, "Functions", function.declaration->remarks.before.join(' '),
                  isOneValue ? name + "Value" : QString(), code + name + '(' + arguments.join(", ") + ')'},
                 true});
    }
    return offers;
}

QList<Offer> ownValues(const Canvas &canvas)
{
    const Symbols &symbols = canvas.graph->symbols();
    QList<Offer> offers;
    const auto add = [&](const QString &title, const QString &group, const QString &help, const QString &code) {
        offers.append({{title, group, help, "value", code}, true});
    };
    for (const Parameter &parameter : canvas.body.parameters) {
        if (isValue(parameter.type) && parameter.passing != language::Passing::Out)
            add(parameter.name, "Inputs",
                canvas.function.isBranch() ? "The variable, as it is before this branch."
                                           : "What the function is given.",
                parameter.name);
        for (const Parameter &member : symbols.isOwn(parameter.type.structure)
                                           ? symbols.parametersOf(*parameter.type.structure)
                                           : QList<Parameter>())
            add(labelOfPlace(member.name), "Inputs", "A member that this effect declares.",
                parameter.name + '.' + member.name);
    }
    for (const auto &declared : symbols.module().declarations) {
        if (declared->kind == language::Declaration::Kind::Constant && !declared->isArray
            && declared->at.offset < canvas.function.whole.from)
            add(declared->name, "Constants", declared->remarks.before.join(' '), declared->name);
    }
    for (const Property &property : symbols.properties()) {
        const QString title = property.label.isEmpty() ? property.name : property.label;
        const QString help = property.name + (property.tooltip.isEmpty() ? QString() : ": " + property.tooltip);
        const bool isCube = property.textureKind == TextureKind::Cube;
        if (property.type == PropertyType::Texture)
            offers.append(
                Offer{{title, "Properties", help, "texel",
                       QString(isCube ? "texCUBE(%1, s.normal)" : "tex2D(%1, s.uv)").arg(property.name)}});
        else
            add(title, "Properties", help,
                property.name
                    + (property.type == PropertyType::Color && symbols.typeOfGlobal(property.name).size == 4
                           ? ".rgb"
                           : ""));
    }
    return offers;
}

/// Whether the canvas's function can give a node what it reads. It notes an obstacle that is worth telling of.
bool belongs(Offer &offer, const Body &fragment, const Canvas &canvas, const Symbols &symbols)
{
    for (const Term &term : fragment.terms) {
        const bool isHidden = term.kind == Term::Kind::Call && canvas.graph->function(term.text);
        if (isHidden && !offer.isOwn)
            return false;
        if (term.kind != Term::Kind::Read || !fragment.parameter(term.text)
            || !placeFor(fragment, term, canvas.body, symbols).isEmpty())
            continue;
        if (canvas.function.hook && variableOf(term.text) == "l")
            offer.obstacle = "This node needs a light. Add it on the Lighting canvas.";
        else if (offer.type.group == "Inputs")
            return false;
    }
    return true;
}

/// Declares a new property for each prototype that a node's code names, and has the node's code name that.
QString declareProperties(QString &effect, const Offer &offer, const QString &wiredTexture)
{
    QHash<QString, QString> names;
    for (const language::DeclaredProperty &prototype : prototypes().symbols().module().properties) {
        const Property &property = prototype.property;
        if (offer.type.group == "Properties"
            || !std::ranges::contains(authoring::codeOf(offer.type.code), property.name, &authoring::Lexeme::text))
            continue;
        const QString label = authoring::freeLabel(effect, property.label);
        names.insert(property.name, wiredTexture.isEmpty() ? authoring::propertyNameFor(label) : wiredTexture);
        QString line = textIn(prototypes().code(), authoring::spanOf(prototypes().code(), prototype));
        if (wiredTexture.isEmpty())
            effect = withProperty(effect,
                                  withNames(line.replace('"' + property.label + '"', '"' + label + '"'), names));
    }
    return withNames(offer.type.code, names);
}

} // namespace

bool suits(const Type &value, const Type &wanted)
{
    if (wanted == Type())
        return value.isPlain();
    if (wanted.isPlain() && wanted.base != Base::Float)
        return value == wanted;
    return language::conversionCost(value, wanted) && (value.size <= wanted.size || wanted.size == 3);
}

QList<Offer> offersFor(const Canvas &canvas, const std::optional<LooseEnd> &wire)
{
    QList<Offer> all;
    for (const NodeType &type : nodeTypes())
        all.append({type});
    all += ownValues(canvas) + ownFunctions(canvas);
    QList<Offer> offers;
    for (Offer &offer : all) {
        const Symbols &symbols =
            offer.isOwn || offer.type.group == "Properties" ? canvas.graph->symbols() : prototypes().symbols();
        const Body fragment = fragmentOf(offer, offer.type.code, canvas, symbols);
        const Step &last = fragment.steps.last();
        const bool fits =
            !wire
            || (wire->isInput
                    ? !last.writes.isEmpty() && suits(last.writes[0].type, canvas.input(wire->port).wanted)
                    : offer.type.group != "Values"
                          && inputFor(fragment, last.value, canvas.output(wire->port).type, symbols));
        if (fits && belongs(offer, fragment, canvas, symbols))
            offers.append(offer);
    }
    return offers;
}

Result<Edit> addNode(const Canvas &canvas, const Offer &offer, std::optional<QPoint> position,
                     const std::optional<LooseEnd> &wire)
{
    if (!offer.obstacle.isEmpty())
        return failure({}, offer.obstacle);
    const bool isFed = wire && !wire->isInput;
    const bool takesTexture = isFed && canvas.output(wire->port).type.isTexture();
    return firstThatWorks([&](bool hoists) {
        QString effect = withInclude(canvas.graph->code(), offer.type.include);
        const QString code =
            declareProperties(effect, offer, takesTexture ? canvas.nodes[wire->port.node].operation : QString());
        Editing editing(canvas, effect);
        DraftBody &body = editing.body;
        Body fragment = fragmentOf(offer, code, canvas, body.symbols());
        if (Step &last = fragment.steps.last(); offer.type.name == "value")
            last.writes[0].place = nameForValue(fragment, last.value, body.symbols());
        const StepId step = insertFragment(body, fragment).last();
        const TermId root = body.steps[step].value;
        body.terms[root].placement.position = position;
        if (wire && wire->isInput) {
            if (!position && body.constantOf(root)) // without a place, it would be the input's own constant
                body.terms[root].placement.position =
                    inputPoint(canvas.nodes[wire->port.node], wire->port.index) - QPoint(140, 10);
            const Write write = body.steps[step].writes.value(0);
            connectValue(editing, body.addRead(write.place, write.type, step), canvas.input(wire->port));
        } else if (const auto input = isFed && !takesTexture
                                          ? inputFor(body, root, canvas.output(wire->port).type, body.symbols())
                                          : std::nullopt) {
            connectValue(editing, editing.referenceTo(wire->port, hoists), *input);
        }
        return editing.finish();
    });
}

Result<Edit> addNodeBefore(const Canvas &canvas, const Offer &offer, QPoint end, Port input)
{
    // Only the finished node tells how wide it is.
    const LooseEnd wire{input, true};
    return addNode(canvas, offer, end, wire).and_then([&](const Edit &trial) -> Result<Edit> {
        const QList<Node> nodes = canvasOf(trial.graph, *trial.graph->function(canvas.function.key)).nodes;
        const auto added = std::ranges::find(nodes, end, &Node::position);
        return added == nodes.end() ? trial : addNode(canvas, offer, end - QPoint(boxOf(*added).width(), 0), wire);
    });
}

} // namespace glint::graph
