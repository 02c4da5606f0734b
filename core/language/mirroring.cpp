#include "core/language/mirroring.h"

#include "core/language/interpreter.h"
#include "core/language/intrinsics.h"

#include <map>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

/// What a mirror does to one number. In X, a vector is (Negated, Kept, Kept), and the cross product of two is
/// (Kept, Negated, Negated). Zero is both kept and negated.
enum class Reflection { Zero, Kept, Negated, Unknown };

/// Of each of a value's Numbers.
using Reflections = std::vector<Reflection>;

bool isKept(Reflection reflection)
{
    return reflection == Reflection::Zero || reflection == Reflection::Kept;
}

bool areKept(const Reflections &reflections)
{
    return std::ranges::all_of(reflections, isKept);
}

/// Of a sum, or of a number that may be either.
Reflection operator+(Reflection a, Reflection b)
{
    if (a == Reflection::Zero || b == Reflection::Zero)
        return std::max(a, b);
    return a == b ? a : Reflection::Unknown;
}

Reflection operator*(Reflection a, Reflection b)
{
    if (a == Reflection::Unknown || b == Reflection::Unknown)
        return Reflection::Unknown;
    if (a == Reflection::Zero || b == Reflection::Zero)
        return Reflection::Zero;
    return a == b ? Reflection::Kept : Reflection::Negated;
}

/// Of a function that is not odd, and so may turn 0 into any number.
Reflection keptIf(bool isSo)
{
    return isSo ? Reflection::Kept : Reflection::Unknown;
}

/// A scalar beside a vector stands for each of its components.
Reflection reflectionAt(const Reflections &value, size_t component)
{
    return value[value.size() > 1 ? component : 0];
}

Reflections reflectionsOf(const Type &type, const std::function<Reflection(size_t)> &ofNumber)
{
    Reflections all;
    for (int i = 0; i < type.numberCount(); ++i)
        all.push_back(ofNumber(size_t(i)));
    return all;
}

Reflection reflectionOfConstant(double number)
{
    return number == 0 ? Reflection::Zero : Reflection::Kept;
}

Reflection reflectionOfOperator(QChar symbol, Reflection a, Reflection b)
{
    if (symbol == '+' || symbol == '-')
        return a + b;
    if (symbol == '*')
        return a * b;
    if (symbol == '/' && b != Reflection::Zero)
        return a * b;
    return keptIf(isKept(a) && isKept(b));
}

/// One number of a function that takes its arguments' components one at a time.
Reflection reflectionOfComponent(const QString &name, const std::vector<Reflections> &arguments, size_t i)
{
    static const QSet<QString> odd{"sin",   "tan",   "asin",    "atan",    "sinh", "tanh", "sign",
                                   "trunc", "round", "radians", "degrees", "ddx",  "ddy"};
    static const QSet<QString> even{"abs", "cos", "cosh", "fwidth"};
    const auto at = [&](size_t argument) { return reflectionAt(arguments[argument], i); };
    if (odd.contains(name))
        return at(0);
    if (even.contains(name))
        return keptIf(at(0) != Reflection::Unknown);
    if (name == "lerp")
        return at(0) + (at(0) + at(1)) * at(2);
    return keptIf(
        std::ranges::all_of(arguments, [&](const Reflections &a) { return isKept(reflectionAt(a, i)); }));
}

Reflection reflectionOfDot(const Reflections &a, const Reflections &b)
{
    Reflection sum = Reflection::Zero;
    for (size_t i = 0; i < std::max(a.size(), b.size()); ++i)
        sum = sum + reflectionAt(a, i) * reflectionAt(b, i);
    return sum;
}

Reflection reflectionOfIntrinsic(const Expression &call, const std::vector<Reflections> &arguments, size_t i)
{
    const QString &name = call.intrinsic->name;
    const Reflections &a = arguments.front();
    const Reflections &b = arguments[std::min<size_t>(1, arguments.size() - 1)];
    const auto size = size_t(call.type.size);
    if (name == "dot")
        return reflectionOfDot(a, b);
    if (name == "length" || name == "distance")
        return keptIf(isKept(reflectionOfDot(a, a) + reflectionOfDot(a, b) + reflectionOfDot(b, b)));
    if (name == "cross")
        return a[(i + 1) % 3] * b[(i + 2) % 3] + a[(i + 2) % 3] * b[(i + 1) % 3];
    if (name == "reflect")
        return reflectionAt(a, i) + reflectionOfDot(a, b) * reflectionAt(b, i);
    if (name == "refract")
        return (reflectionAt(a, i) + reflectionAt(b, i))
               * keptIf(isKept(reflectionOfDot(a, b)) && areKept(arguments[2]));
    if (name == "transpose")
        return a[i % size * size + i / size];
    if (call.intrinsic->shape == Intrinsic::Shape::Same || call.intrinsic->shape == Intrinsic::Shape::SameOrInt)
        return reflectionOfComponent(name, arguments, i);
    return keptIf(std::ranges::all_of(arguments, areKept));
}

