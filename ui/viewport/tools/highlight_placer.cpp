#include "ui/viewport/tools/highlight_placer.h"

#include "core/motion/ray_caster.h"
#include "core/shading/effect_tags.h"
#include "ui/document/document.h"
#include "ui/viewport/animator.h"
#include "ui/viewport/drag_maths.h"
#include "ui/viewport/placement.h"
#include "ui/viewport/viewport.h"

#include <QMouseEvent>

namespace glint {
namespace {

glm::dvec3 directionToLight(const Scene &scene, const Hit &hit, const glm::dvec3 &eye)
{
    const Material *material = scene.material(hit.material);
    if (material && headingOf(material->look.effect.text).highlightIgnoresEye())
        return hit.normal;
    return mirrorDirection(hit.position, hit.normal, eye);
}

} // namespace

std::optional<HandleTool::Drag> HighlightPlacer::grab(const QMouseEvent &press)
{
    const bool isAsked =
        press.modifiers().testFlag(Qt::ControlModifier) || viewport().options().pointer == PointerMode::Highlight;
    const Pane *pane = viewport().paneAt(press.position());
    if (!isAsked || !pane)
        return std::nullopt;

    // A cell of a comparison may show another mesh than the document has.
    Document &document = viewport().document();
    const Scene shown = pane->scene;
    const PlacedMeshes meshes = placeMeshes(shown, document.assets().modelSource());
    const auto caster =
        std::make_shared<RayCaster>(shown, meshes, document.assets(), viewport().animator().time());
    const Projection projection = viewport().projectionOf(*pane);
    const std::optional<Hit> first = caster->nearestHit(projection.rayAt(press.position()));
    if (!first)
        return std::nullopt;
    const auto light = preferredLight(document.scene(), {document.selection().node, viewport().soloLight()});
    if (!light) {
        document.report(warning({}, tr("A highlight needs a light. Add one, or switch one on.")));
        return std::nullopt;
    }

    if (document.selection().node == light->node)
        viewport().takeHold(light->node);

    const Box subject = boundsOf(instancesUnder(shown, meshes, first->node));
    const glm::dmat4 posedFromWorld = viewport().animator().pose().posedFromWorld(document.scene(), light->node);
    const glm::dmat4 posedFromParent = posedFromWorld * document.scene().worldFromParent(light->node);
    const glm::dvec3 former = transformPoint(posedFromWorld, light->position);
    const auto place = [=](Node &node, const QMouseEvent &event) {
        const std::optional<Hit> hit = caster->nearestHit(projection.rayAt(event.position()));
        if (!hit || !node.light)
            return;
        const Ray toLight{hit->position, directionToLight(shown, *hit, projection.camera().position)};
        if (node.light->type != LightType::Directional)
            moveTo(node, posedFromParent, toLight.at(lightDistance(toLight, subject, former)));
        if (node.light->type != LightType::Point)
            aim(node, posedFromParent, -toLight.direction);
    };
    return Drag{tr("Place the highlight"), light->node, place, true};
}

} // namespace glint
