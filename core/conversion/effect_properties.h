#pragma once

#include "core/language/parser.h"
#include "core/scene/roles.h"
#include "core/scene/unity_link.h"
#include "core/shaderlab/code_uniforms.h"

#include <list>

namespace glint::unity {

/// Lets lamps light a shader that in Unity sees only the sun.
constexpr QLatin1StringView lampSwitchName("_LitByLamps");

/// The properties of the effect that a shader becomes.
class EffectProperties
{
public:
    EffectProperties(const UnityLink &link, ColorSpace space);

    /// Has checked code read the effect's properties in place of its uniforms. It throws a Rejection at a uniform
    /// that an effect cannot have.
    void rebind(language::Module &module, const CodeUniforms &uniforms);

    /// The properties that the code reads, with their present values as the defaults. Every effect also has
    /// Glint's surface properties: all but the `working` ones are hidden.
    QString block(const QList<Role> &working) const;
    /// What the defaults do not hold: the images, and that the material is not lit by lamps.
    QMap<QString, Value> values() const;

private:
    void rebindValue(language::Expression &name, const CodeUniforms::Source &source);
    const language::Declaration &uniformNamed(const QString &name, const language::Type &type);
    bool isRead(const QString &name) const;
    Property declared(const Property &row) const;

    const UnityLink &m_link;
    Look m_values;
    /// An effect tiles each texture as it reads it. That gives the shader's picture only while none is tiled.
    bool m_hasTilingRows = false;
    std::list<language::Declaration> m_uniforms;
    QSet<QString> m_normalMaps;
};

} // namespace glint::unity
