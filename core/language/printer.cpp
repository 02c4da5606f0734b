#include "core/language/printer.h"

#include "core/base/text.h"
#include "core/language/conversions.h"
#include "core/language/intrinsics.h"

#include <QScopedValueRollback>

#include <cmath>
#include <ranges>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

// Beyond the binary operators' precedences.
constexpr int assignLevel = -1;
constexpr int conditionalLevel = 0;
constexpr int unaryLevel = 7;
constexpr int postfixLevel = 8;

class Printer
{
public:
    Printer(const Usage &usage, Names &names)
        : m_usage(usage), m_names(names), m_isHlsl(names.dialect().family == Dialect::Family::Hlsl)
    {
    }

    QString global(const Declaration &declared)
    {
        m_text.clear();
        comments(declared.remarks);
        if (declared.kind == Declaration::Kind::Struct)
            structure(declared);
        else if (declared.kind == Declaration::Kind::Function)
            function(declared);
        else
            line((m_isHlsl ? "static const " : "const ") + variable(declared) + ';', declared.remarks);
        return m_text;
    }

private:
    QString indent(int extra = 0) const { return QString(4 * qsizetype(m_depth + extra), ' '); }

    void line(const QString &code, const Remarks &remarks = {})
    {
        const QString after = commentText(remarks.after);
        m_text += indent() + code + (after.isEmpty() ? QString() : " // " + after) + '\n';
    }

    void comments(const Remarks &remarks)
    {
        for (const QString &comment : remarks.before)
            line(commentText("// " + comment));
    }

    QString variable(const Declaration &declared) const
    {
        QString text = m_names.of(declared.type) + ' ' + m_names.of(declared);
        if (declared.type.length > 0)
            text += QString("[%1]").arg(declared.type.length);
        return declared.value ? text + " = " + bare(*declared.value) : text;
    }

    void structure(const Declaration &declared)
    {
        line("struct " + m_names.of(declared) + " {");
        ++m_depth;
        for (const Declaration *member : m_usage.membersOf(declared)) {
            comments(member->remarks);
            line(variable(*member) + ';', member->remarks);
        }
        --m_depth;
        line("};");
    }

    void function(const Declaration &declared)
    {
        static const QStringList passings{"", "out ", "inout "};
        m_names.enterScope();
        QStringList parameters;
        for (const auto &parameter : declared.parts) {
            m_names.addLocal(*parameter);
            parameters.append(passings[int(parameter->passing)] + variable(*parameter));
        }
        line(m_names.of(declared.type) + ' ' + m_names.of(declared) + '(' + parameters.join(", ") + ") {");
        block(declared.body);
        line("}");
        m_names.leaveScope();
    }

    void block(const std::vector<Statement> &statements)
    {
        ++m_depth;
        m_names.enterScope();
        for (const Statement &one : statements) {
            if (one.remarks.followsBlankLine && &one != &statements.front())
                m_text += '\n';
            comments(one.remarks);
            statement(one);
        }
        m_names.leaveScope();
        --m_depth;
    }

    void choice(const Statement &s, const QString &opening)
    {
        line(opening + "if (" + bare(*s.value) + ") {", s.remarks);
        block(s.body);
        if (s.otherwise.size() == 1 && s.otherwise[0].kind == Statement::Kind::If) {
            choice(s.otherwise[0], "} else ");
            return;
        }
        if (!s.otherwise.empty()) {
            line("} else {");
            block(s.otherwise);
        }
        line("}");
    }

    void loop(const Statement &s)
    {
        m_names.enterScope();
        m_names.addLocal(*s.variable);
        const QScopedValueRollback inner(m_beforeBreak, QString());
        const int maxRounds = m_names.dialect().maxRounds;
        const bool isTooLong = maxRounds > 0 && s.rounds.bySliders > maxRounds;
        if (isTooLong) {
            loopInBatches(s, maxRounds);
        } else {
            line(QString("for (%1; %2; %3) {").arg(variable(*s.variable), bare(*s.value), bare(*s.step)));
            block(s.body);
            line("}");
        }
        m_names.leaveScope();
    }

    /// One long loop as two short ones, one inside the other.
    void loopInBatches(const Statement &s, int batchSize)
    {
        const Declaration batchCounter{.name = "batch"};
        const Declaration roundCounter{.name = "turn"};
        m_names.addLocal(batchCounter);
        m_names.addLocal(roundCounter);
        const QString batch = m_names.of(batchCounter);
        const QString batches = numberText(std::ceil(s.rounds.most / batchSize));
        m_beforeBreak = batch + " = " + batches + "; ";

        line(QString("{ // In batches, since one loop has at most %1 rounds here.").arg(batchSize));
        ++m_depth;
        line(variable(*s.variable) + ';');
        line(QString("for (int %1 = 0; %1 < %2; ++%1) {").arg(batch, batches));
        ++m_depth;
        line(QString("for (int %1 = 0; %1 < %2 && %3; ++%1, %4) {")
                 .arg(m_names.of(roundCounter), QString::number(batchSize), bare(*s.value), bare(*s.step)));
        block(s.body);
        line("}");
        --m_depth;
        line("}");
        --m_depth;
        line("}");
    }

