#include "ui/unity/drives_dialog.h"

#include "core/shading/effects.h"
#include "core/unity/attributes.h"
#include "core/unity/drives.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QScreen>
#include <QScrollArea>

namespace glint {
namespace {

class DrivesDialog : public QDialog
{
    Q_DECLARE_TR_FUNCTIONS(DrivesDialog)

public:
    DrivesDialog(Document &document, Id material, QWidget *parent)
        : QDialog(parent), m_document(document), m_material(material)
    {
        setObjectName("drivesDialog");
        setWindowTitle(tr("What Drives What"));
        setAttribute(Qt::WA_DeleteOnClose);
        const Look &look = document.scene().material(material)->look;

        auto *table = new QWidget;
        auto *grid = new QGridLayout(table);
        grid->setVerticalSpacing(3);
        grid->setColumnStretch(1, 3);
        grid->setColumnStretch(2, 2);
        for (const QString &title : {effectLabel(look.effect.name), tr("Follows Unity's"), tr("Which is")}) {
            auto *heading = new ElidedLabel(title);
            heading->setColor(colors::dimText);
            grid->addWidget(heading, 0, grid->count());
        }
        for (Property target : look.effect.properties) {
            // "Channel" is clear only under its map, as the inspector has it.
            if (std::ranges::count(look.effect.properties, target.label, &Property::label) > 1)
                target.label = target.name;
            addRow(*grid, *look.unity, target);
        }
        grid->setRowStretch(grid->rowCount(), 1);

        auto *scroller = new QScrollArea;
        scroller->setFrameShape(QFrame::NoFrame);
        scroller->setFocusPolicy(Qt::NoFocus);
        scroller->setWidgetResizable(true);
        scroller->setWidget(table);
        auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        auto *layout = new QVBoxLayout(this);
        layout->addWidget(scroller);
        layout->addWidget(buttons);
        const QSize wanted(fontMetrics().horizontalAdvance('0') * 84, table->sizeHint().height() + 64);
        resize(wanted.boundedTo(screen()->availableSize() * 0.85));
    }

private:
    void addRow(QGridLayout &grid, const UnityLink &link, const Property &target)
    {
        const Drive drive = link.drives.value(target.name);
        auto *sources = new ElidedComboBox;
        sources->setObjectName(target.name);
        sources->setAccessibleName(target.label);
        sources->setMaxVisibleItems(24);
        sources->addItem(tr("Nothing"), QString());
        for (const Property &source : link.properties) {
            if (!unity::canDrive(source, target) || source.has(unity::leftoverAttribute))
                continue;
            sources->addItem(source.label == source.name ? source.name
                                                         : QString("%1  (%2)").arg(source.name, source.label),
                             source.name);
        }
        sources->setCurrentIndex(sources->findData(drive.source));

        auto *scales = new ElidedComboBox;
        scales->setObjectName(target.name + "Scale");
        scales->setAccessibleName(tr("Scale of %1").arg(target.label));
        for (const DriveScale scale : unity::scalesFor(target))
            scales->addItem(unity::driveScales()[int(scale)].label, int(scale));
        scales->setCurrentIndex(scales->findData(int(drive.scale)));
        const auto showScales = [=] { scales->setVisible(sources->currentIndex() > 0 && scales->count() > 1); };

        auto *label = new QLabel(target.label);
        label->setTextFormat(Qt::PlainText);
        label->setToolTip(plainToolTip(target.tooltip));
        const int row = grid.rowCount();
        grid.addWidget(label, row, 0);
        grid.addWidget(sources, row, 1);
        grid.addWidget(scales, row, 2);
        showScales();
        for (QComboBox *box : {sources, scales}) {
            connect(box, &QComboBox::activated, this, [=, this, name = target.name] {
                showScales();
                change(name, {sources->currentData().toString(), DriveScale(scales->currentData().toInt())});
            });
        }
    }

    void change(const QString &target, const Drive &drive)
    {
        m_document.edit(tr("Change Drive"), [&](Scene &scene) {
            if (Material *material = scene.editMaterial(m_material); material && material->look.unity)
                unity::setDrive(material->look, target,
                                drive.source.isEmpty() ? std::nullopt : std::optional(drive));
        });
    }

    Document &m_document;
    Id m_material;
};

} // namespace

void showDrivesDialog(Document &document, Id material, QWidget *parent)
{
    (new DrivesDialog(document, material, parent))->open();
}

} // namespace glint
