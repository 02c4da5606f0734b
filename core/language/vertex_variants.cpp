#include "core/language/vertex_variants.h"

#include "core/language/building.h"
#include "core/language/conversions.h"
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

} // namespace

const Declaration &VertexVariants::of(const Declaration &function)
{
    if (const Declaration *known = m_variants.value(&function))
        return *known;
    std::unique_ptr<Declaration> copy = copyOf(function);
    bool isChanged = removeDiscards(copy->body);
    editEach(*copy, [&](Expression &e) {
        if (e.kind == Kind::Sample) {
            e = fixedLiteral(e.type, e.declaration->sampling.unset);
            isChanged = true;
        } else if (e.kind == Kind::Intrinsic && e.text == "fwidth") {
            e = zeroOf(e.type);
            isChanged = true;
        } else if (e.kind == Kind::Call && !e.declaration->isOfEffect && e.text == "flipGreen") {
            e = Expression(e.operands[0]); // only an image is flipped, not a default
        } else if (e.kind == Kind::Call) {
            const Declaration *callee = std::exchange(e.declaration, &of(*e.declaration));
            isChanged |= callee != e.declaration;
        }
    });
    copy->name += "AtVertex";
    return *(m_variants[&function] = isChanged ? m_made.emplace_back(std::move(copy)).get() : &function);
}

} // namespace glint::language
