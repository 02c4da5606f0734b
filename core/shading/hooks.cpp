#include "core/shading/hooks.h"

#include "core/base/text.h"
#include "core/language/mistakes.h"

namespace glint {
namespace {

using language::Declaration;

const HookKind &kindMarkedBy(const language::Mark &mark, const QString &file)
{
    QStringList attributes;
    for (const HookKind &kind : hookKinds()) {
        if (kind.attribute == mark.name)
            return kind;
        attributes.append('[' + kind.attribute + ']');
    }
    reject(placeOf(file, mark.at),
           QString("there is no hook [%1]; try %2").arg(mark.name, alternatives(attributes)));
}

void addMarked(QMap<QString, Hooks> &passes, const Declaration &function, const language::Mark &mark,
               const QString &file)
{
    const HookKind &kind = kindMarkedBy(mark, file);
    if (!passes.contains(mark.argument))
        reject(placeOf(file, mark.at),
               QString("there is no pass \"%1\"; declare it as Pass %1 { }").arg(mark.argument));
    if (!kind.fits(function))
        reject(placeOf(file, function.at), "this must be declared as " + kind.declaration(function.name));
    if (const Declaration *earlier = std::exchange(passes[mark.argument].*kind.slot, &function)) {
        reject(placeOf(file, mark.at),
               QString("\"%1\" is this pass's [%2] function already; call one from the other")
                   .arg(earlier->name, mark.name));
    }
}

const Declaration *hookNamedAs(const HookKind &kind, const language::Module &module)
{
    const Declaration *namesake = nullptr;
    for (const auto &declared : module.declarations) {
        if (declared->name != kind.name || !declared->marks.isEmpty())
            continue;
        if (kind.fits(*declared))
            return declared.get();
        if (!namesake)
            namesake = declared.get();
    }
    if (namesake)
        reject(placeOf(module.file, namesake->at), "this must be declared as " + kind.declaration(kind.name));
    return nullptr;
}

/// An effect without `lighting` is unlit, which a misspelling or an empty text must not bring about.
void requireUnlitOnPurpose(const language::Module &module, const QMap<QString, Hooks> &passes)
{
    const HookKind &lighting = hookKindOf(&Hooks::lighting);
    const QString needed = "needs the function " + lighting.declaration(lighting.name);
    if (std::ranges::any_of(passes, [](const Hooks &hooks) { return hooks.lighting != nullptr; }))
        return;
    for (const auto &declared : module.declarations) {
        if (lighting.fits(*declared))
            reject(placeOf(module.file, declared->at),
                   QString("Glint does not call \"%1\": a lit effect %2").arg(declared->name, needed));
    }
    for (const Declaration *hook : {passes[{}].environment, passes[{}].indirect}) {
        if (hook)
            reject(placeOf(module.file, hook->at), "an effect that takes the sky's light " + needed);
    }
    if (passes[{}].defined().isEmpty() && module.passes.isEmpty())
        reject({module.file, 1, 1}, "an effect " + needed + ", or only void surface(inout Surface s) to be unlit");
}

} // namespace

QList<const Declaration *> Hooks::defined() const
{
    QList<const Declaration *> functions;
    for (const HookKind &kind : hookKinds()) {
        if (this->*kind.slot)
            functions.append(this->*kind.slot);
    }
    return functions;
}

QList<const Declaration *> Hooks::ofSurface() const
{
    return defined().sliced(vertex ? 1 : 0);
}

QString HookKind::declaration(const QString &function) const
{
    const QString plain = QString("void %1(%2)").arg(function, parameters);
    return isKnownByName && function == name ? plain : '[' + attribute + "] " + plain;
}

bool HookKind::fits(const Declaration &function) const
{
    static const QStringList passings{"", "out ", "inout "};
    const auto isAsWritten = [](const auto &parameter, const QString &written) {
        return passings[int(parameter->passing)] + parameter->type.name() == written.section(' ', 0, -2);
    };
    return function.kind == Declaration::Kind::Function && function.type.base == language::Base::Void
           && std::ranges::equal(function.parts, parameters.split(", "), isAsWritten);
}

const QList<HookKind> &hookKinds()
{
    static const QList<HookKind> kinds{
        {"Vertex", "vertex", false, "inout Vertex v", &Hooks::vertex},
        {"Uv", "moveUv", false, "inout Surface s", &Hooks::uv},
        {"Surface", "surface", true, "inout Surface s", &Hooks::surface},
        {"Lighting", "lighting", true, "Surface s, Light l, out float3 diffuse, out float3 specular",
         &Hooks::lighting},
        {"Environment", "environment", true, "Surface s, out float3 diffuse, out float3 specular",
         &Hooks::environment},
        {"Indirect", "indirect", false, "Surface s, inout float3 diffuse, inout float3 specular",
         &Hooks::indirect},
        {"FinalColor", "finalColor", false, "Surface s, inout float4 color", &Hooks::finalColor}};
    return kinds;
}

const HookKind &hookKindOf(const Declaration *Hooks::*slot)
{
    return *std::ranges::find(hookKinds(), slot, &HookKind::slot);
}

QMap<QString, Hooks> findHooks(const language::Module &module)
{
    QMap<QString, Hooks> passes{{QString(), {}}};
    for (const language::PassBlock &block : module.passes)
        passes.insert(block.name, {});
    language::Mistakes mistakes;
    for (const auto &function : module.declarations) {
        for (const language::Mark &mark : std::as_const(function->marks))
            mistakes.passes([&] { addMarked(passes, *function, mark, module.file); });
    }
    for (const HookKind &kind : hookKinds()) {
        if (const Declaration *&hook = passes[{}].*kind.slot; !hook && kind.isKnownByName)
            mistakes.passes([&] { hook = hookNamedAs(kind, module); });
    }
    mistakes.rejectIfAny();
    requireUnlitOnPurpose(module, passes);
    return passes;
}

} // namespace glint
