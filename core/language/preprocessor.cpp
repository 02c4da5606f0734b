#include "core/language/preprocessor.h"

#include <QRegularExpression>

namespace glint::language {
namespace {

constexpr qsizetype maxTokens = 500'000;
/// With each file counted as often as it is included.
constexpr qsizetype maxCharacters = 16 << 20;

/// Moves to the next token of a directive. False at the end of its line.
bool continuesDirective(Scanner &scanner)
{
    static const QRegularExpression gap(R"((?:\h++|\\\h*+(?:\r\n?|\n)|/\*[\s\S]*?\*/|//[^\r\n]*+)*+)");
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

QString wordsOfDirective(Scanner &scanner)
{
    static const QRegularExpression word(R"((?s).[^\s/\\]*)");
    QString text;
    for (qsizetype end = scanner.position().offset; continuesDirective(scanner); end = scanner.position().offset) {
        if (scanner.position().offset > end)
            text += ' ';
        text += scanner.take(word);
    }
    return text.trimmed();
}

void readDefinition(Scanner &scanner, Macros &macros)
{
    static const QRegularExpression parameterList(R"(\((?:[\w,\h]|\\\h*\R|\.\.\.)*+\))");
    static const QRegularExpression punctuation(R"(\W+)");
    continuesDirective(scanner);
    const QString name = scanner.takeName();
    if (name.isEmpty())
        scanner.fail("expected a macro's name after #define");
    Macro macro;
    if (scanner.peek() == '(') {
        QString list = scanner.take(parameterList);
        if (list.isEmpty())
            scanner.fail("expected the names of the macro's parameters; put a space before a value in brackets");
        macro.parameters = list.replace("...", " __VA_ARGS__").split(punctuation, Qt::SkipEmptyParts);
    }
    macro.body = restOfDirective(scanner);
    macros.insert(name, macro);
}

QString includedName(Scanner &scanner)
{
    static const QRegularExpression quoted(R"re("[^"\r\n]*"|<[^>\r\n]*>)re");
    continuesDirective(scanner);
    const QString text = scanner.take(quoted);
    wordsOfDirective(scanner);
    return text.mid(1, text.size() - 2);
}

/// Stops where a comment may begin, since that can hide a directive.
void skipInactiveText(Scanner &scanner)
{
    static const QRegularExpression run(R"((?s).(?:\\\h*\R|[^\r\n/])*+)");
    scanner.take(run);
}

} // namespace

Preprocessor::Preprocessor(QString file, Flavor flavor, Macros macros, Hooks hooks)
    : m_file(std::move(file)), m_flavor(flavor), m_macros(std::move(macros)), m_hooks(std::move(hooks))
{
}

void Preprocessor::define(const QString &name, const QString &value)
{
    Scanner scanner(m_file, value);
    m_macros.insert(name, {.body = restOfDirective(scanner)});
}

void Preprocessor::read(Scanner scanner)
{
    Conditionals conditionals;
    for (qsizetype counted = scanner.position().offset;;) {
        Token token = tokenAfterSpace(scanner);
        if (scanner.atEnd())
            expandPending();
        m_charactersRead += token.at.offset - std::exchange(counted, token.at.offset);
        if (m_code.size() + m_pending.size() > maxTokens || m_charactersRead > maxCharacters)
            scanner.fail(m_flavor == Flavor::Effect ? "this effect has too much code" : "this is too much code");
        if (scanner.atEnd()) {
            conditionals.requireClosed();
            m_end = std::move(token);
            return;
        }
        if (scanner.peek() == '#')
            directive(scanner, conditionals);
        else if (!conditionals.isActive())
            skipInactiveText(scanner);
        else if (m_flavor == Flavor::Hlsl && scanner.peek() == '\\' && scanner.peek(1).isSpace())
            scanner.take();
        else if (!m_hooks.readsOther || !m_hooks.readsOther(scanner))
            readToken(scanner, m_pending.emplaceBack(std::move(token)));
    }
}

void Preprocessor::expandPending()
{
    m_code += expandMacros(m_file, std::exchange(m_pending, {}), m_macros, m_tokensMade);
}

/// The next token, so far with only its place and comments.
Token Preprocessor::tokenAfterSpace(Scanner &scanner)
{
    const int lastLine = scanner.position().line;
    Token token{.remarks = scanner.skipSpace()};
    const QString after = std::exchange(token.remarks.after, {});
    if (!m_pending.isEmpty())
        m_pending.last().remarks.after = after;
    token.at = scanner.position();
    token.startsLine = token.at.line > lastLine;
    return token;
}

void Preprocessor::directive(Scanner &scanner, Conditionals &conditionals)
{
    const Scanner start = scanner;
    scanner.take();
    continuesDirective(scanner);
    const QString word = scanner.takeName();
    if (Conditionals::isWord(word)) {
        const QList<Token> condition = restOfDirective(scanner);
        conditionals.follow(word, start.place(start.position()),
                            [&] { return holds(word, condition, scanner.position()); });
    } else if (conditionals.isActive()) {
        expandPending();
        obey(word, scanner, start);
    } else {
        wordsOfDirective(scanner);
    }
}

void Preprocessor::obey(const QString &word, Scanner &scanner, const Scanner &start)
{
    const bool isIdle = m_flavor == Flavor::Hlsl && (word.isEmpty() || word == "line" || word == "warning");
    if (word == "define") {
        readDefinition(scanner, m_macros);
    } else if (word == "undef") {
        m_macros.remove(restOfDirective(scanner).value(0).text);
    } else if (word.startsWith("include")) {
        m_hooks.include(includedName(scanner), start.position());
    } else if (word == "error") {
        start.fail(("#error " + wordsOfDirective(scanner)).trimmed());
    } else if (word == "pragma" || isIdle) {
        if (const QString text = wordsOfDirective(scanner); m_hooks.pragma && !isIdle)
            m_hooks.pragma(text, start.position());
    } else {
        start.fail(QString("there is no #%1").arg(word));
    }
}

bool Preprocessor::holds(const QString &word, QList<Token> condition, const Position &end)
{
    if (word.endsWith("def")) {
        // Direct3D's compiler reads no further than the name.
        if (m_flavor == Flavor::Hlsl && !condition.isEmpty() && condition[0].kind == Token::Kind::Name)
            condition.resize(1);
        condition.prepend({Token::Kind::Name, "defined", end});
    }
    QList<Mention> undefined;
    const bool isTrue = conditionHolds(m_file, condition << Token{.at = end}, m_macros, undefined, m_tokensMade);
    for (const Mention &name : m_hooks.undefinedName ? std::as_const(undefined) : QList<Mention>())
        m_hooks.undefinedName(name);
    return isTrue != (word == "ifndef");
}

} // namespace glint::language
