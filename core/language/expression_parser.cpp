#include "core/language/expression_parser.h"

#include "core/base/text.h"

#include <QSet>

#include <cfloat>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

constexpr int maxDepth = 120;

template<class... Operands>
Expression node(Kind kind, const Token &token, Operands... operands)
{
    Expression made{.kind = kind, .at = token.at, .text = token.text};
    (made.operands.push_back(std::move(operands)), ...);
    return made;
}

/// `++x` as `x += 1`.
Expression increment(const Token &token, Expression target)
{
    Expression made =
        node(Kind::Assign, token, std::move(target), Expression{.at = token.at, .type = intType, .number = 1});
    made.text = token.text.first(1) + '=';
    return made;
}

bool isIncrement(const Token &token)
{
    return token.text == "++" || token.text == "--";
}

bool isHexadecimal(const Token &token)
{
    return token.text.startsWith("0x");
}

} // namespace

ExpressionParser::ExpressionParser(QString file, QList<Token> tokens, Flavor flavor)
    : m_file(std::move(file)), m_tokens(std::move(tokens)), m_flavor(flavor)
{
}

void ExpressionParser::Nesting::deepen()
{
    if (++m_parser.m_depth > maxDepth)
        m_parser.fail(m_parser.peek().at,
                      "this is too long or too deeply nested; split it into several statements");
}

const Token &ExpressionParser::peek(qsizetype ahead) const
{
    return m_tokens.at(std::min(m_next + ahead, m_tokens.size() - 1));
}

const Token &ExpressionParser::previous() const
{
    return peek(m_next > 0 ? -1 : 0);
}

const Token &ExpressionParser::next()
{
    const Token &token = peek();
    ++m_next;
    return token;
}

bool ExpressionParser::accept(QAnyStringView text)
{
    const bool isHere = QAnyStringView::equal(peek().text, text);
    m_next += isHere ? 1 : 0;
    return isHere;
}

void ExpressionParser::expect(const QString &text)
{
    if (accept(text))
        return;
    // A forgotten semicolon belongs to the line that lacks it, not to the next.
    if (text == ";" && peek().startsLine) {
        Position end = previous().at;
        end.column += int(previous().text.size());
        fail(end, "expected \";\" at the end of this line");
    }
    failExpecting('"' + text + '"');
}

QString ExpressionParser::expectName(const QString &what)
{
    static const QSet<QString> keywords{"if",      "else",     "for",     "while",  "do",    "return",
                                        "break",   "continue", "discard", "struct", "const", "static",
                                        "uniform", "in",       "out",     "inout",  "true",  "false"};
    if (peek().kind != Token::Kind::Name || keywords.contains(peek().text))
        failExpecting(what);
    return next().text;
}

void ExpressionParser::fail(const Position &at, const QString &cause) const
{
    reject(placeOf(m_file, at), cause);
}

void ExpressionParser::failExpecting(const QString &what) const
{
    const Token &found = peek();
    if (found.kind == Token::Kind::Unreadable)
        fail(found.at, found.text);
    fail(found.at,
         QString("expected %1, not %2")
             .arg(what, found.kind == Token::Kind::End ? "the end of the text" : '"' + found.text + '"'));
}

Expression ExpressionParser::expression()
{
    static const QSet<QString> assignments{"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="};
    const Nesting nesting(*this);
    Expression left = conditional();
    if (!assignments.contains(peek().text))
        return left;
    const Token &token = next();
    return node(Kind::Assign, token, std::move(left), expression());
}

Expression ExpressionParser::sequence()
{
    Expression last = expression();
    while (isHlsl() && accept(",")) {
        forEachExpression(last, [&](const Expression &inner) {
            if (inner.kind == Kind::Assign)
                fail(inner.at,
                     "Glint cannot run an assignment before a comma here; make it a statement of its own");
        });
        last = expression();
    }
    return last;
}

Expression ExpressionParser::initializer()
{
    if (peek().text != "{")
        return expression();
    const Nesting nesting(*this);
    Expression list = node(Kind::List, next());
    list.operands = listUntil("}");
    return list;
}

std::vector<Expression> ExpressionParser::listUntil(const QString &closer)
{
    std::vector<Expression> items;
    while (!accept(closer)) {
        const bool startsLine = peek().startsLine;
        items.push_back(closer == "}" ? initializer() : expression());
        items.back().startsLine = startsLine;
        if (peek().text != closer && !accept(","))
            failExpecting(QString(R"("," or "%1")").arg(closer));
    }
    return items;
}

Expression ExpressionParser::conditional()
{
    Expression condition = binary(1);
    if (peek().text != "?")
        return condition;
    const Token &token = next();
    Expression whenTrue = expression();
    expect(":");
    return node(Kind::Conditional, token, std::move(condition), std::move(whenTrue), expression());
}

