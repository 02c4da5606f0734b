#include "core/language/building.h"
#include "core/language/conversions.h"
#include "core/language/lowering/steps.h"

namespace glint::language {
namespace {

using Kind = Expression::Kind;

bool callsOwn(const Expression &e, const QString &name)
{
    return e.kind == Kind::Call && !e.declaration->isOfEffect && e.declaration->name == name;
}

/// The left operand, if `e` is that operation with that number.
const Expression *besideNumber(const Expression &e, const QString &symbol, double number)
{
    const bool fits = e.kind == Kind::Binary && e.text == symbol && e.operands[1].kind == Kind::Number
                      && e.operands[1].number == number;
    return fits ? e.operands.data() : nullptr;
}

/// The `texel` of `texel.xyz * 2 - 1` or `UnpackNormal(texel)`.
const Expression *unpackedTexel(const Expression &e)
{
    if (callsOwn(e, "UnpackNormal"))
        return e.operands.data();
    const Expression *doubled = besideNumber(e, "-", 1);
    const Expression *color = doubled ? besideNumber(*doubled, "*", 2) : nullptr;
    return color && color->kind == Kind::Swizzle && (color->text == "xyz" || color->text == "rgb")
               ? color->operands.data()
               : nullptr;
}

/// A function of one float4 that the target's template, or its engine, provides.
const Declaration &externalFunction(Unit &unit, const QString &name, const Type &result)
{
    auto function = std::make_unique<Declaration>(Declaration::Kind::Function, name);
    function->isExternal = true;
    function->readsInputs = true;
    function->type = result;
    function->parts.push_back(std::make_unique<Declaration>(Declaration::Kind::Parameter));
    return unit.adopt(std::move(function));
}

/// Reads normal maps through the engine's function, which gives a direction.
class NormalMaps
{
public:
    NormalMaps(Unit &unit, const Declaration &unpacker) : m_unit(unit), m_unpacker(unpacker) {}

    void lower(Expression &e)
    {
        const Expression *texel = unpackedTexel(e);
        if (const std::optional<Expression> direction = texel ? directionIn(*texel) : std::nullopt) {
            e = *direction;
        } else if (const std::optional<Expression> unscaled =
                       isScaling(e) ? directionIn(e.operands[0]) : std::nullopt) {
            lower(e.operands[1]);
            e = callOf(m_unit.preludeFunction("scaleNormal", floatType(3)), {*unscaled, e.operands[1]});
        } else if (const std::optional<Expression> packed = directionIn(e)) {
            e = callOf(m_unit.preludeFunction("packNormal", floatType(3)), {*packed});
        } else {
            for (Expression &operand : e.operands)
                lower(operand);
        }
    }

private:
    static bool isScaling(const Expression &e)
    {
        return callsOwn(e, "UnpackScaleNormal") || callsOwn(e, "UnpackNormalScale");
    }

    /// If `texel` is read from a normal map: the direction that it holds.
    std::optional<Expression> directionIn(const Expression &texel)
    {
        const bool isFlipped = callsOwn(texel, "flipGreen");
        Expression sample = isFlipped ? texel.operands[0] : texel;
        if (sample.kind != Kind::Sample || !sample.declaration->sampling.isNormalMap)
            return std::nullopt;
        for (Expression &operand : sample.operands)
            lower(operand);
        const Expression direction = callOf(m_unpacker, {sample});
        return isFlipped ? binaryOf("*", direction, literal(floatType(3), {1, -1, 1})) : direction;
    }

    Unit &m_unit;
    const Declaration &m_unpacker;
};

void turnToEngineAxes(Expression &sample, Unit &unit, const Dialect &dialect)
{
    const bool isCube = sample.declaration->type.base == Base::Cube;
    const Numbers axes = isCube ? Numbers(dialect.cubeAxes.begin(), dialect.cubeAxes.end())
                                : Numbers{1, dialect.imagesStartAtTop ? -1.0 : 1.0};
    if (!axes.contains(-1.0))
        return;
    const auto flipped = [&](const Expression &vector) {
        return binaryOf("*", vector, literal(vector.type, axes));
    };
    Expression &place = sample.operands[0];
    place = isCube ? flipped(place) : callOf(unit.preludeFunction("fromTop", floatType(2)), {place});
    for (size_t i = 1; sample.mip == Mip::Gradients && i < sample.operands.size(); ++i)
        sample.operands[i] = flipped(sample.operands[i]);
}

} // namespace

void lowerEngineInputs(Unit &unit, const Dialect &dialect, const QSet<const Declaration *> &colors)
{
    NormalMaps normalMaps(unit, externalFunction(unit, dialect.normalUnpacker, floatType(3)));
    const Declaration &decoder = externalFunction(unit, dialect.colorDecoder, floatType(4));
    for (Declaration *function : unit.declarations()) {
        function->isExternal |= dialect.hasPi && !function->isOfEffect && function->name == "PI";
        editStatements(function->body, [&](Statement &statement) {
            for (Expression *whole : ownExpressions(statement)) {
                if (!dialect.normalUnpacker.isEmpty())
                    normalMaps.lower(*whole);
            }
        });
        editEach(*function, [&](Expression &e) {
            if (e.kind == Kind::Sample)
                turnToEngineAxes(e, unit, dialect);
            if (colors.contains(e.declaration) && !dialect.colorDecoder.isEmpty())
                e = callOf(decoder, {e});
        });
    }
}

} // namespace glint::language
