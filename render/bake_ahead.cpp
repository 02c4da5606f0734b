#include "render/bake_ahead.h"

#include "core/scene/unity_link.h"
#include "core/shaderlab/engine_values.h"
#include "render/scene/surfaces.h"

namespace glint {

Result<void> bakeAhead(const Look &look, const Scene &scene, Assets &assets, Backend backend)
{
    static const QMap<Backend, QRhi::Implementation> implementations{{Backend::Vulkan, QRhi::Vulkan},
                                                                     {Backend::OpenGL, QRhi::OpenGLES2},
                                                                     {Backend::D3D11, QRhi::D3D11},
                                                                     {Backend::Metal, QRhi::Metal}};
    QList<PlacedLight> lights = placeLights(scene);
    const qsizetype casters = putCastersFirst(lights, scene);
    return attempt([&] {
        bakeTechnique(runsCode(look)
                          ? codeKeyFor(look, scene, unity::EngineLights(lights, casters).groups(), assets)
                          : keyFor(look, scene, groupLights(lights, casters), assets),
                      implementations[backend]);
    });
}

} // namespace glint
