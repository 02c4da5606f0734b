#include "core/glb/document.h"
#include "core/models/gltf/extension_names.h"

#include <QtEndian>

#include <set>

namespace glint::glb {
namespace {

void appendWord(QByteArray &bytes, qint64 word)
{
    const quint32_le little(static_cast<quint32>(word));
    bytes.append(reinterpret_cast<const char *>(&little), sizeof little);
}

void padToWords(QByteArray &bytes, char filler)
{
    bytes.append((4 - bytes.size() % 4) % 4, filler);
}

} // namespace

Document::Document(QString file)
    : json({{"asset", {{"version", "2.0"}}}, {"buffers", Js::array({Js::object()})}}), m_file(std::move(file))
{
}

int Document::append(const char *list, Js entry)
{
    json[list].push_back(std::move(entry));
    return int(json[list].size()) - 1;
}

qint64 Document::addBytes(QByteArrayView bytes)
{
    padToWords(m_buffer, 0);
    m_buffer.append(bytes);
    return m_buffer.size() - bytes.size();
}

int Document::addView(QByteArrayView bytes, Target target)
{
    Js view{{"buffer", 0}, {"byteOffset", addBytes(bytes)}, {"byteLength", bytes.size()}};
    if (target != Target::None)
        view["target"] = int(target);
    return append("bufferViews", view);
}

void Document::embedImage(int image, const QByteArray &bytes, const char *mimeType)
{
    const int view = addView(bytes);
    Js &entry = json["images"][image];
    entry.erase("uri");
    entry["bufferView"] = view;
    entry["mimeType"] = mimeType;
    noteImage(image, bytes);
}

void Document::dropUnusedBytes()
{
    std::multimap<qint64, Js *> ranges;
    const auto add = [&](Js &range) {
        if (range.value("buffer", -1) == 0)
            ranges.emplace(range.value("byteOffset", qint64(0)), &range);
    };
    for (Js &view : json["bufferViews"]) {
        add(view);
        if (view.contains("extensions"))
            std::ranges::for_each(view["extensions"], add); // compressed data
    }
    const QByteArray old = std::exchange(m_buffer, {});
    qint64 copied = 0;
    qint64 shift = 0;
    for (const auto &[start, range] : ranges) {
        if (start / 4 * 4 >= copied) { // data keeps its place within a word
            padToWords(m_buffer, 0);
            copied = start / 4 * 4;
            shift = copied - m_buffer.size();
        }
        const qint64 end = std::max(start + range->value("byteLength", qint64(0)), copied);
        m_buffer.append(QByteArrayView(old).mid(copied, end - copied));
        copied = end;
        (*range)["byteOffset"] = start - shift;
    }
}

void Document::note(const QString &sentence)
{
    if (const Problem problem = warning({m_file}, sentence); !m_notes.contains(problem))
        m_notes.append(problem);
}

QByteArray Document::finish()
{
    json["asset"]["generator"] = "Glint " GLINT_VERSION;
    json["buffers"][0]["byteLength"] = m_buffer.size();
    std::set<std::string> used;
    gltf::gatherExtensions(json, used);
    for (const char *list : {"extensionsUsed", "extensionsRequired"}) {
        for (const Js &name : json.value(list, Js::array()))
            used.insert(name.is_string() ? name.get<std::string>() : std::string());
    }
    used.erase(std::string());
    json["extensionsUsed"] = used;
    for (auto list = json.begin(); list != json.end();) // glTF allows no empty ones
        list = list->is_null() || (list->is_array() && list->empty()) ? json.erase(list) : std::next(list);

    QByteArray text = QByteArray::fromStdString(json.dump(-1, ' ', false, Js::error_handler_t::replace));
    padToWords(text, ' ');
    padToWords(m_buffer, 0);
    const qint64 size = 28 + text.size() + m_buffer.size();
    if (size > std::numeric_limits<quint32>::max())
        reject({m_file}, "the model and its images are larger than the 4 GB that a GLB can hold");
    QByteArray bytes("glTF");
    bytes.reserve(size);
    for (const qint64 word : {qint64(2), size, qint64(text.size())})
        appendWord(bytes, word);
    bytes.append("JSON").append(text);
    appendWord(bytes, m_buffer.size());
    return bytes.append("BIN", 4).append(m_buffer);
}

} // namespace glint::glb
