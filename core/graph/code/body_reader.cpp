#include "core/graph/code/body_reader.h"

#include "core/authoring/lexemes.h"
#include "core/graph/code/body_printer.h"
#include "core/graph/code/code_reader.h"

#include <QRegularExpression>

namespace glint::graph {
namespace {

using Parsed = language::Expression;

/// How much of the space after a statement is a comment on its line.
qsizetype tailLength(QStringView space)
{
    static const QRegularExpression tail(R"(^(?:[ \t]*+/\*.*?\*/)*+(?:[ \t]*+//.*)?)");
    return tail.matchView(space).capturedLength();
}

class BodyReader
{
public:
    BodyReader(const QString &text, const Symbols &symbols, Body &body)
        : m_text(text), m_symbols(symbols), m_body(body), m_variables(symbols, body)
    {
    }

    void read(Span inside)
    {
        const QList<QList<Token>> statements = statementsOf(rawTokens(m_text, inside));
        qsizetype done = inside.from;
        const auto spaceUpTo = [&](qsizetype end) {
            const QString space = m_text.sliced(done, end - done);
            const qsizetype length = tailLength(space);
            (m_body.steps.isEmpty() ? m_body.opening : m_body.steps.last().tail) = space.first(length);
            return space.sliced(length);
        };
        for (const QList<Token> &tokens : statements) {
            const Span span{tokens.first().at.offset, endOf(tokens.last())};
            const QString lead = spaceUpTo(span.from);
            const StepId first = m_body.steps.size();
            m_tokens = tokens;
            if (!readStraight(&tokens == &statements.last()))
                m_variables.append(readCode(m_text, tokens, m_symbols, m_variables, m_body));
            keepSource(first, span, lead);
            done = span.to;
        }
        m_body.closing = spaceUpTo(inside.to);
        if (const QString margin = m_body.closing.section('\n', -1);
            statements.isEmpty() && m_body.closing.contains('\n') && margin.trimmed().isEmpty())
            m_body.indent.prepend(margin);
        for (const StepId step : std::as_const(m_body.order))
            m_body.steps[step].printed = printStep(m_body, step);
    }

private:
    void keepSource(StepId first, Span span, const QString &lead)
    {
        for (StepId id = first; id < m_body.steps.size(); ++id) {
            m_body.steps[id].span = span;
            m_body.steps[id].declarators = 0;
        }
        Step &step = m_body.steps[first];
        step.declarators = int(m_body.steps.size() - first);
        step.lead = lead;
        step.source = m_text.sliced(span.from, span.to - span.from);
        if (const QString margin = lead.section('\n', -1);
            first == 0 && lead.contains('\n') && margin.trimmed().isEmpty() && m_tokens[0].text[0] != '#')
            m_body.indent = margin;
        if (step.value != none && m_body.terms[step.value].kind == Term::Kind::Code)
            return;
        for (const authoring::Lexeme &lexeme : authoring::lexemesOf(step.source)) {
            if (lexeme.kind == authoring::Lexeme::Kind::Comment)
                step.innerComments.append(lexeme.text);
        }
    }

    bool readStraight(bool isLast)
    {
        const auto hidesCode = [this](const Token &token) {
            return m_symbols.wordsOfMacro(token.text).has_value();
        };
        if (m_tokens.last().text != ";" || std::ranges::any_of(m_tokens, hidesCode))
            return false;
        const QList<Token> tokens = m_tokens.first(m_tokens.size() - 1);
        if (tokens.value(0).text == "return") {
            const std::optional<Parsed> value = expressionOf(tokens.sliced(1));
            if (!isLast || !value || !isPure(*value))
                return false;
            m_variables.append({.kind = Step::Kind::Return, .value = termOf(*value)});
            return true;
        }
        const std::optional<Parsed> action = expressionOf(tokens);
        return action ? readAssignment(*action) || readCall(*action) : readDeclaration(tokens);
    }

    bool readDeclaration(const QList<Token> &tokens)
    {
        static const QStringList qualifiers{"const", "static", "precise"};
        Step step;
        qsizetype next = 0;
        for (; qualifiers.contains(tokens.value(next).text); ++next)
            step.qualifiers += tokens[next].text + ' ';
        step.typeName = tokens.value(next).text;
        const std::optional<Type> type = m_symbols.typeNamed(step.typeName);
        if (!type)
            return false;
        QList<std::pair<QString, std::optional<Parsed>>> declared;
        for (const QList<Token> &part : splitAtCommas(tokens.sliced(next + 1))) {
            const std::optional<Parsed> value =
                part.value(1).text == "=" ? expressionOf(part.sliced(2)) : std::nullopt;
            if (part.value(0).kind != Token::Kind::Name || (part.size() > 1 && !(value && isPure(*value))))
                return false;
            declared.append({part[0].text, value});
        }
        for (const auto &[name, value] : std::as_const(declared)) {
            step.writes = {{name, *type, true}};
            step.value = value ? termOf(*value) : none;
            step.followsType = value && m_body.terms[step.value].type == *type;
            m_variables.append(step);
        }
        return true;
    }

    static QList<QList<Token>> splitAtCommas(const QList<Token> &tokens)
    {
        QList<QList<Token>> parts(1);
        int depth = 0;
        for (const Token &token : tokens) {
            depth += int(token.text == "(") - int(token.text == ")");
            if (depth == 0 && token.text == ",")
                parts.emplaceBack();
            else
                parts.last().append(token);
        }
        return parts;
    }

