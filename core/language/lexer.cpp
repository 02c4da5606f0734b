#include "core/language/lexer.h"

#include "core/language/macros.h"

#include "core/base/text.h"
#include "core/language/function_library.h"
#include <QRegularExpression>

namespace glint::language {
namespace {

constexpr qsizetype maxTokens = 500'000;

/// Unity's own, as far as an effect has any use for them.
const QString predefinedMacros = R"(
#define _SinTime sin(_Time.y * float4(0.125, 0.25, 0.5, 1.0))
#define _CosTime cos(_Time.y * float4(0.125, 0.25, 0.5, 1.0))
#define TEXTURE2D(texture) sampler2D texture
#define SAMPLER(sampler)
#define SAMPLE_TEXTURE2D(texture, sampler, uv) tex2D(texture, uv)
#define UNITY_DECLARE_TEX2D(texture) sampler2D texture
#define UNITY_SAMPLE_TEX2D(texture, uv) tex2D(texture, uv)
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0
#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_BUFFER_END(name)
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
#define UNITY_ACCESS_INSTANCED_PROP(buffer, name) name
#define CBUFFER_START(name)
#define CBUFFER_END
#define UNITY_BRANCH
#define UNITY_FLATTEN
#define UNITY_LOOP
#define UNITY_UNROLL
)";

void readNumber(Scanner &scanner, Token &token)
{
    // The point in 1.xxx begins a swizzle.
    static const QRegularExpression number(R"((\d+(\.(?![xr])\d*)?|\.\d+)([eE][-+]?\d+)?)");
    static const QRegularExpression fraction("[.eE]");
    const Scanner start = scanner;
    token.text = scanner.take(number);
    const QString suffix = scanner.takeName().toLower();
    const bool isFloat = suffix == "f" || suffix == "h";
    if (!isFloat && !suffix.isEmpty() && suffix != "u" && suffix != "l")
        start.failExpecting("a decimal number");
    token.kind = isFloat || token.text.contains(fraction) ? Token::Kind::Decimal : Token::Kind::Integer;
}

void readToken(Scanner &scanner, Token &token)
{
    static const QRegularExpression symbol(R"(\+\+|--|&&|\|\||<<|>>|[-+*/%<>=!]=?|[(){}\[\],;.?:&|^~])");
    const auto isDigit = [](QChar character) { return character >= '0' && character <= '9'; };
    if (isDigit(scanner.peek()) || (scanner.peek() == '.' && isDigit(scanner.peek(1)))) {
        readNumber(scanner, token);
        return;
    }
    token.kind = Token::Kind::Name;
    token.text = scanner.takeName();
    if (token.text.isEmpty()) {
        token.kind = Token::Kind::Symbol;
        token.text = scanner.take(symbol);
    }
    if (token.text.isEmpty())
        scanner.failExpecting("a name in plain letters, a number or an operator");
}

/// Moves to the next token of a directive. False at the end of its line.
bool continuesDirective(Scanner &scanner)
{
    static const QRegularExpression gap(R"((?:[ \t]++|\\[ \t]*+(?:\r\n?|\n)|/\*.*?\*/|//[^\r\n]*+)*+)");
    scanner.take(gap);
    return !scanner.atEnd() && scanner.peek() != '\n' && scanner.peek() != '\r';
}

void readDefinition(Scanner &scanner, Macros &macros)
{
    static const QRegularExpression parameterList(R"(\([\w, \t]*\))");
    static const QRegularExpression punctuation(R"(\W+)");
    continuesDirective(scanner);
    const QString name = scanner.takeName();
    if (name.isEmpty())
        scanner.fail("expected a macro's name after #define");
    Macro macro;
    if (scanner.peek() == '(') {
        const QString list = scanner.take(parameterList);
        if (list.isEmpty())
            scanner.fail("expected the names of the macro's parameters; put a space before a value in brackets");
        macro.parameters = list.split(punctuation, Qt::SkipEmptyParts);
    }
    while (continuesDirective(scanner))
        readToken(scanner, macro.body.emplaceBack());
    macros.insert(name, macro);
}

Mention readInclude(Scanner &scanner, const Scanner &start)
{
    static const QRegularExpression quoted(R"re("[^"\r\n]*"|<[^>\r\n]*>)re");
    continuesDirective(scanner);
    const QString text = scanner.take(quoted);
    const QString name = text.mid(1, text.size() - 2);
    if (libraryFileNames().contains(name))
        return {name, start.position()};
    if (name.startsWith("glint/"))
        start.fail("Glint's library has no such file; expected " + alternatives(libraryFileNames()));
    start.fail(R"(an effect cannot read other files than Glint's own, such as "glint/noise.hlsl"; )"
               "paste in the functions that it needs");
}

void readDirective(Scanner &scanner, Macros &macros, Tokens &tokens)
{
    static const QRegularExpression restOfLine("[^\r\n]*");
    const Scanner start = scanner;
    scanner.take();
    continuesDirective(scanner);
    const QString word = scanner.takeName();
    if (word == "define")
        readDefinition(scanner, macros);
    else if (word == "undef" && continuesDirective(scanner))
        macros.remove(scanner.takeName());
    else if (word == "pragma") // none of them changes what code means
        scanner.take(restOfLine);
    else if (word.startsWith("include"))
        tokens.includes.append(readInclude(scanner, start));
    else
        start.fail(QString("there is no #%1; keep one branch, or use a [Toggle] property and an if").arg(word));
}

Tokens readAll(const QString &file, const QString &text, Macros &macros)
{
    Scanner scanner(file, text);
    Tokens tokens;
    QList<Token> pending; // those since the last directive
    for (;;) {
        const int lastLine = scanner.position().line;
        Token token{.remarks = scanner.skipSpace()};
        const QString after = std::exchange(token.remarks.after, {});
        if (!pending.isEmpty())
            pending.last().remarks.after = after;
        token.at = scanner.position();
        token.startsLine = token.at.line > lastLine;
        if (scanner.atEnd() || scanner.peek() == '#')
            tokens.code += expandMacros(file, std::exchange(pending, {}), macros);
        if (tokens.code.size() > maxTokens)
            scanner.fail("this effect has too much code");
        if (scanner.atEnd()) {
            tokens.code.append(token);
            return tokens;
        }
        if (scanner.peek() == '#') {
            readDirective(scanner, macros, tokens);
            continue;
        }
        if (scanner.isAt(u"Shader \"") || scanner.isAt(u"CGPROGRAM"))
            scanner.fail("this is a Unity shader; Convert to an Effect, in the editor, makes an effect of it");
        readToken(scanner, token);
        if (token.text == "Properties")
            tokens.properties += readEffectProperties(scanner);
        else
            pending.append(token);
    }
}

} // namespace

Tokens tokenize(const QString &file, const QString &text)
{
    static const Macros predefined = [] {
        Macros all;
        readAll({}, predefinedMacros, all);
        return all;
    }();
    Macros macros = predefined;
    return readAll(file, text, macros);
}

} // namespace glint::language
