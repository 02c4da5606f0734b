#include "core/json/json.h"

#include "core/base/text.h"

#include <QByteArrayList>

#include <algorithm>

namespace glint {
namespace {

void printString(const QString &text, QByteArray &out)
{
    out += '"';
    for (const char byte : text.toUtf8()) {
        if (const qsizetype at = QByteArrayView("\"\\\n\r\t").indexOf(byte); at >= 0)
            out.append('\\').append("\"\\nrt"[at]);
        else if (uchar(byte) < ' ')
            out += "\\u00" + QByteArray(1, byte).toHex();
        else
            out += byte;
    }
    out += '"';
}

class JsonPrinter
{
public:
    explicit JsonPrinter(bool printsComments) : m_printsComments(printsComments) {}

    QByteArray print(const Json &root)
    {
        for (const QByteArray &comment : commentsAt(root, Spot::Before))
            m_out += comment + '\n';
        printValue(root, 0);
        for (const QByteArray &comment : commentsAt(root, Spot::After))
            m_out += '\n' + comment;
        return m_out + '\n';
    }

private:
    using Spot = Comment::Spot;

    QByteArrayList commentsAt(const Json &json, Spot spot) const
    {
        QByteArrayList texts;
        for (const Comment &comment : json.comments) {
            if (m_printsComments && comment.spot == spot)
                texts.append(comment.text.toUtf8());
        }
        return texts;
    }

    bool fitsOnOneLine(const Json &json) const
    {
        constexpr qsizetype widest = 100;
        qsizetype width = 0;
        for (const Json &item : json.items) {
            if (json.type == Json::Type::Object || !item.items.empty()
                || (m_printsComments && !item.comments.isEmpty()))
                return false;
            width += item.text.size() + 2;
        }
        return width <= widest && commentsAt(json, Spot::Opening).isEmpty()
               && commentsAt(json, Spot::Closing).isEmpty();
    }

    void startLine(qsizetype depth) { m_out.append('\n').append(2 * depth, ' '); }

    void printOnOwnLines(const QByteArrayList &comments, qsizetype depth)
    {
        for (const QByteArray &comment : comments) {
            startLine(depth);
            m_out += comment;
        }
    }

    void printAtLineEnd(QByteArrayList comments, qsizetype depth)
    {
        for (bool isLineOpen = true; isLineOpen && !comments.isEmpty();) {
            isLineOpen = !comments.first().startsWith("//");
            m_out += ' ' + comments.takeFirst();
        }
        printOnOwnLines(comments, depth);
    }

    void printLines(const Json &json, qsizetype depth)
    {
        printAtLineEnd(commentsAt(json, Spot::Opening), depth + 1);
        for (const Json &item : json.items) {
            printOnOwnLines(commentsAt(item, Spot::Before), depth + 1);
            startLine(depth + 1);
            if (json.type == Json::Type::Object) {
                printString(item.key, m_out);
                m_out += ": ";
            }
            printValue(item, depth + 1);
            m_out += &item == &json.items.back() ? "" : ",";
            printAtLineEnd(commentsAt(item, Spot::After), depth + 1);
        }
        printOnOwnLines(commentsAt(json, Spot::Closing), depth + 1);
        startLine(depth);
    }

    void printValue(const Json &json, qsizetype depth)
    {
        const bool isObject = json.type == Json::Type::Object;
        if (json.type == Json::Type::String) {
            printString(json.text, m_out);
        } else if (!isObject && json.type != Json::Type::Array) {
            m_out += json.type == Json::Type::Null ? "null" : json.text.toUtf8();
        } else {
            m_out += isObject ? '{' : '[';
            if (fitsOnOneLine(json)) {
                for (const Json &item : json.items) {
                    m_out += &item == json.items.data() ? "" : ", ";
                    printValue(item, depth + 1);
                }
            } else {
                printLines(json, depth);
            }
            m_out += isObject ? '}' : ']';
        }
    }

    bool m_printsComments;
    QByteArray m_out;
};

} // namespace

Json Json::boolean(bool on)
{
    return {.type = Type::Switch, .text = on ? "true" : "false"};
}

Json Json::number(double number)
{
    return {.type = Type::Number, .text = numberText(number)};
}

Json Json::string(const QString &text)
{
    return {.type = Type::String, .text = text};
}

Json Json::array(std::vector<Json> items)
{
    return {.type = Type::Array, .items = std::move(items)};
}

Json Json::object()
{
    return {.type = Type::Object};
}

const Json *Json::find(const QString &wanted) const
{
    const auto found = std::ranges::find(items, wanted, &Json::key);
    return found == items.end() ? nullptr : &*found;
}

Json *Json::find(const QString &wanted)
{
    const auto found = std::ranges::find(items, wanted, &Json::key);
    return found == items.end() ? nullptr : &*found;
}

void Json::add(const QString &name, Json value)
{
    value.key = name;
    items.push_back(std::move(value));
}

QByteArray printJson(const Json &json)
{
    return JsonPrinter(false).print(json);
}

QByteArray printCommentedJson(const Json &json)
{
    return JsonPrinter(true).print(json);
}

} // namespace glint
