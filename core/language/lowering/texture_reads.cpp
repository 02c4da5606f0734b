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

/// Reads normal maps through the engine's function, which gives a direction.
class NormalMaps
{
public:
    NormalMaps(Unit &unit, const QString &unpacker) : m_unit(unit)
    {
        auto function = std::make_unique<Declaration>(Declaration::Kind::Function, unpacker);
        function->isExternal = true;
        function->readsInputs = true;
        function->type = floatType(3);
        function->parts.push_back(std::make_unique<Declaration>(Declaration::Kind::Parameter, "texel"));
        m_unpacker = &unit.adopt(std::move(function));
    }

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
        lower(sample.operands[0]);
        const Expression direction = callOf(*m_unpacker, {sample});
        return isFlipped ? binaryOf("*", direction, literal(floatType(3), {1, -1, 1})) : direction;
    }

    Unit &m_unit;
    const Declaration *m_unpacker;
};

} // namespace

void lowerTextureReads(Unit &unit, const Dialect &dialect)
{
    const QList<Declaration *> functions = unit.declarations();
    if (!dialect.normalUnpacker.isEmpty()) {
        NormalMaps normalMaps(unit, dialect.normalUnpacker);
        for (Declaration *function : functions) {
            editStatements(function->body, [&](Statement &statement) {
                for (Expression *whole : ownExpressions(statement))
                    normalMaps.lower(*whole);
            });
        }
    }
    for (Declaration *function : dialect.imagesStartAtTop ? functions : QList<Declaration *>()) {
        editEach(*function, [&](Expression &e) {
            if (e.kind == Kind::Sample)
                e.operands[0] = callOf(unit.preludeFunction("fromTop", floatType(2)), {e.operands[0]});
        });
    }
}

} // namespace glint::language
