#include "core/language/vertex_variants.h"

#include "core/language/building.h"
#include "core/language/conversions.h"
#include "core/language/intrinsics.h"
#include "core/language/writes.h"

namespace glint::language {
namespace {

using Kind = Expression::Kind;

bool hasWrites(const Expression &expression)
{
    bool writes = false;
    forEachExpression(expression, [&](const Expression &inner) { writes |= !writesIn(inner).isEmpty(); });
    return writes;
}

/// Takes out each discard, and each `if` that held nothing else. Gives whether there was any.
bool removeDiscards(std::vector<Statement> &statements)
{
    bool isChanged = false;
    for (Statement &statement : statements) {
        isChanged |= removeDiscards(statement.body);
        isChanged |= removeDiscards(statement.otherwise);
        isChanged |= statement.kind == Statement::Kind::Discard;
    }
    std::erase_if(statements, [](const Statement &s) {
        return s.kind == Statement::Kind::Discard
               || (s.kind == Statement::Kind::If && s.body.empty() && s.otherwise.empty() && !hasWrites(*s.value));
    });
    return isChanged;
}

/// Gives whether it changed the expression.
bool replacePixelInput(Expression &e)
{
    if (e.kind == Kind::Sample)
        e = fixedLiteral(e.type, e.declaration->sampling.unset);
    else if (takesDerivative(e))
        e = zeroOf(e.type);
    else if (e.kind == Kind::Call && !e.declaration->isOfEffect && e.text == "flipGreen")
        e = Expression(e.operands[0]); // only an image is flipped, not a default
    else
        return false;
    return true;
}

/// Gives whether it changed the expression.
bool readAtLevel(Expression &e)
{
    if (e.kind != Kind::Sample || e.mip == Mip::Level)
        return false;
    if (e.mip != Mip::Biased) {
        e.operands.resize(1);
        e.operands.push_back(zeroOf(floatType()));
    }
    e.mip = Mip::Level;
    return true;
}

} // namespace

VertexVariants::VertexVariants(Use use, QString effectFile) : m_use(use), m_effectFile(std::move(effectFile)) {}

void VertexVariants::refusePixelWork(const Declaration &function, const Position &calledAt) const
{
    const auto refuse = [&](const Position &at, const QString &cause) {
        reject(placeOf(m_effectFile, function.isOfEffect ? at : calledAt), cause);
    };
    for (const Statement &statement : function.body) {
        forEachExpression(statement, [&](const Expression &e) {
            if (takesDerivative(e))
                refuse(e.at, e.text + " compares neighbouring pixels, which a [Vertex] function does not have");
        });
        forEachStatement(statement, [&](const Statement &inner) {
            if (inner.kind == Statement::Kind::Discard)
                refuse(inner.at, "clip and discard drop a pixel, which a [Vertex] function cannot do");
        });
    }
}

const Declaration &VertexVariants::variantOf(const Declaration &function, const Position &calledAt)
{
    if (const Declaration *known = m_variants.value(&function))
        return *known;
    if (m_use == Use::Hook)
        refusePixelWork(function, calledAt);
    std::unique_ptr<Declaration> copy = copyOf(function);
    bool isChanged = removeDiscards(copy->body);
    editEach(*copy, [&](Expression &e) {
        if (m_use == Use::Lighting || takesDerivative(e) ? replacePixelInput(e) : readAtLevel(e)) {
            isChanged = true;
        } else if (e.kind == Kind::Call) {
            const Declaration &callee = variantOf(*e.declaration, function.isOfEffect ? e.at : calledAt);
            isChanged |= std::exchange(e.declaration, &callee) != &callee;
        }
    });
    copy->name += "AtVertex";
    return *(m_variants[&function] = isChanged ? m_made.emplace_back(std::move(copy)).get() : &function);
}

} // namespace glint::language
