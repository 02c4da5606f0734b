#pragma once

#include "core/language/properties_block.h"
#include "core/language/syntax.h"

#include <QHash>
#include <QPoint>
#include <QSet>

namespace glint::graph {

// A function's body as data flow. A statement is a step, its expression is a tree of terms, and each read of a
// variable knows the step that wrote what it reads. A place is a variable or one member of it: "s", "s.normal".

using language::Base;
using language::Numbers;
using language::Span;
using language::Type; ///< Base::Void also stands for a type that is not known.

using TermId = qsizetype;
using StepId = qsizetype;
constexpr qsizetype none = -1;

/// Where a term stands: as an operand of another, or as the whole value of a step.
struct Slot
{
    TermId parent = none;
    qsizetype index = 0;
    StepId step = none;
};

/// What the layout comment keeps of a term.
struct Placement
{
    std::optional<QPoint> position;
    bool isFolded = false;
    QList<QPoint> route; ///< The points that the wire into the term's slot goes through.
};

struct Term
{
    enum class Kind {
        Number,
        Read, ///< Of the place `text`. A whole struct's operands are the members that were set since.
        Operator,
        Call,
        Cast,
        Select, ///< A swizzle, or a member of what is no variable.
        Index,
        Patch, ///< An assignment to a part of operand 0. `text` is what stands between the two: ".x +=".
        Code,  ///< A statement that stays text. Its operands are the places that it mentions.
    };

    Kind kind = Kind::Number;
    QString text;
    QList<TermId> operands;
    Type type;
    double number = 0;

    StepId from = none;         ///< Of a read: none for what the function starts with, or for a global.
    bool isByName = false;      ///< Of a read: no other variable can take this one's place.
    bool isOnlyWritten = false; ///< Of such a read: its value does not matter.

    QStringList pieces;     ///< Of code: the text around its mentions.
    QList<qsizetype> holes; ///< Of code: the operand that follows each piece but the last.
    QSet<QString> innerNames;
    bool usesMacro = false; ///< Of code: it may mean something else in another place.

    bool isBracketed = false;
    bool startsLine = false;
    qsizetype offset = none; ///< In the effect's text.
    Placement placement;
    Slot slot;

    bool isWire() const { return kind == Kind::Read && from != none; }
};

struct Write
{
    QString place;
    Type type;
    bool declares = false;
};

struct Step
{
    enum class Kind { Declare, Assign, Return, Action };

    Kind kind = Kind::Declare;
    TermId value = none;
    QList<Write> writes; ///< A declaration or an assignment has one.
    QString qualifiers;  ///< "const "
    QString typeName;    ///< As the declaration spells it.
    bool isCompound = false;
    bool mayReturn = false;   ///< Of an action, which nothing with an effect may then move across.
    bool followsType = false; ///< A declaration that converts nothing, and so changes its type with its value.
    bool isUnnamed = false;   ///< Glint chose its name, and drops it when the value has one use.

    QString lead;    ///< The space and the comments before it.
    QString tail;    ///< A comment on the rest of its line.
    QString source;  ///< As written. Of `float a, b;`, the first step has all of it.
    QString printed; ///< What it printed as when it was read. While that holds, `source` is kept.
    QStringList innerComments;
    int declarators = 1; ///< How many steps `source` spells; 0 if an earlier step has it.
    Span span;
    Placement placement; ///< Of a declaration without a value.

    const QString &place() const { return writes.first().place; }
    bool stores() const { return kind == Kind::Declare || kind == Kind::Assign; }
};

struct Parameter
{
    QString name;
    Type type;
    language::Passing passing = language::Passing::In;
    bool hasDefault = false;

    bool isOutput() const { return passing != language::Passing::In; }
};

struct Body
{
    QList<Parameter> parameters;
    Type result;
    QList<Term> terms; ///< Terms and steps keep their ids, also when nothing uses them any more.
    QList<Step> steps;
    QList<StepId> order;
    QString opening; ///< A comment on the line of the brace.
    QString closing; ///< What follows the last statement.
    QString indent = "    ";

    TermId add(Term term);
    TermId addNumber(double number, Base base = Base::Float);
    /// A number, or a constructor of numbers.
    TermId addConstant(const Type &type, const Numbers &numbers);
    TermId addRead(const QString &place, const Type &type, StepId from);
    /// Of a term in this body or another, with all its operands.
    TermId addCopy(const Body &source, TermId term);
    StepId insert(Step step, qsizetype position);

    /// Changes the margin of all of its lines.
    void indentBy(const QString &margin);

    TermId at(const Slot &slot) const;
    void put(const Slot &slot, TermId term);
    StepId stepOf(TermId term) const;
    /// Operands first.
    QList<TermId> termsUnder(TermId term) const;
    QList<TermId> readsOf(StepId step) const;
    /// The reads of what a step wrote.
    QList<TermId> readersOf(StepId step) const;
    const Parameter *parameter(const QString &place) const;

    /// The numbers of a literal, or of a vector of literals.
    std::optional<Numbers> constantOf(TermId term) const;
    /// An input or a property, or a part of one that has no node of its own.
    bool isSource(TermId term) const;
    /// Of such a term, without brackets: "s.uv.x".
    QString sourceName(TermId term) const;
};

/// "s" for "s.normal".
QString variableOf(const QString &place);
bool overlap(const QString &a, const QString &b);
/// A number or a matrix, which a wire can carry and a variable can hold a copy of.
bool isValue(const Type &type);
QString spelledNumber(double number, Base base);

/// Follows, step by step, which one last wrote each place.
class Writers
{
public:
    void note(StepId id, const Step &step);
    StepId of(const QString &place) const;
    /// The members of a struct that were written after all of it was.
    QStringList membersSince(const QString &variable) const;

private:
    QHash<QString, QMap<QString, StepId>> m_byVariable;
};

/// As things stand before a position in the order.
Writers writersBefore(const Body &body, qsizetype position);

} // namespace glint::graph
