#pragma once

#include "core/unity/source_text.h"

namespace glint::unity {

/// How one asset names another.
struct Reference
{
    qint64 fileId = 0;
    QString guid;

    bool isSet() const { return fileId != 0; }
};

/// The three shapes that Unity has given to a material's lists of values.
enum class Layout {
    Data,  ///< data: {first: {name: _Gloss}, second: 20}
    Pairs, ///< - {first: {name: _Gloss}, second: 20}
    Names, ///< - _Gloss: 20
};

struct MaterialEntry
{
    Property property; ///< As far as the file tells, with the value as its default. A texture has no image.
    Reference texture;
    Span lines;          ///< From the start of its first line to the end of its last, without the line break.
    QList<Span> numbers; ///< In the order of numbersOf(). One that the file leaves out is empty.
    Span reference;
};

/// A list or a text that follows a key.
struct MaterialField
{
    Span value; ///< From just after the colon.
    QString indent;
};

/// A .mat, and where its parts stand in the text.
struct MaterialFile
{
    Reference shader;
    Reference parent;
    QList<MaterialEntry> entries;
    QStringList keywords;
    std::optional<int> queue; ///< In place of its shader's.
    int shaderLine = 0;

    Layout layout = Layout::Names;
    MaterialField saved;                   ///< The colon after m_SavedProperties.
    QMap<QString, MaterialField> sections; ///< By key: "m_Floats".
    std::optional<MaterialField> keywordField;
    bool keywordsAreList = false;
    std::optional<Span> lightmapFlags;
    bool isFlaggedBlack = false; ///< The lightmap flags say that nothing is emitted.
};

/// Rejects what Unity saved in its binary form.
SourceText materialSource(const QString &file, const QByteArray &bytes);

/// Parses a .mat. It throws a Rejection at bad input.
MaterialFile readMaterial(const SourceText &source);

} // namespace glint::unity