Expression ExpressionParser::binary(int lowestPrecedence)
{
    Nesting nesting(*this);
    Expression left = unary();
    while (precedenceOf(peek().text) >= lowestPrecedence) {
        nesting.deepen();
        const Token &token = next();
        const bool startsLine = token.startsLine || peek().startsLine;
        left = node(Kind::Binary, token, std::move(left), binary(precedenceOf(token.text) + 1));
        left.operands[1].startsLine = startsLine;
    }
    return left;
}

bool ExpressionParser::isAtCast() const
{
    const QString &name = peek(1).text;
    if (isHlsl())
        return peek().text == u"(" && peek(2).text == u")"
               && (m_types.contains(name) || (hlslType(name) && !m_ownNames.contains(name)));
    return peek().text == "(" && peek(1).kind == Token::Kind::Name && peek(2).text == ")"
           && (builtinType(name) || (unreservedType(name) && !m_ownNames.contains(name))
               || peek(3).kind == Token::Kind::Integer || peek(3).kind == Token::Kind::Unsigned);
}

Expression ExpressionParser::unary()
{
    const bool isCast = isAtCast();
    const Token &token = peek(isCast ? 1 : 0);
    static const QStringList signs{"-", "+", "!", "~"};
    if (!isCast && !isIncrement(token) && !signs.contains(token.text))
        return postfix();
    const Nesting nesting(*this);
    m_next += isCast ? 3 : 1;
    if (isIncrement(token))
        return increment(token, unary());
    const bool negatesDigits = token.text == "-" && peek().kind == Token::Kind::Integer && !isHexadecimal(peek());
    Expression operand = unary();
    if (negatesDigits && operand.type == uintType) // too large for an int
        operand.type = floatType();
    if (token.text == "+")
        return operand;
    Expression made = node(isCast ? Kind::Cast : Kind::Unary, token, std::move(operand));
    made.text = typeMeantBy(made.text);
    return made;
}

Expression ExpressionParser::postfix()
{
    Nesting nesting(*this);
    for (Expression value = primary();; nesting.deepen()) {
        const Token &token = peek();
        if (accept(".")) {
            expectName("a member's name or a swizzle");
            value = isHlsl() && peek().text == u"(" ? methodCall(std::move(value))
                                                    : node(Kind::Member, previous(), std::move(value));
        } else if (accept("[")) {
            value = node(Kind::Index, token, std::move(value), expression());
            expect("]");
        } else if (isIncrement(token)) {
            value = increment(next(), std::move(value));
            value.givesOldValue = true;
        } else {
            return value;
        }
    }
}

/// `texture.Sample(state, uv)` as a call of ".Sample" with the texture first.
Expression ExpressionParser::methodCall(Expression owner)
{
    Expression call = node(Kind::Call, previous(), std::move(owner));
    call.text.prepend('.');
    expect("(");
    std::ranges::move(listUntil(")"), std::back_inserter(call.operands));
    return call;
}

Expression ExpressionParser::number()
{
    const Token &token = next();
    if (isHexadecimal(token)) {
        bool fits = false;
        const uint bits = token.text.toUInt(&fits, 16);
        if (!fits)
            fail(token.at, "this number does not fit a uint");
        const bool isUnsigned = token.kind == Token::Kind::Unsigned || bits > INT_MAX;
        return {.at = token.at, .type = isUnsigned ? uintType : intType, .number = double(bits)};
    }
    const std::optional<double> value = parseNumber(token.text);
    if (!value || *value > FLT_MAX)
        fail(token.at, "this number does not fit a float");
    Expression made{.at = token.at, .type = floatType(), .number = *value};
    if (token.kind == Token::Kind::Decimal || *value > (m_hasUnsigned ? UINT_MAX : INT_MAX))
        return made;
    made.type = m_hasUnsigned && (token.kind == Token::Kind::Unsigned || *value > INT_MAX) ? uintType : intType;
    return made;
}

Expression ExpressionParser::primary()
{
    const Token &token = peek();
    if (token.kind == Token::Kind::Integer || token.kind == Token::Kind::Unsigned
        || token.kind == Token::Kind::Decimal)
        return number();
    if (accept("true") || accept("false"))
        return {.at = token.at, .type = boolType, .number = token.text == "true" ? 1.0 : 0.0};
    if (accept("(")) {
        Expression inner = sequence();
        expect(")");
        inner.isBracketed = true;
        return inner;
    }
    expectName("a value");
    if (!accept("("))
        return node(Kind::Name, token);
    Expression call = node(Kind::Call, token);
    call.text = typeMeantBy(call.text);
    call.operands = listUntil(")");
    return call;
}

} // namespace glint::language
