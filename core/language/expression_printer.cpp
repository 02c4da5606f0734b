#include "core/language/expression_printer.h"

#include "core/base/text.h"
#include "core/language/conversions.h"
#include "core/language/intrinsics.h"
#include "core/language/printer.h"

namespace glint::language {
namespace {

using Kind = Expression::Kind;

// Beyond the binary operators' precedences.
constexpr int assignLevel = -1;
constexpr int conditionalLevel = 0;
constexpr int unaryLevel = 11;
constexpr int postfixLevel = 12;

/// Whether it spreads one number over a vector.
bool isSpread(const Expression &e)
{
    return e.kind == Kind::Cast && e.type.isVector() && e.operands[0].type.isScalar();
}

class ExpressionPrinter
{
public:
    ExpressionPrinter(const Usage &usage, const Names &names, QString continuation)
        : m_usage(usage), m_names(names), m_continuation(std::move(continuation)),
          m_isHlsl(names.dialect().family == Dialect::Family::Hlsl)
    {
    }

    /// Where a vector is expected, HLSL spreads a number by itself.
    QString whole(const Expression &e) const { return bare(m_isHlsl && isSpread(e) ? e.operands[0] : e); }

private:
    /// Whether a call's arguments have their types settled by something other than a number that is spread.
    bool impliesTypes(const Expression &call) const
    {
        if (call.kind == Kind::Call)
            return !call.declaration->isExternal && !m_names.isOverloaded(*call.declaration);
        static const QStringList lenient{"lerp", "min", "max", "clamp", "step", "smoothstep", "dot", "pow"};
        return call.kind == Kind::Intrinsic && lenient.contains(call.text)
               && std::ranges::any_of(call.operands, [](const Expression &argument) {
                      return argument.type.isVector() && !isSpread(argument);
                  });
    }

    QString cast(const Expression &e) const
    {
        const Expression &value = e.operands[0];
        if (!m_isHlsl)
            return m_names.of(e.type) + '(' + arguments(e) + ')';
        if (!isSpread(e))
            return '(' + m_names.of(e.type) + ')' + operand(value, postfixLevel);
        if (value.kind == Kind::Number)
            return m_names.of(e.type) + '(' + QStringList(e.type.size, bare(value)).join(", ") + ')';
        return operand(value, postfixLevel) + '.' + QString(e.type.size, 'x');
    }

    int levelOf(const Expression &e) const
    {
        switch (e.kind) {
        case Kind::Assign:
            return assignLevel;
        case Kind::Conditional:
            return conditionalLevel;
        case Kind::Binary:
            return precedenceOf(e.text);
        case Kind::Product:
            return m_isHlsl ? postfixLevel : precedenceOf("*");
        case Kind::Cast:
        case Kind::Zero:
            return m_isHlsl && !isSpread(e) ? unaryLevel : postfixLevel;
        case Kind::Number:
            return e.number < 0 ? unaryLevel : postfixLevel;
        default:
            return e.kind == Kind::Unary ? unaryLevel : postfixLevel;
        }
    }

    /// In brackets if it binds less tightly than its place needs, or if its author liked them.
    QString operand(const Expression &e, int neededLevel) const
    {
        const int level = levelOf(e);
        return level < neededLevel || (e.isBracketed && level < unaryLevel) ? '(' + bare(e) + ')' : bare(e);
    }

    QString gapBefore(const Expression &e) const { return e.startsLine ? '\n' + m_continuation : QString(" "); }

    QString arguments(const Expression &e) const
    {
        const bool isImplied = impliesTypes(e);
        QString text;
        for (const Expression &argument : e.operands)
            text += (text.isEmpty() ? QString() : ',' + gapBefore(argument))
                    + (isImplied ? whole(argument) : bare(argument));
        return text;
    }

    QString infix(const Expression &e, const QString &symbol) const
    {
        const int level = precedenceOf(symbol);
        // DXC warns of any other operator under a bit operator that is not in brackets.
        const auto side = [&](const Expression &inner, int neededLevel) {
            return operand(inner, isBitOperator(symbol) && inner.text != symbol ? unaryLevel : neededLevel);
        };
        return side(e.operands[0], level) + gapBefore(e.operands[1]) + symbol + ' '
               + side(e.operands[1], level + 1);
    }

    static QString number(const Expression &e)
    {
        if (e.type.base == Base::Bool)
            return e.number != 0 ? "true" : "false";
        if (e.type.base == Base::Uint)
            return numberText(e.number) + 'u';
        return e.type.base == Base::Int ? numberText(e.number) : floatText(e.number);
    }

    QString assignment(const Expression &e) const
    {
        const Expression &value = e.operands[1];
        if ((e.text == "+=" || e.text == "-=") && e.type == intType && value.kind == Kind::Number
            && value.number == 1)
            return QString(2, e.text[0]) + bare(e.operands[0]);
        return bare(e.operands[0]) + ' ' + e.text + ' ' + whole(value);
    }

