#include "core/language/macros.h"

#include <ranges>

namespace glint::language {
namespace {

constexpr qsizetype maxMacroDepth = 32;
constexpr qsizetype maxTokensMade = 500'000;
constexpr qsizetype maxPastedLength = 1000;

/// A token, with the macros that it came out of. As in C, their names are plain names in it.
struct Traced
{
    Token token;
    QStringList origins;
};

using Run = QList<Traced>;

/// Whether the next name is the operand of a `defined` that came out of a macro.
bool isTested(const Run &before)
{
    const qsizetype word = before.size() - (!before.isEmpty() && before.last().token.text == u"(" ? 2 : 1);
    return word >= 0 && before[word].token.text == u"defined" && !before[word].origins.isEmpty();
}

class Expander
{
public:
    Expander(const QString &file, const Macros &macros, qsizetype &made)
        : m_file(file), m_macros(macros), m_made(made)
    {
    }

    Run expand(Run pending, int depth)
    {
        Run result;
        while (!pending.isEmpty()) {
            Traced use = pending.takeFirst();
            const auto macro =
                use.token.kind == Token::Kind::Name ? m_macros.find(use.token.text) : m_macros.end();
            if (macro == m_macros.end() || isTested(result) || use.origins.contains(use.token.text)
                || (macro->parameters && (pending.isEmpty() || pending.first().token.text != u"("))) {
                result.append(std::move(use));
                continue;
            }
            if (depth + use.origins.size() >= maxMacroDepth)
                fail(use.token, "these macros are nested too deeply");
            const QList<Run> arguments =
                macro->parameters ? takeArguments(pending, use.token, *macro) : QList<Run>();
            Run made = filled(*macro, use, arguments, depth);
            for (Traced &one : made | std::views::reverse)
                pending.prepend(std::move(one));
        }
        return result;
    }

private:
    [[noreturn]] void fail(const Token &use, const QString &cause) const
    {
        reject(placeOf(m_file, use.at), cause);
    }

    void count(const Token &use, qsizetype tokens)
    {
        m_made += tokens;
        if (m_made > maxTokensMade)
            fail(use, "these macros make too much code");
    }

    /// Takes all from the opening bracket to the closing one.
    QList<Run> takeArguments(Run &pending, const Token &use, const Macro &macro) const
    {
        const QStringList &parameters = *macro.parameters;
        const bool isVariadic = parameters.contains("__VA_ARGS__");
        QList<Run> arguments(1);
        pending.removeFirst();
        for (int depth = 1;;) {
            if (pending.isEmpty())
                fail(use, "expected \")\" to close this macro's arguments");
            Traced next = pending.takeFirst();
            depth += int(next.token.text == u"(") - int(next.token.text == u")");
            if (depth == 0)
                break;
            if (depth == 1 && next.token.text == u"," && !(isVariadic && arguments.size() == parameters.size()))
                arguments.emplaceBack();
            else
                arguments.last().append(std::move(next));
        }
        if ((parameters.isEmpty() && arguments.size() == 1 && arguments[0].isEmpty())
            || (isVariadic && arguments.size() + 1 == parameters.size()))
            arguments.resize(parameters.size());
        if (arguments.size() != parameters.size())
            fail(use, QString("%1(%2) cannot take %3 arguments")
                          .arg(use.text, parameters.join(", "))
                          .arg(arguments.size()));
        return arguments;
    }

    /// Joins the first of `more` to the last of `run`, as `##` does.
    void paste(Run &run, const Run &more, const Token &use) const
    {
        const Traced left = run.takeLast();
        const QString joined = left.token.written() + more.first().token.written();
        if (joined.size() > maxPastedLength)
            fail(use, "these macros make too long a name");
        // What makes no single token, as in a##.b, stays apart.
        for (Scanner scanner(m_file, joined); !scanner.atEnd();)
            readToken(scanner, run.emplaceBack(Token{.at = left.token.at}).token);
        run += more.sliced(1);
    }

    Run filled(const Macro &macro, const Traced &use, const QList<Run> &arguments, int depth)
    {
        const QStringList parameters = macro.parameters.value_or(QStringList());
        const auto isPaste = [&](qsizetype i) {
            return i >= 0 && i < macro.body.size() && macro.body[i].text == u"##";
        };
        Run run;
        qsizetype wordStart = 0; ///< Where the operands that `##` is joining began.
        for (qsizetype i = 0; i < macro.body.size(); ++i) {
            if (isPaste(i))
                continue;
            const Token &token = macro.body[i];
            Run piece = arguments.value(parameters.indexOf(token.text),
                                        {{{token.kind, token.text, use.token.at, {}, false, token.spelling}}});
            count(use.token, piece.size() + 1);
            if (parameters.contains(token.text) && !isPaste(i - 1) && !isPaste(i + 1))
                piece = expand(std::move(piece), depth + 1);
            if (!isPaste(i - 1))
                wordStart = run.size();
            if (run.size() > wordStart && !piece.isEmpty())
                paste(run, piece, use.token);
            else
                run += std::move(piece);
        }
        count(use.token, run.size() + 1);
        const QStringList origins = use.origins + QStringList{use.token.text};
        for (Traced &one : run)
            one.origins = one.origins.contains(one.token.text) ? origins + QStringList{one.token.text} : origins;
        if (!run.isEmpty()) {
            run.first().token.remarks = use.token.remarks;
            run.first().token.startsLine = use.token.startsLine;
        }
        return run;
    }

    const QString &m_file;
    const Macros &m_macros;
    qsizetype &m_made;
};

} // namespace

QList<Token> expandMacros(const QString &file, QList<Token> tokens, const Macros &macros, qsizetype &made)
{
    Run run;
    run.reserve(tokens.size());
    for (Token &token : tokens)
        run.emplaceBack(std::move(token));
    tokens.clear();
    for (Traced &one : Expander(file, macros, made).expand(std::move(run), 0))
        tokens.append(std::move(one.token));
    return tokens;
}

} // namespace glint::language
