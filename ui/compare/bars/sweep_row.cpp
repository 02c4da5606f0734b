#include "ui/compare/bars/sweep_row.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compare/swept_files.h"
#include "core/editing/shared_tiling.h"
#include "ui/document/document.h"
#include "ui/document/gloss_word.h"
#include "ui/theme/theme.h"
#include "ui/widgets/color_picker.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/number_field.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>
#include <QWidgetAction>

namespace glint {
namespace {

/// With the maps' shared tiling, and a smoothness in the user's word.
QList<Setting> sweepableInMaterial(const Scene &scene, Id material)
{
    QList<Setting> settings = materialSettings(scene, material);
    for (Setting &setting : settings)
        setting = worded(scene, setting, preferredGlossWord());
    for (const TilingSetting &tiling : tilingSettings()) {
        if (const Setting setting{Setting::Group::Material, material, tiling.name}; describe(scene, setting))
            settings.append(setting);
    }
    return settings;
}

/// Its entries are made when it opens: a scene may have thousands of nodes.
void addGroup(QMenu &menu, Studio &studio, int axis, const QIcon &picture, const QString &title,
              const std::function<QList<Setting>()> &settings, bool isForAll = false)
{
    QMenu *group = menu.addMenu(picture, plainMenuText(title));
    QObject::connect(group, &QMenu::aboutToShow, group, [=, &studio] {
        group->clear();
        for (const Setting &setting : settings()) {
            const SettingName name = settingName(studio.scene(), setting);
            const QString text = setting.group == Setting::Group::Scene ? name.text() : name.label;
            const QString bareKey = setting.part.isEmpty() ? setting.name : setting.name + '.' + setting.part;
            group->addAction(plainMenuText(text), &studio,
                             [=, &studio] { studio.sweep(axis, setting, isForAll ? bareKey : QString()); });
        }
    });
}

/// The sweeps that exchange a whole look or all of the lighting, and so are no row of the inspector.
void addWholeLooks(QMenu &menu, Studio &studio, int axis)
{
    const auto add = [&](const QString &picture, const QString &text, const Setting &setting) {
        QAction *action =
            menu.addAction(icon(picture), text, &studio, [=, &studio] { studio.sweep(axis, setting); });
        action->setObjectName("sweep:" + setting.name);
        action->setEnabled(describe(studio.scene(), setting).has_value());
    };
    const Id material = studio.document().selection().material;
    add("copy", SweepRow::tr("Variants"), {Setting::Group::Material, material, "variant"});
    add("package", SweepRow::tr("Presets"), {Setting::Group::Material, material, "preset"});
    add("lightbulb", SweepRow::tr("Light Rigs"), {.name = "rig"});
    add("sun", SweepRow::tr("Skies"), {.name = "sky.image"});
    menu.addSeparator();
}

} // namespace

void fillSweepMenu(QMenu &menu, Studio &studio, int axis)
{
    qDeleteAll(menu.findChildren<QMenu *>(Qt::FindDirectChildrenOnly));
    menu.clear();
    const Scene &scene = studio.scene();
    const auto add = [&](const QString &picture, const QString &title, auto settingsOf, Id id,
                         bool isForAll = false) {
        addGroup(
            menu, studio, axis, icon(picture), title, [=, &studio] { return settingsOf(studio.scene(), id); },
            isForAll);
    };
    addWholeLooks(menu, studio, axis);
    if (scene.materials.size() > 1)
        add("sparkles", SweepRow::tr("All Materials"), sweepableInMaterial, studio.document().selection().material,
            true);
    for (const Material &material : scene.materials)
        add("sparkles", material.name, sweepableInMaterial, material.id);
    menu.addSeparator();
    const auto allSettings = [](const Scene &holder, Id id) {
        return (holder.node(id)->light ? lightSettings(holder, id) : QList<Setting>()) + nodeSettings(holder, id);
    };
    forEachNode(scene.nodes,
                [&](const Node &node) { add(node.light ? "lightbulb" : "box", node.name, allSettings, node.id); });
    menu.addSeparator();
    addGroup(menu, studio, axis, icon("sun"), SweepRow::tr("Environment"),
             [&studio] { return sceneSettings(studio.scene()); });
}

SweepRow::SweepRow(Studio &studio, int axis)
    : m_studio(studio), m_axis(axis), m_key(new QPushButton), m_values(new QLineEdit)
{
    const QString name = axis == 0 ? "across" : "down";
    m_key->setObjectName(name + "Key");
    m_key->setIcon(icon(axis == 0 ? "arrow-right" : "arrow-down"));
    m_key->setMenu(new QMenu(m_key));
    connect(m_key->menu(), &QMenu::aboutToShow, this, [this] { fillSweepMenu(*m_key->menu(), m_studio, m_axis); });

    m_values->setObjectName(name + "Values");
    m_values->setAccessibleName(axis == 0 ? tr("Values across") : tr("Values down"));
    m_values->setToolTip(tr("Values with commas between them: 1, 10, 100.\n"
                            "A range: 0..1:5 is five even steps, 1..1000:7:log seven logarithmic ones.\n"
                            "Colours are #rrggbb; a vector goes in brackets: (1,2,3)."));
    connect(m_values, &QLineEdit::editingFinished, this, [this] {
        if (m_values->isModified())
            setValues(parseValues(m_values->text()));
    });

    auto *more = new QToolButton;
    more->setObjectName(name + "Choices");
    more->setIcon(icon("sliders-horizontal"));
    more->setToolTip(tr("Choose the values, or a range"));
    more->setAccessibleName(more->toolTip());
    more->setAutoRaise(true);
    connect(more, &QToolButton::clicked, this, [this, more] {
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillValuesMenu(*menu);
        menu->popup(more->mapToGlobal(more->rect().bottomLeft()));
    });

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_key);
    layout->addWidget(m_values, 1);
    layout->addWidget(more);
}

