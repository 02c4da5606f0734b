#pragma once

#include "render/windows/direct3d.h"

#include <QCache>
#include <QMutex>
#include <rhi/qrhi.h>

#include <future>

namespace glint {

/// Makes Direct3D's bytecode of HLSL. Left to QRhi, that would happen in the middle of a frame, in every run, and
/// after a failure in every frame. Here each text is compiled once, whatever the outcome and however many threads
/// ask, and bytecode is kept on disk.
class BytecodeCompiler
{
public:
    using Fxc = std::function<FxcOutput(std::string_view hlsl, const char *profile)>;

    explicit BytecodeCompiler(Fxc fxc) : m_fxc(std::move(fxc)) {}

    /// Null for a backend that takes no bytecode.
    static std::shared_ptr<BytecodeCompiler> of(QRhi::Implementation backend);
    /// For tests: sends the shaders of every backend through `fxc` as well, until it is called with none.
    static void substitute(const Fxc &fxc);

    FxcOutput compile(const QByteArray &hlsl, QShader::Stage stage);

private:
    FxcOutput readOrCompile(const QByteArray &hlsl, const char *profile) const;

    Fxc m_fxc;
    QMutex m_mutex;
    QCache<std::pair<QByteArray, QShader::Stage>, std::shared_future<FxcOutput>> m_recent{256};
};

} // namespace glint
