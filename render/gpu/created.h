#pragma once

#include "core/base/problem.h"
#include "render/gpu/device_memory.h"

#include <memory>

namespace glint {

[[noreturn]] inline void rejectForMemory(const QString &what)
{
    reject({}, "there is not enough memory for " + what);
}

/// Takes a QRhi resource that has been described, and makes it real. Throws a Rejection if the device will not.
template<class Resource>
std::unique_ptr<Resource> created(std::unique_ptr<Resource> resource, const QString &what)
{
    const bool isMade = resource->create();
    // Named only now, so that QRhi does not pass the name on. Vulkan's loader can crash in that call while another
    // thread makes or frees a device.
    resource->setName(what.toUtf8());
    if (openGlRanOutOfMemory(*resource->rhi()))
        rejectForMemory(what);
    if (!isMade)
        reject({}, "the graphics device could not make " + what + "; it may have run out of memory");
    return resource;
}

template<class Resource>
std::unique_ptr<Resource> created(Resource *resource, const QString &what)
{
    return created(std::unique_ptr<Resource>(resource), what);
}

} // namespace glint