Sweep SweepRow::sweep() const
{
    return m_studio.comparison().sweeps.value(m_axis);
}

void SweepRow::setKeyWidth(int width)
{
    m_key->setFixedWidth(width);
}

void SweepRow::display()
{
    const Cells &cells = m_studio.cells();
    const SettingName name =
        m_studio.problem() ? SettingName{.label = sweep().key} : (m_axis == 0 ? cells.across : cells.down).name;
    const int room = m_key->maximumWidth() - 52;
    m_key->setText(plainMenuText(fontMetrics().horizontalAdvance(name.text()) <= room
                                     ? name.text()
                                     : fontMetrics().elidedText(name.label, Qt::ElideRight, room)));
    m_key->setToolTip(
        plainToolTip((m_axis == 0 ? tr("What changes across: %1\n%2") : tr("What changes down: %1\n%2"))
                         .arg(name.text(), sweep().key)));
    if (std::exchange(m_displayed, sweep()) != sweep()) {
        m_values->setText(valuesText(sweep().values));
        m_values->setCursorPosition(0);
        emit complained({});
    }
}

void SweepRow::setValues(const std::expected<QStringList, QString> &values)
{
    QList<Sweep> sweeps = m_studio.comparison().sweeps;
    if (m_axis >= sweeps.size())
        return;
    if (!values) {
        emit complained(values.error());
        return;
    }
    sweeps[m_axis].values = *values;
    for (QString &value : sweeps[m_axis].values) {
        if (!sweptFile(sweeps[m_axis].key, value).isEmpty())
            value = resolvePath(value, m_studio.scene().file);
    }
    if (const Result<void> shown = m_studio.trySweeps(sweeps); !shown) {
        emit complained(shown.error().text());
        return;
    }
    m_displayed.reset();
    display();
}

void SweepRow::fillValuesMenu(QMenu &menu)
{
    const auto [scene, settings] = sweptSettings(m_studio.cells().list, sweep().key);
    if (!scene) {
        menu.addAction(tr("Choose what to sweep first"))->setEnabled(false);
        return;
    }
    const Property property = *describe(*scene, settings.first());
    const Setting setting = settings.first();
    // A cell's own value is the sweep's; what to start from is the scene's.
    const Value current = read(describe(m_studio.scene(), setting) ? m_studio.scene() : *scene, setting);
    addChoices(menu, property);
    if (property.isNumber() && !property.has("Toggle") && !property.has("Enum"))
        addRangeEditor(menu, property, rangeOf(sweep().values).value_or(Range()));
    if (property.type == PropertyType::Color)
        menu.addAction(icon("plus"), tr("Add a Colour…"), this, [this, property] { pickColor(property); });
    if (property.type == PropertyType::Texture) {
        menu.addAction(icon("plus"), tr("Add an Image…"), this, [this] {
            if (const QString file = askFileToOpen(this, tr("Add an Image"), FileKind::Image); !file.isEmpty())
                setValues(sweep().values << file);
        });
    }
    menu.addSeparator();
    const QString text = valueText(property, current);
    menu.addAction(tr("Add the Present Value"), this, [this, text] { setValues(withValue(sweep().values, text)); })
        ->setEnabled(!sweep().values.contains(text));
    menu.addAction(icon("rotate-ccw"), tr("Suggest Values"), this,
                   [this, property, current] { setValues(suggestedValues(property, current)); });
}

