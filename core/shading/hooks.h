#pragma once

#include "core/language/checker.h"

namespace glint {

/// The functions that Glint calls in one pass of an effect. Any of them may be missing.
struct Hooks
{
    const language::Declaration *vertex = nullptr;
    const language::Declaration *uv = nullptr;
    const language::Declaration *surface = nullptr;
    const language::Declaration *lighting = nullptr;
    const language::Declaration *environment = nullptr;
    const language::Declaration *indirect = nullptr;
    const language::Declaration *finalColor = nullptr;

    QList<const language::Declaration *> defined() const;
    /// The hooks that run for a point of the surface: all but `vertex`.
    QList<const language::Declaration *> ofSurface() const;
};

/// One row of the table of hooks.
struct HookKind
{
    QString attribute;  ///< "Vertex", for `[Vertex]`.
    QString name;       ///< What Glint's own shader code calls it.
    bool isKnownByName; ///< A function of that name needs no attribute.
    QString parameters; ///< As the manual writes them.
    const language::Declaration *Hooks::*slot;

    /// "[Vertex] void move(inout Vertex v)"
    QString declaration(const QString &function) const;
    /// Whether a checked function returns nothing and has parameters of the right types.
    bool fits(const language::Declaration &function) const;
};

/// In the order in which they run.
const QList<HookKind> &hookKinds();

const HookKind &hookKindOf(const language::Declaration *Hooks::*slot);

/// A checked effect's hooks by the name of their pass, which is empty for the main one. It throws a Rejection at a
/// mistake.
QMap<QString, Hooks> findHooks(const language::Module &module);

} // namespace glint
