#pragma once

#include "core/language/checker.h"
#include "core/scene/color.h"
#include "core/shading/effect_uniforms.h"

namespace glint {

/// The functions that Glint calls in an effect. Only `lighting` is required.
struct Hooks
{
    const language::Declaration *surface = nullptr;
    const language::Declaration *lighting = nullptr;
    const language::Declaration *environment = nullptr;
};

/// An effect's text, compiled for one way of using it. It throws a Rejection at a mistake.
class EffectCode
{
public:
    EffectCode(QString name, const QString &text, ColorSpace space, const BoundTextures &textures);

    /// The surface properties, then the effect's own.
    const QList<Property> &properties() const { return m_properties; }
    /// One for each property, a `_ST` for each texture, and `_Time`.
    const language::Scope &uniforms() const { return m_uniforms->scope(); }

    /// The checked code that hooks() are part of.
    const language::Module &module() const { return m_module; }
    const Hooks &hooks() const { return m_hooks; }

private:
    void addProperties(const QList<language::DeclaredProperty> &declared);
    Hooks compile();

    QString m_name;
    QList<Property> m_properties;
    std::optional<EffectUniforms> m_uniforms;
    language::Module m_module;
    Hooks m_hooks;
};

} // namespace glint
