#include "ui/unity/unity_bar.h"

#include "core/shading/effects.h"
#include "core/unity/save_back.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/unity/drives_dialog.h"
#include "ui/unity/unity_files.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/workbench.h"

#include <QGridLayout>
#include <QPushButton>

namespace glint {
namespace {

class UnityBar : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(UnityBar)

public:
    explicit UnityBar(Workbench &workbench) : m_document(workbench.document())
    {
        setObjectName("unityBar");
        m_shader->setObjectName("unityShader");
        m_note->setObjectName("unityNote");
        m_note->setTextFormat(Qt::PlainText);
        m_note->setWordWrap(true);
        m_note->setForegroundRole(QPalette::PlaceholderText);
        m_drives->setObjectName("unityDrives");
        m_drives->setToolTip(tr("Choose which of the Unity properties the preview follows."));
        connect(m_drives, &QPushButton::clicked, this,
                [this] { showDrivesDialog(m_document, m_document.selection().material, window()); });
        m_save->setObjectName("saveToUnity");
        m_save->setToolTip(
            tr("Writes the changed values and code back to the Unity files, and leaves all else in them alone."));
        connect(m_save, &QPushButton::clicked, this, [&workbench] { saveToUnity(workbench); });

        auto *grid = new QGridLayout(this);
        grid->setContentsMargins(0, 0, 4, 3);
        grid->setSpacing(3);
        grid->addWidget(m_shader, 0, 0, 1, 2);
        grid->addWidget(m_note, 1, 0, 1, 2);
        grid->addWidget(m_drives, 2, 0);
        grid->addWidget(m_save, 2, 1);
        for (const auto signal : {&Document::sceneChanged, &Document::selectionChanged})
            connect(&m_document, signal, this, &UnityBar::refresh);
        hide();
    }

private:
    static QString firstFew(const QStringList &labels)
    {
        const QString first = labels.mid(0, 3).join(", ");
        return labels.size() > 3 ? tr("%1 and %2 more").arg(first).arg(labels.size() - 3) : first;
    }

    static QString howItIsDrawn(const Look &look)
    {
        if (!runsCode(look))
            return tr("The picture is a stand-in: %1, with the values of the rows that are not dimmed.")
                .arg(effectLabel(look.effect.name));
        const CodeFacts &facts = *look.unity->facts;
        return tr("Glint runs its code.")
               + (facts.isLit && !facts.hasOtherLights ? tr(" As in Unity, only the sun lights it.") : QString());
    }

    static QString beyondSliders(const UnityLink &link)
    {
        QStringList labels;
        for (const Property &property : link.properties) {
            if (property.type != PropertyType::Range || property.has("HideInInspector"))
                continue;
            const auto [low, high] = std::minmax(property.slider.min, property.slider.max);
            if (const double value = std::get<double>(link.values[property.name]); value < low || value > high)
                labels.append(property.label);
        }
        return labels.isEmpty() ? QString()
                                : tr("\nBeyond the reach of Unity's slider: %1.").arg(firstFew(labels));
    }

    QString previewOnly(const Material &material) const
    {
        QStringList labels;
        for (const QString &key : unity::previewOnlyEdits(material)) {
            if (key == "drives")
                labels.append(tr("What Drives What"));
            for (const auto group : {Setting::Group::Unity, Setting::Group::Property, Setting::Group::Material}) {
                if (const std::optional<Property> property =
                        describe(m_document.scene(), {group, material.id, key})) {
                    labels.append(property->label);
                    break;
                }
            }
        }
        return labels.isEmpty() ? QString() : tr("\nThe Unity file has no place for: %1.").arg(firstFew(labels));
    }

    void refresh()
    {
        // Comparing materials with their files is too much for every move of the camera or a light.
        const std::pair now(m_document.selection().material, m_document.scene().materials);
        if (std::exchange(m_shown, now) == now)
            return;
        const Material *material = m_document.scene().material(m_document.selection().material);
        setVisible(material && material->look.unity);
        if (isHidden())
            return;
        const QString &shader = material->look.unity->shaderName;
        m_shader->setText(shader.isEmpty() ? tr("Unity shader: not known") : tr("Unity shader: %1").arg(shader));
        m_shader->setToolTip(plainToolTip(shader));
        m_note->setText(howItIsDrawn(material->look) + beyondSliders(*material->look.unity)
                        + previewOnly(*material));
        m_drives->setVisible(!runsCode(material->look));
        m_save->setVisible(material->isInOwnFile() && unity::savesBackTo(*material, material->file));
        m_save->setEnabled(hasUnityEdits(m_document.scene()));
    }

    Document &m_document;
    std::pair<Id, QList<Material>> m_shown;
    ElidedLabel *m_shader = new ElidedLabel;
    QLabel *m_note = new QLabel;
    QPushButton *m_drives = new QPushButton(tr("What Drives What…"));
    QPushButton *m_save = new QPushButton(tr("Save to Unity"));
};

} // namespace

QWidget *makeUnityBar(Workbench &workbench)
{
    return new UnityBar(workbench);
}

} // namespace glint
