#include "ui/compare/panels/plots_panel.h"

#include "core/base/text.h"
#include "core/scene/unity_link.h"
#include "core/shading/effects.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QTreeWidget>

#include <algorithm>

namespace glint {
namespace {

using Group = Setting::Group;

/// From cool to warm at an even lightness, so that the order of the cells can be read off.
QColor cellColor(qsizetype cell, qsizetype count)
{
    static const QList<glm::vec3> stops{
        {90, 176, 245}, {72, 208, 168}, {214, 214, 92}, {245, 146, 72}, {236, 104, 158}};
    if (count == 1)
        return colors::accent;
    const float position = float(cell) / float(count - 1) * float(stops.size() - 1);
    const int stop = std::min(int(position), int(stops.size()) - 2);
    const glm::ivec3 mixed(glm::mix(stops[stop], stops[stop + 1], position - float(stop)));
    return {mixed.r, mixed.g, mixed.b};
}

/// One curve for each distinct input, in the colour of the first cell that has it; grey if all cells share it.
template<class Input, class MakeCurve>
QList<Trace> tracesOf(const QList<std::optional<Input>> &inputs, const MakeCurve &makeCurve)
{
    QList<Trace> traces;
    for (int cell = 0; cell < inputs.size(); ++cell) {
        if (!inputs[cell])
            continue;
        const auto same = std::ranges::find_if(
            traces, [&](const Trace &trace) { return inputs[trace.cells.first()] == inputs[cell]; });
        if (same != traces.end())
            same->cells.append(cell);
        else
            traces.append({makeCurve(*inputs[cell]), cellColor(cell, inputs.size()), {cell}});
    }
    if (traces.size() == 1 && traces[0].cells.size() == inputs.size() && inputs.size() > 1)
        traces[0].color = colors::text;
    return traces;
}

/// What `pick` finds in each cell's scene; nothing for a picture file.
template<class Input, class Pick>
QList<std::optional<Input>> inputsOf(const Cells &cells, const Pick &pick)
{
    QList<std::optional<Input>> inputs;
    for (const Cell &cell : cells.list)
        inputs.append(cell.picture.isEmpty() ? pick(cell.scene) : std::optional<Input>());
    return inputs;
}

/// The preferred light if it fades with distance, else the first that does.
std::optional<PlacedLight> fadingLight(const Scene &scene, const QString &preferred)
{
    QList<PlacedLight> lights = placeLights(scene);
    lights.removeIf([](const PlacedLight &placed) { return placed.light.type == LightType::Directional; });
    const auto named = std::ranges::find_if(
        lights, [&](const PlacedLight &placed) { return scene.node(placed.node)->name == preferred; });
    if (lights.isEmpty())
        return std::nullopt;
    return named == lights.end() ? lights.first() : *named;
}

/// Rounded up coarsely, so that an axis holds still while a slider moves its curve.
double axisEnd(double least)
{
    return roundedUp(std::max(least, 1e-6), {1, 1.5, 2, 3, 5});
}

} // namespace

PlotsPanel::PlotsPanel(Studio &studio)
    : LazyPanel(studio), m_polar(new PolarPlot("polarPlot")), m_lobe(new LinePlot("lobePlot")),
      m_falloff(new LinePlot("falloffPlot")), m_fog(new LinePlot("fogPlot")),
      m_legend(makeTable("plotLegend", {tr("Cell"), tr("Half at")}))
{
    m_polar->setToolTip(
        tr("How much of the light is mirrored in each direction, each curve scaled to its own peak.\n"
           "Drag to move the light."));
    m_lobe->setToolTip(
        tr("The highlight's brightness by how far the surface turns from its centre (the angle from N to H).\n"
           "The dot marks half brightness."));
    m_falloff->setToolTip(tr("How much of the light arrives at each distance from it.\n"
                             "The dot marks its radius; the pale band is where the meshes are."));
    m_fog->setToolTip(tr("How much shows through the fog at each depth.\nThe pale band is where the meshes are."));
    m_lobe->setAbscissa({lobeAngles, true, "°"});
    m_legend->setFixedWidth(176);
    m_legend->headerItem()->setToolTip(1, tr("The angle at which the highlight is half as bright"));
    m_legend->setSelectionMode(QAbstractItemView::NoSelection);
    m_legend->setFocusPolicy(Qt::NoFocus);
    m_legend->setMouseTracking(true);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(m_legend);
    layout->addWidget(m_polar, 10);
    layout->addWidget(m_lobe, 12);
    layout->addWidget(m_falloff, 10);
    layout->addWidget(m_fog, 8);

    connect(m_polar, &PolarPlot::lightMoved, this, &PlotsPanel::invalidate);
    connect(&studio, &Studio::hoverChanged, this, &PlotsPanel::displayEmphasis);
    connect(m_legend, &QTreeWidget::entered, this,
            [&studio](const QModelIndex &index) { studio.hover(index.row()); });
    connect(m_legend, &QTreeWidget::viewportEntered, this, [&studio] { studio.hover(-1); });
}

void PlotsPanel::display()
{
    displayLobes();
    displayFalloff();
    displayFog();
    displayLegend();
    displayEmphasis();
}

std::optional<Setting> PlotsPanel::sweptSetting(const QList<Group> &groups) const
{
    if (studio().comparison().mode != CompareMode::Sweep)
        return std::nullopt;
    for (const Sweep &sweep : studio().comparison().sweeps) {
        const QList<Setting> settings = sweptSettings(studio().cells().list, sweep.key).settings;
        if (settings.size() == 1 && groups.contains(settings.first().group))
            return settings.first();
    }
    return std::nullopt;
}

void PlotsPanel::displayLobes()
{
    const std::optional<Setting> swept = sweptSetting({Group::Material, Group::Property, Group::Unity});
    const Material *material =
        studio().scene().material(swept ? swept->owner : studio().document().selection().material);
    const std::optional<Setting> ofNode = sweptSetting({Group::Node});
    const bool swapsMaterials = ofNode && ofNode->name == "material";
    const auto shadings = inputsOf<Shading>(studio().cells(), [&](const Scene &scene) -> std::optional<Shading> {
        if (const Material *worn = swapsMaterials ? scene.material(scene.node(ofNode->owner)->material) : nullptr)
            return Shading(worn->look, scene.colorSpace);
        if (!material)
            return Shading(defaultLook(), scene.colorSpace);
        const Material *same = scene.material(material->name);
        return same ? std::optional(Shading(same->look, scene.colorSpace)) : std::nullopt;
    });
    const bool areNew = std::exchange(m_shadings, shadings) != shadings;
    const double angle = m_polar->lightAngle();
    const QString none = tr("No highlight");
    if (areNew)
        m_lobe->setTraces(
            tracesOf(shadings, [](const Shading &one) { return lobeCurve({one.first, one.second}); }), none);
    if (std::exchange(m_lightAngle, angle) != angle || areNew)
        m_polar->setTraces(
            tracesOf(shadings, [&](const Shading &one) { return polarCurve({one.first, one.second}, angle); }),
            none);
    const bool isOfStandIn = material && runsCode(material->look);
    m_polar->setTitle(isOfStandIn ? tr("Stand-in's lobe") : tr("Lobe"), tr("light at %1°").arg(angle));
    m_lobe->setTitle(isOfStandIn ? tr("Stand-in's highlight") : tr("Highlight"),
                     material && !swapsMaterials ? tr("%1, by angle").arg(material->name) : tr("by angle"));
}

void PlotsPanel::displayFalloff()
{
    const Scene &live = studio().scene();
    const std::optional<Setting> swept = sweptSetting({Group::Light});
    const Node *preferred = live.node(swept ? swept->owner : studio().document().selection().node);
    const std::optional<PlacedLight> shown = fadingLight(live, preferred ? preferred->name : QString());
    const QString name = shown ? live.node(shown->node)->name : preferred ? preferred->name : QString();

    const Box &bounds = studio().document().placedMeshes().bounds;
    std::optional<Interval> subject;
    if (shown && !bounds.isEmpty()) {
        subject = {glm::distance(shown->position, glm::clamp(shown->position, bounds.min, bounds.max)), 0};
        for (const glm::dvec3 &corner : bounds.corners())
            subject->max = std::max(subject->max, glm::distance(shown->position, corner));
    }
    double farthest = subject ? subject->max : 0;
    const auto lights = inputsOf<Light>(studio().cells(), [&](const Scene &scene) {
        return fadingLight(scene, name).transform([&](const PlacedLight &placed) {
            const Light &light = placed.light;
            farthest = std::max(farthest, 1.35 * light.radius);
            return Light{.radius = light.radius, .falloff = light.falloff, .coefficients = light.coefficients};
        });
    });
    farthest = axisEnd(farthest);
    m_falloff->setAbscissa({.span = {0, farthest}, .subject = subject});
    m_falloff->setTraces(tracesOf(lights, [&](const Light &light) { return falloffCurve(light, farthest); }),
                         tr("No light fades with distance"));
    m_falloff->setTitle(tr("Falloff"), shown ? tr("%1, by distance").arg(name) : tr("by distance"));
}

void PlotsPanel::displayFog()
{
    const Box inView =
        studio().document().placedMeshes().bounds.transformed(studio().scene().camera.viewFromWorld());
    const std::optional<Interval> subject =
        inView.isEmpty() ? std::nullopt : std::optional(Interval{-inView.max.z, -inView.min.z});
    double farthest = subject ? subject->max : 0;
    bool isOn = false;
    const auto fogs = inputsOf<Fog>(studio().cells(), [&](const Scene &scene) {
        const Fog &fog = scene.fog;
        isOn |= fog.mode != FogMode::Off;
        if (fog.mode == FogMode::Linear)
            farthest = std::max(farthest, 1.1 * std::max(fog.start, fog.end));
        else if (fog.mode != FogMode::Off && fog.density > 0)
            farthest = std::max(farthest, 2 / fog.density);
        return std::optional(Fog{.mode = fog.mode, .start = fog.start, .end = fog.end, .density = fog.density});
    });
    farthest = axisEnd(farthest);
    m_fog->setAbscissa({.span = {0, farthest}, .subject = subject});
    m_fog->setTraces(isOn ? tracesOf(fogs, [&](const Fog &fog) { return fogCurve(fog, farthest); })
                          : QList<Trace>(),
                     tr("Fog is off"));
    m_fog->setTitle(tr("Fog"), tr("by depth"));
}

void PlotsPanel::displayLegend()
{
    const Cells &cells = studio().cells();
    const int count = int(cells.list.size());
    while (m_legend->topLevelItemCount() > count)
        delete m_legend->topLevelItem(count);
    for (int cell = 0; cell < count; ++cell) {
        QTreeWidgetItem *row =
            cell < m_legend->topLevelItemCount() ? m_legend->topLevelItem(cell) : new QTreeWidgetItem(m_legend);
        const auto trace =
            std::ranges::find_if(m_lobe->traces(), [&](const Trace &one) { return one.cells.contains(cell); });
        const bool hasMark = trace != m_lobe->traces().end() && trace->curve.mark;
        row->setData(0, Qt::DecorationRole, cellColor(cell, count));
        row->setText(0, cells.isSingle() ? snapshotLabel({}) : cells.caption(cell));
        for (const int column : {0, 1}) // tight, so that a ladder needs no scrolling
            row->setSizeHint(column, {0, fontMetrics().height() + 4});
        row->setToolTip(0, plainToolTip(row->text(0)));
        row->setText(1, hasMark ? numberText(roundToDigits(trace->curve.mark->x(), 3)) + "°" : "—");
        row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_legend->setIconSize({10, 10});
    m_legend->headerItem()->setText(
        0, cells.isTable() || cells.across.name.label.isEmpty() ? tr("Cell") : cells.across.name.label);
}

void PlotsPanel::displayEmphasis()
{
    const int cell = studio().hovered() >= 0 ? studio().hovered() : studio().chosen();
    for (Plot *plot : std::initializer_list<Plot *>{m_polar, m_lobe, m_falloff, m_fog})
        plot->emphasise(cell);
}

} // namespace glint
