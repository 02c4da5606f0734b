#include "render/gpu/fxc_errors.h"

#include "core/language/printer.h"

#include <QRegularExpression>

namespace glint {
namespace {

/// As in "C:\shader(12,5-20): error X3511: unable to unroll loop". Some errors have no place.
const QRegularExpression &fxcError()
{
    static const QRegularExpression error(R"((?:\((\d+),[\d-]+\): |^)(?:internal )?error(?: X\d+)?: (.*))",
                                          QRegularExpression::MultilineOption);
    return error;
}

/// The number held by the nearest line statement above, in the same block or one around it.
int effectLineAt(const QStringList &lines, qsizetype index)
{
    static const QRegularExpression visible(R"(\S)");
    static const QRegularExpression statement(R"(\bglintEffectLine\w* = (\d+);)");
    qsizetype depth = std::numeric_limits<qsizetype>::max();
    for (; index >= 0 && depth > 0; --index) {
        const QString line = lines.value(index);
        const qsizetype indentation = line.indexOf(visible);
        if (indentation < 0 || indentation > depth)
            continue;
        depth = indentation;
        if (const QRegularExpressionMatch match = statement.match(line); match.hasMatch())
            return match.captured(1).toInt();
    }
    return 0;
}

} // namespace

QString firstFxcError(const QString &log)
{
    const QRegularExpressionMatch error = fxcError().match(log);
    const QString text = (error.hasMatch() ? error.captured(2) : log).simplified();
    return text.isEmpty() ? "it gives no reason" : text;
}

QByteArray withLineStatements(const QByteArray &glsl)
{
    static const QRegularExpression directive(R"(^ *#line (\d+)(?=\n+ ))", QRegularExpression::MultilineOption);
    return QString::fromUtf8(glsl).replace(directive, R"({ int glintEffectLine = \1; })").toUtf8();
}

int effectLineOfError(const QString &log, const QByteArray &hlsl)
{
    const QStringList lines = QString::fromUtf8(hlsl).split('\n');
    for (const QRegularExpressionMatch &error : fxcError().globalMatch(log)) {
        if (const int line = effectLineAt(lines, error.captured(1).toInt() - 1);
            line > 0 && line < language::firstOwnLine)
            return line;
    }
    return 0;
}

} // namespace glint
