#include "core/language/switches.h"
#include "core/language/jump_flags.h"

#include <QSet>

#include <ranges>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

// No name in an effect can hide these; they are printed without the "$".
const QString selectorName = "$choice";
const QString inCaseName = "$isInCase";

/// Each one nests the rest of its case more deeply.
constexpr int maxEarlyBreaks = 32;

bool alwaysJumps(const std::vector<Statement> &statements)
{
    using enum Statement::Kind;
    return std::ranges::any_of(statements, [](const Statement &s) {
        if (s.kind == If || s.kind == Block)
            return alwaysJumps(s.body) && (s.kind == Block || alwaysJumps(s.otherwise));
        return s.kind == Break || s.kind == Continue || s.kind == Return || s.kind == Discard;
    });
}

/// Takes out the breaks after which a case would end anyway.
void removeFinalBreaks(std::vector<Statement> &statements)
{
    statements.erase(std::ranges::find(statements, Statement::Kind::Break, &Statement::kind), statements.end());
    if (!statements.empty() && statements.back().kind != Statement::Kind::For) {
        removeFinalBreaks(statements.back().body);
        removeFinalBreaks(statements.back().otherwise);
    }
}

Statement parsedLocal(const QString &typeName, const QString &name, Expression value)
{
    Statement made{.kind = Statement::Kind::Declare, .at = value.at};
    made.variable = std::make_unique<Declaration>(Declaration::Kind::Local, name, typeName, value.at);
    made.variable->value = std::move(value);
    return made;
}

void removeBreaks(Switch::Case &one, const QString &file)
{
    removeFinalBreaks(one.body);
    int count = 0;
    const auto flagAt = [](const Position &at) { return Expression{Kind::Name, at, inCaseName}; };
    const auto clearFlag = [&](Statement &jump) {
        if (++count > maxEarlyBreaks)
            reject(placeOf(file, jump.at), "this case has too many breaks; make it a function, and return");
        jump.kind = Statement::Kind::Evaluate;
        jump.value = Expression{Kind::Assign, jump.at, "=", {flagAt(jump.at), {.at = jump.at, .type = boolType}}};
    };
    if (replaceJumps(one.body, {Statement::Kind::Break, flagAt, clearFlag}))
        one.body.insert(one.body.begin(),
                        parsedLocal("bool", inCaseName, {.at = one.at, .type = boolType, .number = 1}));
}

Expression matchesAny(const std::vector<Expression> &labels)
{
    Expression any;
    for (const Expression &label : labels) {
        const Expression matches{Kind::Binary, label.at, "==", {{Kind::Name, label.at, selectorName}, label}};
        any = &label == labels.data() ? matches : Expression{Kind::Binary, label.at, "||", {any, matches}};
    }
    return any;
}

void requireSoundCases(const std::vector<Switch::Case> &cases, const QString &file)
{
    QSet<double> numbers;
    bool hasDefault = false;
    for (const Switch::Case &one : cases) {
        if (&one != &cases.back() && !alwaysJumps(one.body))
            reject(placeOf(file, one.at), "this case would run on into the next; end it with break or return");
        if (one.isDefault && std::exchange(hasDefault, true))
            reject(placeOf(file, one.at), "this switch already has a default");
        for (const Expression &label : one.labels) {
            if (label.kind != Kind::Number)
                continue;
            if (numbers.contains(label.number))
                reject(placeOf(file, label.at), "this switch already has that case");
            numbers.insert(label.number);
        }
    }
}

} // namespace

Statement Switch::asIfs(const QString &file) &&
{
    requireSoundCases(cases, file);
    std::ranges::stable_partition(cases, std::not_fn(&Case::isDefault));
    std::vector<Statement> chain;
    for (Case &one : cases | std::views::reverse) {
        removeBreaks(one, file);
        Statement branch{.at = one.at, .body = std::move(one.body)};
        if (!one.isDefault) {
            branch.kind = Statement::Kind::If;
            branch.value = matchesAny(one.labels);
            branch.otherwise = std::exchange(chain, {});
            chain.push_back(std::move(branch));
        } else {
            chain = std::move(branch.body);
        }
    }
    chain.insert(chain.begin(), parsedLocal("int", selectorName, std::move(selector)));
    return {.at = at, .body = std::move(chain)};
}

} // namespace glint::language
