#include "core/language/pass_block.h"

#include "core/base/text.h"

namespace glint::language {
namespace {

// Each in the order of its enumeration.
const QStringList cullWords{"Back", "Front", "Off"};
const QStringList blendWords{"Off", "Alpha", "Premultiplied", "Additive", "Multiply"};
const QStringList blendFactors{"Off", "SrcAlpha OneMinusSrcAlpha", "One OneMinusSrcAlpha", "SrcAlpha One",
                               "DstColor Zero"};
const QStringList depthTestWords{"Less", "LEqual", "Equal", "NotEqual", "GEqual", "Greater", "Always"};

qsizetype readWord(ExpressionParser &parser, const QStringList &words)
{
    const qsizetype index = words.indexOf(parser.peek().text, 0, Qt::CaseInsensitive);
    if (index < 0)
        parser.failExpecting(alternatives(words));
    parser.next();
    return index;
}

Blend readBlend(ExpressionParser &parser)
{
    const qsizetype pair = blendFactors.indexOf(parser.peek().text + ' ' + parser.peek(1).text);
    if (pair < 0)
        return Blend(readWord(parser, blendWords));
    parser.next();
    parser.next();
    return Blend(pair);
}

void readSetting(ExpressionParser &parser, PassBlock &block)
{
    enum class Setting { Cull, Blend, ZTest, ZWrite, ColorMask };
    switch (Setting(readWord(parser, {"Cull", "Blend", "ZTest", "ZWrite", "ColorMask"}))) {
    case Setting::Cull:
        block.cull = Cull(readWord(parser, cullWords));
        break;
    case Setting::Blend:
        block.blend = readBlend(parser);
        break;
    case Setting::ZTest:
        block.depthTest = DepthTest(readWord(parser, depthTestWords));
        break;
    case Setting::ZWrite:
        block.writesDepth = readWord(parser, {"On", "Off"}) == 0;
        break;
    case Setting::ColorMask:
        block.writesColor = readWord(parser, {"RGBA", "0"}) == 0;
        break;
    }
}

} // namespace

bool isAtPassBlock(const ExpressionParser &parser)
{
    const bool opens = parser.peek(1).text == "{" || parser.peek(2).text == "{";
    return parser.peek().text == "if" || (parser.peek().text == "Pass" && opens);
}

PassBlock readPassBlock(ExpressionParser &parser)
{
    PassBlock block{.at = parser.peek().at};
    if (parser.accept("if")) {
        parser.expect("(");
        block.isNegated = parser.accept("!");
        block.feature = parser.expectName("the name of a [Feature] property");
        if (!parser.accept(")") || parser.peek().text != "Pass")
            parser.fail(block.at, "outside a function, an if can only be written as: if (_Feature) Pass { ... }");
    }
    parser.expect("Pass");
    if (parser.peek().text != "{")
        block.name = parser.expectName("the pass's name");
    parser.expect("{");
    while (!parser.accept("}")) {
        if (!parser.accept(";"))
            readSetting(parser, block);
    }
    return block;
}

QList<Mark> readMarks(ExpressionParser &parser)
{
    QList<Mark> marks;
    while (parser.accept("[")) {
        Mark &mark = marks.emplaceBack(parser.peek().at);
        mark.name = parser.expectName("a hook's name, such as Vertex");
        if (parser.accept("(")) {
            mark.argument = parser.expectName("a pass's name");
            parser.expect(")");
        }
        parser.expect("]");
    }
    return marks;
}

QString shaderLabText(Cull cull)
{
    return cullWords[int(cull)];
}

QString shaderLabText(Blend blend)
{
    return blendFactors[int(blend)];
}

QString shaderLabText(DepthTest test)
{
    return depthTestWords[int(test)];
}

} // namespace glint::language
