#include "ui/window/texture_set_bar.h"

#include "core/documents/showcase.h"
#include "core/editing/edits.h"
#include "core/editing/presets.h"
#include "ui/widgets/loading.h"
#include "ui/widgets/small_widgets.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QGridLayout>
#include <QPushButton>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QUndoStack>

namespace glint {
namespace {

/// The whole words that all the files' names start with, and the mark after them.
QString sharedStartOf(const TextureSet &set)
{
    const QString first = QFileInfo(set.first().file).completeBaseName();
    qsizetype size = set.size() > 1 ? first.size() : 0;
    for (const SetMap &map : set) {
        const QString name = QFileInfo(map.file).fileName();
        size = std::min(size, qsizetype(std::ranges::mismatch(first, name).in1 - first.begin()));
    }
    static const QRegularExpression mark("[-_. ]");
    return first.first(first.first(size).lastIndexOf(mark) + 1);
}

/// A material that is named after one of Glint's own looks takes the name of the set that replaces that look.
void nameAfterSet(Scene &scene, Id id, TextureSet set)
{
    set.removeIf([](const SetMap &map) { return map.purpose == MapPurpose::Unused || map.material != Id::None; });
    const Material &material = *scene.material(id);
    if (!isWholeSet(set) || !fills(set, Role::BaseMap) || material.isInOwnFile())
        return;
    const bool isStock = material.name == starterMaterialName
                         || std::ranges::any_of(listPresets(PresetKind::Material), [&](const Preset &preset) {
                                return !preset.isUsers() && preset.name == material.name;
                            });
    if (const QString start = sharedStartOf(set); isStock && start.size() > 1)
        renameMaterial(scene, id, start.chopped(1));
}

} // namespace

TextureSetBar::TextureSetBar(Document &document) : m_document(document), m_title(new ElidedLabel)
{
    setObjectName("textureSetBar");
    auto *done = new QPushButton(tr("Done"));
    done->setObjectName("textureSetDone");
    connect(done, &QPushButton::clicked, this, &QWidget::hide);
    auto *top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    top->addWidget(done);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 4, 8, 4);
    layout->setSpacing(2);
    layout->addLayout(top);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    // After any other step, this one can no longer be taken back alone.
    const auto close = [this] { setVisible(isVisible() && m_isApplying); };
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, close);
    connect(&document, &Document::sceneReplaced, this, close);
    hide();
}

void TextureSetBar::take(const QStringList &files, const MaterialUse &target)
{
    hide();
    const Scene scene = m_document.scene();
    const bool isRead = loadWithProgress(m_document.assets(), files.first(), [&](Assets &fork) {
        m_set = sortTextureSet(files, scene, target.material, fork);
        readTextureSet(m_set, fork);
    });
    if (!isRead)
        return;
    m_target = target;
    m_madeStep = false;
    apply();
    if (m_set.size() > 1 || m_set.first().purpose != MapPurpose::Color) {
        listMaps();
        show();
    }
}

void TextureSetBar::apply()
{
    const QScopedValueRollback applying(m_isApplying, true);
    QUndoStack &stack = m_document.undoStack();
    if (m_madeStep)
        stack.undo();
    const int before = m_document.stepCount();
    const auto unityMaterials = [this] {
        return std::ranges::count_if(m_document.scene().materials,
                                     [](const Material &one) { return bool(one.look.unity); });
    };
    const auto unityBefore = unityMaterials();
    Assets &assets = m_document.assets();
    if (std::ranges::any_of(m_set, [](const SetMap &map) { return map.purpose != MapPurpose::Unused; })) {
        editMaterialOf(m_document, m_target, isWholeSet(m_set) ? tr("Apply Texture Set") : tr("Apply Texture"),
                       [&](Scene &scene, Id id) {
                           // A scene that someone has lit keeps its light, unless metal would be black in it.
                           const bool isDim = std::max({scene.ambient.r, scene.ambient.g, scene.ambient.b}) < 0.5
                                              && !scene.sky.enabled;
                           if ((isWholeSet(m_set) && !scene.previewLights.isEmpty())
                               || (isDim && holdsMetal(m_set, assets)))
                               useStudioSky(scene);
                           nameAfterSet(scene, id, m_set);
                           return applyTextureSet(scene, id, m_set, assets);
                       });
    }
    m_madeStep = m_document.stepCount() != before;
    const auto unused = std::ranges::count(m_set, MapPurpose::Unused, &SetMap::purpose);
    m_title->setText(unused == m_set.size() ? tr("The name does not say what the image is for. Choose it here.")
                     : unityMaterials() < unityBefore
                         ? tr("Unity's shader cannot hold these maps, so the material is now a local one.")
                         : tr("The images went to these slots. Change any that is wrong."));
}

/// The map that had the purpose before gives way.
void TextureSetBar::correct(qsizetype map, MapPurpose purpose)
{
    setPurpose(m_set, map, purpose);
    apply();
    const QList<QComboBox *> boxes = m_table->findChildren<QComboBox *>();
    for (qsizetype i = 0; i < boxes.size(); ++i)
        boxes[i]->setCurrentIndex(int(m_set[i].purpose));
}

void TextureSetBar::listMaps()
{
    constexpr int columns = 2;
    constexpr int mostRows = 5;
    auto *cells = new QWidget;
    auto *grid = new QGridLayout(cells);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setHorizontalSpacing(8);
    grid->setVerticalSpacing(2);
    const int rows = (int(m_set.size()) + columns - 1) / columns;
    constexpr qsizetype crowding = 12; // a shared start of this length would push out what differs
    const qsizetype shared = sharedStartOf(m_set).size();
    for (int i = 0; i < m_set.size(); ++i) {
        const QString name = QFileInfo(m_set[i].file).fileName();
        const Material *own = m_document.scene().material(m_set[i].material);
        const QString telling = shared >= crowding ? "…" + name.sliced(shared) : name;
        auto *label = new ElidedLabel(own ? tr("%1: %2").arg(own->name, telling) : telling);
        label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        label->setContentsMargins(i % columns == 0 ? 0 : 24, 0, 0, 0);
        auto *box = new ElidedComboBox;
        for (const MapPurposeInfo &info : mapPurposes())
            box->addItem(info.label);
        box->setObjectName("purpose:" + name);
        box->setAccessibleName(name);
        box->setCurrentIndex(int(m_set[i].purpose));
        connect(box, &QComboBox::activated, this, [this, i](int chosen) { correct(i, MapPurpose(chosen)); });
        const int column = 2 * (i % columns);
        grid->addWidget(label, i / columns, column);
        grid->addWidget(box, i / columns, column + 1);
        grid->setColumnStretch(column, 5);
        grid->setColumnStretch(column + 1, 4);
    }
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setWidget(cells);
    area->setFixedHeight(cells->sizeHint().height() * std::min(rows, mostRows) / rows);
    delete std::exchange(m_table, area);
    layout()->addWidget(area);
}

} // namespace glint
