#include "core/shading/effect_tags.h"

#include <QRegularExpression>
#include <QStringTokenizer>

namespace glint {

EffectHeading headingOf(const QString &effectText)
{
    EffectHeading heading;
    QStringList prose;
    for (const QStringView line : qTokenize(QStringView(effectText).trimmed(), u'\n')) {
        if (!line.trimmed().startsWith(u"//"))
            break;
        const QString words = line.trimmed().sliced(2).toString().simplified();
        if (words.startsWith('@'))
            heading.tags.insert(words.section(' ', 0, 0).sliced(1), words.section(' ', 1));
        else
            prose.append(words);
    }
    heading.description = prose.join(' ').simplified();
    return heading;
}

bool isLayoutLine(QStringView line)
{
    return line == layoutHeading || (line.startsWith(layoutTag) && line.sliced(layoutTag.size()).startsWith('['));
}

QString withoutLayout(const QString &effectText)
{
    qsizetype end = effectText.size();
    for (QStringView code = effectText; !code.isEmpty();) {
        const QStringView line = code.sliced(code.chopped(1).lastIndexOf('\n') + 1);
        code.chop(line.size());
        if (!line.trimmed().isEmpty()
            && (!isLayoutLine(line.trimmed()) || line.contains(u"*/") || line.trimmed().contains('\r')))
            break;
        end = line.trimmed().isEmpty() && end == effectText.size() ? end : code.size();
    }
    return effectText.left(end); // which shares a text that has no layout
}

QString withoutTags(QString effectText)
{
    static const QRegularExpression tag(R"(^// @.*\n)", QRegularExpression::MultilineOption);
    return effectText.remove(tag);
}

} // namespace glint
