#include "core/language/conditionals.h"

#include "core/language/arithmetic.h"
#include "core/language/expression_parser.h"

#include <cmath>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

/// Replaces each `defined X` and `defined(X)` by 1 or 0.
QList<Token> withoutDefined(const QString &file, const QList<Token> &tokens, const Macros &macros,
                            QList<Mention> &undefined)
{
    ExpressionParser parser(file, tokens);
    QList<Token> result;
    while (parser.peek().kind != Token::Kind::End) {
        if (!parser.accept("defined")) {
            result.append(parser.next());
            continue;
        }
        const bool isBracketed = parser.accept("(");
        const Position at = parser.peek().at;
        const QString name = parser.expectName("a macro's name");
        if (isBracketed)
            parser.expect(")");
        if (!macros.contains(name))
            undefined.append({name, at});
        result.append({Token::Kind::Integer, macros.contains(name) ? "1" : "0", at});
    }
    return result << parser.peek();
}

double valueInDirective(const Expression &e, const ExpressionParser &parser, QList<Mention> &undefined)
{
    Numbers values;
    for (const Expression &operand : e.operands)
        values.append(valueInDirective(operand, parser, undefined));
    const bool areWhole = std::ranges::all_of(values, [](double value) { return value == std::trunc(value); });
    switch (e.kind) {
    case Kind::Number:
        return e.number;
    case Kind::Name:
        undefined.append({e.text, e.at});
        return 0;
    case Kind::Unary:
        return e.text == "!" ? values[0] == 0 : -values[0] - (e.text == "~" ? 1 : 0);
    case Kind::Binary:
        if (givesBool(e.text))
            return operate(e.text, values[0], values[1], Base::Bool);
        return operate(e.text, values[0], values[1], areWhole || isBitOperator(e.text) ? Base::Int : Base::Float);
    case Kind::Conditional:
        return values[values[0] != 0 ? 1 : 2];
    default:
        parser.fail(e.at, "#if takes only numbers, macros, operators and defined");
    }
}

/// The keywords that Unity sets from a property.
QStringList keywordsOf(const Property &property)
{
    const QString stem = property.name.toUpper() + '_';
    QStringList keywords;
    for (const Attribute &attribute : property.attributes) {
        if (attribute.name.contains("Toggle") || attribute.name == "Feature")
            keywords << attribute.arguments << stem + "ON" << stem + "OFF";
        for (const QString &option : attribute.name == "KeywordEnum" ? attribute.arguments : QStringList())
            keywords << stem + option.toUpper().replace(' ', '_');
    }
    return keywords;
}

} // namespace

bool Conditionals::isWord(const QString &word)
{
    return QStringList{"if", "ifdef", "ifndef", "elif", "else", "endif"}.contains(word);
}

void Conditionals::follow(const QString &word, const Place &place, const std::function<bool()> &test)
{
    if (word.startsWith("if"))
        m_open.append({.place = place, .isSettled = !isActive()});
    else if (m_open.isEmpty())
        reject(place, QString("this #%1 has no #if").arg(word));
    if (word == "endif") {
        m_open.removeLast();
        return;
    }
    Group &group = m_open.last();
    if (group.hasElse)
        reject(place, "expected #endif, since this #if has had its #else");
    group.hasElse = word == "else";
    group.isActive = !group.isSettled && (group.hasElse || test());
    group.isSettled |= group.isActive;
}

void Conditionals::requireClosed() const
{
    if (!m_open.isEmpty())
        reject(m_open.last().place, "this #if is never closed with #endif");
}

bool conditionHolds(const QString &file, const QList<Token> &condition, const Macros &macros,
                    QList<Mention> &undefined, qsizetype &made)
{
    // A macro may itself stand for a test with `defined`.
    const QList<Token> expanded =
        expandMacros(file, withoutDefined(file, condition, macros, undefined), macros, made);
    ExpressionParser parser(file, withoutDefined(file, expanded, macros, undefined));
    const Expression whole = parser.expression();
    if (parser.peek().kind != Token::Kind::End)
        parser.failExpecting("the end of the line");
    const double value = valueInDirective(whole, parser, undefined);
    if (!std::isfinite(value))
        parser.fail(whole.at, "this divides by zero");
    return value != 0;
}

QString untestableCause(const QString &name)
{
    return QString(
               "#if tests only macros, and %1 depends on the material; declare a [Feature] property, and test it "
               "with a plain if")
        .arg(name);
}

void checkTestedNames(Module &module, const Scope &imports)
{
    QSet<QString> ofMaterial;
    for (const DeclaredProperty &declared : std::as_const(module.properties)) {
        for (const QString &name : keywordsOf(declared.property) << declared.property.name)
            ofMaterial.insert(name);
    }
    for (const auto &[name, at] : std::as_const(module.undefinedNames)) {
        const Declaration *imported = imports.value(name).value(0);
        if (ofMaterial.contains(name) || (imported && imported->kind == Declaration::Kind::Uniform))
            module.mistakes.add({placeOf(module.file, at), untestableCause(name)});
    }
}

} // namespace glint::language
