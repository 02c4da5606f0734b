#include "core/models/fbx_objects.h"

#include "core/models/assembly/import.h"

#include <QtEndian>

namespace glint {
namespace {

/// Is given the records of a file in order, each with its values as text.
class FbxListener
{
public:
    /// Gives whether the records inside this one are wanted.
    bool take(int depth, QByteArrayView name, const QList<QByteArray> &values)
    {
        if (depth == 0)
            return name == "Objects" || name == "Connections";
        if (depth == 1 && name == "C") {
            if (m_nodes.contains(values.value(1)) && m_nodes.contains(values.value(2)) && values[0] == "OO")
                m_parents.insert(values[1], values[2]);
            return false;
        }
        if (depth == 1) {
            finishObject();
            m_objects.isAnimated |= name == "AnimationCurve";
            // "Model::Door" in text, and "Door", 0, 1, "Model" in binary.
            const QByteArray label = values.value(1);
            m_id = values.value(0);
            if (name == "Model")
                m_nodes.insert(m_id,
                               QString::fromUtf8(label.startsWith("Model::") ? label.sliced(7)
                                                                             : QByteArray(label.constData())));
            return name == "Texture" || name == "Model" || name == "Deformer";
        }
        m_objects.hasBlendedShapes |= name == "DeformPercent" && values.value(0).toDouble() != 0;
        const QByteArray property = name == "P" ? values.value(0) : QByteArray();
        if (name == "RelativeFilename" || name == "FileName")
            m_files.append(QString::fromUtf8(values.value(0)));
        else if ((property == "WrapModeU" || property == "WrapModeV") && values.value(4).toInt() == 1)
            (property == "WrapModeU" ? m_wrap.u : m_wrap.v) = Wrap::Clamp;
        else if (property == "Visibility" && values.size() > 4 && values[4].toDouble() == 0)
            m_hidden.append(m_id);
        return name == "Properties70";
    }

    FbxObjects finish()
    {
        finishObject();
        for (const QByteArray &hidden : std::as_const(m_hidden)) {
            QStringList path;
            for (QByteArray id = hidden; m_nodes.contains(id) && path.size() <= maxModelNesting;
                 id = m_parents.value(id))
                path.prepend(m_nodes[id]);
            m_objects.hiddenNodes.insert(path);
        }
        return m_objects;
    }

private:
    void finishObject()
    {
        for (const QString &file : std::exchange(m_files, {})) {
            if (m_wrap != WrapPair())
                m_objects.wraps.insert(file, m_wrap);
        }
        m_wrap = {};
    }

    FbxObjects m_objects;
    QByteArray m_id;
    QHash<QByteArray, QString> m_nodes; ///< Their names.
    QHash<QByteArray, QByteArray> m_parents;
    QList<QByteArray> m_hidden;
    QStringList m_files;
    WrapPair m_wrap;
};

constexpr qsizetype mostFbxValues = 5;

/// The first few, up to one of a type that is not needed.
QList<QByteArray> binaryValues(QByteArrayView bytes)
{
    QList<QByteArray> values;
    while (values.size() < mostFbxValues && bytes.size() > 4) {
        const char type = bytes[0];
        const auto word = qFromLittleEndian<quint32>(bytes.data() + 1);
        const qsizetype size = type == 'S' ? 4 + qsizetype(word) : type == 'I' ? 4 : 8;
        if (!QByteArrayView("SILD").contains(type) || size >= bytes.size())
            break;
        values.append(type == 'S'   ? bytes.sliced(5, word).left(4096).toByteArray()
                      : type == 'D' ? QByteArray::number(qFromLittleEndian<double>(bytes.data() + 1))
                      : type == 'L' ? QByteArray::number(qFromLittleEndian<qint64>(bytes.data() + 1))
                                    : QByteArray::number(word));
        bytes.slice(1 + size);
    }
    return values;
}

/// A record starts with where it ends, its count of values, their length, and its name.
void scanBinary(QByteArrayView file, quint64 at, quint64 end, int depth, FbxListener &listener)
{
    constexpr int deepest = 3;
    const quint64 word = qFromLittleEndian<quint32>(file.data() + 23) >= 7500 ? 8 : 4;
    const auto number = [&](quint64 place) -> quint64 {
        return word == 8 ? qFromLittleEndian<quint64>(file.data() + place)
                         : qFromLittleEndian<quint32>(file.data() + place);
    };
    while (at + 3 * word < end) {
        const quint64 next = number(at);
        const quint64 name = at + 3 * word + 1;
        const quint64 values = name + uchar(file[qsizetype(name - 1)]);
        const quint64 length = number(at + 2 * word);
        if (next > end || values > next || length > next - values)
            return;
        if (listener.take(depth, file.sliced(qsizetype(name), qsizetype(values - name)),
                          binaryValues(file.sliced(qsizetype(values), qsizetype(length))))
            && depth < deepest)
            scanBinary(file, values + length, next, depth + 1, listener);
        at = next;
    }
}

QList<QByteArray> textValues(QByteArrayView line)
{
    QList<QByteArray> values{{}};
    bool isQuoted = false;
    for (const char c : line.left(4096)) {
        if (c == '"')
            isQuoted = !isQuoted;
        else if (c == ',' && !isQuoted)
            values.append(QByteArray());
        else if (isQuoted || (c != ' ' && c != '\t' && c != '{'))
            values.last().append(c);
    }
    return values;
}

/// Writers put each record on a line of its own, with its opening brace at the end.
void scanText(QByteArrayView rest, FbxListener &listener)
{
    int depth = 0;
    int wantedDepth = 0;
    while (!rest.isEmpty()) {
        const qsizetype end =
            std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; }) - rest.begin();
        const QByteArrayView line = rest.first(end).trimmed();
        rest = rest.mid(end + 1);
        if (line.startsWith('}')) {
            depth = std::max(depth - 1, 0);
            wantedDepth = std::min(wantedDepth, depth);
        }
        const qsizetype colon = line.left(64).indexOf(':');
        if (colon < 0 || line.startsWith(';'))
            continue;
        const bool wantsInside =
            depth == wantedDepth && listener.take(depth, line.first(colon), textValues(line.sliced(colon + 1)));
        if (line.endsWith('{')) {
            ++depth;
            wantedDepth += wantsInside ? 1 : 0;
        }
    }
}

} // namespace

FbxObjects scanFbx(QByteArrayView bytes)
{
    constexpr qsizetype headerBytes = 27;
    FbxListener listener;
    if (!bytes.startsWith("Kaydara FBX Binary"))
        scanText(bytes, listener);
    else if (bytes.size() > headerBytes)
        scanBinary(bytes, headerBytes, bytes.size(), 0, listener);
    return listener.finish();
}

} // namespace glint
