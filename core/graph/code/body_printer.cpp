#include "core/graph/code/body_printer.h"

#include "core/authoring/lexemes.h"

#include <QRegularExpression>

namespace glint::graph {
namespace {

constexpr int prefixLevel = 100;
constexpr int postfixLevel = 101;

int levelOf(const Term &term)
{
    if (term.kind == Term::Kind::Operator && term.operands.size() > 1)
        return language::precedenceOf(term.text);
    const bool hasPrefix =
        term.kind == Term::Kind::Operator || term.kind == Term::Kind::Cast || term.kind == Term::Kind::Number;
    return hasPrefix ? prefixLevel : postfixLevel;
}

/// In brackets if it binds less tightly than `level`.
QString operandText(const Body &body, TermId id, int level)
{
    const Term &term = body.terms[id];
    return term.isBracketed || levelOf(term) < level ? '(' + printTerm(body, id) + ')' : printTerm(body, id);
}

QString gapBefore(const Body &body, TermId id, const char *otherwise)
{
    return body.terms[id].startsLine ? '\n' + body.indent + (body.indent.endsWith('\t') ? "\t" : "    ")
                                     : otherwise;
}

QString operatorText(const Body &body, const Term &term)
{
    const auto operand = [&](int index, int level) { return operandText(body, term.operands[index], level); };
    if (term.operands.size() == 1) // neither "--x" nor "-1" would be read back as this
        return term.text + operand(0, term.text == "-" ? postfixLevel : prefixLevel);
    if (term.operands.size() == 3)
        return operand(0, 1) + " ? " + operand(1, 1) + " : " + operand(2, 0);
    return operand(0, levelOf(term)) + gapBefore(body, term.operands[1], " ") + term.text + ' '
           + operand(1, levelOf(term) + 1);
}

QString callText(const Body &body, const Term &call)
{
    QString text = call.text + '(';
    for (const TermId argument : call.operands) {
        const bool isFirst = argument == call.operands.first();
        text +=
            (isFirst ? "" : ",") + gapBefore(body, argument, isFirst ? "" : " ") + operandText(body, argument, 0);
    }
    return text + ')';
}

/// Whether the statement that a step begins is still whole, and means the same.
bool isAsRead(const Body &body, qsizetype position)
{
    const StepId first = body.order[position];
    for (int i = 0; i < body.steps[first].declarators; ++i) {
        if (body.order.value(position + i, none) != first + i
            || printStep(body, first + i) != body.steps[first + i].printed)
            return false;
    }
    return body.steps[first].declarators > 0 && !body.steps[first].source.isEmpty();
}

QString onItsOwnLine(const QString &lead, const QString &indent)
{
    return lead.contains('\n') ? lead : '\n' + indent + lead.trimmed();
}

} // namespace

QString printTerm(const Body &body, TermId term)
{
    const Term &printed = body.terms[term];
    const auto operand = [&](qsizetype index, int level) {
        return operandText(body, printed.operands[index], level);
    };
    switch (printed.kind) {
    case Term::Kind::Number:
    case Term::Kind::Read:
        return printed.text;
    case Term::Kind::Operator:
        return operatorText(body, printed);
    case Term::Kind::Call:
        return callText(body, printed);
    case Term::Kind::Cast:
        return '(' + printed.text + ')' + operand(0, prefixLevel);
    case Term::Kind::Select:
        return operand(0, postfixLevel) + '.' + printed.text;
    case Term::Kind::Index:
        return operand(0, postfixLevel) + '[' + operand(1, 0) + ']';
    case Term::Kind::Patch:
        return operand(0, postfixLevel) + printed.text + ' ' + operand(1, 0);
    case Term::Kind::Code:
        break;
    }
    QString text = printed.pieces[0];
    for (qsizetype i = 0; i < printed.holes.size(); ++i)
        text += operand(printed.holes[i], postfixLevel) + printed.pieces[i + 1];
    return text;
}

QString printStep(const Body &body, StepId step)
{
    const Step &printed = body.steps[step];
    const QString value = printed.value == none ? QString() : operandText(body, printed.value, 0);
    if (printed.kind == Step::Kind::Declare)
        return printed.qualifiers + printed.typeName + ' ' + printed.place()
               + (value.isEmpty() ? value : " = " + value) + ';';
    const Term &root = body.terms[printed.value];
    if (printed.kind == Step::Kind::Return)
        return "return " + value + ';';
    if (printed.kind == Step::Kind::Action)
        return root.kind == Term::Kind::Code ? value : value + ';';
    if (printed.isCompound && root.kind == Term::Kind::Operator && root.operands.size() == 2
        && !language::givesBool(root.text) && printTerm(body, root.operands[0]) == printed.place())
        return printed.place() + ' ' + root.text + "= " + operandText(body, root.operands[1], 0) + ';';
    return printed.place() + " = " + value + ';';
}

QString printParameters(const QList<Parameter> &parameters)
{
    static const QStringList passings{"", "out ", "inout "};
    QStringList texts;
    for (const Parameter &parameter : parameters)
        texts.append(passings[int(parameter.passing)] + parameter.type.element().name() + ' ' + parameter.name);
    return texts.join(", ");
}

QString printBody(const Body &body, Reprint reprint)
{
    static const QRegularExpression blankLines(R"(^(?:[ \t]*\n)+(?=[ \t]*\n))");
    QString text = body.opening;
    bool isInPlace = true; // no statement so far has been added, moved or split
    for (qsizetype position = 0; position < body.order.size(); ++position) {
        const StepId id = body.order[position];
        const Step &step = body.steps[id];
        const bool followsItsNeighbour = body.order.value(position - 1, none) == id - 1 && !step.source.isEmpty();
        isInPlace &= followsItsNeighbour;
        QString lead = followsItsNeighbour ? step.lead : onItsOwnLine(step.lead, body.indent);
        text += position == 0 && !isInPlace ? lead.remove(blankLines) : lead;
        if (reprint == Reprint::Changed && isAsRead(body, position)) {
            text += step.source;
            position += step.declarators - 1;
        } else {
            for (const QString &comment : step.innerComments)
                text += comment + '\n' + body.indent;
            text += printStep(body, id);
        }
        text += body.steps[body.order[position]].tail;
    }
    isInPlace &= !(body.order.isEmpty() ? body.opening : body.steps[body.order.last()].tail).contains("//");
    return text
           + (isInPlace || body.closing.contains('\n')
                  ? body.closing
                  : '\n'
                        + body.indent.chopped(
                            std::min<qsizetype>(body.indent.size(), body.indent.endsWith('\t') ? 1 : 4))
                        + body.closing.trimmed());
}

QStringList commentsOf(const Step &step)
{
    static const QRegularExpression markers(R"(^\s*(/[/*]+|\*(?!/))|\*+/$)");
    QStringList lines;
    for (const authoring::Lexeme &comment :
         authoring::lexemesOf(step.lead + step.innerComments.join('\n') + '\n' + step.tail)) {
        for (QString line : comment.text.split('\n'))
            lines.append(line.remove(markers).trimmed());
    }
    lines.removeAll(QString());
    return lines;
}

void setComments(Step &step, const QStringList &lines, const QString &indent)
{
    static const QRegularExpression startsWithGap(R"(^[ \t]*\n[ \t]*\n)");
    static const QRegularExpression meaningful(R"(^[@\s]+|[\\\s]+$)"); // a tag, or a line that goes on
    step.lead = (step.lead.contains(startsWithGap) ? "\n\n" : "\n") + indent;
    for (const QString &line : lines) {
        if (const QString words = line.simplified().remove(meaningful); !words.isEmpty())
            step.lead += "// " + words + '\n' + indent;
    }
    step.tail.clear();
    if (!std::exchange(step.innerComments, {}).isEmpty() || step.declarators != 1)
        step.printed.clear();
}

} // namespace glint::graph
