#include "core/graph/code/variables.h"

namespace glint::graph {

Variables::Variables(const Symbols &symbols, Body &body) : m_symbols(symbols), m_body(body)
{
    for (const Parameter &parameter : std::as_const(body.parameters))
        m_types.insert(parameter.name, parameter.type);
}

bool Variables::isStruct(const QString &variable) const
{
    const Type type = m_types.value(variable);
    return type.structure && type.length == 0;
}

Type Variables::typeOf(const QString &place) const
{
    if (place.contains('.'))
        return m_symbols.typeOfMember(m_types.value(variableOf(place)), place.section('.', 1));
    return has(place) ? m_types[place] : m_symbols.typeOfGlobal(place);
}

TermId Variables::read(const QString &place, bool isByName) const
{
    Term term{.kind = Term::Kind::Read, .text = place, .type = typeOf(place), .from = m_writers.of(place)};
    term.isByName = isByName || term.type.structure || term.type.length > 0;
    for (const QString &member : m_writers.membersSince(place))
        term.operands.append(read(member, true));
    return m_body.add(term);
}

void Variables::append(const Step &step)
{
    m_writers.note(m_body.insert(step, m_body.order.size()), step);
    for (const Write &write : step.writes) {
        if (write.declares)
            m_types.insert(write.place, write.type);
    }
}

} // namespace glint::graph
