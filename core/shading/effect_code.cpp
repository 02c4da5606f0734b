#include "core/shading/effect_code.h"

#include "core/language/building.h"
#include "core/language/usage.h"
#include "core/language/vertex_variants.h"
#include "core/shading/library.h"

#include <QSet>

namespace glint {
namespace {

using namespace language;

constexpr int maxTextures = 28; // OpenGL binds 32 on desktop GPUs, and the frame has its own

/// An effect's own member wins over Glint's of the same name, but for these, which no picture can do without.
bool isEssentialMember(const QString &name)
{
    static const QStringList names{"albedo",     "specular", "emission", "alpha",   "normal",
                                   "view",       "position", "uv",       "tangent", "bitangent",
                                   "smoothness", "metallic", "occlusion"};
    return names.contains(name);
}

} // namespace

EffectCode::EffectCode(QString name, const QString &text, ColorSpace space, const BoundTextures &textures)
    : m_name(std::move(name)), m_properties(shaderLibrary().surfaceProperties),
      m_module(parseForChecking(m_name, text))
{
    addProperties(m_module.properties);

    m_uniforms = std::make_unique<EffectUniforms>(m_properties, space, textures);
    extendSurface();
    Mistakes mistakes;
    checkPassBlocks(mistakes);
    if (mistakes.passes([&] { compile(); }) && mistakes.passes([&] { m_hooks = findHooks(m_module); })) {
        for (const Hooks &hooks : std::as_const(m_hooks))
            mistakes.passes([&] { checkVertexHook(hooks.vertex); });
    }
    mistakes.rejectIfAny();
}

void EffectCode::addProperties(const QList<DeclaredProperty> &declared)
{
    const qsizetype surfaceCount = m_properties.size();
    QSet<QString> taken{"_Time", "Surface", "Light", "surface", "lighting", "environment"};
    qsizetype textureCount = 0;
    const auto noteTexture = [&](const Property &property) {
        if (property.type == PropertyType::Texture) {
            taken.insert(property.name + "_ST");
            ++textureCount;
        }
    };
    std::ranges::for_each(std::as_const(m_properties), noteTexture);

    const auto add = [&](const DeclaredProperty &declaration) {
        const Property &property = declaration.property;
        const Position &at = declaration.at;
        const bool isTexture = property.type == PropertyType::Texture;
        const auto surfaceEnd = m_properties.begin() + surfaceCount;
        const auto surface = std::ranges::find(m_properties.begin(), surfaceEnd, property.name, &Property::name);
        const bool isNew = surface == surfaceEnd;
        if (taken.contains(property.name) || builtinType(property.name)
            || (isTexture && isNew && taken.contains(property.name + "_ST")))
            reject(placeOf(m_name, at), QString("the name \"%1\" is already in use").arg(property.name));
        taken.insert(property.name);

        if (isNew) {
            m_properties.append(property);
            noteTexture(property);
        } else if (uniformType(*surface) == uniformType(property)) {
            // An effect may hide a surface property or give it another label, range or default, but not another
            // meaning.
            if (const Attribute *hiding = property.attribute("HideInInspector"))
                surface->attributes.append(*hiding);
            surface->label = property.label;
            surface->defaultValue = property.defaultValue;
            surface->unsetColor = property.unsetColor;
            if (property.type == PropertyType::Range)
                surface->slider = property.slider;
        } else {
            reject(placeOf(m_name, at),
                   QString("every material has %1 as a %2").arg(property.name, typeName(surface->type)));
        }
        if (isTexture && isNew && textureCount == maxTextures + 1)
            reject(placeOf(m_name, at),
                   QString("a material can have at most %1 textures, its four maps included").arg(maxTextures));
    };
    Mistakes mistakes;
    for (const DeclaredProperty &declaration : declared)
        mistakes.passes([&] { add(declaration); });
    mistakes.rejectIfAny();
}

QList<const Declaration *> EffectCode::allHooks() const
{
    QList<const Declaration *> all;
    for (const Hooks &hooks : m_hooks)
        all += hooks.defined();
    return all;
}

const Declaration *EffectCode::standardMember(const QString &name) const
{
    const auto found = std::ranges::find(m_standardMembers, name, &Declaration::name);
    return found == m_standardMembers.end() ? nullptr : *found;
}

/// Puts Glint's members before those of an effect's `struct Surface`.
void EffectCode::extendSurface()
{
    m_surface = shaderLibrary().prelude["Surface"][0];
    const auto own = std::ranges::find_if(m_module.declarations, [](const auto &declared) {
        return declared->kind == Declaration::Kind::Struct && declared->name == "Surface";
    });
    if (own == m_module.declarations.end()) {
        for (const auto &member : m_surface->parts)
            m_standardMembers.append(member.get());
        return;
    }
    Declarations members;
    for (const auto &standard : m_surface->parts) {
        const auto namesake =
            std::ranges::find((*own)->parts, standard->name, [](const auto &one) { return one->name; });
        if (namesake == (*own)->parts.end())
            m_standardMembers.append(members.emplace_back(copyOf(*standard)).get());
        else if (isEssentialMember(standard->name))
            reject(placeOf(m_name, (*namesake)->at),
                   QString("Surface has \"%1\" already; list only the members to add").arg(standard->name));
    }
    std::ranges::move(std::exchange((*own)->parts, {}), std::back_inserter(members));
    (*own)->parts = std::move(members);
    m_surface = own->get();
}

void EffectCode::compile()
{
    const Scope &prelude = shaderLibrary().prelude;
    CheckOptions options{
        .imports = shaderLibrary().helpers, .prelude = &prelude, .library = &shaderLibrary().includes};
    options.imports.insert(shaderLibrary().surroundings);
    for (const auto &[name, declarations] : prelude.asKeyValueRange()) {
        if (declarations[0]->kind != Declaration::Kind::Function)
            options.imports.insert(name, declarations);
    }
    for (const auto &declared : m_module.declarations) {
        if (declared->name == "Vertex" || declared.get() == m_surface)
            options.imports.remove(declared->name);
    }
    options.imports.insert(uniforms());
    check(m_module, options);
}

void EffectCode::checkPassBlocks(Mistakes &mistakes) const
{
    QSet<QString> names{QString()};
    for (const PassBlock &block : m_module.passes) {
        const auto note = [&](const QString &cause) { mistakes.add({placeOf(m_name, block.at), cause}); };
        const auto feature = std::ranges::find(m_properties, block.feature, &Property::name);
        if (!block.feature.isEmpty() && (feature == m_properties.end() || !feature->isFeature()))
            note(
                QString("a pass can depend only on a [Feature] property, which \"%1\" is not").arg(block.feature));
        if (names.contains(block.name))
            continue;
        if (names.values().contains(block.name, Qt::CaseInsensitive))
            note("two passes have names that differ only in their capitals");
        if ((names << block.name).size() > maxPasses)
            reject(placeOf(m_name, block.at),
                   QString("an effect can have at most %1 passes, its main one included").arg(maxPasses));
    }
}

void EffectCode::checkVertexHook(const Declaration *hook) const
{
    if (!hook)
        return;
    if (hook->parts[0]->type.structure != shaderLibrary().prelude["Vertex"][0])
        reject(placeOf(m_name, hook->at),
               "a [Vertex] function takes Glint's Vertex; give the effect's own struct another name");
    for (const QList<const Declaration *> &function : shaderLibrary().surroundings) {
        if (Usage({hook}).has(*function[0]))
            reject(placeOf(m_name, hook->at),
                   QString("a [Vertex] function cannot call %1").arg(function[0]->name));
    }
    VertexVariants(VertexVariants::Use::Hook, m_name).of(*hook); // it refuses what only a pixel can do
}

} // namespace glint
