#include "ui/code/highlighter.h"

#include "core/authoring/lexemes.h"
#include "ui/theme/theme.h"

#include <QFontDatabase>
#include <QGuiApplication>
#include <QRegularExpression>

namespace glint {
namespace {

using authoring::Lexeme;

constexpr QColor keywordColor(0xc7, 0x9b, 0xe0);
constexpr QColor typeColor(0x6c, 0xb6, 0xe8);
constexpr QColor functionColor(0xdd, 0xd2, 0x9a);
constexpr QColor propertyColor = colors::accent;
constexpr QColor numberColor(0x8f, 0xd3, 0xb4);
constexpr QColor quotationColor(0xd9, 0x98, 0x80);
constexpr QColor commentColor(0x86, 0x91, 0x86);

QColor nameColor(const QString &name, const QString &previous, const QString &next)
{
    static const QRegularExpression keyword(
        "^(if|else|for|while|do|switch|case|default|defined|return|break|continue|discard|true|false|null|struct|const|static|"
        "inline|uniform|in|out|inout|varying|layout|precision|highp|cbuffer|register|technique|pass|compile|"
        "sampler_state|shader_type|render_mode|group_uniforms|using|namespace|public|private|class|new|var|let|"
        "Blend|Cull|ZTest|ZWrite|ColorMask|function|Shader|Properties|SubShader|Pass|Tags|Fall[bB]ack|(CG|HLSL)(PROGRAM|INCLUDE)|END(CG|HLSL))$");
    static const QRegularExpression type(
        R"(^((float|half|fixed|real|u?int|bool|[iub]?vec|mat)(\d(x\d)?)?|void|string|sampler(2D|CUBE|Cube)?|SamplerState|)"
        R"(Texture2D|Cube|Surface|Light|Vertex|Float|Range|Int|Integer|Color|Vector\d?|Matrix)$)");
    static const QRegularExpression hook("^(Vertex|Uv|Surface|Lighting|Environment|Indirect|FinalColor)$");
    if (keyword.match(name).hasMatch() || (previous == "[" && hook.match(name).hasMatch()))
        return keywordColor;
    if (type.match(name).hasMatch())
        return typeColor;
    if (name.startsWith('_'))
        return propertyColor;
    return next == "(" ? functionColor : QColor();
}

/// Invalid for what keeps the colour of plain text.
QColor colorOf(const Lexeme &lexeme, const QString &previous, const QString &next)
{
    switch (lexeme.kind) {
    case Lexeme::Kind::Name:
        return nameColor(lexeme.text, previous, next);
    case Lexeme::Kind::Number:
        return lexeme.text == "2D" ? typeColor : numberColor;
    case Lexeme::Kind::Quotation:
        return next == ":" ? typeColor : quotationColor; // a key in JSON
    case Lexeme::Kind::Comment:
        return commentColor;
    case Lexeme::Kind::Directive:
        return keywordColor;
    case Lexeme::Kind::Symbol:
        break;
    }
    return {};
}

} // namespace

void Highlighter::highlightBlock(const QString &line)
{
    constexpr int inComment = 1;
    const QString opening = previousBlockState() == inComment ? "/*" : "";
    const authoring::Lexemes lexemes = authoring::lexemesOf(opening + line);
    for (qsizetype i = 0; i < lexemes.size(); ++i) {
        const int from = int(std::max<qsizetype>(lexemes[i].from - opening.size(), 0));
        if (const QColor color = colorOf(lexemes[i], lexemes.value(i - 1).text, lexemes.value(i + 1).text);
            color.isValid())
            setFormat(from, int(lexemes[i].to() - opening.size()) - from, color);
    }
    setCurrentBlockState(!lexemes.isEmpty() && lexemes.last().isOpenComment() ? inComment : 0);
}

QFont codeFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QGuiApplication::font().pointSizeF());
    return font;
}

} // namespace glint
