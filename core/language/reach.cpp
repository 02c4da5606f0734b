#include "core/language/reach.h"

#include "core/language/type.h"

#include <set>

namespace glint::language {
namespace {

bool isAnyOf(const Token &token, QStringView symbols)
{
    return token.kind == Token::Kind::Symbol && token.text.size() == 1 && symbols.contains(token.text[0]);
}

/// How many tokens from here on say nothing about a result: a hint for storage or interpolation, a register, or a
/// texture's element type.
qsizetype idleCount(const QList<Token> &tokens, qsizetype at)
{
    static const QStringList hints{"row_major", "column_major", "extern", "volatile", "shared", "export",
                                   "centroid",  "linear",       "sample", "snorm",    "unorm"};
    const auto textAt = [&](qsizetype index) {
        return QStringView(tokens[std::min(index, tokens.size() - 1)].text);
    };
    const auto through = [&](QStringView closer) {
        qsizetype end = at;
        while (end + 2 < tokens.size() && textAt(end) != closer)
            ++end;
        return end + 1 - at;
    };
    if (at + 2 >= tokens.size())
        return 0;
    if (textAt(at) == u":" && (textAt(at + 1) == u"register" || textAt(at + 1) == u"packoffset"))
        return through(u")");
    if (textAt(at) == u"<" && at > 0 && textAt(at - 1).startsWith(u"Texture") && hlslType(tokens[at - 1].text))
        return through(u">");
    return tokens[at + 1].kind == Token::Kind::Name && tokens[at + 2].kind == Token::Kind::Name
                   && hints.contains(textAt(at))
               ? 1
               : 0;
}

QList<Token> withoutIdle(const QList<Token> &tokens)
{
    QList<Token> kept;
    kept.reserve(tokens.size());
    for (qsizetype next = 0; next < tokens.size();) {
        if (const qsizetype idle = idleCount(tokens, next); idle > 0) {
            next += idle;
            continue;
        }
        Token &token = kept.emplaceBack(tokens[next++]);
        if (token.text == u"unsigned" && next < tokens.size() && tokens[next].text.startsWith(u"int"))
            token.text = 'u' + tokens[next++].text;
        if ((token.text == u"vector" || token.text == u"matrix") && tokens.value(next).text == u"<") {
            // matrix<float, 3, 3> is float3x3.
            const bool isMatrix = token.text == u"matrix";
            token.text = tokens.value(next + 1).text + tokens.value(next + 3).text
                         + (isMatrix ? 'x' + tokens.value(next + 5).text : QString());
            next = std::min(next + (isMatrix ? 7 : 5), tokens.size() - 1);
        }
    }
    return kept;
}

/// Follows one declaration, token by token, to find its end and its names.
class Outline
{
public:
    Outline(const QList<Token> &tokens, qsizetype from) : m_tokens(tokens), m_next(from)
    {
        while (isAnyOf(at(m_next), u"[")) // an attribute
            m_next = behindGroup(m_next);
        if (at(m_next).text == u"struct") {
            names.append(at(m_next + 1).text);
            m_next = behindGroup(m_next + 2);
        }
        while (at(m_next).kind != Token::Kind::End && !step()) {
        }
    }

    qsizetype end() const { return m_next; }

    QStringList names;

private:
    const Token &at(qsizetype index) const { return m_tokens[std::min(index, m_tokens.size() - 1)]; }

    /// Behind a token, or behind all that it opens.
    qsizetype behindGroup(qsizetype index) const
    {
        int depth = 0;
        for (; at(index).kind != Token::Kind::End; ++index) {
            depth += int(isAnyOf(at(index), u"([{")) - int(isAnyOf(at(index), u")]}"));
            if (depth <= 0)
                return index + 1;
        }
        return m_tokens.size() - 1;
    }

    /// Says whether the declaration has ended.
    bool step()
    {
        const Token &token = at(m_next);
        const Token &following = at(m_next + 1);
        m_next = behindGroup(m_next);
        if (token.kind == Token::Kind::Name && !m_isPastName && isAnyOf(following, u"(,;=[:{")) {
            names.append(token.text);
            m_isPastName = true;
            m_isFunction = following.text == u"(";
            // Most likely a macro that Glint lacks, which must not take the next declaration with it.
            if (m_isFunction && !isAnyOf(at(behindGroup(m_next)), u"{;:")) {
                m_next = behindGroup(m_next);
                names.clear();
                return true;
            }
        } else if (token.text == u",") {
            m_isPastName = false;
        }
        return token.text == u";" || token.text == u"}" || (m_isFunction && token.text == u"{");
    }

    const QList<Token> &m_tokens;
    qsizetype m_next;
    bool m_isPastName = false;
    bool m_isFunction = false;
};

} // namespace

void Reach::append(const QList<Token> &tokens)
{
    const qsizetype first = std::max<qsizetype>(m_tokens.size() - 1, 0);
    m_tokens.resize(first);
    m_tokens += withoutIdle(tokens);
    bool isInBuffer = false;
    for (qsizetype next = first; next + 1 < m_tokens.size();) {
        const QString &text = m_tokens.at(next).text;
        if (text == u"cbuffer" || text == u"tbuffer") {
            while (next + 1 < m_tokens.size() && m_tokens.at(next++).text != u"{") {
            }
            isInBuffer = true;
        } else if (text == u";" || (text == u"}" && std::exchange(isInBuffer, false))) {
            ++next;
        } else {
            next = addItem(next);
        }
    }
}

qsizetype Reach::addItem(qsizetype from)
{
    const Outline outline(m_tokens, from);
    for (const QString &name : outline.names.isEmpty() ? QStringList{QString()} : outline.names)
        m_itemsByName[name].append(m_items.size());
    return m_items.emplaceBack(from, outline.end()).to;
}

QList<Token> Reach::from(const QStringList &roots) const
{
    std::set<qsizetype> reached;
    QSet<QString> seen;
    for (QStringList wanted = roots + QStringList{QString()}; !wanted.isEmpty();) {
        const QString name = wanted.takeLast();
        if (seen.contains(name))
            continue;
        seen.insert(name);
        for (const qsizetype index : m_itemsByName.value(name)) {
            if (!reached.insert(index).second)
                continue;
            for (qsizetype i = m_items[index].from; i < m_items[index].to; ++i) {
                if (m_tokens[i].kind == Token::Kind::Name && (i == 0 || m_tokens[i - 1].text != u"."))
                    wanted.append(m_tokens[i].text);
            }
        }
    }
    QList<Token> tokens;
    for (const qsizetype index : reached)
        tokens += m_tokens.sliced(m_items[index].from, m_items[index].to - m_items[index].from);
    return tokens << m_tokens.last();
}

} // namespace glint::language
