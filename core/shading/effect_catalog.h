#pragma once

#include "core/scene/material.h"

namespace glint {

/// The lighting that other programs' files ask for. One built-in effect stands for each, by its `@model` tag.
enum class LightingModel {
    Other,
    Matt,
    Phong,
    Blinn,
    UnityBlinn, ///< That of Unity's legacy Specular shader and of URP's Simple Lit.
    Physical,
    Unlit,
};

/// A file under presets/effects, as its tags describe it. Its code has not been checked.
struct CatalogEntry
{
    QString name;
    QString text;
    QString label;
    QString group; ///< Its heading in the list of effects.
    int order = 0;
    LightingModel model = LightingModel::Other;
};

/// By their `@order`.
const QList<CatalogEntry> &effectCatalog();

/// Null for any name but a built-in effect's.
const CatalogEntry *catalogEntry(const QString &name);

/// The name of the built-in effect that stands for a model.
QString effectNameFor(LightingModel model);

/// `Other` for every effect of the user's: a copy keeps the tag, but may no longer light in that way.
LightingModel modelOf(const Effect &effect);

/// Whether this is a built-in effect's text. Tags do not count, since the copies in older files have none.
bool isBuiltinText(const QString &text);

} // namespace glint
