#pragma once

#include "core/compare/cells.h"
#include "core/compare/layout.h"

#include <QColor>
#include <QFont>

class QPainter;

namespace glint {

// The lettering around a grid of cells, alike on a contact sheet and in the viewport.

inline constexpr QColor sheetColor(0x1e, 0x1e, 0x1e);

struct LabelStyle
{
    double unit = 1; ///< Scales all lettering: at 1 it suits a window.
    int chosen = -1;
    int hovered = -1;
    bool showsValues = true;
    bool showsLetters = false;
    bool marksPresent = false; ///< Where the scene's own value lies among the cells.
};

QFont labelFont(double pixels, QFont::Weight weight = QFont::Normal);

/// The room that paintLabels() needs: headers for a table, else a caption under each cell.
Spacing labelSpacing(const Cells &cells, const LabelStyle &style);

void paintLabels(QPainter &painter, const Cells &cells, const Grid &grid, const LabelStyle &style);

void paintHeading(QPainter &painter, const QRect &rect, const QString &title, const QString &note,
                  const LabelStyle &style);

/// Text on a rounded plate that stays legible over any picture, in a corner or at an edge of `area`.
void paintBadge(QPainter &painter, const QRectF &area, Qt::Alignment alignment, const QString &text, double unit,
                bool isAccented = false);

} // namespace glint
