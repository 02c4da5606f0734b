#include "core/graph/code/statements.h"

#include "core/language/expression_parser.h"

#include <QRegularExpression>

namespace glint::graph {
namespace {

/// Says of each token whether a statement ends with it.
class StatementEnds
{
public:
    bool isEnd(const QString &previous, const QString &token, const QString &next)
    {
        m_conditionals += int(token.startsWith("#if")) - int(token == "#endif");
        if (token == "{" && m_depth == 0)
            m_isList = previous == "=";
        m_depth +=
            int(token == "(" || token == "[" || token == "{") - int(token == ")" || token == "]" || token == "}");
        if (m_depth > 0)
            return false;
        m_openDos += int(token == "do");
        if (token.startsWith('#'))
            return m_isBetween && m_conditionals <= 0;
        m_isBetween = (token == ";" || (token == "}" && !m_isList)) && next != "else";
        if (m_isBetween && m_openDos > 0 && next == "while") {
            --m_openDos;
            m_isBetween = false;
        }
        return m_isBetween && m_conditionals <= 0;
    }

private:
    int m_depth = 0;
    int m_conditionals = 0;
    int m_openDos = 0;
    bool m_isList = false;
    bool m_isBetween = true;
};

} // namespace

QList<Token> rawTokens(const QString &text, Span span)
{
    static const QRegularExpression directive(R"(#(?:\\\n|/\*(?s:.*?)\*/|.)*+)");
    static const QRegularExpression word(R"(\w+)");
    language::Scanner scanner({}, text.sliced(span.from, span.to - span.from));
    QList<Token> tokens;
    for (;;) {
        const int line = scanner.position().line;
        scanner.skipSpace();
        if (scanner.atEnd())
            return tokens;
        Token &token = tokens.emplaceBack();
        token.at = scanner.position();
        token.at.offset += span.from;
        token.startsLine = token.at.line > line;
        if (scanner.peek() == '#') {
            token.kind = Token::Kind::Symbol;
            token.spelling = scanner.take(directive);
            token.text = '#' + word.match(token.spelling).captured();
        } else {
            readToken(scanner, token);
        }
    }
}

qsizetype endOf(const Token &token)
{
    return token.at.offset + token.written().size();
}

QList<QList<Token>> statementsOf(const QList<Token> &tokens)
{
    QList<QList<Token>> statements;
    StatementEnds ends;
    qsizetype first = 0;
    for (qsizetype i = 0; i < tokens.size(); ++i) {
        if (ends.isEnd(tokens.value(i - 1).text, tokens[i].text, tokens.value(i + 1).text)
            || i + 1 == tokens.size()) {
            statements.append(tokens.sliced(first, i + 1 - first));
            first = i + 1;
            ends = {};
        }
    }
    return statements;
}

std::optional<language::Expression> expressionOf(QList<Token> tokens)
{
    tokens.emplaceBack();
    language::ExpressionParser parser({}, std::move(tokens));
    Result<language::Expression> read = attempt([&] { return parser.expression(); });
    return read && parser.peek().kind == Token::Kind::End ? std::optional(std::move(*read)) : std::nullopt;
}

} // namespace glint::graph
