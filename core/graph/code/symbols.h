#pragma once

#include "core/graph/code/body.h"
#include "core/language/parser.h"

namespace glint::graph {

/// What a call takes and gives. A parameter that takes several types has none.
struct Signature
{
    Type result;
    QList<Parameter> parameters;
    const language::Declaration *declaration = nullptr; ///< Null for what the language has built in.
};

/// What the names in an effect's functions mean. It needs only the declarations, so the bodies may have mistakes.
/// A struct's Type points into it.
class Symbols
{
public:
    /// Throws a Rejection if the text cannot even be split into declarations.
    Symbols(const QString &file, const QString &text);

    const language::Module &module() const { return m_module; }
    /// The surface properties, then the effect's own.
    const QList<Property> &properties() const { return m_properties; }
    const Property *property(const QString &name) const;
    bool isOwn(const language::Declaration *declaration) const { return m_own.contains(declaration); }

    std::optional<Type> typeNamed(const QString &name) const;
    Type typeOf(const language::Declaration &declared) const;
    QList<Parameter> parametersOf(const language::Declaration &function) const;
    QList<Parameter> membersOf(const Type &structure) const;
    Type typeOfMember(const Type &structure, const QString &member) const;
    /// Of a property, a constant or a macro that stands for a value.
    Type typeOfGlobal(const QString &name) const { return m_globals.value(name); }
    /// Whether a global, a function, a type or a macro has that name.
    bool isTaken(const QString &name) const;

    /// For any other macro: all the words that can come out of it.
    std::optional<QSet<QString>> wordsOfMacro(const QString &name) const;

    /// Nothing for an unknown function.
    std::optional<Signature> signatureOf(const QString &function, const QList<Type> &arguments) const;
    bool isFunction(const QString &name) const { return signatureOf(name, {}).has_value(); }
    /// Whether any function of that name writes to that argument.
    bool writesArgument(const QString &function, qsizetype index) const;
    /// Whether a call of it can drop the pixel.
    bool mayDiscard(const QString &function) const { return m_discarding.contains(function); }
    /// Of a term that is no number and no read.
    Type resultOf(Term::Kind kind, const QString &text, const QList<Type> &operands) const;

private:
    void addDeclarations(const language::Declarations &declarations);
    void addScope(const QHash<QString, QList<const language::Declaration *>> &scope);
    void addProperties();
    void findDiscarding();
    void addMacros(const QString &text);
    Type typeOfMacro(const language::Expression &value) const;
    std::optional<Signature> declaredSignature(const QString &function, const QList<Type> &arguments) const;

    language::Module m_module;
    QList<Property> m_properties;
    QHash<QString, qsizetype> m_propertyIndices;
    QHash<QString, Type> m_globals;
    QHash<QString, const language::Declaration *> m_structs;
    QHash<QString, QList<const language::Declaration *>> m_functions;
    QSet<const language::Declaration *> m_own;
    QSet<QString> m_discarding;
    QHash<QString, QSet<QString>> m_macros;
};

/// Parameters that take any type.
QList<Parameter> parametersNamed(const QStringList &names);
QList<Type> operandTypes(const Body &body, TermId term);
/// Empty for what is no call of a known function.
Signature signatureOf(const Body &body, TermId call, const Symbols &symbols);

/// Whether an operator works out that operand only under a condition.
bool isConditional(const QString &symbol, qsizetype operand);

/// The kind of term that a parsed expression is. It must be no assignment.
Term::Kind kindOf(const language::Expression &expression);

} // namespace glint::graph
