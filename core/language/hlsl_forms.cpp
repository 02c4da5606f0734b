#include "core/language/hlsl_forms.h"

#include "core/language/building.h"
#include "core/language/call_checker.h"
#include "core/language/conversions.h"
#include "core/language/expression_checker.h"
#include "core/language/interpreter.h"
#include "core/language/operator_checker.h"

#include <QRegularExpression>

namespace glint::language {
namespace {

using Kind = Expression::Kind;
using Values = std::vector<Expression>;

Expression madeOf(const Type &type, Values parts)
{
    const Position at = parts.front().at;
    return {.kind = Kind::Construct, .at = at, .operands = std::move(parts), .type = type};
}

Expression componentAt(const Expression &value, int index)
{
    return value.type.isVector() ? swizzleOf(value, QString("xyzw").at(index)) : value;
}

/// Adds the numbers and vectors that a value is made of.
void flatten(const Expression &value, Values &into, const Context &context)
{
    const Type &type = value.type;
    if (type.isPlain() || (value.kind == Kind::Construct && value.type.isMatrix)) {
        for (const Expression &part : type.isPlain() ? Values{value} : value.operands)
            into.push_back(part);
        return;
    }
    requireRepeatable(value, context);
    for (int i = 0; i < (type.length > 0 ? type.length : type.isMatrix ? type.size : 0); ++i)
        flatten(elementOf(value, i), into, context);
    for (size_t i = 0; type.length == 0 && type.structure && i < type.structure->parts.size(); ++i)
        flatten(memberOf(value, *type.structure->parts[i]), into, context);
}

void flattenList(Expression list, Values &into, const Context &context)
{
    if (list.kind != Kind::List)
        flatten(checked(std::move(list), context), into, context);
    else
        std::ranges::for_each(list.operands,
                              [&](Expression &part) { flattenList(std::move(part), into, context); });
}

/// Builds values of numbers and vectors, which it takes in order. There must be enough of them.
class Filler
{
public:
    Filler(Values parts, const Context &context) : m_parts(std::move(parts)), m_context(context) {}

    Expression take(const Type &type)
    {
        Values parts;
        if (type.length > 0) {
            std::generate_n(std::back_inserter(parts), type.length, [&] { return take(type.element()); });
            return {.kind = Kind::List, .operands = std::move(parts), .type = type};
        }
        if (type.structure) {
            for (const auto &member : type.structure->parts)
                parts.push_back(take(member->type));
            return callOf(m_context.makerOf(*type.structure), std::move(parts));
        }
        if (type.isMatrix) {
            std::generate_n(std::back_inserter(parts), type.size, [&] { return take(floatType(type.width())); });
            return madeOf(type, std::move(parts));
        }
        if (m_component == 0 && m_parts[m_next].type.size == type.size)
            return converted(m_parts[m_next++], type);
        std::generate_n(std::back_inserter(parts), type.size, [&] { return converted(number(), {type.base}); });
        return type.size == 1 ? parts[0] : madeOf(type, std::move(parts));
    }

private:
    Expression number()
    {
        const Expression &part = m_parts[m_next];
        if (part.type.isVector())
            requireRepeatable(part, m_context);
        Expression taken = componentAt(part, m_component);
        if (++m_component == part.type.size) {
            m_component = 0;
            ++m_next;
        }
        return taken;
    }

