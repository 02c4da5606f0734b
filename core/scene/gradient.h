#pragma once

#include "core/scene/texture.h"

#include <QStringList>

#include <expected>

namespace glint {

constexpr int maxGradientStops = 32;

/// Smooth blending mixes the numbers that a picker shows. With steps, a stop's colour holds until the next stop.
/// Beyond the outermost stops, their colours hold. The gradient must have a stop.
Color colorAt(const Gradient &gradient, double position);

/// Puts a stop in its place in the order, after any at the same position, and gives its index.
qsizetype insertStop(Gradient &gradient, const GradientStop &stop);

/// A gradient from right to left.
Gradient reversed(const Gradient &gradient);

/// The gradient with its stops in order, or the reason why it cannot be used.
std::expected<Gradient, QString> checkedGradient(Gradient gradient);

/// Reads a position and a colour for each stop, and an optional last word: "0", "#303050", "1", "1,1,1", "Steps".
std::expected<Gradient, QString> gradientFromWords(QStringList words);

/// Whether the text is meant as a gradient: "gradient(0 #303050, 0.5 1 0.5 0.25, steps)".
bool isGradientText(const QString &text);
std::expected<Gradient, QString> parseGradient(const QString &text);
QString gradientText(const Gradient &gradient);

/// A stop's colour as "#rrggbb" where that loses nothing, else as "r,g,b" or "r,g,b,a".
QString stopColorText(const Color &color);

} // namespace glint
