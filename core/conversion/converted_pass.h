#pragma once

#include "core/conversion/motion.h"
#include "core/language/checker.h"
#include "core/scene/camera.h"
#include "core/shaderlab/code_uniforms.h"

namespace glint::unity {

/// One pass of a Unity shader as checked code, under the hooks of an effect. It throws a Rejection at what an
/// effect cannot do.
class ConvertedPass
{
public:
    struct Setting
    {
        PassState state;
        bool usesAlpha = true; ///< In blending.
        Camera camera;
        bool hasLampSwitch = false;
    };

    ConvertedPass(const ProgramKey &key, const ShaderPasses &shader, const CodePass &pass, const Setting &setting);
    Q_DISABLE_COPY_MOVE(ConvertedPass)
    ~ConvertedPass() = default;

    const Motion &motion() const { return m_motion; }
    bool isLit() const { return m_isLit; }
    bool bendsNormal() const { return m_bendsNormal; }
    const CodeUniforms &uniforms() const { return m_uniforms; }
    language::Module &module() { return m_module; }

    /// Settles which hooks the effect gets, and leaves the code with no global variables. The main pass has no
    /// name.
    QList<const language::Declaration *> finish(const QString &name, bool hasVertexHook);

private:
    language::Declaration *find(const QString &name);

    CodeUniforms m_uniforms;
    language::Module m_module;
    Motion m_motion;
    bool m_isLit = true;
    bool m_bendsNormal = false;
};

} // namespace glint::unity
