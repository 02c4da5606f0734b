#include "render/gpu/bytecode.h"

#include "render/gpu/shader_cache.h"

namespace glint {
namespace {

QMutex substituteMutex;
std::shared_ptr<BytecodeCompiler> substituteCompiler;

} // namespace

std::shared_ptr<BytecodeCompiler> BytecodeCompiler::of([[maybe_unused]] QRhi::Implementation backend)
{
#ifdef Q_OS_WIN
    static const auto system = std::make_shared<BytecodeCompiler>(compileWithFxc);
    if (backend == QRhi::D3D11)
        return system;
#endif
    const QMutexLocker lock(&substituteMutex);
    return substituteCompiler;
}

void BytecodeCompiler::substitute(const Fxc &fxc)
{
    const QMutexLocker lock(&substituteMutex);
    substituteCompiler = fxc ? std::make_shared<BytecodeCompiler>(fxc) : nullptr;
}

FxcOutput BytecodeCompiler::compile(const QByteArray &hlsl, QShader::Stage stage)
{
    QMutexLocker lock(&m_mutex);
    if (!m_recent.contains({hlsl, stage})) {
        // A deferred task runs on the first thread that asks for its result, and the others wait for that one.
        auto task = std::async(std::launch::deferred, &BytecodeCompiler::readOrCompile, this, hlsl,
                               stage == QShader::VertexStage ? "vs_5_0" : "ps_5_0");
        m_recent.insert({hlsl, stage}, new std::shared_future(task.share()));
    }
    const std::shared_future<FxcOutput> output = *m_recent.object({hlsl, stage});
    lock.unlock();
    return output.get();
}

FxcOutput BytecodeCompiler::readOrCompile(const QByteArray &hlsl, const char *profile) const
{
    const QByteArray recipe = QByteArray(profile) + '\n' + hlsl;
    if (const QByteArray cached = readCachedShader(recipe); !cached.isEmpty())
        return {.bytecode = cached.toStdString()};
    FxcOutput output = m_fxc(std::string_view(hlsl), profile);
    if (!output.bytecode.empty())
        writeCachedShader(recipe, QByteArray::fromStdString(output.bytecode));
    return output;
}

} // namespace glint
