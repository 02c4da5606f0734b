#include "ui/presets/preset_list.h"

#include "ui/presets/thumbnails.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

#include <QDrag>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QUndoStack>

namespace glint {
namespace {

constexpr int thumbnailSide = 104;
constexpr int cardWidth = 116;
constexpr int padding = 4;
/// A QImage, which is null if the preset cannot be drawn. Unset until that has been tried.
constexpr int thumbnailRole = Qt::UserRole;

class Card : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &) const override
    {
        // The cards share out what is left of the row.
        const int room = static_cast<const QListWidget *>(parent())->width()
                         - option.widget->style()->pixelMetric(QStyle::PM_ScrollBarExtent) - 6;
        return {std::max(cardWidth, room / std::max(room / cardWidth, 1)),
                thumbnailSide + option.fontMetrics.height() + 2 * padding + 2};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const bool isCurrent = option.state.testFlag(QStyle::State_Selected);
        if (isCurrent || option.state.testFlag(QStyle::State_MouseOver))
            paintBox(*painter, option.rect, isCurrent ? colors::selection : colors::control);

        const QRect square(option.rect.center().x() + 1 - thumbnailSide / 2, option.rect.top() + padding,
                           thumbnailSide, thumbnailSide);
        const QVariant thumbnail = index.data(thumbnailRole);
        if (const auto image = thumbnail.value<QImage>(); !image.isNull()) {
            const double scale = double(thumbnailSide) / image.width();
            QBrush brush(image);
            brush.setTransform(QTransform::fromTranslate(square.x(), square.y()).scale(scale, scale));
            paintBox(*painter, square, brush);
        } else {
            paintBox(*painter, square, colors::well.lighter(120));
            if (thumbnail.isValid())
                icon("triangle-alert", colors::warning).paint(painter, square.adjusted(40, 40, -40, -40));
        }
        const QRect caption = option.rect.adjusted(1, thumbnailSide + padding + 2, -1, -padding);
        painter->setPen(colors::text);
        painter->drawText(caption, Qt::AlignHCenter,
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, caption.width()));
    }
};

QString adviceOn(PresetKind kind)
{
    switch (kind) {
    case PresetKind::Material:
        return PresetList::tr("Click to put it in place of the material being tuned, or drag it onto a mesh.");
    case PresetKind::Sky:
        return PresetList::tr(
            "Click to light the scene with this sky. The photographed ones are by Greg Zaal of Poly Haven (CC0).");
    case PresetKind::Rig:
        return PresetList::tr("Click to replace the scene's lights and sky with these.");
    case PresetKind::Scene:
        return PresetList::tr("Click to open this scene.");
    }
    Q_UNREACHABLE();
}

} // namespace

PresetList::PresetList(Workbench &workbench) : m_workbench(workbench)
{
    setObjectName("presetList");
    setAccessibleName(tr("Presets"));
    setFrameShape(QFrame::NoFrame);
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setDragDropMode(DragOnly);
    setItemDelegate(new Card(this));
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setAutoFillBackground(false);
    connect(this, &QListWidget::itemClicked, this, &PresetList::applyCurrent);
    connect(&workbench.document(), &Document::sceneReplaced, this, &QListWidget::clearSelection);
    connect(&workbench.document(), &Document::sceneChanged, this, [this] {
        const Sky &sky = m_workbench.document().scene().sky;
        if (const std::optional<Preset> preset = currentPreset(); preset && preset->kind == PresetKind::Sky)
            currentItem()->setSelected(sky.enabled && sky.image == preset->file);
    });

    connect(&workbench.document().undoStack(), &QUndoStack::indexChanged, this,
            [this, last = 0](int index) mutable {
                if (const std::optional<Preset> preset = currentPreset();
                    std::exchange(last, index) > index && preset && preset->kind != PresetKind::Sky)
                    clearSelection(); // what was applied may have been undone
            });

    m_drawing.setSingleShot(true);
    m_drawing.setInterval(30);
    m_drawing.callOnTimeout(this, &PresetList::drawNext);
    reload();
}

