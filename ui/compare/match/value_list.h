#pragma once

#include "ui/compare/match/matcher.h"

#include <QTreeWidget>

namespace glint {

/// The values that a match may change, each with a tick box, and what the last match made of them.
class ValueList : public QTreeWidget
{
    Q_OBJECT

public:
    ValueList(Studio &studio, const Matcher &matcher);

    /// Follows the scene and the matcher. Another material or effect starts with its usual values ticked.
    void display();
    QList<Setting> ticked() const;
    void tickOnly(const QList<Setting> &settings);

signals:
    void ticksChanged();

private:
    struct Group
    {
        QString title;
        std::function<QList<Setting>()> settings; ///< Asked only while it is open: there may be thousands.
    };

    QList<Group> groups() const;
    void followMaterial();
    void displayGroup(QTreeWidgetItem &item, const Group &group);
    void displayValue(QTreeWidgetItem &item, const Setting &setting);

    Studio &m_studio;
    const Matcher &m_matcher;
    QList<Setting> m_usual; ///< Those that were last ticked by default.
    QList<Setting> m_ticked;
    QList<Setting> m_leading; ///< They stand first in the list, whatever is ticked since.
};

} // namespace glint
