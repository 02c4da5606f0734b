#include "ui/compare/match/value_list.h"

#include "core/editing/keys.h"
#include "core/fitting/unknowns.h"
#include "core/fitting/usual_values.h"
#include "ui/compare/panels/lazy_panel.h"
#include "ui/document/document.h"
#include "ui/document/gloss_word.h"
#include "ui/theme/theme.h"
#include "ui/widgets/color_format.h"

#include <QHeaderView>

namespace glint {
namespace {

enum ValueColumn { NameColumn, BeforeColumn, NowColumn, NoteColumn };

class ValueItem : public QTreeWidgetItem
{
public:
    Setting setting;
};

void showLabel(QTreeWidgetItem &item, int column, const Label &label)
{
    item.setText(column, label.text);
    item.setIcon(column, label.swatch ? swatchIcon(toQColor(*label.swatch)) : QIcon());
}

QList<Setting> onlyFittable(const Scene &scene, QList<Setting> settings)
{
    settings.removeIf([&](const Setting &setting) { return !isFittable(describe(scene, setting).value()); });
    return settings;
}

/// Adds or deletes children at the end.
template<class Item>
void resizeChildren(QTreeWidgetItem &parent, qsizetype count)
{
    while (parent.childCount() > count)
        delete parent.child(parent.childCount() - 1);
    while (parent.childCount() < count)
        parent.addChild(new Item);
}

} // namespace

ValueList::ValueList(Studio &studio, const Matcher &matcher) : m_studio(studio), m_matcher(matcher)
{
    setObjectName("matchValues");
    setHeaderLabels({tr("May change"), tr("Before"), tr("Now"), {}});
    setAccessibleName(tr("The values that may change"));
    setUniformRowHeights(true);
    setFrameShape(QFrame::NoFrame);
    setIndentation(14);
    setMinimumHeight(48);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    connect(this, &QTreeWidget::itemExpanded, this, &ValueList::display);
    connect(this, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem *item) {
        const auto *value = dynamic_cast<ValueItem *>(item);
        if (!value)
            return;
        m_ticked.removeAll(value->setting);
        if (item->checkState(NameColumn) == Qt::Checked)
            m_ticked.append(value->setting);
        emit ticksChanged();
    });
}

QList<Setting> ValueList::ticked() const
{
    QList<Setting> settings = m_ticked;
    settings.removeIf([&](const Setting &setting) { return !describe(m_studio.scene(), setting); });
    return settings;
}

void ValueList::tickOnly(const QList<Setting> &settings)
{
    followMaterial();
    m_leading = m_ticked = settings;
    scrollToTop();
}

void ValueList::followMaterial()
{
    const QList<Setting> usual =
        usualToFit(m_studio.scene(), m_studio.document().selection().material, preferredGlossWord());
    if (!m_matcher.isRunning() && std::exchange(m_usual, usual) != usual)
        m_leading = m_ticked = usual;
    m_usual = usual;
}

QList<ValueList::Group> ValueList::groups() const
{
    const Scene &scene = m_studio.scene();
    const auto ofMaterial = [&](const Material &material) {
        return Group{material.name, [&] { return fittableInMaterial(scene, material.id, preferredGlossWord()); }};
    };
    QList<Group> all;
    const Material *tuned = scene.material(m_studio.document().selection().material);
    if (tuned)
        all.append(ofMaterial(*tuned));
    for (const PlacedLight &light : placeLights(scene)) {
        all.append({scene.node(light.node)->name, [&scene, light] {
                        QList<Setting> settings = lightSettings(scene, light.node);
                        if (light.light.type != LightType::Directional)
                            settings.append({Setting::Group::Node, light.node, "position"});
                        return onlyFittable(scene, settings);
                    }});
    }
    all.append({tr("Environment and camera"), [&] { return onlyFittable(scene, sceneSettings(scene)); }});
    for (const Material &material : scene.materials) {
        if (&material != tuned)
            all.append(ofMaterial(material));
    }
    return all;
}

void ValueList::display()
{
    followMaterial();
    const QSignalBlocker quiet(this);
    // The values that are in question come first, whatever they belong to, so that a low panel shows them all.
    QList<Group> all = groups();
    QList<Setting> leading = m_leading;
    leading.removeIf([&](const Setting &setting) { return !describe(m_studio.scene(), setting); });
    QTreeWidgetItem &root = *invisibleRootItem();
    const auto isValue = [&](int row) { return dynamic_cast<ValueItem *>(root.child(row)) != nullptr; };
    while (isValue(int(leading.size())))
        delete root.child(0);
    while (!leading.isEmpty() && !isValue(int(leading.size()) - 1))
        root.insertChild(0, new ValueItem);
    resizeChildren<QTreeWidgetItem>(root, leading.size() + all.size());
    for (int row = 0; row < leading.size(); ++row)
        displayValue(*root.child(row), leading[row]);
    for (int row = 0; row < all.size(); ++row)
        displayGroup(*root.child(int(leading.size()) + row), all[row]);
    viewport()->update(); // a column that has narrowed leaves its text behind
}

void ValueList::displayGroup(QTreeWidgetItem &item, const Group &group)
{
    item.setText(NameColumn, group.title);
    item.setForeground(NameColumn, colors::dimText);
    item.setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    QList<Setting> settings = item.isExpanded() ? group.settings() : QList<Setting>();
    settings.removeIf([&](const Setting &setting) { return m_leading.contains(setting); });
    resizeChildren<ValueItem>(item, settings.size());
    for (int row = 0; row < settings.size(); ++row)
        displayValue(*item.child(row), settings[row]);
}

void ValueList::displayValue(QTreeWidgetItem &item, const Setting &setting)
{
    const Scene &scene = m_studio.scene();
    const Property property = describe(scene, setting).value();
    const SettingName name = settingName(scene, setting);
    static_cast<ValueItem &>(item).setting = setting;
    item.setText(NameColumn, item.parent() && setting.group != Setting::Group::Scene ? name.label : name.text());
    item.setCheckState(NameColumn, m_ticked.contains(setting) ? Qt::Checked : Qt::Unchecked);

    Label before;
    QString note;
    if (m_matcher.isRunning() && m_ticked.contains(setting))
        before = labelOf(property, read(scene, setting));
    for (const MatchOutcome::Change &change : m_matcher.outcome().value_or(MatchOutcome()).changes) {
        if (change.setting != setting || change.before.index() != property.defaultValue.index())
            continue;
        before = labelOf(property, change.before);
        const QList<Setting> other = matchKey(scene, change.found.tradesWith);
        if (!change.found.isDecided) {
            note = other.isEmpty() ? tr("Undecided: it hardly shows")
                   : other.first() == setting
                       ? tr("Undecided: its parts can make up for each other")
                       : tr("Undecided: “%1” can make up for it").arg(settingName(scene, other.first()).text());
        }
    }
    showLabel(item, BeforeColumn, before);
    showLabel(item, NowColumn,
              labelOf(property, read(m_matcher.isRunning() ? m_matcher.trial() : scene, setting)));
    item.setText(NoteColumn, note);
    item.setForeground(NoteColumn, colors::warning);
}

} // namespace glint
