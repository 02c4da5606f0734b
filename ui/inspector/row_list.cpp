#include "ui/inspector/row_list.h"

#include "core/scene/needs.h"
#include "ui/inspector/row.h"
#include "ui/inspector/texture_editor.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QScopedValueRollback>

namespace glint {
namespace {

/// The row of the feature that a setting needs, if it is one of `rows`.
Row *headingAmong(const QList<Row *> &rows, const Scene &scene, const Setting &setting)
{
    if (setting.group != Setting::Group::Property)
        return nullptr;
    const Effect &effect = scene.material(setting.owner)->look.effect;
    const Property *feature = featureOf(effect, *effect.property(setting.name));
    if (!feature)
        return nullptr;
    const auto found =
        std::ranges::find(rows, Setting{setting.group, setting.owner, feature->name}, &Row::setting);
    return found == rows.end() ? nullptr : *found;
}

QString keyOfRow(const Setting &setting)
{
    return QString::number(int(setting.group)) + setting.name + '.' + setting.part;
}

} // namespace

RowList::RowList(Workbench &workbench) : m_workbench(workbench), m_layout(new QVBoxLayout(this))
{
    m_layout->setContentsMargins({});
    m_layout->setSpacing(3);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // its lines follow the width that it is given
    connect(&workbench.document(), &Document::declined, this, [this] {
        for (Row *row : QList(m_rows)) {
            if (describe(m_workbench.document().scene(), row->setting()))
                row->refresh();
        }
    });
}

void RowList::display(const QList<PanelRow> &plans)
{
    const Scene &scene = m_workbench.document().scene();
    QHash<QString, Row *> existing;
    for (Row *row : std::as_const(m_rows))
        existing.insert(keyOfRow(row->setting()), row);

    QList<Row *> rows;
    for (const PanelRow &plan : plans) {
        const std::optional<Property> property = describe(scene, plan.setting);
        if (!property || property->has("HideInInspector"))
            continue;
        Row *row = existing.take(keyOfRow(plan.setting));
        if (!row || !row->suits(plan, *property)) {
            row = new Row(m_workbench, plan, *property, this);
            connect(row, &Row::foldChanged, this, [this] {
                if (!m_isDisplaying)
                    arrange();
            });
        }
        row->setHeading(headingAmong(rows, scene, plan.setting));
        const QScopedValueRollback displaying(m_isDisplaying, true);
        row->refresh();
        rows.append(row);
    }
    const QSet<Row *> kept(rows.begin(), rows.end());
    const QList<Row *> before = std::exchange(m_rows, rows);
    arrange();
    for (Row *row : before) {
        if (!kept.contains(row))
            retire(*row);
    }
}

/// A map changes rows when it gains or loses its image, and keeps the keyboard.
void RowList::retire(Row &row)
{
    if (row.isAncestorOf(focusWidget())) {
        focusWidget()->clearFocus(); // or focus would hop to the next row, and scroll there
        for (const Row *other : std::as_const(m_rows)) {
            if (row.map() && other->map() && other->map()->setting() == row.map()->setting())
                other->map()->focusSlot();
        }
    }
    row.retire();
}

void RowList::resizeEvent(QResizeEvent *)
{
    arrange();
}

QList<RowList::Line> RowList::lines() const
{
    int widest = 1;
    QList<Row *> shown;
    for (Row *row : m_rows) {
        if (row->isFoldedAway())
            continue;
        shown.append(row);
        if (row->canShareLine())
            widest = std::max(widest, row->sharedWidth());
    }
    const qsizetype columns = std::clamp(width() / widest, 1, 3);
    const bool areSeveral = std::ranges::count_if(shown, &Row::canShareLine) > 1;
    QList<Line> lines;
    for (Row *row : std::as_const(shown)) {
        const bool isShared = areSeveral && row->canShareLine();
        if (isShared && !lines.isEmpty() && lines.last().rows.size() < lines.last().columns)
            lines.last().rows.append(row);
        else
            lines.append(Line{{row}, isShared ? columns : 1});
    }
    return lines;
}

void RowList::arrange()
{
    if (const QList<Line> wanted = lines(); std::exchange(m_lines, wanted) == wanted)
        return;
    // The layout is switched off, or it would be worked out again for every row that is shown.
    m_layout->setEnabled(false);
    while (m_layout->count() > 0)
        delete m_layout->takeAt(m_layout->count() - 1);
    for (const Line &line : std::as_const(m_lines))
        addLine(line);
    for (Row *row : std::as_const(m_rows))
        row->setVisible(!row->isFoldedAway());
    m_layout->setEnabled(true);
    m_layout->invalidate();
}

void RowList::addLine(const Line &line)
{
    for (Row *row : line.rows)
        row->setSharingLine(line.columns > 1);
    if (line.columns == 1) {
        m_layout->addWidget(line.rows.first());
        return;
    }
    auto *across = new QHBoxLayout;
    m_layout->addLayout(across);
    across->setSpacing(0);
    for (Row *row : line.rows)
        across->addWidget(row, 1);
    if (line.rows.size() < line.columns)
        across->addStretch(int(line.columns - line.rows.size()));
}

} // namespace glint