    bool readAssignment(const Parsed &assignment)
    {
        if (assignment.kind != Parsed::Kind::Assign || !isPure(assignment.operands[1]))
            return false;
        const Parsed *target = &assignment.operands[0];
        QString selector;
        for (; placeOf(*target).isEmpty() && target->kind == Parsed::Kind::Member; target = &target->operands[0])
            selector.prepend('.' + target->text);
        const QString place = placeOf(*target);
        if (place.isEmpty())
            return false;
        Step step{.kind = Step::Kind::Assign, .writes = {{place, m_variables.typeOf(place)}}};
        step.isCompound = assignment.text != "=";
        if (!selector.isEmpty()) {
            step.kind = Step::Kind::Action;
            step.value = addTerm(Term::Kind::Patch, selector + ' ' + assignment.text, assignment,
                                 {m_variables.read(place, true), termOf(assignment.operands[1])});
        } else if (step.isCompound) {
            step.value = addTerm(Term::Kind::Operator, assignment.text.chopped(1), assignment,
                                 {termOf(*target), termOf(assignment.operands[1])});
        } else {
            step.value = termOf(assignment.operands[1]);
        }
        m_variables.append(step);
        return true;
    }

    bool readCall(const Parsed &call)
    {
        if (call.kind != Parsed::Kind::Call || !m_symbols.isFunction(call.text))
            return false;
        Step step{.kind = Step::Kind::Action};
        QList<TermId> arguments;
        for (const Parsed &argument : call.operands) {
            const bool isWritten = m_symbols.writesArgument(call.text, arguments.size());
            const QString place = placeOf(argument);
            if (isWritten ? place.isEmpty() : !isPure(argument))
                return false;
            arguments.append(isWritten ? m_variables.read(place, true) : termOf(argument));
            if (isWritten)
                step.writes.append({place, m_variables.typeOf(place)});
        }
        step.value = addTerm(Term::Kind::Call, call.text, call, arguments);
        const QList<Parameter> parameters = signatureOf(m_body, step.value, m_symbols).parameters;
        for (qsizetype i = 0; i < arguments.size(); ++i)
            m_body.terms[arguments[i]].isOnlyWritten = parameters.value(i).passing == language::Passing::Out;
        m_variables.append(step);
        return true;
    }

    /// Whether it changes no variable, and no condition in it decides whether the pixel is dropped.
    bool isPure(const Parsed &expression, bool isUnderCondition = false) const
    {
        if (isUnderCondition && expression.kind == Parsed::Kind::Call && m_symbols.mayDiscard(expression.text))
            return false;
        for (qsizetype i = 0; std::cmp_less(i, expression.operands.size()); ++i) {
            if (!isPure(expression.operands[i], isUnderCondition || isConditional(expression.text, i))
                || (expression.kind == Parsed::Kind::Call && m_symbols.writesArgument(expression.text, i)))
                return false;
        }
        return expression.kind != Parsed::Kind::Assign;
    }

    /// Empty unless it is a variable, or a member of one.
    QString placeOf(const Parsed &expression) const
    {
        if (expression.kind == Parsed::Kind::Name)
            return m_variables.has(expression.text) ? expression.text : QString();
        const bool isMember = expression.kind == Parsed::Kind::Member
                              && expression.operands[0].kind == Parsed::Kind::Name
                              && m_variables.isStruct(expression.operands[0].text);
        return isMember ? expression.operands[0].text + '.' + expression.text : QString();
    }

    TermId numberOf(const Parsed &number)
    {
        const Token &token = *std::ranges::lower_bound(std::as_const(m_tokens), number.at.offset, {},
                                                       [](const Token &one) { return one.at.offset; });
        return m_body.add({.text = token.kind == Token::Kind::Symbol ? QString("1") : token.written(), // of `i++`
                           .type = token.kind == Token::Kind::Unsigned ? language::uintType : number.type,
                           .number = number.number});
    }

    TermId addTerm(Term::Kind kind, const QString &text, const Parsed &parsed, const QList<TermId> &operands)
    {
        const TermId id =
            m_body.add({.kind = kind, .text = text, .operands = operands, .offset = parsed.at.offset});
        m_body.terms[id].type = m_symbols.resultOf(kind, text, operandTypes(m_body, id));
        return id;
    }

    TermId bareTermOf(const Parsed &expression)
    {
        if (expression.kind == Parsed::Kind::Number)
            return numberOf(expression);
        if (const QString place = placeOf(expression); !place.isEmpty() || expression.kind == Parsed::Kind::Name)
            return m_variables.read(place.isEmpty() ? expression.text : place);
        if (expression.kind == Parsed::Kind::Unary && expression.text == "-"
            && expression.operands[0].kind == Parsed::Kind::Number && !expression.operands[0].isBracketed
            && expression.operands[0].type != language::boolType) {
            const TermId id = numberOf(expression.operands[0]);
            m_body.terms[id].text.prepend('-');
            m_body.terms[id].number *= -1;
            return id;
        }
        QList<TermId> operands;
        for (const Parsed &operand : expression.operands)
            operands.append(termOf(operand));
        return addTerm(kindOf(expression), expression.text, expression, operands);
    }

    TermId termOf(const Parsed &expression)
    {
        const TermId id = bareTermOf(expression);
        Term &term = m_body.terms[id];
        term.isBracketed = expression.isBracketed;
        term.startsLine = expression.startsLine;
        term.offset = expression.at.offset;
        return id;
    }

    const QString &m_text;
    const Symbols &m_symbols;
    Body &m_body;
    Variables m_variables;
    QList<Token> m_tokens; ///< Of the statement in hand.
};

} // namespace

Body readBody(const QString &text, Span inside, const Signature &function, const Symbols &symbols)
{
    Body body{.parameters = function.parameters, .result = function.result};
    BodyReader(text, symbols, body).read(inside);
    return body;
}

} // namespace glint::graph
