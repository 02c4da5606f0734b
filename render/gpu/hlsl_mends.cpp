#include "render/gpu/hlsl_mends.h"

#include "core/language/fxc_warnings.h"

#include <QMap>
#include <QRegularExpression>

namespace glint {
namespace {

/// The varyings that one of the entry point's structs begins with. System values follow them.
QRegularExpressionMatch varyingsOf(const QString &hlsl, const QString &structure)
{
    return QRegularExpression("struct " + structure + R"(\n\{\n((?:.* : TEXCOORD\d+;\n)+))").match(hlsl);
}

QRegularExpressionMatchIterator declarationsIn(const QRegularExpressionMatch &varyings)
{
    static const QRegularExpression declaration(
        R"((?<type>.*) \w+(?<size>\[\d+\])? : TEXCOORD(?<location>\d+);\n)");
    return declaration.globalMatch(varyings.captured(1));
}

} // namespace

QByteArray withEveryVarying(const QByteArray &pixel, const QByteArray &vertex)
{
    QString text = QString::fromUtf8(pixel);
    const QRegularExpressionMatch inputs = varyingsOf(text, "SPIRV_Cross_Input");
    if (!inputs.hasMatch())
        return pixel;

    QMap<int, QString> byLocation;
    for (const auto &output : declarationsIn(varyingsOf(QString::fromUtf8(vertex), "SPIRV_Cross_Output"))) {
        byLocation[output.captured("location").toInt()] =
            QString("%1 glintUnread%2%3 : TEXCOORD%2;\n")
                .arg(output.captured("type"), output.captured("location"), output.captured("size"));
    }
    for (const auto &input : declarationsIn(inputs))
        byLocation[input.captured("location").toInt()] = input.captured();
    return text.replace(inputs.capturedStart(1), inputs.capturedLength(1), byLocation.values().join("")).toUtf8();
}

QByteArray withFxcHabits(QByteArray hlsl)
{
    return language::allFxcPragmas().toUtf8() + hlsl.replace(" discard;\n", " clip(-1.0f);\n");
}

QByteArray withStructsZeroed(const QByteArray &hlsl)
{
    static const QRegularExpression definition(R"(\bstruct (\w+)\n\{\n[^}]*\};)");
    const QString text = QString::fromUtf8(hlsl);
    QStringList names;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : definition.globalMatch(text)) {
        names.append(match.captured(1));
        end = match.capturedEnd();
    }
    const QRegularExpression local(R"((\n +()" + names.join('|') + R"() \w+);)");
    return (text.first(end) + text.sliced(end).replace(local, R"(\1 = (\2)0;)")).toUtf8();
}

} // namespace glint
