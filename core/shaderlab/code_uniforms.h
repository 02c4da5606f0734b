#pragma once

#include "core/language/checker.h"
#include "core/shaderlab/passes.h"
#include "core/shading/technique.h"

#include <list>

namespace glint::unity {

/// Says what fills each uniform of a pass's code, as the checker comes to it.
class CodeUniforms
{
public:
    struct Source
    {
        UniformSource source = UniformSource::Frame;
        std::optional<Property> property;
        bool isOfScript = false;    ///< The shader has no such property, so in Unity a script would set it.
        language::Numbers constant; ///< For UniformSource::Given.
        Sampler sampler;
    };

    CodeUniforms(const ProgramKey &key, const ShaderPasses &shader) : m_key(key), m_shader(shader) {}

    /// The library's functions that these textures need.
    QStringList readersOf(const QList<language::Token> &code) const;
    /// Options that have the checker tell this object of each uniform.
    language::CheckOptions checkOptions(language::Scope imports = {});

    Source sourceOf(const language::Declaration &uniform) const { return m_sources.value(&uniform); }

private:
    void describe(language::Declaration &uniform, const language::Numbers &start);
    const language::Declaration &withSampler(const language::Declaration &texture, const QString &sampler);
    const language::Declaration &texelSizeOf(const language::Declaration &texture);
    QString readerOf(const QString &texture) const;
    const Property *propertyNamed(const QString &name) const;
    void describeTexture(language::Declaration &texture);
    Source sourceOfValue(const language::Declaration &uniform, const language::Numbers &start) const;

    const ProgramKey &m_key;
    const ShaderPasses &m_shader;
    QHash<const language::Declaration *, Source> m_sources;
    QHash<QString, Property> m_scriptTextures;
    std::list<language::Declaration> m_made; ///< Texel sizes, and textures with another sampler than their own.
};

} // namespace glint::unity
