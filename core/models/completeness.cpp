#include "core/models/completeness.h"

#include "core/base/text.h"
#include "core/models/statements.h"

#include <QFileInfo>
#include <QtEndian>

namespace glint {
namespace {

void checkLength(const Import &import, qint64 stated, qint64 actual)
{
    if (stated > actual)
        import.fail(QString("the file is cut short: it has %1 of its %2 bytes").arg(actual).arg(stated));
}

qint64 wordAt(QByteArrayView bytes, qsizetype at)
{
    return bytes.size() < at + 4 ? 0 : qFromLittleEndian<quint32>(bytes.data() + at);
}

bool isKeyword(std::string_view word, QByteArrayView keyword)
{
    return QByteArrayView(word).compare(keyword, Qt::CaseInsensitive) == 0;
}

void checkTextStl(const Import &import)
{
    Statements statements(import.file);
    int corners = 0;
    bool isClosed = false;
    while (std::optional<Words> words = statements.next()) {
        for (std::string_view word = words->next(); !word.empty(); word = words->next()) {
            if (isKeyword(word, "vertex")) {
                ++corners;
                const bool hasNumbers =
                    wordAsNumber(words->next()) && wordAsNumber(words->next()) && wordAsNumber(words->next());
                if (!hasNumbers && !statements.isUnterminated())
                    reject(statements.place(), "a vertex needs three numbers");
            } else if (isKeyword(word, "endfacet") && std::exchange(corners, 0) != 3) {
                reject(statements.place(), "a facet needs three vertices");
            } else if (isKeyword(word, "facet") || isKeyword(word, "solid") || isKeyword(word, "endsolid")) {
                isClosed = isKeyword(word, "endsolid");
            }
        }
    }
    if (!isClosed)
        reject(statements.place(), "the file is cut short: it does not end with \"endsolid\"");
}

/// A binary file's comment may start with "solid" too.
void checkStl(const Import &import, QByteArrayView bytes)
{
    const qint64 binaryLength = 84 + 50 * wordAt(bytes, 80);
    if (binaryLength == bytes.size())
        return;
    if (bytes.left(512).contains('\0') && encodingOf(bytes).markBytes == 0)
        checkLength(import, binaryLength, bytes.size());
    else if (bytes.left(512).toByteArray().toLower().contains("solid"))
        checkTextStl(import);
}

/// Steps over all that a PLY file's header promises.
class PlyWalker
{
public:
    PlyWalker(const Import &import, QByteArrayView bytes) : m_import(import), m_rest(bytes) {}

    void walk()
    {
        readHeader();
        m_words = Words({m_rest.data(), size_t(m_rest.size())});
        for (const Element &element : std::as_const(m_elements)) {
            for (qint64 item = 0; item < element.count && !element.fields.isEmpty(); ++item) {
                if (!std::ranges::all_of(element.fields, [&](const Field &field) { return skip(field); })) {
                    m_import.fail(QString("the file is cut short or damaged at %1 %2 of %3")
                                      .arg(element.name)
                                      .arg(item + 1)
                                      .arg(element.count));
                }
            }
        }
    }

private:
    struct Field
    {
        int countBytes; ///< 0 unless it is a list.
        int valueBytes;
    };

    struct Element
    {
        QString name;
        qint64 count;
        QList<Field> fields;
    };

    int bytesOf(std::string_view type) const
    {
        static const QMap<QString, int> sizes{{"char", 1},  {"uchar", 1},  {"int8", 1},    {"uint8", 1},
                                              {"short", 2}, {"ushort", 2}, {"int16", 2},   {"uint16", 2},
                                              {"int", 4},   {"uint", 4},   {"int32", 4},   {"uint32", 4},
                                              {"float", 4}, {"double", 8}, {"float32", 4}, {"float64", 8}};
        const QString name = wordAsText(type);
        if (!sizes.contains(name))
            m_import.fail(QString("the header names an unknown type, \"%1\"").arg(name.left(40)));
        return sizes[name];
    }

    Words takeLine()
    {
        const char *end = std::ranges::find_first_of(m_rest, std::string_view("\r\n"));
        if (end == m_rest.end())
            m_import.fail("the file is cut short in its header");
        const Words words({m_rest.data(), end});
        if (m_breakBytes == 0) // binary data may itself start with a line feed
            m_breakBytes = QByteArrayView(end, m_rest.end()).startsWith("\r\n") ? 2 : 1;
        m_rest = m_rest.mid(end - m_rest.data() + (*end == '\r' ? m_breakBytes : 1));
        return words;
    }

    void readHeader()
    {
        for (Words words = takeLine(); words.peek() != "end_header"; words = takeLine()) {
            const std::string_view key = words.next();
            const std::string_view first = words.next();
            if (key == "format") {
                m_isText = first == "ascii";
                m_isBigEndian = first == "binary_big_endian";
            } else if (key == "element") {
                m_elements.append({wordAsText(first).left(40), wordAsText(words.next()).toLongLong()});
            } else if (key == "property" && !m_elements.isEmpty()) {
                m_elements.last().fields.append(first == "list"
                                                    ? Field{bytesOf(words.next()), bytesOf(words.next())}
                                                    : Field{0, bytesOf(first)});
            }
        }
        const auto hasFaces = [](const Element &e) {
            return (e.name == "face" || e.name == "tristrips") && e.count > 0;
        };
        if (std::ranges::none_of(m_elements, hasFaces))
            m_import.fail("the model has only points or lines, and no triangles to draw");
    }

    bool skip(const Field &field) { return m_isText ? skipText(field) : skipBinary(field); }

    bool skipText(const Field &field)
    {
        double count = field.countBytes == 0 ? 1 : wordAsNumber(m_words.next()).value_or(-1);
        while (count > 0 && wordAsNumber(m_words.next()))
            --count;
        return count == 0;
    }

    bool skipBinary(const Field &field)
    {
        if (m_rest.size() < field.countBytes)
            return false;
        quint64 count = field.countBytes == 0 ? 1 : 0;
        for (int i = 0; i < field.countBytes; ++i)
            count = count << 8 | uchar(m_rest[m_isBigEndian ? i : field.countBytes - 1 - i]);
        m_rest.slice(field.countBytes);
        if (count > quint64(m_rest.size() / field.valueBytes))
            return false;
        m_rest.slice(qsizetype(count) * field.valueBytes);
        return true;
    }

    const Import &m_import;
    QByteArrayView m_rest;
    Words m_words;
    QList<Element> m_elements;
    int m_breakBytes = 0;
    bool m_isText = true;
    bool m_isBigEndian = false;
};

} // namespace

void checkIsComplete(const Import &import)
{
    QFile file(import.file);
    const uchar *data = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    if (!data)
        import.fail("cannot be read: " + file.errorString());
    const QByteArrayView bytes(data, file.size());
    const QString ending = QFileInfo(file).suffix().toLower();
    if (bytes.startsWith("glTF"))
        checkLength(import, wordAt(bytes, 8), bytes.size());
    else if (ending == "3ds" && bytes.startsWith("MM"))
        checkLength(import, wordAt(bytes, 2), bytes.size());
    else if (ending == "stl")
        checkStl(import, bytes);
    else if (ending == "ply" && bytes.left(8).toByteArray().toLower().contains("ply"))
        PlyWalker(import, bytes).walk();
}

} // namespace glint
