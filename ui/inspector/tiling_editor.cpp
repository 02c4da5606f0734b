#include "ui/inspector/tiling_editor.h"

#include "core/base/text.h"
#include "core/editing/panel_rows.h"
#include "core/editing/shared_tiling.h"
#include "ui/inspector/details_pop_over.h"
#include "ui/theme/theme.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QToolButton>

#include <array>

namespace glint {
namespace {

class TilingEditor : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(TilingEditor)

public:
    TilingEditor(Workbench &workbench, Setting setting, const Property &property)
        : m_workbench(workbench), m_setting(std::move(setting))
    {
        auto *layout = new QHBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(2);
        for (int axis = 0; axis < 2; ++axis) {
            m_fields[axis] = makeUvField(workbench.document(), property, axis);
            layout->addWidget(m_fields[axis], 1);
            connect(m_fields[axis], &NumberField::edited, this,
                    [this, axis](double number) { take(axis, number); });
            connect(m_fields[axis], &NumberField::gestureBegan, this, [this] { m_dragged = sharedScales(); });
            for (const auto ended : {&NumberField::gestureEnded, &NumberField::gestureCancelled})
                connect(m_fields[axis], ended, this, [this] { m_dragged.reset(); });
        }
        layout->addWidget(m_chain);
        layout->addWidget(m_more);
        m_chain->setCheckable(true);
        m_chain->setChecked(true);
        connect(m_more, &QToolButton::clicked, this,
                [this] { (new DetailsPopOver(m_workbench, m_setting, nullptr, m_more))->showAtRow(); });
    }

    void display(const glm::dvec4 &tiling)
    {
        for (int axis = 0; axis < 2; ++axis)
            m_fields[axis]->setValue(tiling[axis]);
        if (tiling.x != 0 && tiling.y != 0 && !m_isTaking)
            m_proportion = tiling;
        m_more->setIcon(icon("sliders-horizontal", hasChangedDetails() ? colors::accent : colors::dimText));
    }

private:
    bool hasChangedDetails() const
    {
        const Scene &scene = m_workbench.document().scene();
        return std::ranges::any_of(detailRows(scene, m_setting, GlossWord::Smoothness), [&](const PanelRow &row) {
            return read(scene, row.setting) != describe(scene, row.setting)->defaultValue;
        });
    }

    QList<Setting> sharedScales() const
    {
        QList<Setting> scales;
        for (const Property *map :
             mapsSharingTiling(m_workbench.document().scene().material(m_setting.owner)->look))
            scales.append({Setting::Group::Property, m_setting.owner, map->name, "scale"});
        return scales;
    }

    void take(int axis, double number)
    {
        if (!describe(m_workbench.document().scene(), m_setting))
            return; // the row is on its way out
        glm::dvec4 tiling(m_fields[0]->value(), m_fields[1]->value(), 0, 0);
        if (m_chain->isChecked())
            tiling[1 - axis] = roundToDigits(number * m_proportion[1 - axis] / m_proportion[axis], 6);
        m_isTaking = m_chain->isChecked();
        m_workbench.document().tryEdit(tr("Change Tiling"), [&](Scene &scene) {
            return attempt([&] {
                for (const Setting &scale : m_dragged.value_or(sharedScales()))
                    require(write(scene, scale, tiling));
                for (const Setting &other : m_workbench.document().withCounterparts(m_setting).mid(1))
                    require(write(scene, other, tiling));
            });
        });
        m_isTaking = false;
    }

    Workbench &m_workbench;
    Setting m_setting;
    std::array<NumberField *, 2> m_fields{};
    QToolButton *m_chain = iconButton("link", "chain", tr("Change U and V together"));
    QToolButton *m_more = iconButton("sliders-horizontal", "more", tr("Offset and rotation of the maps"));
    glm::dvec2 m_proportion{1}; ///< Kept apart, so that a drag through 0 does not lose it.
    bool m_isTaking = false;
    /// The maps that a drag began with. It must not pick up a map whose own tiling it passes.
    std::optional<QList<Setting>> m_dragged;
};

} // namespace

RowEditor makeTilingEditor(Workbench &workbench, const Setting &setting, const Property &property)
{
    auto *editor = new TilingEditor(workbench, setting, property);
    return {editor, [editor](const Value &value) { editor->display(std::get<glm::dvec4>(value)); }};
}

} // namespace glint