void PresetList::reload()
{
    clear();
    m_presets = listPresets(PresetKind::Material) + listPresets(PresetKind::Sky) + listPresets(PresetKind::Rig)
                + listPresets(PresetKind::Scene);
    for (const Preset &preset : std::as_const(m_presets)) {
        auto *card = new QListWidgetItem(preset.name, this);
        card->setToolTip(plainToolTip(preset.name + '\n' + adviceOn(preset.kind)));
    }
}

void PresetList::showOnly(PresetKind kind, const QString &group, const QString &search)
{
    for (int row = 0; row < count(); ++row) {
        const Preset &preset = m_presets[row];
        const bool isListed = preset.kind == kind && (group.isEmpty() || preset.group == group);
        setRowHidden(row, search.isEmpty()
                              ? !isListed
                              : !(preset.name + '\n' + preset.group).contains(search, Qt::CaseInsensitive));
    }
}

QStringList PresetList::groups() const
{
    QStringList names;
    for (const Preset &preset : m_presets) {
        if (!preset.group.isEmpty() && !names.contains(preset.group))
            names.append(preset.group);
    }
    return names;
}

std::optional<Preset> PresetList::currentPreset() const
{
    return currentItem() ? std::optional(m_presets[currentRow()]) : std::nullopt;
}

void PresetList::setCurrentFile(const QString &file)
{
    setCurrentRow(int(std::ranges::find(m_presets, file, &Preset::file) - m_presets.begin()));
}

void PresetList::paintEvent(QPaintEvent *event)
{
    QListWidget::paintEvent(event);
    if (!m_drawing.isActive())
        m_drawing.start();
    for (int row = 0; row < count(); ++row) {
        if (!isRowHidden(row))
            return;
    }
    QPainter painter(viewport());
    painter.setPen(colors::dimText);
    painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No such preset"));
}

void PresetList::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space)
        applyCurrent();
    else
        QListWidget::keyPressEvent(event);
}

void PresetList::startDrag(Qt::DropActions)
{
    auto *drag = new QDrag(this);
    drag->setMimeData(dragOf(*currentPreset()));
    if (const auto image = currentItem()->data(thumbnailRole).value<QImage>(); !image.isNull()) {
        drag->setPixmap(QPixmap::fromImage(image.scaledToWidth(thumbnailSide / 2, Qt::SmoothTransformation)));
        drag->setHotSpot({-8, -8});
    }
    drag->exec(Qt::CopyAction);
}

void PresetList::applyCurrent()
{
    if (const std::optional<Preset> preset = currentPreset())
        applyPreset(m_workbench, *preset);
}

void PresetList::drawNext()
{
    for (int row = 0; row < count() && isVisible() && !m_isDrawing; ++row) {
        QListWidgetItem *card = item(row);
        if (card->data(thumbnailRole).isValid() || isRowHidden(row)
            || !visualItemRect(card).intersects(viewport()->rect()))
            continue;
        if (const QImage cached = cachedThumbnail(m_presets[row], thumbnailPixels()); !cached.isNull()) {
            card->setData(thumbnailRole, cached);
            continue;
        }
        if (QGuiApplication::mouseButtons() != Qt::NoButton) { // a drag must not stutter
            m_drawing.start();
            return;
        }
        m_isDrawing = true;
        m_workbench.drawings().add(
            this,
            [preset = m_presets[row], size = thumbnailPixels(), &assets = m_workbench.document().assets()](
                Offscreen &offscreen) { return drawThumbnail(preset, size, offscreen, assets); },
            [this, index = QPersistentModelIndex(indexFromItem(card))](const Result<QImage> &drawn) {
                m_isDrawing = false;
                m_drawing.start();
                if (QListWidgetItem *waiting = itemFromIndex(index)) { // the list may have been read again
                    waiting->setData(thumbnailRole, drawn.value_or(QImage()));
                    if (!drawn)
                        waiting->setToolTip(plainToolTip(drawn.error().text()));
                }
            });
        return;
    }
}

QSize PresetList::thumbnailPixels() const
{
    return QSize(thumbnailSide, thumbnailSide) * devicePixelRatio();
}

} // namespace glint
