#pragma once

#include "core/graph/code/symbols.h"

namespace glint::graph {

/// Whether what stands before a step is a blank line, and no comment.
bool isBlankLine(const QString &lead);

/// A body that is being edited. Its operations keep the data flow as it is, but may leave the steps in an order
/// that does not say so: settle() mends that. They throw a Rejection at what cannot be done.
class DraftBody : public Body
{
public:
    /// Suggests a name for a term's value.
    using Namer = std::function<QString(const Body &, TermId)>;

    DraftBody(Body body, const Symbols &symbols, Namer namer);

    /// Code with mistakes draws nothing, so there a value of unknown type may be taken for a float.
    bool guessesTypes = false;

    /// Where a new last statement goes: before the return.
    qsizetype end() const;
    const Symbols &symbols() const { return *m_symbols; }
    /// For after a function has been declared.
    void useSymbols(const Symbols &symbols) { m_symbols = &symbols; }
    /// Reserves a name that nothing in sight has: `wanted`, or that with a number.
    QString freshName(const QString &wanted);
    bool isFree(const QString &name) const;

    /// An unnamed declaration of a term that stands in no slot. It has the term's type, unless it is given one.
    StepId declare(TermId value, qsizetype position, Type type = {}, const QString &name = {});
    TermId readOf(StepId step);
    /// Gives a term a declaration of its own, which the term's slot then reads.
    StepId hoist(TermId term, const Type &type = {});
    /// Of an assignment: gives its value a declaration of its own, which all that read the assignment then read,
    /// unless they do so by name.
    StepId detachValue(StepId assignment);
    /// Puts a term into another's slot, and lays it out as that one was.
    void replace(TermId old, TermId made);
    /// Takes a step out, which as a declaration nothing may read. What read its writes then reads those before it,
    /// or those that have replaced it.
    void remove(StepId step);
    void rename(const QString &variable, const QString &name);

    /// Copies steps from another body or from this one, with new names for the variables that they declare.
    /// `places` says which of this body's stands for a parameter. Gives the copies by their originals.
    QHash<StepId, StepId> graft(const Body &source, const QList<StepId> &copied, qsizetype position,
                                const QHash<QString, QString> &places = {});

private:
    const Symbols *m_symbols;
    Namer m_namer;
    QSet<QString> m_names;
    QHash<QString, int> m_lastNumbers;
};

} // namespace glint::graph
