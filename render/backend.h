#pragma once

#include "core/base/problem.h"

#include <memory>
#include <optional>

class QOffscreenSurface;
class QRhi;
class QVulkanInstance;

namespace glint {

enum class Backend { Vulkan, OpenGL, D3D11, Metal };

/// As `--backend` spells it.
QString backendName(Backend backend);
std::optional<Backend> backendNamed(const QString &name);

/// The backends that this system may have, the best first.
QList<Backend> nativeBackends();

/// Call before the application object is made: asks for the OpenGL version that the shaders are baked for, and
/// sets up the drivers.
void prepareGraphics();

/// Whether the driver has reset the device, or taken it away.
bool isLost(QRhi &rhi);

/// What a Device needs for OpenGL, and only the main thread can make and destroy; null for other backends.
std::shared_ptr<QOffscreenSurface> surfaceFor(Backend backend);

/// A GPU with no window.
class Device
{
public:
    /// With no backend named, the first that works. On any thread but the main one, it needs surfaceFor()'s.
    static Result<std::unique_ptr<Device>> create(std::optional<Backend> backend = {},
                                                  const std::shared_ptr<QOffscreenSurface> &surface = {});
    ~Device();
    Q_DISABLE_COPY_MOVE(Device)

    QRhi &rhi() const { return *m_rhi; }
    Backend backend() const { return m_backend; }
    /// "Vulkan on NVIDIA ...".
    QString description() const;

private:
    Device(Backend backend, const std::shared_ptr<QOffscreenSurface> &surface);

    struct Platform;
    Backend m_backend;
    std::unique_ptr<Platform> m_platform;
    std::unique_ptr<QRhi> m_rhi;
};

} // namespace glint
