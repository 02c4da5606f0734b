#pragma once

#include "core/language/properties_block.h"

namespace glint::authoring {

// For code that writes lines of an effect's Properties block.

/// "rimWidth" and "RIM_WIDTH" become "Rim width".
QString labelFor(QString name);
/// "Rim width" becomes "_RimWidth". It drops what a name cannot hold.
QString propertyNameFor(const QString &label);
/// A label like `wanted` that the text does not have, and whose name is free too.
QString freeLabel(const QString &text, const QString &wanted);
bool isNameTaken(const QString &text, const QString &name);

/// `_Name ("Label", Range(0, 5)) = 2`, with round ends that leave the slider room on both sides.
QString sliderLine(const QString &name, const QString &label, double value);
/// The highlight's exponent under its usual name, which the ladder sweeps.
QString exponentLine(double value);

/// Where a line goes, and the text that puts it there.
std::pair<qsizetype, QString> propertyInsertion(const QString &text, const QString &line);
/// Where a new Properties block or an #include goes: below a comment that heads the text.
qsizetype startOfCode(const QString &text);

/// From the property's first attribute to the end of its default.
language::Span spanOf(const QString &text, const language::DeclaredProperty &declared);

} // namespace glint::authoring
