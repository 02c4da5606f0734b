#pragma once

#include "core/language/checker.h"
#include "core/language/mistakes.h"
#include "core/scene/color.h"
#include "core/shading/effect_uniforms.h"
#include "core/shading/hooks.h"

namespace glint {

/// The main pass and the extra ones.
constexpr int maxPasses = 4;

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
    /// Of an extra pass, or else of the main one.
    Hooks hooks(const QString &pass = {}) const { return m_hooks[pass]; }
    /// The hooks of every pass.
    QList<const language::Declaration *> allHooks() const;
    const std::vector<EffectUniforms::Entry> &uniformEntries() const { return m_uniforms->entries(); }

    /// The struct Surface, with any members that the effect adds.
    const language::Declaration &surface() const { return *m_surface; }
    /// The members of Surface that Glint fills in.
    const QList<const language::Declaration *> &standardMembers() const { return m_standardMembers; }
    /// Null where the effect has a member of its own by that name.
    const language::Declaration *standardMember(const QString &name) const;

private:
    void addProperties(const QList<language::DeclaredProperty> &declared);
    void extendSurface();
    void compile();
    void checkPassBlocks(language::Mistakes &mistakes) const;
    void checkVertexHook(const language::Declaration *hook) const;

    QString m_name;
    QList<Property> m_properties;
    std::unique_ptr<EffectUniforms> m_uniforms;
    language::Module m_module;
    const language::Declaration *m_surface = nullptr;
    QList<const language::Declaration *> m_standardMembers;
    QMap<QString, Hooks> m_hooks;
};

} // namespace glint
