#include "core/language/names.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace glint::language {
namespace {

/// GLSL keeps "gl_" and "__" for itself, and WebGL limits a name's length.
QString legalName(const QString &name)
{
    static const QRegularExpression underscores("__+");
    static const QRegularExpression reservedStart("^(gl_|GL_|_?webgl_|SV_|_m?\\d)");
    return name.left(200).remove('$').replace(underscores, "_").replace(reservedStart, "my\\1");
}

QString prefixed(const QString &prefix, const QString &name)
{
    return prefix.isEmpty() ? name : prefix + capitalized(name);
}

} // namespace

Names::Names(Dialect dialect) : m_dialect(std::move(dialect)) {}

bool Names::isFree(const QString &name) const
{
    return !m_globals.contains(name) && !m_dialect.reserves(name)
           && std::ranges::none_of(m_scopes, [&](const QSet<QString> &scope) { return scope.contains(name); });
}

void Names::add(const Declaration &declaration, const QString &wanted, QSet<QString> &scope)
{
    QString name = legalName(wanted);
    if (&scope == &m_globals && m_dialect.takenGlobally.contains(name))
        name = prefixed("my", name);
    const QString stem = m_dialect.reserves(name) ? legalName(prefixed("my", name)) : name;
    for (int number = 1; !isFree(name); ++number)
        name = number == 1 ? stem : stem + QString::number(number);
    m_names.insert(&declaration, name);
    scope.insert(name);
}

void Names::addMembers(const Declaration &structure)
{
    // A member can collide only with a keyword, a type, another member, or a macro, which is in capitals.
    Dialect bare = m_dialect;
    bare.taken.removeIf([](const QString &name) { return name != name.toUpper(); });
    QSet<QString> used;
    for (const auto &member : structure.parts) {
        QString name = legalName(member->name);
        while (bare.reserves(name) || used.contains(name))
            name = prefixed("my", name);
        used.insert(name);
        m_names.insert(member.get(), name);
    }
}

void Names::addFunction(const Declaration &function, const QString &wanted)
{
    const auto hasSameTypes = [&](const Declaration *other) {
        const auto typeOf = [](const auto &parameter) { return parameter->type; };
        return std::ranges::equal(function.parts, other->parts, {}, typeOf, typeOf);
    };
    const QString first = m_firstFunctionNames.value(wanted);
    if (first.isEmpty() || std::ranges::any_of(m_functions.values(first), hasSameTypes))
        add(function, wanted, m_globals);
    else if (m_dialect.hasOverloading)
        m_names.insert(&function, first);
    else
        add(function, function.parts.empty() ? wanted : prefixed(wanted, of(function.parts[0]->type)), m_globals);
    m_firstFunctionNames.tryInsert(wanted, of(function));
    m_functions.insert(of(function), &function);
}

void Names::addGlobal(const Declaration &declaration)
{
    if (m_names.contains(&declaration))
        return;
    const bool isUniform = declaration.kind == Declaration::Kind::Uniform;
    const bool isStruct = declaration.kind == Declaration::Kind::Struct;
    const QString prefix = isStruct ? capitalized(m_dialect.prefix) : m_dialect.prefix;
    const QString wanted = isUniform ? declaration.name : prefixed(prefix, declaration.name);
    if (declaration.kind == Declaration::Kind::Function)
        addFunction(declaration, wanted);
    else
        add(declaration, wanted, m_globals);
    if (isStruct)
        addMembers(declaration);
}

void Names::addExact(const Declaration &declaration)
{
    m_names.insert(&declaration, declaration.name);
    m_globals.insert(declaration.name);
    if (declaration.kind == Declaration::Kind::Struct)
        addMembers(declaration);
}

void Names::addKnown(const Declaration &declaration, const QString &name)
{
    addExact(declaration);
    m_names.insert(&declaration, name);
    m_known.insert(&declaration);
}

void Names::addLocal(const Declaration &declaration)
{
    add(declaration, declaration.name, m_scopes.last());
}

void Names::addCounter(const Declaration &declaration)
{
    static const QStringList usual{"i", "j", "k", "m", "n"};
    const auto free = std::ranges::find_if(usual, [&](const QString &name) { return isFree(name); });
    const bool takesNext = usual.contains(declaration.name) && !isFree(declaration.name) && free != usual.end();
    add(declaration, takesNext ? *free : declaration.name, m_scopes.last());
}

QString Names::of(const Type &type) const
{
    if (type.structure)
        return of(*type.structure);
    if (m_dialect.family == Dialect::Family::Glsl && type.base == Base::Cube)
        return "samplerCube";
    if (m_dialect.family == Dialect::Family::Hlsl || type.size == 1)
        return type.element().name();
    static const QMap<Base, QString> vectors{{Base::Int, "ivec"}, {Base::Uint, "uvec"}, {Base::Float, "vec"}};
    if (type.columns > 0)
        return QString("mat%1x%2").arg(type.columns).arg(type.size);
    return (type.isMatrix ? QString("mat") : vectors[type.base]) + QString::number(type.size);
}

} // namespace glint::language
