#include "core/graph/edits/clipboard.h"

#include "core/authoring/lexemes.h"
#include "core/authoring/property_text.h"
#include "core/graph/code/settling.h"
#include "core/graph/code/statements.h"
#include "core/graph/edits/editing.h"
#include "core/graph/edits/fragment.h"
#include "core/graph/tidying.h"
#include "core/language/function_library.h"

namespace glint::graph {
namespace {

constexpr QLatin1StringView copiedName("copiedNodes");

/// With a step for each chosen input or property that feeds none of the others.
QList<StepId> stepsToCopy(Editing &editing, const Nodes &nodes)
{
    QList<StepId> steps = editing.isolate(nodes);
    Nodes fed;
    for (const NodeId id : nodes - Nodes{editing.canvas.output()}) {
        for (const Input &input : editing.canvas.nodes[id].inputs)
            fed.insert(input.source.value_or(Port()).node);
    }
    for (NodeId id = 0; id < editing.canvas.output(); ++id) {
        const Node &node = editing.canvas.nodes[id];
        if (!nodes.contains(id) || !node.isSource() || node.step != none || fed.contains(id)
            || !isValue(node.outputs[0].type))
            continue;
        steps.prepend(editing.body.declare(editing.referenceTo({id}), 0));
        editing.body.order.removeFirst();
    }
    if (steps.isEmpty())
        reject({}, "Select some nodes first.");
    return steps;
}

/// Leaves a body only these steps. What they read of the others becomes an input, a constant or a new variable.
void keepOnly(DraftBody &body, const QList<StepId> &steps)
{
    body.order = steps;
    QHash<QString, StepId> declared;
    for (const StepId step : steps) {
        for (const TermId id : body.readsOf(step)) {
            const Term read = body.terms[id];
            if (!read.isWire() || steps.contains(read.from))
                continue;
            const bool needsName =
                read.isByName || !isValue(read.type)
                || (read.slot.parent != none && body.terms[read.slot.parent].kind == Term::Kind::Code);
            if (body.parameter(read.text) && (needsName || read.text.contains('.'))) {
                body.terms[id].from = none;
            } else if (!needsName) {
                const TermId zero = body.addConstant(read.type, Numbers(read.type.numberCount(), 0));
                body.terms[zero].placement.position = read.placement.position;
                body.replace(id, zero);
            } else if (const QString name = variableOf(read.text); name != read.text || read.type.length > 0) {
                reject({}, QString("These nodes cannot do without the variable \"%1\".").arg(name));
            } else {
                if (!declared.contains(name))
                    declared[name] =
                        body.insert({.writes = {{name, read.type, true}}, .typeName = read.type.name()}, 0);
                body.terms[id].from = declared[name];
            }
        }
    }
}

/// What an effect declares at its top level, by name.
struct Declared
{
    QString text;
    qsizetype offset = 0;
    bool isProperty = false;
    bool isAmbiguous = false; ///< A macro with several definitions.
};

QHash<QString, Declared> declarationsOf(const Graph &graph)
{
    const QString &code = graph.code();
    QHash<QString, Declared> all;
    for (const language::DeclaredProperty &one :
         graph.symbols().module().properties) // their text is costly to find
        all.insert(one.property.name, {{}, one.at.offset, true});
    for (const Function &function : graph.functions()) {
        Declared &overloads = all[function.declaration->name];
        overloads = {overloads.text + textIn(code, function.whole) + "\n\n", function.whole.from};
    }
    for (const auto &one : graph.symbols().module().declarations) {
        const qsizetype from = code.lastIndexOf('\n', one->at.offset) + 1;
        if (one->kind == language::Declaration::Kind::Constant)
            all.insert(
                one->name,
                {textIn(code, {from, std::max(from, code.indexOf(';', one->at.offset) + 1)}) + "\n\n", from});
    }
    for (const Token &token : rawTokens(code, {0, code.size()})) {
        if (const QString name =
                token.text == "#define" ? authoring::codeOf(token.spelling).value(1).text : QString();
            !name.isEmpty())
            all.insert(name, {token.spelling + "\n\n", token.at.offset, false, all.contains(name)});
    }
    return all;
}

/// The names that the last function of an effect needs, directly or not.
QSet<QString> neededNames(const Graph &graph, const QHash<QString, Declared> &declared)
{
    QSet<QString> names;
    for (QStringList texts{textIn(graph.code(), graph.functions().last().inside)}; !texts.isEmpty();) {
        for (const authoring::Lexeme &word : authoring::codeOf(texts.takeLast())) {
            if (!names.contains(word.text))
                texts.append(declared.value(word.text).text);
            names.insert(word.text);
        }
    }
    return names;
}

/// Other names for what both effects declare, and differently.
QHash<QString, QString> renamesFor(const Graph &source, const Graph &target)
{
    const QHash<QString, Declared> theirs = declarationsOf(source);
    const QHash<QString, Declared> ours = declarationsOf(target);
    QHash<QString, QString> renames;
    QStringList needed = neededNames(source, theirs).values();
    std::ranges::sort(needed, {}, [&](const QString &name) {
        return theirs.value(name).isProperty ? none : theirs.value(name).offset;
    });
    for (const QString &name : std::as_const(needed)) {
        const Declared one = theirs.value(name);
        if (one.isAmbiguous && !source.code().startsWith(target.code()))
            reject({}, QString("These nodes need the macro %1, which is defined more than once.").arg(name));
        // The same words mean something else if they name what has been renamed.
        const bool isSame = one.isProperty
                                ? source.symbols().typeOfGlobal(name) == target.symbols().typeOfGlobal(name)
                                : withNames(one.text, renames) == ours.value(name).text;
        if (!theirs.contains(name) || isSame || !target.symbols().isTaken(name))
            continue;
        for (int number = 2; !renames.contains(name); ++number) {
            if (const QString other = name + QString::number(number);
                !source.symbols().isTaken(other) && !target.symbols().isTaken(other))
                renames.insert(name, other);
        }
    }
    return renames;
}

QString withDeclarationsOf(const Graph &source, const Canvas &canvas)
{
    const QHash<QString, Declared> declared = declarationsOf(source);
    const QSet<QString> needed = neededNames(source, declared);
    const auto isMissing = [&](const QString &name) {
        return needed.contains(name) && !canvas.graph->symbols().isTaken(name);
    };
    QMap<qsizetype, QString> definitions;
    for (const auto &[name, one] : declared.asKeyValueRange()) {
        if (isMissing(name))
            definitions.insert(one.offset, one.text);
    }
    QString code =
        QString(canvas.graph->code()).insert(canvas.function.whole.from, definitions.values().join(QString()));
    for (const language::DeclaredProperty &one : source.symbols().module().properties) {
        if (isMissing(one.property.name))
            code = withProperty(code, textIn(source.code(), authoring::spanOf(source.code(), one)));
    }
    for (const QString &name : needed) {
        const language::Declaration *called =
            isMissing(name) ? source.symbols().signatureOf(name, {}).value_or(Signature()).declaration : nullptr;
        for (const language::Module &file : language::parsedLibraryFiles()) {
            if (std::ranges::contains(file.declarations, called, &std::unique_ptr<language::Declaration>::get))
                code = withInclude(code, file.file);
        }
    }
    return code;
}

} // namespace

Result<Copied> copyNodes(const Canvas &canvas, const Nodes &nodes)
{
    return attempt([&] {
        Editing editing(canvas);
        DraftBody &body = editing.body;
        keepOnly(body, stepsToCopy(editing, nodes));
        settle(body);
        shiftPlacements(body, body.order, -boundsOf(canvas.nodes, nodes - Nodes{canvas.output()}).topLeft());
        body.opening.clear();
        body.closing = "\n";
        const QString statements = printBody(body);
        const QString name = body.freshName(copiedName);
        const QString function =
            "\nvoid " + name + '(' + printParameters(body.parameters) + ") {" + statements + "}\n";
        return Copied{canvas.graph->code() + function + layoutLines({{name, {.steps = stepLayoutsOf(body)}}}),
                      statements.trimmed().replace('\n' + body.indent, "\n") + '\n'};
    });
}

Result<Edit> paste(const Canvas &canvas, const QString &copiedEffect, QPoint position)
{
    return attempt([&] {
        const Graph copied({}, copiedEffect);
        if (copied.functions().isEmpty() || !copied.functions().last().key.startsWith(copiedName))
            reject({}, "The clipboard holds no nodes.");
        const SharedGraph source =
            require(Graph::read({}, withNames(copiedEffect, renamesFor(copied, *canvas.graph))));
        Editing editing(canvas, withDeclarationsOf(*source, canvas));
        const Canvas pasted = canvasOf(source, source->functions().last());
        const QRect area =
            boundsOf(pasted.nodes, allOf(pasted.nodes) - Nodes{pasted.output()}).translated(position);
        shiftPlacements(editing.body, insertFragment(editing.body, pasted.body),
                        position + QPoint(0, shiftToRoom(canvas.nodes, allOf(canvas.nodes), area, 0)));
        return editing.finish();
    });
}

Result<Edit> duplicate(const Canvas &canvas, const Nodes &nodes)
{
    return attempt([&] {
        Editing editing(canvas);
        DraftBody &body = editing.body;
        const QList<StepId> steps = stepsToCopy(editing, nodes);
        const qsizetype position = body.order.indexOf(steps.last()) + 1;
        const QList<StepId> added = body.graft(body, steps, position).values();
        shiftPlacements(body, added,
                        {0, shiftToRoom(canvas.nodes, allOf(canvas.nodes),
                                        boundsOf(canvas.nodes, nodes - Nodes{canvas.output()}), 1)});
        return editing.finish();
    });
}

} // namespace glint::graph
