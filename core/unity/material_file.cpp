#include "core/unity/material_file.h"

#include "core/base/text.h"
#include "core/unity/attributes.h"

#include <QRegularExpression>
#include <QSet>
#include <yaml-cpp/yaml.h>

#include <cfloat>

namespace glint::unity {
namespace {

constexpr qsizetype maxMaterialCharacters = 8 << 20;

/// The material among the file's documents, without its heading.
Span materialDocument(const SourceText &source)
{
    static const QRegularExpression heading(R"(^--- +!u!21 +&-?\d+[^\n]*\n)", QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = heading.match(source.text());
    if (!match.hasMatch())
        reject({source.file(), 1, 1}, "expected a Unity material, which begins at a line \"--- !u!21 &2100000\"");
    const qsizetype next = source.text().indexOf("\n--- ", match.capturedEnd() - 1);
    return {match.capturedEnd(), next < 0 ? source.text().size() : next + 1};
}

class MaterialReader
{
public:
    explicit MaterialReader(const SourceText &source)
        : m_source(source), m_text(source.text()), m_document(materialDocument(source))
    {
    }

    MaterialFile read()
    {
        const YAML::Node top = load();
        const YAML::Node material = member(top, "Material");
        for (const auto &field : requireMap(material))
            readField(field.first, field.second);
        if (m_file.saved.value.from == 0)
            reject(m_source.placeAt(m_document.to), "expected \"m_SavedProperties\": the material is cut short");
        return m_file;
    }

    [[noreturn]] void fail(const YAML::Mark &mark, const QString &cause) const
    {
        reject(m_source.placeAt(offsetOf(mark)), cause);
    }

private:
    /// yaml-cpp counts bytes, so it gets one for each character.
    YAML::Node load() const
    {
        if (m_document.to - m_document.from > maxMaterialCharacters)
            reject({m_source.file()}, "the material is larger than the limit of 8 MB");
        std::string plain;
        for (const QChar character : QStringView(m_text).sliced(m_document.from, m_document.to - m_document.from))
            plain += character.unicode() > '~' || character.isNull() ? 'x' : character.toLatin1();
        return YAML::Load(plain);
    }

    qsizetype offsetOf(const YAML::Mark &mark) const
    {
        return std::min(m_document.from + std::max(mark.pos, 0), m_document.to);
    }

    qsizetype startOf(const YAML::Node &node) const { return offsetOf(node.Mark()); }
    qsizetype lineStart(qsizetype offset) const { return m_text.lastIndexOf('\n', offset - 1) + 1; }

    qsizetype lineEnd(qsizetype offset) const
    {
        while (offset < m_text.size() && m_text[offset] != '\n' && m_text[offset] != '\r')
            ++offset;
        return offset;
    }

    qsizetype after(const QString &piece, qsizetype from) const
    {
        const qsizetype at = m_text.indexOf(piece, from);
        return at < 0 ? from : at + piece.size();
    }

    /// Where a value ends. An alias would lead back to text that has been read, and Unity writes none.
    qsizetype endOf(const YAML::Node &node, qsizetype from) const
    {
        if (node.IsNull())
            return from;
        if (startOf(node) < from)
            fail(node.Mark(), "expected a value of its own, not one that is used again");
        qsizetype end = startOf(node);
        if (node.IsScalar()) {
            for (const QString &word : textOf(node).split(' ', Qt::SkipEmptyParts))
                end = after(word, end);
            const QChar first = m_text[startOf(node)];
            return first == '"' || first == '\'' ? after(first, std::max(end, startOf(node) + 1)) : end;
        }
        if (m_text[end] == '&')
            fail(node.Mark(), "expected a value, not an anchor");
        for (const auto &item : node)
            end = node.IsMap() ? endOf(item.second, endOf(item.first, end)) : endOf(item, end);
        return node.Style() == YAML::EmitterStyle::Flow ? after(node.IsMap() ? "}" : "]", end) : end;
    }

    QString textOf(const YAML::Node &node) const
    {
        const QString text = QString::fromStdString(node.Scalar());
        const QString own = m_text.mid(startOf(node), text.size());
        const bool isSame = std::ranges::equal(text, own, [](QChar seen, QChar real) {
            return seen == real || (seen == 'x' && real.unicode() > '~');
        });
        return isSame ? own : text;
    }

    YAML::Node requireMap(const YAML::Node &node) const
    {
        if (!node.IsMap())
            fail(node.Mark(), "expected keys with their values");
        return node;
    }

    YAML::Node member(const YAML::Node &map, const char *key) const
    {
        const YAML::Node checked = requireMap(map); // [] would add the key to one that is not const
        const YAML::Node found = checked[key];
        if (!found || found.IsNull())
            fail(map.Mark(), QString("expected \"%1\" and its value").arg(key));
        return found;
    }

    MaterialField fieldAt(const YAML::Node &key, const YAML::Node &value) const
    {
        const qsizetype from = after(":", startOf(key));
        return {{from, endOf(value, from)}, QString(key.Mark().column, ' ')};
    }

    void readField(const YAML::Node &key, const YAML::Node &value)
    {
        const std::string &name = key.Scalar();
        if (name == "m_Shader") {
            m_file.shader = readReference(value);
            m_file.shaderLine = key.Mark().line + 1;
        } else if (name == "m_CustomRenderQueue" && value.as<int>(-1) >= 0) {
            m_file.queue = value.as<int>();
        } else if (name == "m_Parent") {
            m_file.parent = readReference(value);
        } else if (name == "m_ValidKeywords" || (name == "m_ShaderKeywords" && !m_file.keywordField)) {
            m_file.keywordField = fieldAt(key, value);
            m_file.keywordsAreList = value.IsSequence() || name == "m_ValidKeywords";
            m_file.keywords = value.IsScalar() ? textOf(value).split(' ', Qt::SkipEmptyParts) : QStringList();
            for (size_t i = 0; value.IsSequence() && i < value.size(); ++i)
                m_file.keywords.append(textOf(value[i]));
        } else if (name == "m_LightmapFlags" && value.IsScalar()) {
            m_file.isFlaggedBlack = value.Scalar() == "4";
            m_file.lightmapFlags = Span{startOf(value), endOf(value, startOf(key))};
        } else if (name == "m_SavedProperties") {
            m_file.saved = fieldAt(key, value);
            for (const auto &section : requireMap(value))
                readSection(section.first, section.second);
        }
    }

    Reference readReference(const YAML::Node &node) const
    {
        bool isNumber = false;
        const qint64 fileId = textOf(member(node, "fileID")).toLongLong(&isNumber);
        if (!isNumber)
            fail(node.Mark(), "expected a whole number as the fileID");
        return {fileId, node["guid"] ? textOf(node["guid"]).toLower() : QString()};
    }

    void readSection(const YAML::Node &key, const YAML::Node &list)
    {
        static const QMap<std::string, PropertyType> types{{"m_TexEnvs", PropertyType::Texture},
                                                           {"m_Ints", PropertyType::Int},
                                                           {"m_Floats", PropertyType::Float},
                                                           {"m_Colors", PropertyType::Color}};
        if (key.Scalar() == "serializedVersion" && list.Scalar() == "2")
            m_file.layout = Layout::Data;
        const auto type = types.find(key.Scalar());
        if (type == types.end())
            return;
        if (list.IsScalar())
            fail(list.Mark(), "expected a list of properties");
        m_file.sections.insert(textOf(key), fieldAt(key, list));
        for (const auto &item : list) {
            if (m_file.entries.size() == language::maxProperties)
                fail(key.Mark(),
                     QString("there are more properties than the limit of %1").arg(language::maxProperties));
            const YAML::Node &first = list.IsMap() ? item.first : item;
            const YAML::Node &holder = list.IsMap() ? item.second : item;
            if (requireMap(holder).size() == 1 && !list.IsMap()) {
                m_file.layout = Layout::Names;
                readEntry(*type, holder.begin()->first, holder.begin()->second);
            } else {
                m_file.layout = list.IsMap() ? Layout::Data : Layout::Pairs;
                const YAML::Node named = member(holder, "first");
                readEntry(*type, named.IsMap() ? member(named, "name") : named, member(holder, "second"));
            }
            m_file.entries.last().lines = {lineStart(startOf(first)), lineEnd(endOf(holder, startOf(first)))};
        }
    }

    void readEntry(PropertyType type, const YAML::Node &name, const YAML::Node &value)
    {
        if (!name.IsScalar())
            fail(name.Mark(), "expected a property's name");
        if (value.IsNull())
            fail(name.Mark(), QString("expected a value for %1").arg(textOf(name)));
        MaterialEntry &entry = m_file.entries.emplace_back();
        Property &property = entry.property;
        property.name = property.label = textOf(name);
        property.type = type;
        if (type == PropertyType::Texture) {
            const YAML::Node reference = member(value, "m_Texture");
            entry.texture = readReference(reference);
            entry.reference = {startOf(reference), endOf(reference, startOf(value))};
            property.defaultValue = Texture{.scale = readPair(value["m_Scale"], 1, entry),
                                            .offset = readPair(value["m_Offset"], 0, entry)};
        } else if (type == PropertyType::Color) {
            Color color;
            for (int i = 0; i < 4; ++i)
                color[i] = readNumber(member(value, std::array{"r", "g", "b", "a"}[i]), entry);
            property.defaultValue = color;
        } else {
            property.defaultValue = readNumber(value, entry);
        }
        if (type == PropertyType::Int)
            property.attributes.append(Attribute{declaredTypeAttribute, {"Integer"}});
    }

    glm::dvec2 readPair(const YAML::Node &node, double otherwise, MaterialEntry &entry) const
    {
        if (!node) {
            entry.numbers << Span() << Span();
            return glm::dvec2(otherwise);
        }
        const double x = readNumber(member(node, "x"), entry);
        return {x, readNumber(member(node, "y"), entry)};
    }

    double readNumber(const YAML::Node &node, MaterialEntry &entry) const
    {
        static const QMap<QString, double> named{{"Infinity", INFINITY}, {"-Infinity", -INFINITY}, {"NaN", NAN}};
        const QString text = node.IsScalar() ? textOf(node) : QString();
        const std::optional<double> number = named.contains(text) ? named[text] : parseNumber(text);
        if (!number)
            fail(node.Mark(),
                 "expected a number" + (text.isEmpty() ? text : QString(", not \"%1\"").arg(text.left(30))));
        entry.numbers.append({startOf(node), endOf(node, startOf(node))});
        return *number;
    }

    const SourceText &m_source;
    const QString &m_text;
    Span m_document;
    MaterialFile m_file;
};

} // namespace

SourceText materialSource(const QString &file, const QByteArray &bytes)
{
    if (bytes.startsWith('\0')) {
        reject({file}, "this material is in Unity's binary form; in Unity, set Edit > Project Settings > Editor > "
                       "Asset Serialization to Force Text, and open it again");
    }
    if (bytes.startsWith("version https://git-lfs"))
        reject({file}, "this is a Git LFS pointer, not the material; fetch it with \"git lfs pull\"");
    return {file, bytes};
}

MaterialFile readMaterial(const SourceText &source)
{
    MaterialReader reader(source);
    try {
        return reader.read();
    } catch (const YAML::Exception &error) {
        reader.fail(error.mark, "expected YAML as Unity writes it: " + QString::fromStdString(error.msg));
    }
}

} // namespace glint::unity
