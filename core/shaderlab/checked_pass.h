#pragma once

#include "core/language/parser.h"
#include "core/shaderlab/code_uniforms.h"
#include "core/shaderlab/entries.h"
#include "core/shaderlab/preprocessing.h"

namespace glint::unity {

/// Adds what Unity would generate for a pass. Gives its entry points, and sets the place that names them.
Stages<QString> completePass(PassText &text, const ShaderPasses &shader, const CodePass &pass,
                             language::Position &cause);

/// One pass, preprocessed, connected to Glint's entry points and checked. It throws a Rejection.
class CheckedPass
{
public:
    /// Sees the code as it is parsed, before the checker rewrites it.
    using Observer = std::function<void(const language::Declarations &)>;

    CheckedPass(const ProgramKey &key, const ShaderPasses &shader, const CodePass &pass, LightType light,
                const Observer &observer = {});
    Q_DISABLE_COPY_MOVE(CheckedPass)
    ~CheckedPass() = default;

    /// glintVertex, glintPixel, GlintMesh or GlintCarried.
    const language::Declaration &entry(const QString &name) const { return *m_globals[name].last(); }
    const Entries &entries() const { return m_entries; }
    const CodeUniforms &uniforms() const { return m_uniforms; }
    const language::Declarations &declarations() const { return m_module.declarations; }

private:
    CodeUniforms m_uniforms;
    Entries m_entries;
    language::Module m_module;
    language::Scope m_globals;
};

} // namespace glint::unity
