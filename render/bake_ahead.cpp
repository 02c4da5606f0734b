#include "render/bake_ahead.h"

#include "render/scene/shadows.h"

namespace glint {

Result<void> bakeAhead(const Look &look, const Scene &scene, Assets &assets, Backend backend)
{
    static const QMap<Backend, QRhi::Implementation> implementations{{Backend::Vulkan, QRhi::Vulkan},
                                                                     {Backend::OpenGL, QRhi::OpenGLES2},
                                                                     {Backend::D3D11, QRhi::D3D11},
                                                                     {Backend::Metal, QRhi::Metal}};
    QList<PlacedLight> lights = placeLights(scene);
    const Id caster = putCasterFirst(lights, scene);
    return attempt([&] {
        ProgramKey key = keyFor(look, scene, groupLights(lights), assets);
        key.hasShadows = caster != Id::None;
        bakeTechnique(key, implementations[backend]);
    });
}

} // namespace glint