/// A vector counts as a row on the left and as a column on the right.
Reflection reflectionOfProduct(const Reflections &a, const Reflections &b, size_t size, size_t i)
{
    const size_t columns = b.size() / size;
    Reflection sum = Reflection::Zero;
    for (size_t k = 0; k < size; ++k)
        sum = sum + a[i / columns * size + k] * b[k * columns + i % columns];
    return sum;
}

/// One number of an expression that has no other effect than its value.
Reflection reflectionOf(const Expression &e, const std::vector<Reflections> &operands, size_t i)
{
    const auto size = size_t(e.type.size);
    switch (e.kind) {
    case Kind::Number:
        return reflectionOfConstant(e.number);
    case Kind::Zero:
        return Reflection::Zero;
    case Kind::Cast:
        return reflectionAt(operands[0],
                            e.type.isMatrix ? i / size * size_t(e.operands[0].type.size) + i % size : i);
    case Kind::Unary:
        return e.text == "-" ? operands[0][i] : keptIf(areKept(operands[0]));
    case Kind::Binary:
        return reflectionOfOperator(e.text[0], reflectionAt(operands[0], i), reflectionAt(operands[1], i));
    case Kind::Conditional:
        return operands[1][i] + operands[2][i];
    case Kind::Intrinsic:
        return reflectionOfIntrinsic(e, operands, i);
    case Kind::Product:
        return reflectionOfProduct(operands[0], operands[1], size, i);
    default:
        return keptIf(std::ranges::all_of(operands, areKept));
    }
}

/// Where each number of a member, an element or a swizzle may lie in the whole, as (in the part, in the whole).
std::vector<std::pair<size_t, size_t>> placesInWhole(const Expression &part)
{
    const Type &whole = part.operands[0].type;
    const int count = part.type.numberCount();
    std::vector<std::pair<size_t, size_t>> places;
    const auto addRun = [&](qsizetype first, qsizetype length) {
        for (qsizetype i = 0; i < length; ++i)
            places.emplace_back(i % count, first + i);
    };
    if (part.kind == Kind::Swizzle) {
        for (const QChar letter : part.text)
            places.emplace_back(places.size(), componentOf(letter));
    } else if (part.kind == Kind::Member) {
        addRun(offsetOf(*whole.structure, part.text), count);
    } else if (isConstant(part.operands[1])) {
        addRun(qsizetype(evaluateConstant(part.operands[1])[0]) * count, count);
    } else {
        addRun(0, whole.numberCount());
    }
    return places;
}

/// Follows a function and its mirror image side by side. They take the same path as long as every bool and int is
/// kept, so the order of statements plays no part: a variable is whatever any of them may make it.
class MirrorTracer
{
public:
    struct Outcome
    {
        Reflections result;
        std::vector<Reflections> parameters;
    };

    /// Whether the two may branch, index or discard differently.
    bool mayPart() const { return m_mayPart; }

    Outcome call(const Declaration &function, const std::vector<Reflections> &arguments)
    {
        const std::pair key(&function, arguments);
        if (const auto known = m_outcomes.find(key); known != m_outcomes.end())
            return known->second;
        Variables caller = std::exchange(m_variables, {});
        for (size_t i = 0; i < arguments.size(); ++i)
            m_variables[function.parts[i].get()] = arguments[i];
        for (std::optional<Variables> before; before != m_variables && !m_mayPart;) {
            before = m_variables;
            for (const Statement &statement : function.body)
                forEachStatement(statement, [&](const Statement &inner) { trace(inner, function); });
        }
        Outcome outcome{.result = variable(function)};
        for (const auto &parameter : function.parts)
            outcome.parameters.push_back(variable(*parameter));
        m_variables = std::move(caller);
        return m_outcomes[key] = outcome;
    }

private:
    /// What a function returns goes under the function itself.
    using Variables = std::map<const Declaration *, Reflections>;

    Reflections &variable(const Declaration &declared)
    {
        return m_variables.try_emplace(&declared, declared.type.numberCount(), Reflection::Zero).first->second;
    }

    void widen(const Declaration &declared, const Reflections &given)
    {
        Reflections &held = variable(declared);
        std::ranges::transform(held, given, held.begin(), [](Reflection a, Reflection b) { return a + b; });
    }

