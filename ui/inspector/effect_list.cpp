#include "ui/inspector/effect_list.h"

#include "core/editing/own_effects.h"
#include "core/scene/unity_link.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effect_tags.h"
#include "core/shading/effects.h"
#include "ui/presets/thumbnails.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

#include <QAbstractItemView>
#include <QCoreApplication>
#include <QFileInfo>
#include <QPainter>
#include <QStandardItemModel>
#include <QStyledItemDelegate>
#include <QTimer>

namespace glint {
namespace {

constexpr int effectPictureSide = 28;

class EffectDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const int line = option.fontMetrics.height();
        if (const QVariant heading = index.data(HeadingData); heading.isValid())
            return {option.fontMetrics.horizontalAdvance(heading.toString()), line + 4};
        return {labelLeft + option.fontMetrics.horizontalAdvance(index.data().toString()) + margin,
                std::max(line, effectPictureSide) + 2};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QRect rect = option.rect;
        painter->save();
        if (const QVariant heading = index.data(HeadingData); heading.isValid()) {
            painter->fillRect(rect, colors::header);
            painter->setPen(colors::dimText);
            painter->drawText(rect.adjusted(margin, 0, 0, 0), Qt::AlignVCenter, heading.toString());
        } else {
            painter->fillRect(rect,
                              option.state.testFlag(QStyle::State_Selected) ? colors::selection : colors::panel);
            paintPicture(*painter,
                         {margin + rect.left(), rect.center().y() + 1 - (effectPictureSide / 2), effectPictureSide,
                          effectPictureSide},
                         index);
            const QRect label = rect.adjusted(labelLeft, 0, 0, 0);
            painter->setPen(colors::text);
            painter->drawText(
                label, Qt::AlignVCenter | Qt::TextSingleLine,
                option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, label.width()));
        }
        painter->restore();
    }

private:
    static constexpr int margin = 6;
    static constexpr int labelLeft = effectPictureSide + (2 * margin);

    static void paintPicture(QPainter &painter, const QRect &square, const QModelIndex &index)
    {
        if (!index.data(Qt::UserRole).isValid()) {
            icon("folder-open", colors::dimText).paint(&painter, square.adjusted(6, 6, -6, -6));
        } else if (const auto image = index.data(PictureData).value<QImage>(); image.isNull()) {
            paintBox(painter, square, colors::well.lighter(120));
        } else {
            const double scale = double(square.width()) / image.width();
            QBrush brush(image);
            brush.setTransform(QTransform::fromTranslate(square.x(), square.y()).scale(scale, scale));
            paintBox(painter, square, brush);
        }
    }
};

struct ListedEffect
{
    Choice choice;
    QString group;
    Effect effect; ///< Of a built-in one, only the name and the text: it is checked when its picture is drawn.

    bool operator==(const ListedEffect &) const = default;
};

class EffectList : public ElidedComboBox
{
    Q_DECLARE_TR_FUNCTIONS(EffectList)

public:
    EffectList(Workbench &workbench, Setting setting) : m_workbench(workbench), m_setting(std::move(setting))
    {
        setAccessibleName(effectProperty().label);
        setPlaceholderText(tr("None"));
        setMaxVisibleItems(32);
        setModel(m_items);
        setItemDelegate(new EffectDelegate(this));
        connect(this, &QComboBox::activated, this, &EffectList::chooseCurrent);
        m_drawing.setSingleShot(true);
        m_drawing.setInterval(30);
        m_drawing.callOnTimeout(this, &EffectList::drawNext);
    }

    void display(const QString &choice)
    {
        m_shown = choice;
        if (QList<ListedEffect> effects = listEffects(); effects != m_effects) {
            m_effects = std::move(effects);
            fill();
        }
        setCurrentIndex(findData(m_shown));
    }