    QString intrinsic(const Expression &e) const
    {
        if (e.intrinsic == findIntrinsic("ddy"))
            return '(' + m_names.dialect().upwardDerivative.arg(arguments(e)) + ')';
        const QString &spelling = m_isHlsl ? e.intrinsic->hlsl : e.intrinsic->glsl;
        if (spelling.contains("%1"))
            return spelling.arg(arguments(e));
        return (spelling.isEmpty() ? e.intrinsic->name : spelling) + '(' + arguments(e) + ')';
    }

    QString sample(const Expression &e) const
    {
        QString text = m_names.dialect().patternFor(e);
        text.replace("{texture}", m_names.of(*e.declaration))
            .replace("{sampler}", e.declaration->sampling.sampler);
        const QStringList blanks =
            e.mip == Mip::Gradients ? QStringList{"{place}", "{ddx}", "{ddy}"} : QStringList{"{place}", "{level}"};
        for (size_t i = 0; i < e.operands.size(); ++i)
            text.replace(blanks[qsizetype(i)], bare(e.operands[i]));
        return text;
    }

    QString zero(const Type &type) const
    {
        if (m_isHlsl)
            return '(' + m_names.of(type) + ")0";
        QStringList members;
        for (const Declaration *member : m_usage.membersOf(*type.structure))
            members.append(bare(zeroOf(member->type)));
        return m_names.of(type) + '(' + members.join(", ") + ')';
    }

    /// HLSL builds and indexes a matrix by rows, GLSL by columns.
    QString byRows(const Type &type, const QString &text) const
    {
        return !m_isHlsl && type.isMatrix && type.length == 0 ? "transpose(" + text + ')' : text;
    }

    /// GLSL lists a matrix by columns, and Godot takes them only as vectors.
    QString construction(const Expression &made) const
    {
        const int size = made.type.size;
        const int width = made.type.width();
        if (m_isHlsl || !made.type.isMatrix)
            return m_names.of(made.type) + '(' + arguments(made) + ')';
        if (std::cmp_not_equal(made.operands.size(), size * width))
            return byRows(made.type, m_names.of(matrixType(width, size)) + '(' + arguments(made) + ')');
        QStringList columns;
        for (int column = 0; column < width; ++column) {
            QStringList numbers;
            for (int row = 0; row < size; ++row)
                numbers.append(bare(made.operands[row * width + column]));
            columns.append(m_names.of(floatType(size)) + '(' + numbers.join(", ") + ')');
        }
        return m_names.of(made.type) + '(' + columns.join(", ") + ')';
    }

    QString bare(const Expression &e) const
    {
        switch (e.kind) {
        case Kind::Number:
            return number(e);
        case Kind::Name:
            return m_names.of(*e.declaration);
        case Kind::Member:
            return operand(e.operands[0], postfixLevel) + '.' + m_names.of(*e.declaration);
        case Kind::Swizzle:
            return operand(e.operands[0], postfixLevel) + '.' + e.text;
        case Kind::Index:
            return byRows(e.operands[0].type, operand(e.operands[0], postfixLevel)) + '[' + bare(e.operands[1])
                   + ']';
        case Kind::Call:
            return m_names.of(*e.declaration) + '(' + arguments(e) + ')';
        case Kind::Cast:
            return cast(e);
        case Kind::List:
            return m_isHlsl ? '{' + arguments(e) + '}'
                            : QString("%1[%2](%3)")
                                  .arg(m_names.of(e.type), QString::number(e.type.length), arguments(e));
        case Kind::Unary:
            return e.text + operand(e.operands[0], postfixLevel);
        case Kind::Binary:
            return infix(e, e.text);
        case Kind::Conditional:
            return operand(e.operands[0], 1) + " ? " + operand(e.operands[1], 1) + " : "
                   + operand(e.operands[2], conditionalLevel);
        case Kind::Assign:
            return assignment(e);
        case Kind::Intrinsic:
            return intrinsic(e);
        case Kind::Construct:
            return construction(e);
        case Kind::Product:
            return m_isHlsl ? "mul(" + arguments(e) + ')' : infix(e, "*");
        case Kind::Sample:
            return sample(e);
        case Kind::Zero:
            return zero(e.type);
        }
        Q_UNREACHABLE();
    }

    const Usage &m_usage;
    const Names &m_names;
    QString m_continuation;
    bool m_isHlsl;
};

} // namespace

QString printExpression(const Expression &expression, const Usage &usage, const Names &names,
                        const QString &continuation)
{
    return ExpressionPrinter(usage, names, continuation).whole(expression);
}

} // namespace glint::language
