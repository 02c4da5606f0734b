#pragma once

#include "core/graph/code/body_printer.h"
#include "core/graph/code/symbols.h"
#include "core/graph/layout.h"
#include "core/scene/material.h"
#include "core/shading/hooks.h"

#include <mutex>

namespace glint::graph {

/// What has a canvas: a function, or a branch of an `if` in one. A branch has its function's declaration and hook.
struct Function
{
    QString key; ///< Its name, with a number from the second overload on. A branch adds "/" and its own number.
    const language::Declaration *declaration = nullptr;
    const HookKind *hook = nullptr;
    QString pass; ///< Of a hook; empty for the main one.
    // In Graph::code().
    Span whole; ///< With its comment and its attributes.
    Span parameters;
    Span inside;         ///< Between its own braces.
    Signature signature; ///< A branch takes the variables that are in sight.
    QString condition;   ///< Of a branch: "if (_UseRim)" or "else".

    bool isBranch() const { return !condition.isEmpty(); }
};

struct Mistake
{
    qsizetype offset = 0; ///< In Graph::code().
    int line = 0;
    QString cause;
};

class Graph;
using SharedGraph = std::shared_ptr<const Graph>;

/// An effect's text, read as functions that can be shown as nodes. It holds nothing that the text does not.
class Graph
{
public:
    /// Mistakes in statements do no harm. It fails at those that hide where the functions are.
    static Result<SharedGraph> read(const QString &file, const QString &text);
    /// Throws a Rejection where read() fails.
    Graph(QString file, QString text);

    const QString &file() const { return m_file; }
    const QString &text() const { return m_text; }
    /// Without the layout, and with "\n" between its lines.
    const QString &code() const { return m_code; }
    const Layout &layout() const { return m_layout; }
    const Symbols &symbols() const { return *m_symbols; }

    const QList<Function> &functions() const { return m_functions; }
    /// The branches in braces, of all functions. They are found when this is first asked.
    const QList<Function> &branches() const;
    /// The branches right inside a stretch of a function or a branch.
    QList<const Function *> branchesIn(const Function &parent, Span span) const;
    const Function *function(const QString &key) const;
    const Function *hook(const HookKind &kind, const QString &pass = {}) const;
    /// With its layout applied.
    Body bodyOf(const Function &function) const;

    /// What the compiler makes of the text. It runs when this is first asked.
    const Result<Effect> &checked() const;
    QList<Mistake> mistakes() const;

    /// An offset in code() as one in the text, with "\n" between its lines.
    qsizetype offsetInText(qsizetype offset) const;

    /// The graph of other code and another layout, with this text's kind of line ends. It throws as above.
    SharedGraph with(const QString &code, const Layout &layout) const;
    /// The same code with an empty function for a hook that it lacks.
    SharedGraph withHook(const HookKind &kind) const;
    /// The text, with every straight-line statement printed anew from its nodes.
    QString printed() const;

private:
    void findFunctions();
    QString textOf(const QString &code, const Layout &layout) const;

    QString m_file;
    QString m_text;
    QString m_code;
    Layout m_layout;
    std::unique_ptr<Symbols> m_symbols;
    QList<Function> m_functions;
    mutable std::once_flag m_hasBranches;
    mutable QList<Function> m_branches;
    mutable std::once_flag m_isChecked;
    mutable Result<Effect> m_checked;
};

QString textIn(const QString &text, Span span);
QString replaced(QString text, Span span, const QString &by);

} // namespace glint::graph
