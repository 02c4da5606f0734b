#include "core/graph/catalog.h"

#include "core/base/files.h"
#include "core/graph/code/statements.h"
#include "core/graph/layout.h"
#include "core/language/function_library.h"

#include <QRegularExpression>

namespace glint::graph {
namespace {

QList<NodeType> typesTaggedIn(const QString &text, const QString &include)
{
    static const QRegularExpression tag(R"(^// @node (.+?): (?:(\w+) = )?(.+))");
    QList<NodeType> types;
    QString group;
    QString help;
    for (const QString &line : text.split('\n')) {
        if (const QRegularExpressionMatch match = tag.match(line); match.hasMatch())
            types.append({match.captured(1), group, help, match.captured(2), match.captured(3), include});
        else if (line.startsWith("// @group "))
            group = line.section(' ', 2);
        else
            help = line.mid(3);
    }
    return types;
}

/// By operationOf() their code's root, and the inputs by their whole code.
const QHash<QString, const NodeType *> &typesByOperation()
{
    static const QHash<QString, const NodeType *> types = [] {
        QHash<QString, const NodeType *> all;
        for (const NodeType &type : nodeTypes()) {
            const language::Expression root = expressionOf(rawTokens(type.code, {0, type.code.size()})).value();
            const Term term{.kind = kindOf(root),
                            .text = root.text,
                            .operands = QList<TermId>(qsizetype(root.operands.size()))};
            const QString key = type.group == "Inputs" || (type.group == "Values" && !root.operands.empty())
                                    ? type.code
                                    : operationOf(term);
            if (!all.contains(key) && !(type.group == "Values" && term.kind == Term::Kind::Read))
                all.insert(key, &type);
        }
        return all;
    }();
    return types;
}

} // namespace

const QString &nodePrototypes()
{
    static const QString text = presetText("shaders/nodes.hlsl");
    return text;
}

const QList<NodeType> &nodeTypes()
{
    static const QList<NodeType> types = [] {
        const QStringList groups{"Inputs",
                                 "Values",
                                 "Maths",
                                 "Logic",
                                 "Vectors",
                                 "UVs",
                                 "Textures",
                                 "Noise and patterns",
                                 "Colour and blending",
                                 "Normals",
                                 "Lighting terms"};
        QList<NodeType> all = typesTaggedIn(nodePrototypes(), {});
        for (const QString &file : language::libraryFileNames())
            all += typesTaggedIn(language::libraryText(file), file);
        std::ranges::stable_sort(all, {},
                                 [&](const NodeType &type) { return size_t(groups.indexOf(type.group)); });
        return all;
    }();
    return types;
}

QString usualVariableFor(const Type &type)
{
    static const QHash<QString, QString> variables{{"Surface", "s"}, {"Light", "l"}, {"Vertex", "v"}};
    return type.structure ? variables.value(type.name()) : QString();
}

const NodeType *typeDoing(const Body &body, TermId term, const Symbols &symbols)
{
    if (body.isSource(term)) {
        const QString code = body.sourceName(term);
        const Parameter *parameter = body.parameter(code);
        if (parameter ? usualVariableFor(parameter->type).isEmpty()
                      : symbols.property(variableOf(code)) != nullptr)
            return nullptr;
        const NodeType *type = typesByOperation().value(
            parameter ? usualVariableFor(parameter->type) + code.sliced(parameter->name.size()) : code);
        return type && type->group == "Inputs" ? type : nullptr;
    }
    return symbols.isOwn(signatureOf(body, term, symbols).declaration)
               ? nullptr
               : typesByOperation().value(operationOf(body.terms[term]));
}

QString nameForValue(const Body &body, TermId term, const Symbols &symbols)
{
    static const QRegularExpression firstWord("[A-Za-z]\\w*");
    if (const NodeType *type = typeDoing(body, term, symbols); type && !type->name.isEmpty())
        return type->name;
    const Term &named = body.terms[term];
    const Term &read =
        named.kind == Term::Kind::Select && body.isSource(term) ? body.terms[named.operands[0]] : named;
    const QString word = firstWord.match(read.text.section('.', -1)).captured();
    if (word.isEmpty() || read.kind == Term::Kind::Cast || read.kind == Term::Kind::Number)
        return "value";
    const QString name = word == word.toUpper() ? word.toLower() : word.left(1).toLower() + word.mid(1);
    return read.kind == Term::Kind::Call ? name + "Value" : name;
}

} // namespace glint::graph
