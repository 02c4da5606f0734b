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

QString withoutLayout(const QString &effectText)
{
    QStringView code = QStringView(effectText).trimmed();
    qsizetype end = effectText.size();
    for (QStringView line; (line = code.sliced(std::max(code.lastIndexOf('\n'), code.lastIndexOf('\r')) + 1)).startsWith(layoutTag) && !line.contains(u"*/");) {
        code = code.chopped(line.size()).trimmed();
        end = effectText.indexOf('\n', code.end() - QStringView(effectText).begin()) + 1;
    }
    return end > 0 ? effectText.first(end) : effectText;
}

QString withoutTags(QString effectText)
{
    static const QRegularExpression tag(R"(^// @.*\n)", QRegularExpression::MultilineOption);
    return effectText.remove(tag);
}

} // namespace glint
