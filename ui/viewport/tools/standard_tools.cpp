#include "ui/viewport/tools/standard_tools.h"

#include "ui/viewport/tools/captions.h"
#include "ui/viewport/tools/flight_keys.h"
#include "ui/viewport/tools/highlight_placer.h"
#include "ui/viewport/tools/light_icons.h"
#include "ui/viewport/tools/picker.h"
#include "ui/viewport/tools/radius_ring.h"
#include "ui/viewport/tools/sky_turner.h"
#include "ui/viewport/tools/transform_gizmo.h"
#include "ui/viewport/viewport.h"

namespace glint {

Navigation &addStandardTools(Viewport &viewport)
{
    auto &navigation = viewport.addOwnTool<Navigation>();
    viewport.addOwnTool<FlightKeys>();
    viewport.addOwnTool<Picker>();
    viewport.addOwnTool<TransformGizmo>();
    viewport.addOwnTool<RadiusRing>();
    viewport.addOwnTool<LightIcons>();
    viewport.addOwnTool<HighlightPlacer>();
    viewport.addOwnTool<SkyTurner>();
    viewport.addOwnTool<Captions>();
    return navigation;
}

} // namespace glint
