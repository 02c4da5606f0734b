#include "core/json/comments.h"
#include "core/json/json.h"

#include <QHash>
#include <QRegularExpression>
#include <nlohmann/json.hpp>

namespace glint {
namespace {

/// Feeds the parser and counts lines and bytes, which its events do not tell.
struct CountingIterator
{
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char *;
    using reference = const char &;

    const char *at;
    int *line;
    qsizetype *offset;

    reference operator*() const { return *at; }
    CountingIterator &operator++()
    {
        // A newline counts once the next byte is read: the parser looks one byte past a number.
        *line += isAfterNewline;
        ++*offset;
        isAfterNewline = *at++ == '\n';
        return *this;
    }
    bool operator==(const CountingIterator &other) const { return at == other.at; }

    bool isAfterNewline = false;
};

/// The library's message without its code and position, or what usually lies behind it.
QString syntaxCause(const QString &message, const QString &before)
{
    static const QRegularExpression preamble(R"(^\[.*?\] (parse error at .*?: )?(syntax error .*? - )?)");
    static const QRegularExpression lastRead("; last read: '.*'(?=; expected|$)");
    static const QRegularExpression trailingComma(R"(,\s*[\]}]$)");
    if (before.trimmed().isEmpty())
        return "the file is empty";
    if (trailingComma.match(before.right(200)).hasMatch())
        return "a comma follows the last item; remove it";
    if (message.contains("after backslash"))
        return R"(a lone backslash in a string; write paths with "/")";
    return QString(message).remove(preamble).remove(lastRead).left(200);
}

class Builder : public nlohmann::json::json_sax_t
{
public:
    Builder(const QString &text, QString file, Problems &warnings)
        : m_bytes(text.toUtf8()), m_file(std::move(file)), m_warnings(warnings), m_comments(findComments(m_bytes))
    {
    }

    Json parse()
    {
        const char *first = m_bytes.constData();
        nlohmann::json::sax_parse(CountingIterator{first, &m_line, &m_offset},
                                  CountingIterator{first + m_bytes.size(), &m_line, &m_offset}, this,
                                  nlohmann::json::input_format_t::json, true, true);
        for (const CommentToken &comment : std::as_const(m_comments))
            m_root.comments.append({Comment::Spot::After, comment.text});
        return std::move(m_root);
    }

    bool null() override { return add({}); }
    bool boolean(bool on) override { return add(Json::boolean(on)); }
    bool number_integer(number_integer_t number) override { return addNumber(QString::number(number)); }
    bool number_unsigned(number_unsigned_t number) override { return addNumber(QString::number(number)); }
    bool number_float(number_float_t, const string_t &text) override
    {
        return addNumber(QString::fromStdString(text));
    }
    bool string(string_t &text) override { return add(Json::string(QString::fromStdString(text))); }
    bool binary(binary_t &) override { return false; }
    bool start_object(std::size_t) override { return open(Json::object()); }
    bool end_object() override { return close(); }
    bool start_array(std::size_t) override { return open(Json::array()); }
    bool end_array() override { return close(); }

    bool key(string_t &text) override
    {
        passComments();
        m_open.back().key = QString::fromStdString(text);
        m_open.back().hasKey = true;
        return true;
    }

    bool parse_error(std::size_t position, const std::string &, const nlohmann::json::exception &error) override
    {
        const QString before = QString::fromUtf8(m_bytes.left(qsizetype(position)));
        const QString lines = before.endsWith('\n') ? before.chopped(1) : before;
        const int column = int(lines.size() - lines.lastIndexOf('\n') - 1);
        reject({m_file, int(lines.count('\n')) + 1, std::max(column, 1)},
               "this is not valid JSON: " + syntaxCause(QString::fromUtf8(error.what()), before));
    }

private:
    struct Container
    {
        Json json;
        QString key; ///< The key of the value that comes next.
        bool hasKey = false;
        size_t last = 0; ///< The index of the item that was read last.
        QHash<QString, size_t> indices;
    };

    /// Of the comments before the token that was just read, gives those that trail an item to that item. The
    /// others wait for the next value.
    void passComments()
    {
        // The parser has looked one byte past a number, and that byte may start a comment.
        while (!m_comments.isEmpty() && m_comments.first().offset < m_offset - 1) {
            const CommentToken comment = m_comments.takeFirst();
            if (!comment.trails || m_open.empty() || m_open.back().hasKey || !m_waiting.isEmpty())
                m_waiting.append({Comment::Spot::Before, comment.text});
            else if (Json &holder = m_open.back().json; holder.items.empty())
                holder.comments.append({Comment::Spot::Opening, comment.text});
            else
                holder.items[m_open.back().last].comments.append({Comment::Spot::After, comment.text});
        }
    }

    void begin(Json &json)
    {
        passComments();
        json.line = m_line;
        json.comments = std::exchange(m_waiting, {});
    }

    bool addNumber(const QString &text) { return add({.type = Json::Type::Number, .text = text}); }

    bool open(Json json)
    {
        if (m_open.size() == maxJsonDepth)
            reject({m_file, m_line}, QString("this is nested deeper than the limit of %1").arg(maxJsonDepth));
        begin(json);
        m_open.push_back({std::move(json)});
        return true;
    }

    bool close()
    {
        passComments();
        Json json = std::move(m_open.back().json);
        for (const Comment &comment : std::exchange(m_waiting, {}))
            json.comments.append({Comment::Spot::Closing, comment.text});
        m_open.pop_back();
        return add(std::move(json));
    }

    bool add(Json json)
    {
        if (++m_count > maxJsonValues)
            reject({m_file, m_line}, QString("there are more values than the limit of %1").arg(maxJsonValues));
        if (json.line == 0)
            begin(json);
        if (m_open.empty()) {
            m_root = std::move(json);
        } else if (Container &holder = m_open.back(); holder.json.type == Json::Type::Array) {
            holder.last = holder.json.items.size();
            holder.json.items.push_back(std::move(json));
        } else {
            addMember(holder, std::move(json));
        }
        return true;
    }

    void addMember(Container &object, Json json)
    {
        json.key = object.key;
        object.hasKey = false;
        object.last = object.indices.value(object.key, object.json.items.size());
        const auto earlier = object.indices.constFind(object.key);
        if (earlier == object.indices.cend()) {
            object.indices.insert(object.key, object.json.items.size());
            object.json.items.push_back(std::move(json));
            return;
        }
        Json &replaced = object.json.items[*earlier];
        m_warnings.append(warning({m_file, json.line, 0, object.key},
                                  QString("duplicate key; the one on line %1 is ignored").arg(replaced.line)));
        Comments kept = gatherComments(replaced);
        for (Comment &comment : kept)
            comment = {Comment::Spot::Before, comment.text};
        json.comments = kept + json.comments;
        replaced = std::move(json);
    }

    QByteArray m_bytes;
    QString m_file;
    Problems &m_warnings;
    QList<CommentToken> m_comments; ///< The comments that the parser has not reached.
    Comments m_waiting;
    std::vector<Container> m_open;
    Json m_root;
    int m_line = 1;
    qsizetype m_offset = 0;
    int m_count = 0;
};

} // namespace

Result<Json> parseJson(const QString &text, const QString &file, Problems &warnings)
{
    return attempt([&] { return Builder(text, file, warnings).parse(); });
}

} // namespace glint
