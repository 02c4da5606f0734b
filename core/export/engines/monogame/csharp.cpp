#include "core/export/engines/monogame/csharp.h"

#include "core/base/text.h"
#include "core/export/engines/plumbing.h"

#include <QRegularExpression>

namespace glint::engines::csharp {

QString pascalName(const QString &words, const QString &prefix)
{
    static const QRegularExpression accents(R"((?<=[A-Za-z])\p{M}+)");
    // A name in C# has no surrogate pairs.
    static const QRegularExpression gaps(R"((?:[^\p{L}\p{Mn}\p{Mc}0-9]|[^\x{0}-\x{ffff}])+)");
    const QString plain = words.left(100)
                              .normalized(QString::NormalizationForm_D)
                              .remove(accents)
                              .normalized(QString::NormalizationForm_C);
    QString joined;
    for (const QString &word : plain.split(gaps, Qt::SkipEmptyParts))
        joined += capitalized(word);
    return joined.isEmpty() || !joined[0].isLetter() ? prefix + joined : joined;
}

QString stringLiteral(const QString &text)
{
    QString escaped;
    for (const QChar unit : text) {
        const bool isPlain = unit >= ' ' && unit <= '~' && unit != '"' && unit != '\\';
        escaped += isPlain ? QString(unit) : QString::asprintf("\\u%04x", unit.unicode());
    }
    return '"' + escaped + '"';
}

QString numbersLiteral(const language::Numbers &numbers)
{
    const QString list = floatList(numbers, "f");
    return numbers.size() == 1 ? list : QString("new Vector%1(%2)").arg(numbers.size()).arg(list);
}

QString documentation(const QString &text)
{
    return language::commentText(text).toHtmlEscaped();
}

} // namespace glint::engines::csharp
