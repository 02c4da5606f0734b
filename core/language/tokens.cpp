#include "core/language/tokens.h"

#include <QRegularExpression>

namespace glint::language {
namespace {

void markUnreadable(Token &token, const Scanner &start, const QString &expected)
{
    token.kind = Token::Kind::Unreadable;
    token.text = attempt([&] { start.failExpecting(expected); }).error().cause;
}

void readNumber(Scanner &scanner, Token &token)
{
    // The point in 1.xxx begins a swizzle.
    static const QRegularExpression number(R"(0[xX][\da-fA-F]+|(\d+(\.(?![xr])\d*)?|\.\d+)([eE][-+]?\d+)?)");
    static const QRegularExpression fraction(R"(^\d*[.e])");
    static const QStringList suffixes{"", "f", "h", "l", "u", "ul"};
    const Scanner start = scanner;
    const QString digits = scanner.take(number);
    const QString letters = scanner.takeName();
    const QString suffix = letters.toLower();
    token.text = digits.toLower();
    token.spelling = digits + letters;
    if (!suffixes.contains(suffix))
        markUnreadable(token, start, "a number");
    else if (suffix == "f" || suffix == "h" || token.text.contains(fraction))
        token.kind = Token::Kind::Decimal;
    else
        token.kind = suffix.startsWith('u') ? Token::Kind::Unsigned : Token::Kind::Integer;
}

} // namespace

void readToken(Scanner &scanner, Token &token)
{
    static const QRegularExpression symbol(R"(\+\+|--|&&|\|\||##|(<<|>>|[-+*/%<>=!&|^])=?|\.\.\.|[.#])");
    static const QRegularExpression anyCharacter("(?s).");
    const auto isDigit = [](QChar character) { return character >= '0' && character <= '9'; };
    if (isDigit(scanner.peek()) || (scanner.peek() == '.' && isDigit(scanner.peek(1)))) {
        readNumber(scanner, token);
        return;
    }
    token.kind = Token::Kind::Name;
    token.text = scanner.takeName();
    if (token.text.isEmpty()) {
        token.kind = Token::Kind::Symbol;
        token.text = QStringView(u"(){}[],;?:~").contains(scanner.peek()) ? scanner.take() : scanner.take(symbol);
    }
    if (token.text.isEmpty()) {
        markUnreadable(token, scanner, "a name in plain letters, a number or an operator");
        token.spelling = scanner.take(anyCharacter);
    }
}

} // namespace glint::language
