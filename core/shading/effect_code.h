#pragma once

#include "core/language/checker.h"
#include "core/scene/color.h"

#include <list>

namespace glint {

/// The textures that have an image, and whether each one's green is flipped.
using BoundTextures = QMap<QString, bool>;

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
    EffectCode(QString name, QString text, ColorSpace space, const BoundTextures &textures);

    /// The surface properties, then the effect's own.
    const QList<Property> &properties() const { return m_properties; }
    /// One for each property, a `_ST` for each texture, and `_Time`.
    const language::Scope &uniforms() const { return m_uniforms; }

    /// The checked code that pixelHooks() are part of.
    const language::Module &pixelModule() const { return m_modules.front(); }
    const Hooks &pixelHooks() const { return m_pixelHooks; }
    /// Compiles the code again, as a vertex sees it.
    Hooks makeVertexHooks();

private:
    void addProperties(const QList<language::DeclaredProperty> &declared);
    language::Declaration &addUniform(const QString &name, const language::Type &type);
    Hooks compile(language::Module &module, bool isVertexStage) const;

    QString m_name;
    QString m_text;
    QList<Property> m_properties;
    language::Declarations m_uniformDeclarations;
    language::Scope m_uniforms;
    std::list<language::Module> m_modules;
    Hooks m_pixelHooks;
};

} // namespace glint
