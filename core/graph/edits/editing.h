#pragma once

#include "core/graph/code/draft_body.h"
#include "core/graph/edits/edit.h"

namespace glint::graph {

/// One edit of a canvas, under way. Its functions throw a Rejection at what cannot be done.
class Editing
{
public:
    /// `code` may add declarations to the canvas's own, but leaves its function as it is.
    explicit Editing(const Canvas &edited, const std::optional<QString> &code = {});

    /// A term for an output's value, which stands in no slot yet. Unless it `hoists`, it reads an assigned
    /// variable.
    TermId referenceTo(Port output, bool hoists = true);
    /// Gives an input a value. The nodes that fed only that input stay on the canvas, but for inputs and
    /// properties.
    void fill(const Input &input, TermId value, bool keepsSource = false);
    /// Takes an input's wire away. A constant of the wire's own type takes its place if `keepsType`.
    void cut(const Input &input, bool keepsType, bool keepsSource = false);
    /// Makes the nodes, and no others, the values of some steps, and gives those in their order.
    QList<StepId> isolate(const Nodes &nodes);

    /// `amend` may change the code around the function, and the layout of others.
    Edit finish(const std::function<void(QString &code, Layout &layout)> &amend = {});

    const Canvas &canvas;
    const SharedGraph graph;
    DraftBody body;

private:
    Slot slotOf(const Input &input) const;
    void release(const Slot &slot, bool keepsSource);
    void putIn(const Slot &slot, TermId value, bool keepsSource);
    StepId replaceableWriterOf(const QString &place) const;
    void setOutput(const Input &input, TermId value, bool keepsSource);
    void unsetOutput(const Input &input, bool keepsSource);
};

/// The first of some ways to make an edit that works, else the failure of the first.
Result<Edit> firstThatWorks(const std::function<Edit(bool isSecondTry)> &edit);

/// The graph's layout, with the canvas as it is shown.
Layout layoutOf(const Canvas &canvas);

/// "Rim width" becomes "rimWidth". Empty if it has no letter that a name can hold.
QString identifierFor(const QString &words);

} // namespace glint::graph
