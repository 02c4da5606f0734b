#pragma once

#include "core/scene/property.h"

namespace glint::unity {

// Beside Unity's own attributes, a Unity file's properties may have these of Glint's.

/// [DeclaredAs(Cube)]: ShaderLab's word for the type, where PropertyType does not tell.
constexpr QLatin1StringView declaredTypeAttribute("DeclaredAs");
/// On a texture, the keyword that is on while it has an image. On a number, the keyword that it stands for: such a
/// number is not stored.
constexpr QLatin1StringView keywordAttribute("GlintKeyword");
/// A value that a material holds, and that its shader has no use for.
constexpr QLatin1StringView leftoverAttribute("GlintLeftover");
/// A row for a uniform that a script would set, which no Unity file has a place for.
constexpr QLatin1StringView scriptAttribute("GlintScript");
/// A row that the shader's code has given rise to, and not its Properties block.
constexpr QLatin1StringView codeAttribute("GlintCode");

/// A number alone, a colour's four, or a texture's scale and offset.
QList<double> numbersOf(const Value &value);
/// Unity's materials may hold Infinity and NaN; Glint's may not.
Value finite(Value value);
Value withoutExtras(Value value);

QString declaredType(const Property &property, const QString &otherwise);
bool isKeywordOnly(const Property &property);
/// Whether its [Enum] names a type of Unity's that has more values than asShown() lists.
bool hasUnlistedOptions(const Property &shown);

/// The property as panels understand it: each of Unity's kinds of toggle becomes [Toggle], and each of its kinds
/// of enum [Enum(name, value, ...)].
Property asShown(Property property);
/// Takes back what asShown() added.
Property asDeclared(const Property &shown);

/// The keywords that a property governs, and whether each is on at this value.
QMap<QString, bool> keywordsOf(const Property &shown, const Value &value);

/// The attributes of an effect's property that Unity has a use for, in words that ShaderLab can read.
QList<Attribute> attributesForUnity(const Property &property);

} // namespace glint::unity
