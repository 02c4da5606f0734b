#include "core/language/macros.h"

namespace glint::language {
namespace {

constexpr qsizetype maxMacroDepth = 32;
constexpr qsizetype maxTokensMade = 200'000;

class Expander
{
public:
    Expander(const QString &file, const Macros &macros) : m_file(file), m_macros(macros) {}

    QList<Token> expand(const QList<Token> &tokens, int depth)
    {
        QList<Token> result;
        for (qsizetype next = 0; next < tokens.size();) {
            const Token &use = tokens[next++];
            const auto macro = m_macros.find(use.text);
            if (macro == m_macros.end() || m_open.contains(use.text)
                || (macro->parameters && tokens.value(next).text != "(")) {
                result.append(use);
                continue;
            }
            if (depth == maxMacroDepth)
                fail(use, "these macros are nested too deeply");
            QList<QList<Token>> arguments =
                macro->parameters ? readArguments(tokens, next) : QList<QList<Token>>();
            for (QList<Token> &argument : arguments)
                argument = expand(argument, depth + 1);
            m_open.append(use.text);
            result += expand(filled(*macro, use, arguments), depth + 1);
            m_open.removeLast();
        }
        return result;
    }

private:
    [[noreturn]] void fail(const Token &use, const QString &cause) const
    {
        reject(placeOf(m_file, use.at), cause);
    }

    /// Moves `next` from the opening bracket to behind the closing one.
    QList<QList<Token>> readArguments(const QList<Token> &tokens, qsizetype &next) const
    {
        const Token &use = tokens[next - 1];
        QList<QList<Token>> arguments(1);
        int depth = 1;
        while (++next < tokens.size()) {
            const Token &token = tokens[next];
            depth += int(token.text == "(") - int(token.text == ")");
            if (depth == 0) {
                ++next;
                return arguments.size() == 1 && arguments[0].isEmpty() ? QList<QList<Token>>() : arguments;
            }
            if (depth == 1 && token.text == ",")
                arguments.emplaceBack();
            else
                arguments.last().append(token);
        }
        fail(use, "expected \")\" to close this macro's arguments");
    }

    QList<Token> filled(const Macro &macro, const Token &use, const QList<QList<Token>> &arguments)
    {
        const QStringList parameters = macro.parameters.value_or(QStringList());
        if (arguments.size() != parameters.size()) {
            fail(use, QString("%1(%2) cannot take %3 arguments")
                          .arg(use.text, parameters.join(", "))
                          .arg(arguments.size()));
        }
        QList<Token> tokens;
        for (const Token &token : macro.body) {
            tokens += arguments.value(parameters.indexOf(token.text), {Token{token.kind, token.text, use.at}});
            if (m_made + tokens.size() > maxTokensMade)
                fail(use, "these macros make too much code");
        }
        m_made += tokens.size();
        if (!tokens.isEmpty()) {
            tokens.first().remarks = use.remarks;
            tokens.first().startsLine = use.startsLine;
        }
        return tokens;
    }

    const QString &m_file;
    const Macros &m_macros;
    QStringList m_open; ///< As in C, a macro's own name in its body is a plain name.
    qsizetype m_made = 0;
};

} // namespace

QList<Token> expandMacros(const QString &file, const QList<Token> &tokens, const Macros &macros)
{
    return Expander(file, macros).expand(tokens, 0);
}

} // namespace glint::language
