#include "core/editing/together.h"
#include "ui/document/document.h"

namespace glint {

QList<Id> Document::editedTogether() const
{
    QList<Id> others = m_together.contains(m_selection.material) ? m_together : QList<Id>();
    others.removeIf([&](Id id) { return id == m_selection.material || !m_scene.material(id); });
    return others;
}

void Document::setEditedTogether(const QList<Id> &others)
{
    m_together = QList{m_selection.material} + others;
    emit selectionChanged();
}

QList<Setting> Document::withCounterparts(const Setting &setting) const
{
    return QList{setting}
           + counterpartsIn(m_scene, setting,
                            setting.owner == m_selection.material ? editedTogether() : QList<Id>());
}

} // namespace glint
