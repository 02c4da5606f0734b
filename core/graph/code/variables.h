#pragma once

#include "core/graph/code/symbols.h"

namespace glint::graph {

/// What is in sight while a body is read, statement by statement.
class Variables
{
public:
    Variables(const Symbols &symbols, Body &body);

    bool has(const QString &variable) const { return m_types.contains(variable); }
    bool isStruct(const QString &variable) const;
    /// Of a global too.
    Type typeOf(const QString &place) const;

    /// Adds a term that reads a place as it is now.
    TermId read(const QString &place, bool isByName = false) const;
    /// Appends a step to the body.
    void append(const Step &step);

private:
    const Symbols &m_symbols;
    Body &m_body;
    QHash<QString, Type> m_types;
    Writers m_writers;
};

} // namespace glint::graph
