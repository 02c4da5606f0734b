#pragma once

#include "core/editing/roughness.h"

namespace glint {

/// One line of a panel: a setting, and the map that goes with it.
struct PanelRow
{
    Setting setting;
    std::optional<Setting> map; ///< A texture that stands beside the value. A texture alone is the `setting`.
    QString label;              ///< Empty for the setting's own.
    QString caption;            ///< What the value is, where the label names something else.

    bool operator==(const PanelRow &) const = default;
};

/// A row for each.
QList<PanelRow> plainRows(const QList<Setting> &settings);

/// materialSettings() as the inspector shows them. A texture joins the value that its [MapOf] names, what needs a
/// texture is left to detailRows(), and the maps' shared tiling has a row.
QList<PanelRow> materialRows(const Scene &scene, Id material, GlossWord word);

/// What a texture's pop-over holds, or that of the shared tiling. Empty if there is nothing to set.
QList<PanelRow> detailRows(const Scene &scene, const Setting &setting, GlossWord word);

/// The one channel of a texture that its effect reads, from 0 for red to 3 for alpha, if a property chooses it.
std::optional<int> chosenChannel(const Scene &scene, const Setting &map);

} // namespace glint
