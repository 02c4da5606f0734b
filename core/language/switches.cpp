#include "core/language/switches.h"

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

/// Has each break of a case clear a flag instead, on which the rest of the case depends. Gives whether there was
/// any.
bool replaceBreaks(std::vector<Statement> &statements, int &count, const QString &file)
{
    for (auto one = statements.begin(); one != statements.end(); ++one) {
        const Expression flag{Kind::Name, one->at, inCaseName};
        bool mayBreak = one->kind == Statement::Kind::Break;
        if (mayBreak) {
            if (++count > maxEarlyBreaks)
                reject(placeOf(file, one->at), "this case has too many breaks; make it a function, and return");
            one->kind = Statement::Kind::Evaluate;
            one->value = Expression{Kind::Assign, one->at, "=", {flag, {.at = one->at, .type = boolType}}};
        } else if (one->kind != Statement::Kind::For) {
            mayBreak = replaceBreaks(one->body, count, file);
            mayBreak |= replaceBreaks(one->otherwise, count, file);
        }
        if (!mayBreak)
            continue;
        Statement rest{.kind = Statement::Kind::If, .at = one->at, .value = flag};
        std::move(one + 1, statements.end(), std::back_inserter(rest.body));
        statements.erase(one + 1, statements.end());
        replaceBreaks(rest.body, count, file);
        if (!rest.body.empty())
            statements.push_back(std::move(rest));
        return true;
    }
    return false;
}

void removeBreaks(Switch::Case &one, const QString &file)
{
    removeFinalBreaks(one.body);
    if (int count = 0; replaceBreaks(one.body, count, file))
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
