#include "core/language/lowering/first_round.h"

#include "core/language/conversions.h"
#include "core/language/usage.h"
#include "core/language/writes.h"

#include <ranges>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

/// A variable, or one member of it. A surface's albedo often changes in a loop that reads its UVs.
using Part = std::pair<const Declaration *, const Declaration *>;

void addPartsRead(const Expression &e, QSet<Part> &parts)
{
    if (e.kind == Kind::Member && e.operands[0].kind == Kind::Name) {
        parts.insert({e.operands[0].declaration, e.declaration});
        return;
    }
    if (e.kind == Kind::Name)
        parts.insert({e.declaration, nullptr});
    for (const Expression &operand : e.operands)
        addPartsRead(operand, parts);
}

Part partOf(const Expression &target)
{
    if (target.kind == Kind::Name)
        return {target.declaration, nullptr};
    const Expression &whole = target.operands[0];
    return target.kind == Kind::Member && whole.kind == Kind::Name ? Part(whole.declaration, target.declaration)
                                                                   : partOf(whole);
}

QList<Part> partsWrittenBy(const Statement &statement)
{
    QList<Part> parts;
    if (statement.kind == Statement::Kind::Declare)
        parts.append({statement.variable.get(), nullptr});
    forEachExpression(statement, [&](const Expression &e) {
        for (size_t i = 0; i < e.operands.size(); ++i) {
            if (e.kind == Kind::Call ? e.declaration->parts[i]->passing != Passing::In
                                     : e.kind == Kind::Assign && i == 0)
                parts.append(partOf(e.operands[i]));
        }
    });
    return parts;
}

bool overlaps(const QList<Part> &written, const QSet<Part> &read)
{
    return std::ranges::any_of(written, [&](const Part &part) {
        return std::ranges::any_of(read, [&](const Part &other) {
            return part.first == other.first && (!part.second || !other.second || part.second == other.second);
        });
    });
}

bool dropsPixel(const Expression &e)
{
    return e.kind == Kind::Call && Usage({e.declaration}).discards();
}

/// Takes out comments, whatever may drop the pixel, and the jumps that would leave the statements.
void prune(std::vector<Statement> &statements, bool isInLoop)
{
    std::erase_if(statements, [&](const Statement &s) {
        const bool jumpsInLoop = s.kind == Statement::Kind::Break || s.kind == Statement::Kind::Continue;
        return s.kind == Statement::Kind::Return || s.kind == Statement::Kind::Discard
               || (jumpsInLoop && !isInLoop) || (s.kind == Statement::Kind::Evaluate && dropsPixel(*s.value));
    });
    for (Statement &s : statements) {
        s.remarks = {};
        editOwnExpressions(s, [](Expression &e) {
            if (dropsPixel(e))
                e = zeroOf(e.type);
        });
        prune(s.body, isInLoop || s.kind == Statement::Kind::For);
        prune(s.otherwise, isInLoop);
    }
}

Expression wholeValueOf(const Declaration &variable)
{
    if (variable.type.length == 0)
        return nameOf(variable);
    Expression list{.kind = Kind::List, .type = variable.type};
    for (int i = 0; i < variable.type.length; ++i)
        list.operands.push_back(
            {Kind::Index, {}, {}, {nameOf(variable), literal(intType, {double(i)})}, variable.type.element()});
    return list;
}

/// The predecessors that write what the value reads, or what one of the others reads.
QList<Predecessor> sliceOf(const Expression &value, const QList<Predecessor> &predecessors)
{
    QSet<Part> read;
    addPartsRead(value, read);
    QList<Predecessor> slice;
    for (const Predecessor &one : predecessors | std::views::reverse) {
        const Statement &s = *one.statement;
        if (!overlaps(one.isEntered ? QList<Part>{{s.variable.get(), nullptr}} : partsWrittenBy(s), read))
            continue;
        slice.prepend(one);
        if (one.isEntered)
            continue; // a counter starts at a constant
        forEachStatement(s, [&](const Statement &inner) {
            if (inner.variable)
                addPartsRead(*inner.variable->value, read);
            if (inner.value)
                addPartsRead(*inner.value, read);
        });
    }
    return slice;
}

} // namespace

FirstRound firstRoundOf(const Expression &value, const QList<Predecessor> &predecessors, Copies copies)
{
    FirstRound round;
    for (const auto &[statement, isEntered] : sliceOf(value, predecessors)) {
        if (isEntered) {
            round.statements.push_back(declarationOf(statement->variable->name, *statement->variable->value));
            copies.insert(statement->variable.get(), round.statements.back().variable.get());
            continue;
        }
        QSet<const Declaration *> own;
        forEachStatement(*statement, [&](const Statement &inner) { own.insert(inner.variable.get()); });
        for (const auto &[variable, member] : partsWrittenBy(*statement)) {
            if (own.contains(variable) || copies.contains(variable))
                continue;
            round.statements.push_back(declarationOf(variable->name + "Copy", wholeValueOf(*variable)));
            copies.insert(variable, round.statements.back().variable.get());
        }
        round.statements.push_back(copyOf(*statement, copies));
    }
    prune(round.statements, false);
    round.value = value;
    editEach(round.value, [&](Expression &e) {
        e.declaration = copies.value(e.declaration, e.declaration);
        if (dropsPixel(e) || !writesIn(e).isEmpty())
            e = zeroOf(e.type);
    });
    return round;
}

} // namespace glint::language