void SweepRow::addChoices(QMenu &menu, const Property &property)
{
    for (const Choice &choice : property.choices + enumChoices(property)) {
        // Boxes rather than actions, so that the menu stays open for the next.
        auto *box = new QCheckBox(plainMenuText(choice.label));
        box->setChecked(sweep().values.contains(choice.name));
        connect(box, &QCheckBox::clicked, this, [this, box, name = choice.name] {
            QStringList values = sweep().values;
            if (values.removeAll(name) == 0)
                values.append(name);
            setValues(values);
            box->setChecked(sweep().values.contains(name));
        });
        auto *holder = new QWidget;
        auto *layout = new QHBoxLayout(holder);
        layout->setContentsMargins(10, 3, 10, 3);
        layout->addWidget(box);
        auto *action = new QWidgetAction(&menu);
        action->setDefaultWidget(holder);
        menu.addAction(action);
    }
}

void SweepRow::addRangeEditor(QMenu &menu, const Property &property, const Range &range)
{
    auto *editor = new QWidget;
    auto *form = new QFormLayout(editor);
    const NumberScale scale = NumberScale::of(property, m_studio.document().placedMeshes().bounds.radius());
    const int most = maxCells * int(sweep().values.size()) / int(m_studio.cells().list.size());
    const NumberScale counting{
        .span = {2, 12}, .isWhole = true, .limits = Interval{2, std::clamp(double(most), 2.0, double(maxCells))}};
    const auto addField = [&](const QString &name, const QString &label, const NumberScale &along, double value) {
        auto *field = new NumberField(along);
        field->setObjectName(name);
        field->setValue(value);
        field->setMinimumWidth(150);
        field->joinGestures(m_studio.document());
        form->addRow(label, field);
        return field;
    };
    NumberField *from = addField("rangeFrom", tr("From"), scale, range.from);
    NumberField *to = addField("rangeTo", tr("To"), scale, range.to);
    NumberField *steps = addField("rangeSteps", tr("Steps"), counting, std::max(range.steps, 2));
    auto *logarithmic = new QCheckBox(tr("Logarithmic"));
    logarithmic->setObjectName("rangeLogarithmic");
    logarithmic->setToolTip(tr("Each step multiplies, which suits exponents and distances."));
    logarithmic->setChecked(range.isLogarithmic);
    form->addRow(QString(), logarithmic);

    const auto apply = [=, this] {
        auto values = rangeValues({from->value(), to->value(), int(steps->value()), logarithmic->isChecked()});
        if (values && scale.isWhole) {
            for (QString &value : *values)
                value = numberText(std::round(value.toDouble()));
            values->removeDuplicates();
        }
        setValues(values);
    };
    for (const NumberField *field : {from, to, steps})
        connect(field, &NumberField::edited, this, apply);
    connect(logarithmic, &QCheckBox::toggled, this, apply);
    auto *action = new QWidgetAction(&menu);
    editor->setAutoFillBackground(true); // a menu has the colour of an empty field
    action->setDefaultWidget(editor);
    menu.addAction(action);
}

void SweepRow::pickColor(const Property &property)
{
    const QStringList before = sweep().values;
    const Color last = std::get<Color>(parseValue(property, before.value(before.size() - 1)).value_or(Color(1)));
    auto *picker =
        new ColorPicker(last, {.isHdr = property.has("HDR"), .space = m_studio.scene().colorSpace}, this);
    const auto add = [this, property, before](const Color &color) {
        setValues(
            before
            + QStringList{property.has("HDR") || color.a != 1 ? valueText(property, color) : hexText(color)});
    };
    m_studio.document().beginGesture();
    add(last);
    connect(picker, &ColorPicker::edited, this, add);
    connect(picker, &ColorPicker::closed, this, [this](bool isAccepted) {
        if (isAccepted)
            m_studio.document().endGesture();
        else
            m_studio.document().cancelGesture();
    });
    picker->showBeside(*m_values);
}

} // namespace glint
