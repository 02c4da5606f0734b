#pragma once

#include "core/graph/canvas.h"

class QWidget;

namespace glint {

class CanvasView;

// Small pop-ups at a part of the canvas. Each closes when the canvas changes under it.

struct PromptField
{
    QString label;
    QString text;
};

/// Enter takes the texts. Escape, or a click elsewhere, takes nothing.
void askForTexts(CanvasView &view, const QRect &area, const QList<PromptField> &fields,
                 const std::function<void(const QStringList &)> &take);

/// Opens what suits an input's constant: a field, several, or a colour picker. A truth value is just turned over.
void editConstant(CanvasView &view, graph::Port input);

/// "0.5", "0,5" or "1, 0, 0": as many numbers as an input takes.
std::optional<graph::Numbers> typedConstant(const QString &text, const graph::Input &input);

/// Closes a pop-up that refers to the canvas's nodes as soon as those are others.
void closeWithCanvas(QWidget &popup, CanvasView &view);

} // namespace glint
