#include "render/backend.h"

#include "render/mesa_cache.h"
#include "render/windows/direct3d.h"

#include <QOffscreenSurface>
#include <QSurfaceFormat>
#include <rhi/qrhi.h>

namespace glint {
namespace {

const QStringList names{"vulkan", "opengl", "d3d11", "metal"};
const QStringList labels{"Vulkan", "OpenGL", "Direct3D 11", "Metal"};

constexpr QRhi::Flags features = QRhi::EnableDebugMarkers | QRhi::EnableTimestamps;

} // namespace

struct Device::Platform
{
#if QT_CONFIG(vulkan) && defined(Q_OS_LINUX)
    QVulkanInstance vulkan;

    QRhi *createVulkan()
    {
        // The validation layer is the loader's business: VK_INSTANCE_LAYERS switches it on.
        vulkan.setApiVersion(vulkan.supportedApiVersion() >= QVersionNumber(1, 1) ? QVersionNumber(1, 1)
                                                                                  : QVersionNumber());
        vulkan.setExtensions(QRhiVulkanInitParams::preferredInstanceExtensions());
        if (!vulkan.create())
            return nullptr;
        QRhiVulkanInitParams parameters;
        parameters.inst = &vulkan;
        return QRhi::create(QRhi::Vulkan, &parameters, features);
    }
#endif

#ifdef Q_OS_WIN
    /// Without a GPU that will do, the device is WARP, Windows' software one. Qt chooses so for a window too.
    static QRhi *createDirect3d()
    {
        QRhiD3D11InitParams parameters;
        const bool prefersWarp = qEnvironmentVariableIntValue("QSG_RHI_PREFER_SOFTWARE_RENDERER") != 0;
        QRhi *hardware = prefersWarp ? nullptr : QRhi::create(QRhi::D3D11, &parameters, features);
        return hardware ? hardware
                        : QRhi::create(QRhi::D3D11, &parameters, features | QRhi::PreferSoftwareRenderer);
    }
#endif

    std::shared_ptr<QOffscreenSurface> surface;

    QRhi *createOpenGL()
    {
        if (!surface)
            surface = surfaceFor(Backend::OpenGL);
        QRhiGles2InitParams parameters;
        parameters.fallbackSurface = surface.get();
        return QRhi::create(QRhi::OpenGLES2, &parameters, features);
    }

    QRhi *create(Backend backend)
    {
#if QT_CONFIG(vulkan) && defined(Q_OS_LINUX)
        if (backend == Backend::Vulkan)
            return createVulkan();
#endif
#ifdef Q_OS_WIN
        if (backend == Backend::D3D11)
            return createDirect3d();
#endif
#ifdef Q_OS_MACOS
        if (QRhiMetalInitParams parameters; backend == Backend::Metal)
            return QRhi::create(QRhi::Metal, &parameters, features);
#endif
        return backend == Backend::OpenGL ? createOpenGL() : nullptr;
    }
};

QString backendName(Backend backend)
{
    return names[int(backend)];
}

std::optional<Backend> backendNamed(const QString &name)
{
    return names.contains(name) ? std::optional(Backend(names.indexOf(name))) : std::nullopt;
}

QList<Backend> nativeBackends()
{
#if defined(Q_OS_WIN)
    return {Backend::D3D11, Backend::OpenGL};
#elif defined(Q_OS_MACOS)
    return {Backend::Metal, Backend::OpenGL};
#else
    return {Backend::Vulkan, Backend::OpenGL};
#endif
}

void prepareGraphics()
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
#ifndef Q_OS_WIN // with timestamps, QRhi's Direct3D 11 spins at the end of each frame until the GPU has finished
    // Qt makes a window's device itself, and this is the only way to give that one timestamps and debug markers.
    if (!qEnvironmentVariableIsSet("QSG_RHI_PROFILE"))
        qputenv("QSG_RHI_PROFILE", "1");
#endif
    // Mesa's software driver would filter textures in eight bits, which bends normal maps by up to 10/255.
    if (!qEnvironmentVariableIsSet("GALLIVM_PERF"))
        qputenv("GALLIVM_PERF", "no_aos_sampling");
    avoidFullMesaCache();
}

bool isLost(QRhi &rhi)
{
#ifdef Q_OS_WIN
    // QRhi's Direct3D 11 finds out only when it presents to a window.
    if (rhi.backend() == QRhi::D3D11)
        return isDirect3dDeviceLost(static_cast<const QRhiD3D11NativeHandles *>(rhi.nativeHandles())->dev);
#endif
    return rhi.isDeviceLost();
}

std::shared_ptr<QOffscreenSurface> surfaceFor(Backend backend)
{
    return std::shared_ptr<QOffscreenSurface>(
        backend == Backend::OpenGL ? QRhiGles2InitParams::newFallbackSurface() : nullptr);
}

Device::Device(Backend backend, const std::shared_ptr<QOffscreenSurface> &surface)
    : m_backend(backend), m_platform(std::make_unique<Platform>())
{
    m_platform->surface = surface;
    m_rhi.reset(m_platform->create(backend));
}

Device::~Device() = default;

Result<std::unique_ptr<Device>> Device::create(std::optional<Backend> backend,
                                               const std::shared_ptr<QOffscreenSurface> &surface)
{
    QStringList tried;
    for (const Backend candidate : backend ? QList{*backend} : nativeBackends()) {
        std::unique_ptr<Device> device(new Device(candidate, surface));
        if (device->m_rhi)
            return device;
        tried.append(labels[int(candidate)]);
    }
    return failure(
        {}, QString("no graphics device could be started with %1; check that a graphics driver is installed "
                    "(Glint needs Vulkan 1.0, OpenGL 3.3, Direct3D 11 or Metal)")
                .arg(tried.join(" or ")));
}

QString Device::description() const
{
    return labels[int(m_backend)] + " on " + QString::fromUtf8(m_rhi->driverInfo().deviceName);
}

} // namespace glint