    Values m_parts;
    const Context &m_context;
    size_t m_next = 0;
    int m_component = 0;
};

int countOf(const Values &parts)
{
    return std::ranges::fold_left(parts, 0, [](int sum, const Expression &part) { return sum + part.type.size; });
}

/// One element of a matrix that an assignment writes.
struct Slot
{
    Expression row;
    Expression column;
};

/// The matrix that a target is a part of, and its elements in the target's order; null if there is none.
const Expression *slotsOf(const Expression &target, std::vector<Slot> &found)
{
    const auto index = [](int number) { return literal(intType, {double(number)}); };
    if (target.kind == Kind::Construct) {
        const Expression *matrix = nullptr;
        for (const Expression &part : target.operands)
            matrix = slotsOf(part, found);
        return matrix;
    }
    if (target.kind != Kind::Index && target.kind != Kind::Swizzle)
        return nullptr;
    const Expression &whole = target.operands[0];
    if (whole.type.isOneMatrix()) {
        for (int column = 0; column < whole.type.width(); ++column)
            found.push_back({target.operands[1], index(column)});
        return &whole;
    }
    std::vector<Slot> ofWhole;
    const Expression *matrix = whole.type.isVector() ? slotsOf(whole, ofWhole) : nullptr;
    if (matrix && target.kind == Kind::Index)
        found.push_back({ofWhole[0].row, target.operands[1]});
    for (const QChar letter : matrix &&target.kind == Kind::Swizzle ? target.text : QString())
        found.push_back(ofWhole[componentOf(letter)]);
    return matrix;
}

} // namespace

std::optional<Expression> matrixElements(const Expression &member, const Context &context)
{
    static const QRegularExpression whole("^((_m[0-3]{2}){1,4}|(_[1-4]{2}){1,4})$");
    const Expression &matrix = member.operands[0];
    if (!matrix.type.isOneMatrix() || !whole.match(member.text).hasMatch())
        return std::nullopt;
    Values elements;
    for (const QString &name : member.text.split('_', Qt::SkipEmptyParts)) {
        const int first = name.startsWith('m') ? 0 : 1;
        const int row = name[name.size() - 2].digitValue() - first;
        const int column = name.back().digitValue() - first;
        if (row >= matrix.type.size || column >= matrix.type.width())
            return std::nullopt;
        elements.push_back(elementOf(elementOf(matrix, row), column));
    }
    if (elements.size() == 1)
        return elements[0];
    requireRepeatable(matrix, context);
    return madeOf(floatType(int(elements.size())), elements);
}

std::optional<Expression> elementwise(const QString &symbol, const Expression &left, const Expression &right,
                                      const Context &context)
{
    const Type &a = left.type;
    const Type &b = right.type;
    if ((symbol == "&&" || symbol == "||") && a.isPlain() && b.isPlain() && (a.isVector() || b.isVector())) {
        const auto truth = [&](const Expression &side) {
            return binary("!=", side.at, side, zeroOf(floatType()), context);
        };
        return builtinCall(symbol == "&&" ? "min" : "max", left.at, {truth(left), truth(right)}, context);
    }
    if (a.isOneMatrix() && b.isOneMatrix() && a != b) {
        const Type smaller = matrixType(std::min(a.size, b.size), std::min(a.width(), b.width()));
        return binary(symbol, left.at, converted(left, smaller), converted(right, smaller), context);
    }
    const Type matrix = a.isMatrix ? a : b;
    const auto fits = [&](const Type &type) { return type == matrix || type.isScalar(); };
    const bool isScaling = a != b && (symbol == "*" || (symbol == "/" && a.isMatrix));
    if (!matrix.isOneMatrix() || !fits(a) || !fits(b) || isScaling || givesBool(symbol)
        || (a == b && precedenceOf(symbol) == precedenceOf("+")))
        return std::nullopt;
    requireRepeatable(left, context);
    requireRepeatable(right, context);
    Values rows;
    for (int row = 0; row < matrix.size; ++row) {
        rows.push_back(binary(symbol, left.at, a.isMatrix ? elementOf(left, row) : left,
                              b.isMatrix ? elementOf(right, row) : right, context));
    }
    return madeOf(matrix, std::move(rows));
}

Expression transposed(const Expression &matrix, const Context &context)
{
    requireRepeatable(matrix, context);
    Values elements;
    for (int column = 0; column < matrix.type.width(); ++column) {
        for (int row = 0; row < matrix.type.size; ++row)
            elements.push_back(elementOf(elementOf(matrix, row), column));
    }
    return madeOf(matrixType(matrix.type.width(), matrix.type.size), std::move(elements));
}

void fitFactors(Expression &left, Expression &right)
{
    const int inner = std::min(left.type.width(), right.type.size);
    left = converted(left, left.type.isMatrix ? matrixType(left.type.size, inner) : floatType(inner));
    right = converted(right, right.type.isMatrix ? matrixType(inner, right.type.width()) : floatType(inner));
}

std::optional<Expression> convertedAsHlsl(const Expression &value, const Type &type, const Context &context)
{
    if (value.type == type)
        return value;
    if (type.base == Base::Void || type.isTexture() || value.type.base == Base::Void)
        return std::nullopt;
    if (value.type.isScalar() && !type.isPlain()) {
        if (isConstant(value) && evaluateConstant(value)[0] == 0)
            return zeroOf(type);
        requireRepeatable(value, context);
        return Filler(Values(type.numberCount(), value), context).take(type);
    }
    const bool isReshaped = value.type.isPlain() != type.isPlain() || (value.type.structure && type.structure);
    if (!isReshaped || (value.type.numberCount() != type.numberCount() && !type.isScalar()))
        return std::nullopt;
    Values parts;
    flatten(value, parts, context);
    return Filler(std::move(parts), context).take(type);
}

Expression fromList(Expression list, const Type &type, const Context &context)
{
    const Position at = list.at;
    Values parts;
    flattenList(std::move(list), parts, context);
    if (countOf(parts) != type.numberCount())
        context.fail(at, QString("a %1 is made of %2 numbers, not %3")
                             .arg(type.name())
                             .arg(type.numberCount())
                             .arg(countOf(parts)));
    return Filler(std::move(parts), context).take(type);
}

int numberCountOf(const Expression &list, const Context &context)
{
    Values parts;
    flattenList(list, parts, context);
    return countOf(parts);
}

void widenMatrixAssignment(Expression &assignment, const Context &context)
{
    std::vector<Slot> written;
    const Expression target = assignment.operands[0];
    const Expression *matrix = slotsOf(target, written);
    if (!matrix)
        return;
    Expression value = assignment.operands[1];
    if (assignment.text != "=")
        value = binary(assignment.text.chopped(1), assignment.at, target, std::move(value), context);
    value = convertedOrFail(std::move(value), target.type, context);
    requireRepeatable(value, context);

    Values elements;
    for (int i = 0; i < matrix->type.numberCount(); ++i) {
        const int row = i / matrix->type.width();
        const int column = i % matrix->type.width();
        Expression &element = elements.emplace_back(elementOf(elementOf(*matrix, row), column));
        for (int k = 0; std::cmp_less(k, written.size()); ++k) {
            const Expression isHere =
                binaryOf("&&", binaryOf("==", written[k].row, literal(intType, {double(row)})),
                         binaryOf("==", written[k].column, literal(intType, {double(column)})));
            if (!isConstant(isHere))
                element = {
                    Kind::Conditional, value.at, "?", {isHere, componentAt(value, k), element}, floatType()};
            else if (evaluateConstant(isHere)[0] != 0)
                element = componentAt(value, k);
        }
    }
    assignment.text = "=";
    assignment.operands[0] = *matrix;
    assignment.operands[1] = madeOf(matrix->type, std::move(elements));
}

} // namespace glint::language
