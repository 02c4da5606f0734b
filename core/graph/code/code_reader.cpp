#include "core/graph/code/code_reader.h"

namespace glint::graph {
namespace {

bool isAssignment(const QString &symbol)
{
    static const QStringList comparisons{"==", "!=", "<=", ">="};
    return symbol.endsWith('=') && !comparisons.contains(symbol);
}

class CodeReader
{
public:
    CodeReader(const QList<Token> &tokens, const Symbols &symbols, const Variables &variables)
        : m_tokens(tokens), m_symbols(symbols), m_variables(variables)
    {
    }

    Step read(const QString &text, Body &body)
    {
        Term code{.kind = Term::Kind::Code, .offset = m_tokens[0].at.offset};
        qsizetype done = code.offset;
        for (qsizetype i = 0; i < m_tokens.size(); ++i) {
            follow(i);
            const QString place = placeAt(i);
            if (place.isEmpty())
                continue;
            const qsizetype last = place.contains('.') ? i + 2 : i;
            code.pieces.append(text.sliced(done, m_tokens[i].at.offset - done));
            code.holes.append(mention(place, isWritten(i, last)));
            done = endOf(m_tokens[last]);
        }
        code.pieces.append(text.sliced(done, endOf(m_tokens.last()) - done));
        code.text = m_tokens[0].text;
        code.innerNames = m_innerNames;
        code.usesMacro = m_usesMacro;

        Step step{.kind = Step::Kind::Action, .mayReturn = m_mayReturn};
        for (const QString &place : std::as_const(m_places)) {
            const bool declares = m_declared.contains(place);
            if (m_written.contains(place))
                step.writes.append({place, declares ? m_declared[place] : m_variables.typeOf(place), declares});
            const bool isChanged = m_written.contains(place) || m_written.contains(variableOf(place));
            code.operands.append(m_variables.read(place, isChanged || m_innerNames.contains(variableOf(place))));
            body.terms[code.operands.last()].isOnlyWritten = m_declared.contains(place);
        }
        step.value = body.add(code);
        return step;
    }

private:
    struct Bracket
    {
        QString before;
        qsizetype commas = 0;
    };

    QString textAt(qsizetype index) const
    {
        return index >= 0 && index < m_tokens.size() ? m_tokens[index].text : QString();
    }

    bool isName(qsizetype index) const
    {
        return index < m_tokens.size() && m_tokens[index].kind == Token::Kind::Name && textAt(index - 1) != ".";
    }

    /// Keeps track of brackets, declarations, returns and macros.
    void follow(qsizetype i)
    {
        const QString &word = m_tokens[i].text;
        if (word == "(" || word == "[" || word == "{")
            m_brackets.append({word == "(" && i > 0 && isName(i - 1) ? textAt(i - 1) : QString()});
        else if ((word == ")" || word == "]" || word == "}") && !m_brackets.isEmpty())
            m_brackets.removeLast();
        else if (word == "," && !m_brackets.isEmpty())
            ++m_brackets.last().commas;
        else if (word == ";")
            m_declaring.reset();
        m_mayReturn |= word == "#define" || word == "#undef"; // nothing may move across these either
        if (!isName(i))
            return;
        m_mayReturn |= word == "return";
        m_usesMacro |= m_symbols.wordsOfMacro(word).has_value();
        if (const std::optional<Type> type = m_symbols.typeNamed(textAt(i - 1)))
            m_declaring = {*type, m_brackets.size()};
        if (m_declaring && m_declaring->second == m_brackets.size()
            && (textAt(i - 1) == "," || m_symbols.typeNamed(textAt(i - 1))))
            declare(word, textAt(i + 1) == "[");
        for (const QString &hidden : m_symbols.wordsOfMacro(word).value_or(QSet<QString>())) {
            m_mayReturn |= hidden == "return";
            if (m_variables.has(hidden))
                mention(hidden, true);
        }
    }

    void declare(const QString &name, bool isArray)
    {
        if (!m_brackets.isEmpty()) {
            m_innerNames.insert(name);
            return;
        }
        Type type = m_declaring->first;
        type.length = isArray ? 1 : 0;
        m_declared.insert(name,
                          m_declared.value(name, type) == type ? type : Type()); // an #if may choose between two
    }

    QString placeAt(qsizetype i) const
    {
        const QString &name = m_tokens[i].text;
        if (!isName(i) || textAt(i + 1) == "(")
            return {};
        if (m_variables.isStruct(name) && textAt(i + 1) == "." && i + 2 < m_tokens.size()
            && m_tokens[i + 2].kind == Token::Kind::Name)
            return name + '.' + textAt(i + 2);
        const bool isInput = (m_symbols.property(name) || name == "_Time") && !m_innerNames.contains(name);
        return m_variables.has(name) || m_declared.contains(name) || isInput ? name : QString();
    }

    /// Past the swizzles and indices that follow a token.
    qsizetype afterSelectors(qsizetype index) const
    {
        for (int depth = 0; ++index < m_tokens.size();) {
            const QString &word = m_tokens[index].text;
            if (depth == 0 && word != "." && word != "[" && textAt(index - 1) != ".")
                break;
            depth += int(word == "[") - int(word == "]");
        }
        return index;
    }

    bool isWritten(qsizetype first, qsizetype last) const
    {
        static const QStringList steps{"++", "--"};
        static const QStringList keywords{"if", "for", "while", "switch", "return", "else", "do"};
        if (m_declared.contains(m_tokens[first].text))
            return true;
        if (!m_variables.has(m_tokens[first].text))
            return false;
        qsizetype after = afterSelectors(last);
        qsizetype depth = m_brackets.size();
        for (; textAt(first - 1) == "(" && textAt(after) == ")" && m_brackets.value(depth - 1).before.isEmpty();
             --first, --depth)
            after = afterSelectors(after);
        if (isAssignment(textAt(after)) || steps.contains(textAt(after)) || steps.contains(textAt(first - 1)))
            return true;
        const Bracket call = m_brackets.value(depth - 1);
        if (call.before.isEmpty() || keywords.contains(call.before))
            return false;
        return m_symbols.writesArgument(call.before, call.commas) || !m_symbols.isFunction(call.before);
    }

    qsizetype mention(const QString &place, bool writes)
    {
        if (writes)
            m_written.insert(place);
        if (m_indices.tryInsert(place, m_places.size()).inserted)
            m_places.append(place);
        return m_indices[place];
    }

    const QList<Token> &m_tokens;
    const Symbols &m_symbols;
    const Variables &m_variables;
    QList<Bracket> m_brackets;
    std::optional<std::pair<Type, qsizetype>> m_declaring; ///< The type, and how many brackets are open there.
    QHash<QString, Type> m_declared;
    QSet<QString> m_innerNames;
    QStringList m_places;
    QHash<QString, qsizetype> m_indices; ///< Into m_places.
    QSet<QString> m_written;
    bool m_mayReturn = false;
    bool m_usesMacro = false;
};

} // namespace

Step readCode(const QString &text, const QList<Token> &tokens, const Symbols &symbols, const Variables &variables,
              Body &body)
{
    return CodeReader(tokens, symbols, variables).read(text, body);
}

} // namespace glint::graph
