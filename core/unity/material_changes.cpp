#include "core/unity/material_changes.h"

#include "core/unity/attributes.h"
#include "core/unity/material_file.h"
#include "core/unity/writing.h"

namespace glint::unity {
namespace {

class MaterialEditor
{
public:
    explicit MaterialEditor(const SourceText &source)
        : m_source(source), m_file(readMaterial(source)), m_keywords(m_file.keywords)
    {
        for (const MaterialEntry &entry : std::as_const(m_file.entries))
            m_entries.insert({sectionOf(entry.property), entry.property.name}, &entry);
    }

    void apply(const MaterialChange &change)
    {
        if (change.property.type != PropertyType::Texture || change.changesImage) {
            QMap<QString, bool> keywords = keywordsOf(change.property, change.value);
            if (keywords.contains(detailKeyword))
                keywords[detailKeyword] = keepsDetail(change, keywords[detailKeyword]);
            switchKeywords(keywords);
        }
        if (isKeywordOnly(change.property))
            return;
        const QList<const MaterialEntry *> entries =
            m_entries.values({sectionOf(change.property), change.property.name});
        for (const MaterialEntry *entry : entries)
            respell(*entry, change);
        if (entries.isEmpty())
            add(change);
    }

    QByteArray finish()
    {
        for (const auto &[name, lines] : m_firstEntries.asKeyValueRange()) {
            const qsizetype start = m_file.saved.value.from;
            if (m_file.sections.contains(name))
                m_replacements.append({m_file.sections[name].value, lines});
            else
                m_replacements.append({{start, start}, '\n' + indentOf(name) + name + ':' + lines});
        }
        if (m_keywords != m_file.keywords)
            writeKeywords();
        // Unity's inspector sets the keyword again from these flags.
        const bool glows = m_keywords.contains("_EMISSION");
        if (m_file.lightmapFlags && glows != m_file.keywords.contains("_EMISSION")
            && glows == m_file.isFlaggedBlack)
            m_replacements.append({*m_file.lightmapFlags, glows ? "2" : "4"});
        return m_source.with(m_replacements);
    }

private:
    static constexpr QLatin1StringView detailKeyword{"_DETAIL_MULX2"};

    /// Two maps share this keyword, which is on while either has an image.
    bool keepsDetail(const MaterialChange &change, bool hasImage)
    {
        for (const MaterialEntry &entry : m_file.entries) {
            if (entry.property.name == "_DetailAlbedoMap" || entry.property.name == "_DetailNormalMap")
                m_detailMaps.tryInsert(entry.property.name, entry.texture.isSet());
        }
        m_detailMaps.insert(change.property.name, hasImage);
        return m_detailMaps.values().contains(true);
    }

    void switchKeywords(const QMap<QString, bool> &keywords)
    {
        for (const auto &[keyword, isOn] : keywords.asKeyValueRange()) {
            if (!isOn)
                m_keywords.removeAll(keyword);
            else if (!m_keywords.contains(keyword))
                m_keywords.insert(
                    std::ranges::count_if(m_keywords, [&](const QString &other) { return other < keyword; }),
                    keyword);
        }
    }

    void respell(const MaterialEntry &entry, const MaterialChange &change)
    {
        if (change.changesImage)
            m_replacements.append({entry.reference, textureReference(change.property, change.textureGuid)});
        const QList<double> before = numbersOf(finite(entry.property.defaultValue));
        const QList<double> after = numbersOf(change.value);
        for (qsizetype i = 0; i < after.size(); ++i) {
            if (float(before[i]) == float(after[i]))
                continue;
            if (entry.numbers[i].to == 0)
                reject(m_source.placeAt(entry.lines.from), "this texture has no m_Scale or m_Offset to change");
            m_replacements.append({entry.numbers[i], numberSpelling(after[i])});
        }
    }

    QString indentOf(const QString &section) const
    {
        return m_file.sections.value(section, {.indent = m_file.saved.indent + "  "}).indent;
    }

    QString entryText(const MaterialChange &change, const QString &indent) const
    {
        const QString &name = change.property.name;
        QStringList lines{"- " + name + ':'};
        if (m_file.layout == Layout::Pairs)
            lines = {"- first:", "    name: " + name, "  second:"};
        else if (m_file.layout == Layout::Data)
            lines = {"  data:", "    first:", "      name: " + name, "    second:"};
        const QStringList value = valueLines(change.property, change.value, change.textureGuid);
        const QString gap =
            value.size() == 1 ? " " : '\n' + indent + QString(m_file.layout == Layout::Data ? 6 : 4, ' ');
        return indent + lines.join('\n' + indent) + gap + value.join(gap);
    }

    /// Unity keeps each list in the order of the names.
    void add(const MaterialChange &change)
    {
        const QString section = sectionOf(change.property);
        const QString text = entryText(change, indentOf(section));
        const MaterialEntry *last = nullptr;
        for (const MaterialEntry &entry : std::as_const(m_file.entries)) {
            if (sectionOf(entry.property) != section)
                continue;
            if (entry.property.name > change.property.name) {
                m_replacements.append({{entry.lines.from, entry.lines.from}, text + '\n'});
                return;
            }
            last = &entry;
        }
        if (last)
            m_replacements.append({{last->lines.to, last->lines.to}, '\n' + text});
        else
            m_firstEntries[section] += '\n' + text;
    }

    void writeKeywords()
    {
        if (!m_file.keywordField) {
            const qsizetype at = m_source.text().lastIndexOf("m_SavedProperties", m_file.saved.value.from);
            m_replacements.append(
                {{at, at}, "m_ShaderKeywords: " + m_keywords.join(' ') + '\n' + m_file.saved.indent});
            return;
        }
        Span span = m_file.keywordField->value;
        if (span.from == span.to && m_source.text().mid(span.to, 1) == " ")
            ++span.to;
        const QString gap = m_file.keywordsAreList ? '\n' + m_file.keywordField->indent + "- " : QString(" ");
        m_replacements.append(
            {span, m_file.keywordsAreList && m_keywords.isEmpty() ? " []" : gap + m_keywords.join(gap)});
    }

    const SourceText &m_source;
    const MaterialFile m_file;
    QMultiHash<std::pair<QString, QString>, const MaterialEntry *> m_entries; ///< By section and name.
    QStringList m_keywords;
    QHash<QString, bool> m_detailMaps;
    QMap<QString, QString> m_firstEntries; ///< For the sections that are empty or missing.
    QList<Replacement> m_replacements;
};

} // namespace

QByteArray materialWith(const SourceText &source, const QList<MaterialChange> &changes)
{
    MaterialEditor editor(source);
    for (const MaterialChange &change : changes)
        editor.apply(change);
    QByteArray bytes = editor.finish();
    // A file that was laid out by hand may not take lines in Unity's layout.
    if (!attempt([&] { return readMaterial(SourceText(source.file(), bytes)); }))
        reject({source.file()}, "the material is not laid out as Unity writes it; save it in Unity first");
    return bytes;
}

} // namespace glint::unity
