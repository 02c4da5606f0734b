#include "core/language/context.h"

#include "core/base/spelling.h"
#include "core/language/arrangement.h"
#include "core/language/building.h"
#include "core/language/conversions.h"
#include "core/language/function_library.h"
#include "core/language/intrinsics.h"
#include "core/language/texture_checker.h"

#include <ranges>

namespace glint::language {
namespace {

bool canOverload(const Declaration &a, const Declaration &b)
{
    const auto typeOf = [](const auto &parameter) { return parameter->type; };
    return a.kind == Declaration::Kind::Function && b.kind == Declaration::Kind::Function
           && !std::ranges::equal(a.parts, b.parts, {}, typeOf, typeOf);
}

} // namespace

Context::Context(const Module &module, CheckOptions options)
    : m_module(module), m_options(std::move(options)), m_scopes(1)
{
    m_options.imports.insert(placeholderCube().name, {&placeholderCube()});
    for (const Mention &include : module.includes) {
        if (!m_options.library)
            fail(include.at, "this code cannot include files");
        for (const auto &[name, declarations] : m_options.library->declaredIn(include.name).asKeyValueRange())
            m_options.imports.tryInsert(name, declarations);
    }
}

void Context::declare(const Declaration &declaration)
{
    QList<const Declaration *> &namesakes = m_scopes.last()[declaration.name];
    for (const Declaration *other : std::as_const(namesakes)) {
        if (!canOverload(declaration, *other) && declaration.isOfEffect == other->isOfEffect)
            fail(declaration.at,
                 QString("\"%1\" is already declared on line %2").arg(declaration.name).arg(other->at.line));
    }
    namesakes.append(&declaration);
}

QList<const Declaration *> Context::visibleAmong(const QList<const Declaration *> &globals) const
{
    QList<const Declaration *> own = globals;
    own.removeIf([&](const Declaration *one) { return one->isOfEffect != isInUsersCode; });
    QList<const Declaration *> visible = own;
    for (const Declaration *other : globals) {
        const auto isOverload = [&](const Declaration *one) { return isInUsersCode && canOverload(*one, *other); };
        if (!own.contains(other) && std::ranges::all_of(std::as_const(own), isOverload))
            visible.append(other);
    }
    return visible;
}

QList<const Declaration *> Context::find(const QString &name) const
{
    for (const Scope &scope : m_scopes | std::views::reverse) {
        if (scope.contains(name))
            return isHlsl() && &scope == &globals() ? visibleAmong(scope[name]) : scope[name];
    }
    return m_options.imports.value(name);
}

std::optional<Type> Context::plainTypeNamed(const QString &name) const
{
    return isHlsl() ? hlslType(name) : builtinType(name).or_else([&] { return unreservedType(name); });
}

Type Context::typeNamed(const QString &name, const Position &at) const
{
    if (const std::optional<Type> type = builtinType(name))
        return *type;
    const Declaration *found =
        (isHlsl() ? visibleAmong(globals().value(name, m_options.imports.value(name))) : find(name)).value(0);
    if (found && found->kind == Declaration::Kind::Struct)
        return found->type;
    if (const std::optional<Type> type = plainTypeNamed(name))
        return *type;
    failUnknown(at, "type", name);
}

const Declaration &Context::instanceOf(const Declaration &function, const QList<const Declaration *> &textures,
                                       const Position &call) const
{
    const QList<const Declaration *> use = textures + QList{&function};
    if (!m_instanceByUse.contains(use)) {
        Declarations made = m_options.library->instantiate(function, textures, m_module.file, call);
        m_instanceByUse.insert(use, made.front().get());
        std::ranges::move(made, std::back_inserter(m_instances));
    }
    return *m_instanceByUse[use];
}

const Declaration &Context::makerOf(const Declaration &structure) const
{
    if (const Declaration *known = m_instanceByUse.value({&structure}))
        return *known;
    Declaration &maker = *m_instances.emplace_back(
        std::make_unique<Declaration>(Declaration::Kind::Function, "make" + structure.name));
    maker.type = structure.type;
    maker.body.push_back(declarationOf("made", zeroOf(structure.type)));
    const Expression made = nameOf(*maker.body[0].variable);
    for (const auto &member : structure.parts) {
        Declaration &parameter =
            *maker.parts.emplace_back(std::make_unique<Declaration>(Declaration::Kind::Parameter, member->name));
        parameter.type = member->type;
        maker.body.push_back(assignmentOf(memberOf(made, *member), "=", nameOf(parameter)));
    }
    maker.body.push_back({.kind = Statement::Kind::Return, .value = made});
    m_instanceByUse.insert({&structure}, &maker);
    return maker;
}

void Context::fail(const Position &at, const QString &cause) const
{
    reject(placeOf(m_module.file, at), cause);
}

QString Context::adviceOn(const QString &unknownName) const
{
    if (isHlsl())
        return "; it is not declared above its use, or Glint's library of Unity's functions lacks it";
    if (const QString advice = adviceFor(unknownName); !advice.isEmpty())
        return "; " + advice;
    for (const Module &file : parsedLibraryFiles()) {
        if (std::ranges::contains(file.declarations, unknownName, [](const auto &one) { return one->name; }))
            return QString(R"(; declare it above its use, or add #include "%1")").arg(file.file);
    }

    QStringList known{"float", "float2", "float3", "float4"};
    for (const Scope &scope : m_scopes + QList{m_options.imports})
        known += scope.keys();
    for (const Intrinsic &intrinsic : intrinsics())
        known.append(intrinsic.name);
    for (const TextureFunction &function : textureFunctions())
        known.append(function.name);
    known.removeIf([&](const QString &name) { return name == unknownName || name.contains('$'); });
    known.sort();
    if (QString guess = didYouMean(unknownName, known); !guess.isEmpty())
        return guess;
    return unknownName.startsWith('_') ? "; declare it in the Properties block"
                                       : "; it must be declared above its use";
}

void Context::failUnknown(const Position &at, const QString &what, const QString &name) const
{
    skipIfDoubtful(name);
    fail(at, QString("unknown %1 \"%2\"%3").arg(what, name, adviceOn(name)));
}

} // namespace glint::language