    void showPopup() override
    {
        for (const ListedEffect &listed : std::as_const(m_effects)) {
            if (QStandardItem &entry = itemOf(listed); !entry.data(PictureData).isValid()) {
                if (const QImage cached = cachedThumbnail(listed.effect, picturePixels()); !cached.isNull())
                    entry.setData(cached, PictureData);
            }
        }
        ElidedComboBox::showPopup();
        m_drawing.start();
    }

private:
    /// The built-in effects, the scene's own, and the files that its materials link.
    QList<ListedEffect> listEffects() const
    {
        const Scene &scene = m_workbench.document().scene();
        QList<ListedEffect> effects;
        if (const Material *own = scene.material(m_setting.owner); own && own->look.unity && own->look.unity->code)
            effects.append({ownCodeChoice(), tr("From Unity"), {}});
        for (const CatalogEntry &entry : effectCatalog())
            effects.append({{entry.name, entry.label}, entry.group, {entry.name, entry.text}});
        for (const OwnEffect &own : ownEffects(scene))
            effects.append({{effectChoiceOf(own), effectChoiceOf(own)}, tr("In this scene"), own.effect});
        for (const Material &material : scene.materials) {
            const QString name = effectChoiceOf(material.look);
            if (std::ranges::none_of(effects, [&](const ListedEffect &one) { return one.choice.name == name; }))
                effects.append({{name, QFileInfo(name).fileName()}, tr("In this scene"), material.look.effect});
        }
        return effects;
    }

    /// A group comes where its first effect does.
    void fill()
    {
        QStringList groups;
        for (const ListedEffect &listed : std::as_const(m_effects))
            groups.append(listed.group);
        groups.removeDuplicates();
        clear();
        for (const QString &group : std::as_const(groups)) {
            addHeading(group);
            for (const ListedEffect &listed : std::as_const(m_effects)) {
                if (listed.group == group)
                    addEffect(listed);
            }
        }
        addItem(tr("From file…"));
    }

    /// A heading is disabled and has no text, so that the arrow keys and typing pass over it.
    void addHeading(const QString &group)
    {
        auto *heading = new QStandardItem;
        heading->setData(group, HeadingData);
        heading->setAccessibleText(group);
        heading->setFlags(Qt::NoItemFlags);
        m_items->appendRow(heading);
    }

    void addEffect(const ListedEffect &listed)
    {
        QStringList tip{headingOf(listed.effect.text).description};
        if (QFileInfo(listed.choice.name).isAbsolute())
            tip.append(listed.choice.name);
        tip.removeAll(QString());
        addItem(listed.choice.label, listed.choice.name);
        if (listed.effect.name.isEmpty()) // the viewport is its picture
            setItemData(count() - 1, QImage(), PictureData);
        if (!tip.isEmpty())
            setItemData(count() - 1, plainToolTip(tip.join('\n')), Qt::ToolTipRole);
    }

    void chooseCurrent()
    {
        const QVariant chosen = currentData();
        setCurrentIndex(findData(m_shown)); // until the document says otherwise
        const QString name = chosen.isValid() ? chosen.toString()
                                              : askFileToOpen(window(), effectProperty().label, FileKind::Effect);
        if (!name.isEmpty())
            commit(m_workbench.document(), m_setting, name);
    }

    /// One picture at a time, and only while the list is open. A picture that cannot be drawn stays null.
    void drawNext()
    {
        const auto next = std::ranges::find_if(std::as_const(m_effects), [this](const ListedEffect &listed) {
            return !itemOf(listed).data(PictureData).isValid();
        });
        if (next == m_effects.cend() || !view()->isVisible())
            return;
        m_workbench.drawings().replace(
            this,
            [effect = next->effect, size = picturePixels()](Offscreen &offscreen) {
                return drawThumbnail(effect.properties.isEmpty() ? builtinEffect(effect.name) : effect, size,
                                     offscreen);
            },
            [this, index = QPersistentModelIndex(itemOf(*next).index())](const Result<QImage> &drawn) {
                m_items->setData(index, drawn.value_or(QImage()), PictureData);
                m_drawing.start();
            });
    }

    QStandardItem &itemOf(const ListedEffect &listed) const
    {
        return *m_items->item(findData(listed.choice.name));
    }
    QSize picturePixels() const { return QSize(effectPictureSide, effectPictureSide) * devicePixelRatio(); }

    Workbench &m_workbench;
    Setting m_setting;
    QStandardItemModel *m_items = new QStandardItemModel(0, 1, this);
    QList<ListedEffect> m_effects;
    QString m_shown;
    QTimer m_drawing;
};

} // namespace

RowEditor makeEffectList(Workbench &workbench, const Setting &setting)
{
    auto *list = new EffectList(workbench, setting);
    return {list, [list](const Value &value) { list->display(std::get<QString>(value)); }};
}

} // namespace glint
