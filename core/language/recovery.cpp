#include "core/language/recovery.h"

namespace glint::language {
namespace {

int nestingChange(const Token &token, QChar opener, QChar closer)
{
    return int(token.text == opener) - int(token.text == closer);
}

/// Whether the next token is a name that stands where a declaration has it.
bool isAtDeclaredName(const ExpressionParser &parser, bool isInBrackets)
{
    const Token &before = parser.previous();
    const bool followsType = before.kind == Token::Kind::Name && before.text != "return" && before.text != "else";
    return parser.peek().kind == Token::Kind::Name && (followsType || (before.text == "," && !isInBrackets));
}

} // namespace

bool bracesMatch(const QList<Token> &tokens)
{
    int depth = 0;
    for (const Token &token : tokens) {
        depth += nestingChange(token, '{', '}');
        if (depth < 0)
            return false;
    }
    return depth == 0;
}

void skipBroken(ExpressionParser &parser, const Breakdown &breakdown, Mistakes &mistakes)
{
    const bool isDo = parser.peek().text == "do";
    int braces = 0;
    int brackets = 0;
    int semicolonsOfFor = 0;
    for (qsizetype read = 1; parser.peek().kind != Token::Kind::End && (braces > 0 || parser.peek().text != "}");
         ++read) {
        if (isAtDeclaredName(parser, brackets > 0))
            mistakes.doubt(parser.peek().text);
        const Token &token = parser.next();
        braces += nestingChange(token, '{', '}');
        brackets += nestingChange(token, '(', ')');
        if (token.text == "for")
            semicolonsOfFor = 2;
        const bool isInHeader = token.text == ";" && semicolonsOfFor-- > 0 && brackets > 0;
        const QString &following = parser.peek().text;
        const bool goesOn =
            isInHeader || following == "else" || following == "," || (isDo && following == "while");
        const bool isEnd = token.text == ";" || token.text == "}" || breakdown.lacksSemicolon;
        if (read >= breakdown.tokensRead && braces == 0 && isEnd && !goesOn)
            return;
    }
}

} // namespace glint::language
