#include "core/language/hlsl_globals.h"

#include "core/language/building.h"
#include "core/language/usage.h"

namespace glint::language {
namespace {

using Kind = Expression::Kind;

QString rootName(const Expression &target)
{
    const bool isPart = target.kind == Kind::Member || target.kind == Kind::Index;
    return isPart ? rootName(target.operands[0]) : target.kind == Kind::Name ? target.text : QString();
}

/// By name, so a local variable counts for a global that it hides.
QSet<QString> changedNames(const Declarations &declarations)
{
    QSet<std::pair<QString, size_t>> outputs;
    for (const auto &function : declarations) {
        for (size_t i = 0; i < function->parts.size(); ++i) {
            if (function->parts[i]->passing != Passing::In)
                outputs.insert({function->name, i});
        }
    }
    QSet<QString> names;
    const auto note = [&](const Expression &e) {
        for (size_t i = 0; i < e.operands.size(); ++i) {
            if (e.kind == Kind::Assign ? i == 0 : e.kind == Kind::Call && outputs.contains({e.text, i}))
                names.insert(rootName(e.operands[i]));
        }
    };
    for (const auto &function : declarations) {
        for (const Statement &statement : function->body)
            forEachExpression(statement, note);
    }
    return names;
}

/// Gives the uniform that a variable now starts as.
std::unique_ptr<Declaration> splitOffUniform(Declaration &variable, const Type &type)
{
    std::unique_ptr<Declaration> uniform = copyOf(variable);
    uniform->name.prepend('$');
    if (type.isPlain() && !variable.isArray)
        uniform->typeName = floatType(type.size).name();
    variable.kind = Declaration::Kind::Static;
    variable.value = Expression{Kind::Name, variable.at, uniform->name};
    return uniform;
}

void addAssignments(std::vector<Statement> &into, const Expression &target, const Expression &value)
{
    if (value.kind != Kind::List)
        into.push_back(assignmentOf(target, "=", value));
    for (size_t i = 0; value.kind == Kind::List && i < value.operands.size(); ++i)
        addAssignments(into, elementOf(target, int(i)), value.operands[i]);
}

} // namespace

void settleGlobals(Module &module)
{
    const QSet<QString> changed = changedNames(module.declarations);
    for (auto &declared : std::exchange(module.declarations, {})) {
        const std::optional<Type> type = hlslType(declared->typeName);
        const bool isChanged = changed.contains(declared->name);
        if (declared->kind == Declaration::Kind::Uniform && !type.value_or(Type()).isTexture()) {
            // No row could stand for a struct, or for the rest that comes with its own values.
            if (!type || (declared->value && (declared->isArray || type->isMatrix)))
                declared->kind = Declaration::Kind::Static;
            else if (isChanged || (type->base != Base::Float && !declared->isArray))
                module.declarations.push_back(splitOffUniform(*declared, *type));
        }
        if (declared->kind == Declaration::Kind::Static && !isChanged)
            declared->kind = Declaration::Kind::Constant;
        module.declarations.push_back(std::move(declared));
    }
}

QString writtenName(const Declaration &uniform)
{
    return QString(uniform.name).remove('$');
}

bool mayChange(const std::vector<Statement> &statements, const QString &name)
{
    bool isChanged = false;
    for (const Statement &statement : statements) {
        forEachExpression(statement, [&](const Expression &e) {
            isChanged |= e.kind == Kind::Assign && rootName(e.operands[0]) == name;
        });
    }
    return isChanged;
}

void initializeStatics(Module &module, const QList<const Declaration *> &entries)
{
    for (const auto &entry : module.declarations) {
        if (!entries.contains(entry.get()))
            continue;
        std::vector<Statement> opening;
        for (const Usage usage({entry.get()}); const Declaration *global : usage.globals()) {
            if (global->kind == Declaration::Kind::Static)
                addAssignments(opening, nameOf(*global), *global->value);
        }
        entry->body.insert(entry->body.begin(), std::move_iterator(opening.begin()),
                           std::move_iterator(opening.end()));
    }
    for (const auto &global : module.declarations) {
        if (global->kind == Declaration::Kind::Static)
            global->value.reset();
    }
}

} // namespace glint::language
