#include "core/shading/effect_code.h"

#include "core/shading/library.h"

#include <QSet>

namespace glint {
namespace {

using namespace language;

constexpr int maxTextures = 15; // every GPU has 16 samplers, and shadows take one

QString signatureOf(const Declaration &function)
{
    static const QStringList passings{"", "out ", "inout "};
    QStringList parameters;
    for (const auto &parameter : function.parts)
        parameters.append(passings[int(parameter->passing)] + parameter->type.name());
    return function.type.name() + '(' + parameters.join(", ") + ')';
}

const Declaration *hook(const QString &file, const Scope &declared, const QString &name, const QString &signature,
                        const QString &example)
{
    const QList<const Declaration *> candidates = declared.value(name);
    for (const Declaration *candidate : candidates) {
        if (candidate->kind == Declaration::Kind::Function && signatureOf(*candidate) == signature)
            return candidate;
    }
    if (!candidates.isEmpty())
        reject(placeOf(file, candidates[0]->at), "this must be declared as " + example);
    if (name == "lighting")
        reject({file, 1, 1}, "an effect needs the function " + example);
    return nullptr;
}

} // namespace

EffectCode::EffectCode(QString name, const QString &text, ColorSpace space, const BoundTextures &textures)
    : m_name(std::move(name)), m_properties(shaderLibrary().surfaceProperties), m_module(parse(m_name, text))
{
    addProperties(m_module.properties);

    m_uniforms.emplace(m_properties, space, textures);
    m_hooks = compile();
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

    for (const DeclaredProperty &declaration : declared) {
        const Property &property = declaration.property;
        const Position &at = declaration.at;
        const bool isTexture = property.type == PropertyType::Texture;
        const auto surfaceEnd = m_properties.begin() + surfaceCount;
        const auto surface = std::ranges::find(m_properties.begin(), surfaceEnd, property.name, &Property::name);
        if (taken.contains(property.name) || builtinType(property.name)
            || (isTexture && surface == surfaceEnd && taken.contains(property.name + "_ST")))
            reject(placeOf(m_name, at), QString("the name \"%1\" is already in use").arg(property.name));
        taken.insert(property.name);

        if (surface == surfaceEnd) {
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
        if (textureCount > maxTextures)
            reject(placeOf(m_name, at),
                   QString("a material can have at most %1 textures, its four maps included").arg(maxTextures));
    }
}

Hooks EffectCode::compile()
{
    const Scope &prelude = shaderLibrary().prelude;
    CheckOptions options{.imports = shaderLibrary().helpers, .prelude = &prelude, .library = &shaderLibrary().includes};
    for (const auto &[name, declarations] : prelude.asKeyValueRange()) {
        if (declarations[0]->kind != Declaration::Kind::Function)
            options.imports.insert(name, declarations);
    }
    options.imports.insert(uniforms());
    const Scope declared = check(m_module, options);
    return {hook(m_name, declared, "surface", "void(inout Surface)", "void surface(inout Surface s)"),
            hook(m_name, declared, "lighting", "void(Surface, Light, out float3, out float3)",
                 "void lighting(Surface s, Light l, out float3 diffuse, out float3 specular)"),
            hook(m_name, declared, "environment", "void(Surface, out float3, out float3)",
                 "void environment(Surface s, out float3 diffuse, out float3 specular)")};
}

} // namespace glint
