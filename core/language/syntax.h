#pragma once

#include "core/language/scanner.h"
#include "core/language/type.h"

#include <QVarLengthArray>

#include <functional>
#include <memory>
#include <vector>

namespace glint::language {

struct Intrinsic;

/// A value of any type, flattened: a matrix row by row, a struct member by member.
using Numbers = QVarLengthArray<double, 4>;

/// How a read of a texture picks its mipmap level.
enum class Mip {
    Automatic, ///< By how the place changes between neighbouring pixels.
    Biased,    ///< The same, plus operand 1.
    Level,     ///< Operand 1.
    Gradients, ///< By operands 1 and 2, which are taken for the place's ddx and ddy.
};

/// The parser fills in kind, text and operands. The checker adds the rest, and rewrites the tree so that it means
/// the same in every language.
struct Expression
{
    enum class Kind {
        Number,
        Name,
        Member,
        Index,
        Call,
        Cast, ///< Once checked, also every conversion that was implicit.
        List, ///< In braces. Once checked, only an array's elements.
        Unary,
        Binary,
        Conditional,
        Assign,
        // Only the checker makes these.
        Swizzle,
        Intrinsic,
        Construct,
        Product, ///< mul() with a matrix.
        Sample,  ///< Of `declaration`, at operand 0. `mip` tells what other operands it has.
        Zero,    ///< A struct or array of zeros.
    };

    Kind kind = Kind::Number;
    Position at;
    QString text; ///< A name, an operator or a swizzle.
    std::vector<Expression> operands;
    Type type;
    double number = 0;
    const Declaration *declaration = nullptr;
    const Intrinsic *intrinsic = nullptr;
    bool isBracketed = false;
    bool startsLine = false; ///< The author broke the line before this argument or operand.
    bool isFixed = false;    ///< A literal in place of what only this program has constant, such as a missing map.
    Mip mip = Mip::Automatic;
    bool givesOldValue = false; ///< As parsed: `i++`, and not `++i`.
};

/// How many rounds a checked loop takes.
struct Rounds
{
    double most = 0;
    bool isLimited = false;  ///< `most` is a limit that Glint has put into the loop's condition.
    double bySliders = 0;    ///< Of a limited loop: the most while the sliders stay in their ranges, if they tell.
    bool isUnrolled = false; ///< It compiles only if it is written out.
};

struct Statement
{
    enum class Kind { Block, Declare, Evaluate, If, For, Return, Break, Continue, Discard };

    Kind kind = Kind::Block;
    Position at;
    Remarks remarks;
    std::unique_ptr<Declaration> variable; ///< What is declared, or a loop's counter.
    std::optional<Expression> value;       ///< What is evaluated or returned, or the condition.
    std::optional<Expression> step;
    std::vector<Statement> body;
    std::vector<Statement> otherwise;
    Rounds rounds;
};

enum class Passing { In, Out, InOut };
enum class Interpolation { Perspective, OnScreen, None };

/// How a texture is read in one particular program.
struct Sampling
{
    const Declaration *tiling = nullptr;   ///< Null for a cube.
    const Declaration *rotation = nullptr; ///< Its cosine and sine; null where the UVs are not rotated.
    bool readsSecondUv = false;
    QString sampler;      ///< Its sampler's name, in a language that keeps samplers apart: "linearRepeat".
    bool isBound = false; ///< If not, it reads as `unset` and is declared nowhere.
    bool isNormalMap = false;
    bool flipsGreen = false;
    Numbers unset;
    QString reader;   ///< A function of a place and a level, which is called in place of a read.
    QString finisher; ///< A function that each texel goes through.
};

/// The operations in one function: far above any real effect, and few enough that a typing slip cannot hang the
/// GPU or the compiler.
constexpr double maxCost = 200'000;

/// An attribute before a function: `[Vertex]`, `[Vertex(Outline)]`.
struct Mark
{
    Position at;
    QString name;
    QString argument;
};

struct Declaration
{
    enum class Kind {
        Local,
        Parameter,
        Member,
        Constant,
        Uniform,
        Struct,
        Function,
        Static, ///< A global variable. It has its value once initializeStatics() has run.
    };

    Kind kind = Kind::Local;
    QString name;
    QString typeName;
    Position at;
    Remarks remarks;
    Passing passing = Passing::In;
    bool isConst = false;
    bool isArray = false;
    std::optional<Expression> length;
    std::optional<Expression> value;
    std::vector<std::unique_ptr<Declaration>> parts; ///< A function's parameters, or a struct's members.
    std::vector<Statement> body;
    QList<Mark> marks;
    bool isExternal = false; ///< A function with no body, which the target's template provides.

    Type type;                            ///< A function's is what it returns.
    std::optional<Numbers> constantValue; ///< Where it is known without running anything.
    std::optional<std::pair<double, double>> counterRange;
    double cost = 0;          ///< Of a function: roughly, the operations in one call.
    bool readsInputs = false; ///< Of a function: its result depends on more than its arguments.
    bool isOfEffect = false;  ///< Of a global: it is the effect's, not Glint's own.
    bool isProperty = false;  ///< Of a uniform: a material holds its value.
    std::optional<std::pair<double, double>> slider; ///< Of a property: what its row spans, if that has ends.
    Sampling sampling;
    QString semantic; ///< In capitals.
    Interpolation interpolation = Interpolation::Perspective;
};

using Declarations = std::vector<std::unique_ptr<Declaration>>;

/// Whether a place is in one of Glint's own files, in code that is made of several.
inline bool isInLibrary(const Position &at)
{
    return at.file.startsWith(u"preset:");
}

/// Whether Glint fills a struct in. It does so with a Surface to which an effect has added members, too.
bool isFilledByGlint(const Declaration &structure);

/// Visit every expression, parents first.
void forEachExpression(const Expression &expression, const std::function<void(const Expression &)> &visit);
void forEachExpression(const Statement &statement, const std::function<void(const Expression &)> &visit);
void forEachStatement(const Statement &statement, const std::function<void(const Statement &)> &visit);

/// Edit every expression, operands first.
void editEach(Expression &expression, const std::function<void(Expression &)> &edit);
void editEach(std::vector<Statement> &statements, const std::function<void(Expression &)> &edit);
void editEach(Declaration &declared, const std::function<void(Expression &)> &edit);

/// A statement's whole expressions, without those of the statements inside it.
QList<Expression *> ownExpressions(Statement &statement);
void editOwnExpressions(Statement &statement, const std::function<void(Expression &)> &edit);
/// Edit every statement, parents first.
void editStatements(std::vector<Statement> &statements, const std::function<void(Statement &)> &edit);

/// Whether a loop has a break, a continue or a return anywhere in it.
bool leavesEarly(const Statement &loop);

/// The index that a swizzle's letter names, or -1.
int componentOf(QChar letter);

/// How tightly a binary operator binds, from 1 (`||`) up; 0 for anything else.
int precedenceOf(const QString &symbol);
/// Whether a binary operator compares, or joins conditions.
bool givesBool(const QString &symbol);
/// `&`, `|`, `^`, `~`, `<<` or `>>`, perhaps as a compound assignment.
bool isBitOperator(const QString &symbol);

} // namespace glint::language
