#pragma once

#include "core/language/preprocessor.h"
#include "core/shaderlab/passes.h"
#include "core/shading/program_key.h"

namespace glint::unity {

/// The file of Glint's library that stands for one of Unity's includes; empty if none does.
QString libraryFileFor(const QString &includedName);

/// A pass's code behind the library, with the macros that Unity would define for it. It throws a Rejection.
class PassText
{
public:
    /// `light` is that of a CodePass::Kind::PerLight. `given` is code that takes the place of the uniforms which
    /// Glint sets when it draws the pass.
    PassText(const ProgramKey &key, const ShaderPasses &shader, const CodePass &pass, LightType light,
             const QString &given = {});
    Q_DISABLE_COPY_MOVE(PassText)
    ~PassText() = default;

    /// Adds code that Glint has generated, whose mistakes are placed at `cause`.
    void addGenerated(const QString &text, const language::Position &cause);
    QList<language::Token> tokens() const;

private:
    void defineForScene();
    void defineForPass(const ShaderPasses &shader, const CodePass &pass, LightType light);
    void include(const QString &name, const language::Position &at);
    void read(const QString &file, const QString &text);

    const ProgramKey &m_key;
    language::Preprocessor m_preprocessor;
    QSet<QString> m_readOnce;
    int m_depth = 0;
    language::Position m_cause;
};

} // namespace glint::unity
