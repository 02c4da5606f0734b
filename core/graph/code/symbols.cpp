#include "core/graph/code/symbols.h"

#include "core/graph/code/statements.h"
#include "core/language/intrinsics.h"
#include "core/shading/effect_uniforms.h"
#include "core/shading/library.h"

#include <QRegularExpression>

namespace glint::graph {

using language::Declaration;
using language::Expression;

Symbols::Symbols(const QString &file, const QString &text) : m_module(language::parseForChecking(file, text))
{
    const ShaderLibrary &library = shaderLibrary();
    for (const char *name : {"Surface", "Light", "Vertex", "PI"})
        addScope({{name, library.prelude[name]}});
    addScope(library.helpers);
    addScope(library.surroundings);
    for (const language::Module &included : language::parsedLibraryFiles()) {
        if (std::ranges::contains(m_module.includes, included.file, &language::Mention::name))
            addDeclarations(included.declarations);
    }
    addProperties();
    for (const auto &declared : m_module.declarations)
        m_own.insert(declared.get());
    addDeclarations(m_module.declarations);
    addMacros(text);
    findDiscarding();
}

void Symbols::findDiscarding()
{
    QMultiHash<QString, QString> callers;
    QList<const Declaration *> functions;
    for (const QList<const Declaration *> &overloads : std::as_const(m_functions))
        functions += overloads;
    for (const Declaration *function : std::as_const(functions)) {
        for (const language::Statement &statement : function->body) {
            forEachStatement(statement, [&](const language::Statement &one) {
                if (one.kind == language::Statement::Kind::Discard)
                    callers.insert("clip", function->name);
            });
            forEachExpression(statement, [&](const Expression &one) {
                if (one.kind == Expression::Kind::Call)
                    callers.insert(one.text, function->name);
            });
        }
    }
    for (QStringList waiting{"clip"}; !waiting.isEmpty();) {
        if (const QString name = waiting.takeLast(); !m_discarding.contains(name)) {
            m_discarding.insert(name);
            waiting += callers.values(name);
        }
    }
}

void Symbols::addDeclarations(const language::Declarations &declarations)
{
    language::Scope scope;
    for (const auto &declared : declarations) {
        if (declared->kind == Declaration::Kind::Struct)
            m_structs.insert(declared->name, declared.get());
        else if (!declared->isExternal)
            scope[declared->name].append(declared.get());
    }
    addScope(scope);
}

void Symbols::addScope(const language::Scope &scope)
{
    for (const auto &[name, declarations] : scope.asKeyValueRange()) {
        if (declarations[0]->kind == Declaration::Kind::Function)
            m_functions.insert(name, declarations);
        else if (declarations[0]->kind == Declaration::Kind::Struct)
            m_structs.insert(name, declarations[0]);
        else
            m_globals.insert(name, typeOf(*declarations[0]));
    }
}

void Symbols::addProperties()
{
    const auto add = [this](const Property &property) {
        if (m_propertyIndices.contains(property.name)) {
            m_properties[m_propertyIndices[property.name]].label = property.label;
            return;
        }
        m_propertyIndices.insert(property.name, m_properties.size());
        m_properties.append(property);
        m_globals.insert(property.name, uniformType(property));
        for (const char *ending : {"_ST", "_TexelSize"}) {
            if (property.type == PropertyType::Texture && !m_globals.contains(property.name + ending))
                m_globals.insert(property.name + ending, language::floatType(4));
        }
    };
    std::ranges::for_each(shaderLibrary().surfaceProperties, add);
    for (const language::DeclaredProperty &declared : std::as_const(m_module.properties))
        add(declared.property);
    for (const char *name : {"_Time", "_SinTime", "_CosTime"})
        m_globals.insert(name, language::floatType(4));
}

void Symbols::addMacros(const QString &text)
{
    static const QRegularExpression definition(R"((?s)^#\s*define\s+(\w+)(\(?)(.*))");
    static const QRegularExpression word(R"(\w+)");
    for (const Token &token : rawTokens(text, {0, text.size()})) {
        const QRegularExpressionMatch match =
            token.text == "#define" ? definition.match(token.spelling) : QRegularExpressionMatch();
        if (!match.hasMatch())
            continue;
        const QString name = match.captured(1);
        const QString written = match.captured(3).replace("\\\n", " ");
        const auto value =
            attempt([&] { return expressionOf(rawTokens(written, {0, written.size()})); }).value_or(std::nullopt);
        // Without brackets, a sum would mean something else beside a product.
        const bool isWhole =
            value && match.captured(2).isEmpty() && !m_macros.contains(name)
            && (value->isBracketed
                || (value->kind != Expression::Kind::Binary && value->kind != Expression::Kind::Conditional));
        const Type type = isWhole ? typeOfMacro(*value) : Type();
        if (isValue(type) && !m_globals.contains(name)) { // one that is defined twice depends on where it stands
            m_globals.insert(name, type);
            continue;
        }
        QSet<QString> &words = m_macros[name];
        for (const QRegularExpressionMatch &found : word.globalMatch(written))
            words.insert(found.captured());
    }
}

/// Unknown unless it only works out a value from globals.
Type Symbols::typeOfMacro(const Expression &value) const
{
    if (value.kind == Expression::Kind::Number)
        return value.type;
    if (value.kind == Expression::Kind::Name)
        return typeOfGlobal(value.text);
    QList<Type> operands;
    for (const Expression &operand : value.operands)
        operands.append(typeOfMacro(operand));
    return value.kind == Expression::Kind::Assign || operands.contains(Type())
               ? Type()
               : resultOf(kindOf(value), value.text, operands);
}

const Property *Symbols::property(const QString &name) const
{
    return m_propertyIndices.contains(name) ? &m_properties[m_propertyIndices[name]] : nullptr;
}

std::optional<Type> Symbols::typeNamed(const QString &name) const
{
    if (const Declaration *structure = m_structs.value(name))
        return Type{.base = Base::Struct, .structure = structure};
    return language::builtinType(name).or_else([&] {
        return m_functions.contains(name) || m_globals.contains(name) ? std::nullopt
                                                                      : language::unreservedType(name);
    });
}

Type Symbols::typeOf(const Declaration &declared) const
{
    Type type = typeNamed(declared.typeName).value_or(Type());
    type.length = declared.isArray ? 1 : 0; // an array's length does not matter here
    return type;
}

QList<Parameter> Symbols::parametersOf(const Declaration &function) const
{
    QList<Parameter> parameters;
    for (const auto &part : function.parts)
        parameters.append({part->name, typeOf(*part), part->passing, part->value.has_value()});
    return parameters;
}

QList<Parameter> Symbols::membersOf(const Type &structure) const
{
    if (!structure.structure || structure.length > 0)
        return {};
    QList<Parameter> own = parametersOf(*structure.structure);
    if (structure.structure->name != "Surface" || !isOwn(structure.structure))
        return own;
    QList<Parameter> standard = parametersOf(*shaderLibrary().prelude["Surface"][0]);
    standard.removeIf(
        [&](const Parameter &member) { return std::ranges::contains(own, member.name, &Parameter::name); });
    return standard + own;
}

Type Symbols::typeOfMember(const Type &structure, const QString &member) const
{
    const QList<Parameter> members = membersOf(structure);
    const auto found = std::ranges::find(members, member, &Parameter::name);
    return found == members.end() ? Type() : found->type;
}

bool Symbols::isTaken(const QString &name) const
{
    return m_globals.contains(name) || m_macros.contains(name) || typeNamed(name) || isFunction(name);
}

std::optional<QSet<QString>> Symbols::wordsOfMacro(const QString &name) const
{
    if (!m_macros.contains(name))
        return std::nullopt;
    QSet<QString> words;
    for (QStringList waiting{name}; !waiting.isEmpty();) {
        const QSet<QString> found = m_macros.value(waiting.takeLast()) - words;
        words += found;
        waiting += found.values();
    }
    return words;
}

bool Symbols::writesArgument(const QString &function, qsizetype index) const
{
    return std::ranges::any_of(m_functions.value(function), [&](const Declaration *declared) {
        return std::cmp_less(index, declared->parts.size())
               && declared->parts[index]->passing != language::Passing::In;
    });
}

bool isConditional(const QString &symbol, qsizetype operand)
{
    return operand > 0 && (symbol == "?" || symbol == "&&" || symbol == "||");
}

Term::Kind kindOf(const Expression &expression)
{
    static const QMap<Expression::Kind, Term::Kind> kinds{
        {Expression::Kind::Number, Term::Kind::Number}, {Expression::Kind::Name, Term::Kind::Read},
        {Expression::Kind::Member, Term::Kind::Select}, {Expression::Kind::Index, Term::Kind::Index},
        {Expression::Kind::Call, Term::Kind::Call},     {Expression::Kind::Cast, Term::Kind::Cast}};
    return kinds.value(expression.kind, Term::Kind::Operator);
}

} // namespace glint::graph
