#include "ui/export/settings_bar.h"

#include "core/export/target.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDir>
#include <QPushButton>

namespace glint {
namespace {

QComboBox *choiceBox(const QString &name, const QString &label, const QString &toolTip)
{
    auto *box = new ElidedComboBox;
    box->setObjectName(name);
    box->setAccessibleName(label);
    box->setToolTip(toolTip);
    box->setMaximumWidth(box->fontMetrics().horizontalAdvance('0') * 30);
    return box;
}

/// A choice that the scene names but that does not exist is shown too.
void showChoices(QComboBox &box, const QList<Choice> &choices, const QString &current)
{
    box.clear();
    for (const Choice &choice : choices)
        box.addItem(choice.label, choice.name);
    if (box.findData(current) < 0)
        box.addItem(current, current);
    box.setCurrentIndex(box.findData(current));
}

} // namespace

ExportSettingsBar::ExportSettingsBar(Workbench &workbench)
    : m_document(workbench.document()), m_exporter(workbench),
      m_target(choiceBox("exportTarget", tr("Target"), tr("The language or engine to export to"))),
      m_options(new QHBoxLayout),
      m_material(choiceBox("exportMaterial", tr("Material"), tr("Which of the scene's materials to export"))),
      m_folder(new QPushButton(icon("folder"), {})), m_onSave(new QCheckBox(tr("On every save")))
{
    m_folder->setObjectName("exportFolder");
    m_folder->setAccessibleName(tr("Folder"));
    m_onSave->setObjectName("exportOnSave");
    m_onSave->setToolTip(tr("Export whenever the scene is saved, so that the engine picks the change up"));

    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(6);
    row->addWidget(m_target, 3);
    row->addLayout(m_options, 3);
    row->addWidget(m_material, 2);
    row->addWidget(m_folder);
    row->addWidget(m_onSave);
    row->addStretch();

    connect(m_target, &QComboBox::activated, this,
            [this] { m_exporter.chooseTarget(m_target->currentData().toString()); });
    connect(m_material, &QComboBox::activated, this, [this] {
        m_exporter.change(
            [this](ExportSettings &settings) { settings.material = m_material->currentData().toString(); });
    });
    connect(m_folder, &QPushButton::clicked, this, [this] { m_exporter.chooseFolder(); });
    connect(m_onSave, &QCheckBox::clicked, this, [this](bool isOn) {
        m_exporter.setExportsOnSave(isOn);
        refresh();
    });
}

void ExportSettingsBar::refresh()
{
    const ExportSettings settings = m_exporter.settings();
    showChoices(*m_target, exportTargets(), settings.target);
    showOptions(settings);
    QList<Choice> materials{{{}, tr("All materials")}};
    for (const Material &material : m_document.scene().materials)
        materials.append({material.name, material.name});
    showChoices(*m_material, materials, settings.material);

    const bool hasFolder = !settings.folder.isEmpty();
    const QString name = fontMetrics().elidedText(QDir(settings.folder).dirName(), Qt::ElideMiddle, 110);
    m_folder->setText(hasFolder ? plainMenuText(name) : tr("Folder…"));
    m_folder->setToolTip(hasFolder ? plainToolTip(QDir::toNativeSeparators(settings.folder))
                                   : tr("Where the files go"));
    m_onSave->setChecked(settings.onSave);
}

void ExportSettingsBar::showOptions(const ExportSettings &settings)
{
    const Target *target = findTarget(settings.target);
    const QList<Property> options = target ? target->options() : QList<Property>();
    if (std::exchange(m_targetOfOptions, settings.target) != settings.target) {
        while (!m_options->isEmpty())
            delete m_options->itemAt(0)->widget();
        for (const Property &option : options) {
            QComboBox *box = choiceBox("exportOption:" + option.name, option.label, option.tooltip);
            connect(box, &QComboBox::activated, this, [this, box, name = option.name] {
                m_exporter.change(
                    [&](ExportSettings &changed) { changed.options[name] = box->currentData().toString(); });
            });
            m_options->addWidget(box);
            box->show();
        }
    }
    for (const Property &option : options) {
        showChoices(*findChild<QComboBox *>("exportOption:" + option.name), option.choices,
                    settings.options.value(option.name, valueText(option, option.defaultValue)));
    }
}

} // namespace glint