    void statement(const Statement &s)
    {
        switch (s.kind) {
        case Statement::Kind::Block:
            line("{");
            block(s.body);
            line("}");
            break;
        case Statement::Kind::Declare:
            m_names.addLocal(*s.variable);
            line(variable(*s.variable) + ';', s.remarks);
            break;
        case Statement::Kind::Evaluate:
            line(bare(*s.value) + ';', s.remarks);
            break;
        case Statement::Kind::If:
            choice(s, {});
            break;
        case Statement::Kind::For:
            loop(s);
            break;
        case Statement::Kind::Return:
            line(s.value ? "return " + bare(*s.value) + ';' : QString("return;"), s.remarks);
            break;
        case Statement::Kind::Break:
            line(m_beforeBreak + "break;", s.remarks);
            break;
        case Statement::Kind::Continue:
            line("continue;", s.remarks);
            break;
        case Statement::Kind::Discard:
            line("discard;", s.remarks);
            break;
        }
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
            return m_isHlsl ? unaryLevel : postfixLevel;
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

    QString gapBefore(const Expression &e) const { return e.startsLine ? '\n' + indent(2) : QString(" "); }

    QString arguments(const Expression &e) const
    {
        QString text;
        for (const Expression &argument : e.operands)
            text += (text.isEmpty() ? QString() : ',' + gapBefore(argument)) + bare(argument);
        return text;
    }

    QString infix(const Expression &e, const QString &symbol) const
    {
        const int level = precedenceOf(symbol);
        return operand(e.operands[0], level) + gapBefore(e.operands[1]) + symbol + ' '
               + operand(e.operands[1], level + 1);
    }

    static QString number(const Expression &e)
    {
        if (e.type.base == Base::Bool)
            return e.number != 0 ? "true" : "false";
        return e.type.base == Base::Int ? numberText(e.number) : floatText(e.number);
    }

    QString assignment(const Expression &e) const
    {
        const Expression &value = e.operands[1];
        if ((e.text == "+=" || e.text == "-=") && e.type == intType && value.kind == Kind::Number
            && value.number == 1)
            return QString(2, e.text[0]) + bare(e.operands[0]);
        return bare(e.operands[0]) + ' ' + e.text + ' ' + bare(value);
    }

    QString intrinsic(const Expression &e) const
    {
        const QString &spelling = m_isHlsl ? e.intrinsic->hlsl : e.intrinsic->glsl;
        if (spelling.contains("%1"))
            return spelling.arg(arguments(e));
        return (spelling.isEmpty() ? e.intrinsic->name : spelling) + '(' + arguments(e) + ')';
    }

    QString sample(const Expression &e) const
    {
        const Dialect &dialect = m_names.dialect();
        const bool isSpecial = e.declaration->sampling.isNormalMap && !dialect.sampleNormalMap.isEmpty();
        return (isSpecial ? dialect.sampleNormalMap : dialect.sample)
            .arg(m_names.of(*e.declaration), arguments(e));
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
        if (m_isHlsl || !made.type.isMatrix || std::cmp_not_equal(made.operands.size(), size * size))
            return byRows(made.type, m_names.of(made.type) + '(' + arguments(made) + ')');
        QStringList columns;
        for (int column = 0; column < size; ++column) {
            QStringList numbers;
            for (int row = 0; row < size; ++row)
                numbers.append(bare(made.operands[row * size + column]));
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
            return m_isHlsl ? '(' + m_names.of(e.type) + ')' + operand(e.operands[0], postfixLevel)
                            : m_names.of(e.type) + '(' + arguments(e) + ')';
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
    Names &m_names;
    bool m_isHlsl;
    QString m_text;
    QString m_beforeBreak; ///< What a break must do first, to leave both halves of a loop in batches.
    int m_depth = 0;
};

} // namespace

QString print(const Usage &usage, Names &names)
{
    using DeclarationKind = Declaration::Kind;
    Printer printer(usage, names);
    QStringList pieces;
    for (const DeclarationKind kind :
         {DeclarationKind::Constant, DeclarationKind::Struct, DeclarationKind::Function}) {
        for (const Declaration *declared : usage.globals()) {
            if (declared->kind == kind && !declared->isExternal)
                pieces.append(printer.global(*declared));
        }
    }
    return pieces.join('\n');
}

QString floatText(double number)
{
    const QString text = numberText(roundToDigits(number, 9));
    return text.contains('.') || text.contains('e') ? text : text + ".0";
}

} // namespace glint::language