    void trace(const Statement &statement, const Declaration &function)
    {
        if (statement.variable)
            widen(*statement.variable, value(statement.variable->value.value()));
        if (statement.step)
            value(*statement.step);
        if (!statement.value)
            return;
        const Reflections found = value(*statement.value);
        if (statement.kind == Statement::Kind::Return)
            widen(function, found);
    }

    Reflections value(const Expression &e)
    {
        std::vector<Reflections> operands;
        operands.reserve(e.operands.size());
        for (const Expression &operand : e.operands)
            operands.push_back(value(operand));
        Reflections found = combine(e, operands);
        m_mayPart |= (e.type.base == Base::Bool || e.type.isInteger()) && !areKept(found);
        return found;
    }

    Reflections combine(const Expression &e, const std::vector<Reflections> &operands)
    {
        Reflections found;
        switch (e.kind) {
        case Kind::Name:
            return named(*e.declaration);
        case Kind::Member:
        case Kind::Index:
        case Kind::Swizzle:
            found.resize(size_t(e.type.numberCount()), Reflection::Zero);
            for (const auto &[inPart, inWhole] : placesInWhole(e))
                found[inPart] = found[inPart] + operands[0][inWhole];
            return found;
        case Kind::List:
        case Kind::Construct:
            for (const Reflections &part : operands)
                found.insert(found.end(), part.begin(), part.end());
            return found;
        case Kind::Call:
            return called(e, operands);
        case Kind::Assign:
            return assigned(e, operands[0], operands[1]);
        default:
            return reflectionsOf(e.type, [&](size_t i) { return reflectionOf(e, operands, i); });
        }
    }

    Reflections named(const Declaration &declared)
    {
        if (const std::optional<Numbers> &numbers = declared.constantValue)
            return reflectionsOf(declared.type,
                                 [&](size_t i) { return reflectionOfConstant((*numbers)[qsizetype(i)]); });
        if (declared.kind == Declaration::Kind::Local || declared.kind == Declaration::Kind::Parameter)
            return variable(declared);
        return reflectionsOf(declared.type, [](size_t) { return Reflection::Kept; });
    }

    Reflections called(const Expression &e, const std::vector<Reflections> &arguments)
    {
        Outcome outcome = call(*e.declaration, arguments);
        for (size_t i = 0; i < arguments.size(); ++i) {
            if (e.declaration->parts[i]->passing != Passing::In)
                store(e.operands[i], outcome.parameters[i]);
        }
        return std::move(outcome.result);
    }

    Reflections assigned(const Expression &e, const Reflections &held, const Reflections &given)
    {
        Reflections result = reflectionsOf(e.type, [&](size_t i) {
            return e.text == "=" ? given[i] : reflectionOfOperator(e.text[0], held[i], reflectionAt(given, i));
        });
        store(e.operands[0], result);
        return result;
    }

    void store(const Expression &target, const Reflections &given)
    {
        if (target.kind == Kind::Name) {
            widen(*target.declaration, given);
            return;
        }
        Reflections whole(size_t(target.operands[0].type.numberCount()), Reflection::Zero);
        for (const auto &[inPart, inWhole] : placesInWhole(target))
            whole[inWhole] = given[inPart];
        store(target.operands[0], whole);
    }

    Variables m_variables;
    std::map<std::pair<const Declaration *, std::vector<Reflections>>, Outcome> m_outcomes;
    bool m_mayPart = false;
};

Reflections mirroredParameter(const Type &type, const QSet<const Declaration *> &worldVectors, int axis)
{
    Reflections all(size_t(type.numberCount()), Reflection::Kept);
    if (!type.structure)
        return all;
    for (const auto &member : type.structure->parts) {
        if (worldVectors.contains(member.get()))
            all[size_t(offsetOf(*type.structure, member->name) + axis)] = Reflection::Negated;
    }
    return all;
}

bool dependsOnAxis(const Declaration &function, const QSet<const Declaration *> &worldVectors, int axis)
{
    std::vector<Reflections> arguments;
    arguments.reserve(function.parts.size());
    for (const auto &parameter : function.parts)
        arguments.push_back(mirroredParameter(parameter->type, worldVectors, axis));
    MirrorTracer tracer;
    const MirrorTracer::Outcome outcome = tracer.call(function, arguments);
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (function.parts[i]->passing != Passing::In && outcome.parameters[i] != arguments[i])
            return true;
    }
    return tracer.mayPart() || !areKept(outcome.result);
}

} // namespace

bool dependsOnAxes(const QList<const Declaration *> &functions, const QSet<const Declaration *> &worldVectors)
{
    return std::ranges::any_of(functions, [&](const Declaration *function) {
        return dependsOnAxis(*function, worldVectors, 0) || dependsOnAxis(*function, worldVectors, 2);
    });
}

} // namespace glint::language
