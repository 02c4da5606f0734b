#include "core/language/printer.h"

#include "core/base/text.h"
#include "core/language/expression_printer.h"
#include "core/language/flow.h"
#include "core/language/fxc_warnings.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

#include <cmath>

namespace glint::language {
namespace {

constexpr double maxUnrolledCost = 500;

/// Whether it is `if (x < 0.0) discard;`.
bool isClip(const Statement &choice)
{
    const Expression &condition = *choice.value;
    return choice.body.size() == 1 && choice.body[0].kind == Statement::Kind::Discard && choice.otherwise.empty()
           && condition.kind == Expression::Kind::Binary && condition.text == "<"
           && condition.operands[1].kind == Expression::Kind::Number && condition.operands[1].number == 0
           && condition.operands[0].type == floatType();
}

class Printer
{
public:
    Printer(const Usage &usage, Names &names, LineMarks marks)
        : m_usage(usage), m_names(names), m_marks(marks), m_isHlsl(names.dialect().family == Dialect::Family::Hlsl)
    {
    }

    QString global(const Declaration &declared)
    {
        m_text.clear();
        m_isOfEffect = declared.isOfEffect;
        comments(declared.remarks);
        markLine(declared.at);
        if (declared.kind == Declaration::Kind::Struct)
            structure(declared);
        else if (declared.kind == Declaration::Kind::Function)
            function(declared);
        else if (declared.kind == Declaration::Kind::Static)
            line((m_isHlsl ? "static " : "") + variable(declared) + ';', declared.remarks);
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

    QString bare(const Expression &e) const { return printExpression(e, m_usage, m_names, indent(2)); }

    void markLine(const Position &at)
    {
        if (m_marks == LineMarks::Effect)
            m_text += QString("#line %1\n").arg(m_isOfEffect ? at.line : firstOwnLine);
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
        QString marks;
        for (const Mark &mark : m_names.dialect().isEffect ? declared.marks : QList<Mark>())
            marks += '[' + mark.name + (mark.argument.isEmpty() ? QString() : '(' + mark.argument + ')') + "] ";
        line(marks + m_names.of(declared.type) + ' ' + m_names.of(declared) + '(' + parameters.join(", ") + ") {");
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
            markLine(one.at);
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

    /// Left to itself in shader model 3, FXC runs through a long loop to write it out, and takes minutes.
    /// [fastopt] saves the most, but under it FXC can give a plain count's bound the wrong sign.
    QString hint(const Statement &loop) const
    {
        if (loop.rounds.isUnrolled)
            return "[unroll] ";
        const bool isLong = loop.rounds.isLimited || loop.rounds.most * costOf(loop.body) > maxUnrolledCost;
        if (!m_names.dialect().isModel3 || !isLong)
            return {};
        return loop.value->text == "&&" ? "[fastopt] " : "[loop] ";
    }

    void loop(const Statement &s)
    {
        const QScopedValueRollback inner(m_beforeBreak, QString());
        const double maxRounds = m_names.dialect().maxRounds();
        if ((s.rounds.isLimited ? s.rounds.bySliders : s.rounds.most) > maxRounds && !s.rounds.isUnrolled) {
            m_names.enterScope();
            loopInBatches(s, int(maxRounds));
            m_names.leaveScope();
            return;
        }
        if (!m_isHlsl)
            m_names.enterScope();
        m_names.addCounter(*s.variable);
        line(QString("%1for (%2; %3; %4) {").arg(hint(s), variable(*s.variable), bare(*s.value), bare(*s.step)),
             {.after = s.rounds.isLimited ? "limited, so that no value can hang the GPU" : ""});
        block(s.body);
        line("}");
        if (!m_isHlsl)
            m_names.leaveScope();
    }

    /// One long loop as two short ones, one inside the other.
    void loopInBatches(const Statement &s, int batchSize)
    {
        const Declaration batchCounter{.name = "batch"};
        const Declaration roundCounter{.name = "turn"};
        m_names.addLocal(*s.variable);
        m_names.addLocal(batchCounter);
        m_names.addLocal(roundCounter);
        const QString batch = m_names.of(batchCounter);
        const QString batches = numberText(std::ceil(s.rounds.most / batchSize));
        m_beforeBreak = batch + " = " + batches + "; ";

        line(QString("{ // In batches, since one loop has at most %1 rounds here.").arg(batchSize));
        ++m_depth;
        line(variable(*s.variable) + ';');
        line(QString("[fastopt] for (int %1 = 0; %1 < %2 && %3; ++%1) {").arg(batch, batches, bare(*s.value)));
        ++m_depth;
        line(QString("[fastopt] for (int %1 = 0; %1 < %2 && %3; ++%1, %4) {")
                 .arg(m_names.of(roundCounter), QString::number(batchSize), bare(*s.value), bare(*s.step)));
        block(s.body);
        line("}");
        --m_depth;
        line("}");
        --m_depth;
        line("}");
    }

    void local(const Declaration &declared, const Remarks &remarks)
    {
        m_names.addLocal(declared);
        if (m_isHlsl || !declared.type.structure || declared.type.length == 0) {
            line(variable(declared) + ';', remarks);
            return;
        }
        // Godot has no constructor for an array of structs.
        const QString name = m_names.of(declared);
        line(QString("%1 %2[%3];").arg(m_names.of(declared.type), name).arg(declared.type.length), remarks);
        for (int i = 0; i < declared.type.length; ++i)
            line(QString("%1[%2] = %3;").arg(name, QString::number(i), bare(declared.value->operands[i])));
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
            local(*s.variable, s.remarks);
            break;
        case Statement::Kind::Evaluate:
            line(bare(*s.value) + ';', s.remarks);
            break;
        case Statement::Kind::If:
            if (m_isHlsl && isClip(s))
                line("clip(" + bare(s.value->operands[0]) + ");", s.remarks);
            else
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
            line(m_isHlsl ? "clip(-1.0);" : "discard;", s.remarks); // FXC stumbles over more than one discard
            break;
        }
    }

    const Usage &m_usage;
    Names &m_names;
    LineMarks m_marks;
    bool m_isHlsl;
    bool m_isOfEffect = false; ///< Of the global in hand.
    QString m_text;
    QString m_beforeBreak; ///< What a break must do first, to leave both halves of a loop in batches.
    int m_depth = 0;
};

} // namespace

QString print(const Usage &usage, Names &names, LineMarks marks)
{
    using DeclarationKind = Declaration::Kind;
    Printer printer(usage, names, marks);
    QStringList pieces;
    if (const QString pragmas = fxcPragmas(usage);
        !pragmas.isEmpty() && names.dialect().family == Dialect::Family::Hlsl && !names.dialect().isEffect)
        pieces.append(pragmas);
    for (const DeclarationKind kind : {DeclarationKind::Constant, DeclarationKind::Struct, DeclarationKind::Static,
                                       DeclarationKind::Function}) {
        for (const Declaration *declared : usage.globals()) {
            if (declared->kind == kind && !declared->isExternal && !names.isKnown(*declared))
                pieces.append(printer.global(*declared));
        }
    }
    if (marks == LineMarks::Effect)
        pieces.append(QString("#line %1\n").arg(firstOwnLine));
    return pieces.join('\n');
}

QString floatText(double number)
{
    static const QRegularExpression padding(R"(e\+?(-?)0*)");
    const QString text = numberText(roundToDigits(number, 9)).replace(padding, "e\\1");
    return text.contains('.') || text.contains('e') ? text : text + ".0";
}

} // namespace glint::language
