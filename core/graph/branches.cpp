#include "core/graph/branches.h"

#include "core/graph/code/statements.h"

namespace glint::graph {
namespace {

constexpr int maxBranchDepth = 6;

/// The words before each pair of braces in a chain of `if` and `else`, and what is between the braces.
QList<std::pair<QString, Span>> blocksOf(const QString &code, Span statement)
{
    QList<std::pair<QString, Span>> blocks;
    const QList<Token> tokens = rawTokens(code, statement);
    qsizetype head = 0;
    qsizetype open = 0;
    int depth = 0;
    for (qsizetype i = 0; i < tokens.size(); ++i) {
        const QString &word = tokens[i].text;
        if (word.startsWith('#') || (depth == 0 && QStringList{"for", "while", "do", "switch"}.contains(word)))
            break;
        head = depth == 0 && word == "else" ? i : head;
        if (word == "{" && depth++ == 0)
            open = i;
        else if (word == "}" && --depth == 0)
            blocks.append({textIn(code, {tokens[head].at.offset, tokens[open].at.offset}).simplified(),
                           {endOf(tokens[open]), tokens[i].at.offset}});
    }
    return blocks;
}

/// The function's parameters, the variables that a statement mentions, and the latest of the others.
QList<Parameter> variablesFor(const Body &body, const Step &statement, const QList<Parameter> &locals)
{
    constexpr qsizetype mostUnmentioned = 64;
    QList<Parameter> variables;
    QHash<QString, qsizetype> indices;
    const auto add = [&](const Parameter &variable) {
        if (indices.tryInsert(variable.name, variables.size()).inserted)
            variables.emplaceBack();
        variables[indices[variable.name]] = {
            variable.name, variable.type, variable.isOutput() ? language::Passing::InOut : language::Passing::In};
    };
    std::ranges::for_each(body.parameters, add);
    std::ranges::for_each(locals.last(std::min(locals.size(), mostUnmentioned)), add);
    for (const TermId id : body.terms[statement.value].operands) {
        const Term &read = body.terms[id];
        const QString name = variableOf(read.text);
        if (!read.isWire() || indices.contains(name))
            continue;
        add(read.text == name ? Parameter{name, read.type} : *std::ranges::find(locals, name, &Parameter::name));
    }
    for (const Write &write : statement.writes) {
        if (indices.contains(variableOf(write.place)))
            variables[indices[variableOf(write.place)]].passing = language::Passing::InOut;
    }
    return variables;
}

} // namespace

QList<Function> branchesOf(const Graph &graph, const Function &function)
{
    if (function.key.count('/') == maxBranchDepth || !textIn(graph.code(), function.inside).contains('{'))
        return {};
    const Body body = graph.bodyOf(function);
    QList<Parameter> locals;
    QList<Function> branches;
    int count = 0;
    for (const Step &step : body.steps) {
        const bool isIf = step.kind == Step::Kind::Action && body.terms[step.value].text == "if";
        for (const auto &[condition, inside] :
             isIf ? blocksOf(graph.code(), step.span) : QList<std::pair<QString, Span>>()) {
            Function branch = function;
            branch.key += '/' + QString::number(++count);
            branch.condition = condition;
            branch.inside = inside;
            branch.signature.parameters = variablesFor(body, step, locals);
            branches << branch << branchesOf(graph, branch);
        }
        for (const Write &write : step.writes) {
            if (write.declares)
                locals.append({write.place, write.type});
        }
    }
    return branches;
}

} // namespace glint::graph
