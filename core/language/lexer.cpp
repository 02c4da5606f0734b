#include "core/language/lexer.h"

#include "core/base/text.h"
#include "core/language/conditionals.h"
#include "core/language/function_library.h"
#include "core/language/macros.h"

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
    const Scanner start = scanner;
    token.text = scanner.take(number).toLower();
    const QString suffix = scanner.takeName().toLower();
    if (!QStringList{"", "f", "h", "l", "u", "ul"}.contains(suffix))
        markUnreadable(token, start, "a number");
    else if (suffix == "f" || suffix == "h" || token.text.contains(fraction))
        token.kind = Token::Kind::Decimal;
    else
        token.kind = suffix.startsWith('u') ? Token::Kind::Unsigned : Token::Kind::Integer;
}

void readToken(Scanner &scanner, Token &token)
{
    static const QRegularExpression symbol(R"(\+\+|--|&&|\|\||(<<|>>|[-+*/%<>=!&|^])=?|[(){}\[\],;.?:~])");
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
        token.text = scanner.take(symbol);
    }
    if (token.text.isEmpty()) {
        markUnreadable(token, scanner, "a name in plain letters, a number or an operator");
        scanner.take(anyCharacter);
    }
}

/// Moves to the next token of a directive. False at the end of its line.
bool continuesDirective(Scanner &scanner)
{
    static const QRegularExpression gap(R"((?:[ \t]++|\\[ \t]*+(?:\r\n?|\n)|/\*.*?\*/|//[^\r\n]*+)*+)");
    scanner.take(gap);
    return !scanner.atEnd() && scanner.peek() != '\n' && scanner.peek() != '\r';
}

QList<Token> restOfDirective(Scanner &scanner)
{
    QList<Token> tokens;
    while (continuesDirective(scanner))
        readToken(scanner, tokens.emplaceBack(Token{.at = scanner.position()}));
    return tokens;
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
    macro.body = restOfDirective(scanner);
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

class Lexer
{
public:
    Lexer(const QString &file, const QString &text, Macros &macros)
        : m_file(file), m_scanner(file, text), m_macros(macros)
    {
    }

    Tokens readAll()
    {
        for (;;) {
            Token token = tokenAfterSpace();
            if (m_scanner.atEnd() || m_scanner.peek() == '#')
                m_tokens.code += expandMacros(m_file, std::exchange(m_pending, {}), m_macros);
            if (m_tokens.code.size() > maxTokens)
                m_scanner.fail("this effect has too much code");
            if (m_scanner.atEnd()) {
                m_conditionals.requireClosed();
                m_tokens.code.append(token);
                return std::move(m_tokens);
            }
            if (m_scanner.peek() == '#')
                directive();
            else if (m_conditionals.isActive())
                code(token);
            else
                skipInactiveText();
        }
    }

private:
    /// The next token, so far with only its place and comments.
    Token tokenAfterSpace()
    {
        const int lastLine = m_scanner.position().line;
        Token token{.remarks = m_scanner.skipSpace()};
        const QString after = std::exchange(token.remarks.after, {});
        if (!m_pending.isEmpty())
            m_pending.last().remarks.after = after;
        token.at = m_scanner.position();
        token.startsLine = token.at.line > lastLine;
        return token;
    }

    void code(Token &token)
    {
        if (m_scanner.isAt(u"Shader \"") || m_scanner.isAt(u"CGPROGRAM"))
            m_scanner.fail("this is a Unity shader; Convert to an Effect, in the editor, makes an effect of it");
        readToken(m_scanner, token);
        if (token.text == "Properties")
            m_tokens.properties += readEffectProperties(m_scanner);
        else
            m_pending.append(token);
    }

    /// Stops where a comment may begin, since that can hide a directive.
    void skipInactiveText()
    {
        static const QRegularExpression run(R"((?s).[^\r\n/]*)");
        m_scanner.take(run);
    }

    QString restOfLine()
    {
        static const QRegularExpression line("[^\r\n]*");
        return m_scanner.take(line).trimmed();
    }

    void directive()
    {
        const Scanner start = m_scanner;
        m_scanner.take();
        continuesDirective(m_scanner);
        const QString word = m_scanner.takeName();
        if (Conditionals::isWord(word)) {
            const QList<Token> condition = restOfDirective(m_scanner);
            m_conditionals.follow(word, start.place(start.position()), [&] { return holds(word, condition); });
        } else if (m_conditionals.isActive()) {
            obey(word, start);
        }
    }

    void obey(const QString &word, const Scanner &start)
    {
        if (word == "define")
            readDefinition(m_scanner, m_macros);
        else if (word == "undef" && continuesDirective(m_scanner))
            m_macros.remove(m_scanner.takeName());
        else if (word == "pragma")
            noteKeywords(restOfLine());
        else if (word.startsWith("include"))
            m_tokens.includes.append(readInclude(m_scanner, start));
        else if (word == "error")
            start.fail(("#error " + restOfLine()).trimmed());
        else
            start.fail(QString("there is no #%1").arg(word));
    }

    /// No pragma changes what code means, but some declare keywords that Unity sets for each material.
    void noteKeywords(const QString &pragma)
    {
        if (pragma.startsWith("shader_feature") || pragma.startsWith("multi_compile"))
            m_keywords += pragma.simplified().split(' ').mid(1);
    }

    bool holds(const QString &word, QList<Token> condition)
    {
        const Position end = m_scanner.position();
        if (word.endsWith("def"))
            condition.prepend({Token::Kind::Name, "defined", end});
        QList<Mention> undefined;
        const bool isTrue = conditionHolds(m_file, condition << Token{.at = end}, m_macros, undefined);
        for (const auto &[name, at] : std::as_const(undefined)) {
            if (m_keywords.contains(name))
                reject(placeOf(m_file, at), untestableCause(name));
        }
        m_tokens.undefinedNames += undefined;
        return isTrue != (word == "ifndef");
    }

    QString m_file;
    Scanner m_scanner;
    Macros &m_macros;
    Conditionals m_conditionals;
    QStringList m_keywords;
    QList<Token> m_pending; ///< Those since the last directive.
    Tokens m_tokens;
};

} // namespace

Tokens tokenize(const QString &file, const QString &text)
{
    static const Macros predefined = [] {
        Macros all;
        Lexer({}, predefinedMacros, all).readAll();
        return all;
    }();
    Macros macros = predefined;
    return Lexer(file, text, macros).readAll();
}

} // namespace glint::language
