#include "ui/inspector/texture_editor.h"

#include "core/images/cube_faces.h"
#include "core/scene/texture_settings.h"
#include "ui/document/operations.h"
#include "ui/inspector/gradient_editor.h"
#include "ui/inspector/sampling_editor.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/small_widgets.h"

#include <QCheckBox>
#include <QDir>
#include <QDropEvent>
#include <QGridLayout>
#include <QPainter>
#include <QPixmapCache>
#include <QPushButton>
#include <QToolButton>

namespace glint {
namespace {

QPixmap thumbnailOf(const QImage &image, int side)
{
    const QString key = QString("texture/%1/%2").arg(image.cacheKey()).arg(side);
    QPixmap thumbnail;
    if (!QPixmapCache::find(key, &thumbnail)) {
        // Smoothing a whole 8K image would be felt.
        const QImage rough = image.scaled(image.size().boundedTo({8 * side, 8 * side}));
        thumbnail = QPixmap::fromImage(rough.scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        QPixmapCache::insert(key, thumbnail);
    }
    return thumbnail;
}

QString draggedImage(const QMimeData &data)
{
    const QStringList files = draggedFiles(data);
    return files.size() == 1 && kindOfFile(files.first()) == FileKind::Image ? files.first() : QString();
}

double &tilingPart(Texture &texture, int index)
{
    return (index < 2 ? texture.scale : texture.offset)[index % 2];
}

/// What a slot's gradient editor shows; no stops where it shows a thumbnail instead.
Gradient shownGradient(const Property &slot, const ImageRef &image)
{
    const bool isBlank = slot.has("Gradient") && !image.isFile() && !image.isGradient();
    return isBlank ? Gradient{{{0, slot.unsetColor}, {1, slot.unsetColor}}} : image.gradient;
}

} // namespace

class TextureEditor::Slot : public QAbstractButton
{
public:
    QImage image;
    bool isBroken = false;

    QSize sizeHint() const override { return {60, fieldHeight(fontMetrics()) + (text().isEmpty() ? 0 : 12)}; }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const QColor outline = isDown() || hasFocus() ? colors::accent
                               : isBroken             ? colors::error
                                                      : Qt::transparent;
        const QColor fill = isBroken ? colors::error.darker(380) : colors::well;
        paintBox(painter, rect(), underMouse() ? fill.lighter(120) : fill, outline);

        const QRect square(2, 2, height() - 4, height() - 4);
        if (image.isNull()) {
            const QIcon glyph =
                glint::icon(isBroken ? "triangle-alert" : "image", isBroken ? colors::error : colors::faintText);
            glyph.paint(&painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {14, 14}, square));
        } else {
            painter.fillRect(square, checkerboard());
            painter.drawPixmap(square, thumbnailOf(image, qRound(square.width() * devicePixelRatio())));
        }
        const QRect rest = rect().adjusted(height() + 3, 0, -4, 0);
        painter.setPen(isBroken ? colors::error : text().isEmpty() ? colors::dimText : colors::text);
        const QString name = text().isEmpty() ? TextureEditor::tr("None") : text().replace("&&", "&");
        painter.drawText(rest, Qt::AlignVCenter, fontMetrics().elidedText(name, Qt::ElideMiddle, rest.width()));
    }
};

TextureEditor::TextureEditor(Document &document, Setting setting, Property property)
    : m_document(document), m_setting(std::move(setting)), m_property(std::move(property)),
      m_grid(new QGridLayout(this)), m_slot(new Slot),
      m_clear(iconButton("x", "clear",
                         m_property.has("Gradient") ? tr("Use a gradient again") : tr("Remove the image")))
{
    setAcceptDrops(true);
    m_slot->setObjectName("browse");
    m_slot->setAccessibleName(m_property.label);
    m_slot->setAttribute(Qt::WA_Hover);
    m_slot->setCursor(Qt::PointingHandCursor);
    m_slot->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(m_slot, &QAbstractButton::clicked, this, &TextureEditor::browse);
    connect(m_clear, &QAbstractButton::clicked, this, &TextureEditor::clearImage);

    m_grid->setContentsMargins({});
    m_grid->setSpacing(2);
    m_grid->setColumnStretch(0, 1);
    m_grid->addWidget(m_slot, 0, 0);
    m_grid->addWidget(m_clear, 0, 2, Qt::AlignTop);
}

void TextureEditor::display(const Texture &texture)
{
    m_texture = texture;
    const Gradient gradient = shownGradient(m_property, texture.image);
    m_slot->setVisible(gradient.stops.isEmpty());
    m_clear->setVisible(m_property.has("Gradient") ? texture.image.isFile() : texture.isSet());
    displayFile();
    displayGradient(gradient);
    displayDetails();
    displaySampling();
}

void TextureEditor::displayFile()
{
    const ImageRef &source = m_texture.image;
    Result<QImage> image = source.isFile() ? m_document.assets().image(source) : QImage();
    if (image && source.isFile() && m_property.textureKind == TextureKind::Cube)
        image = checkCubeShape(image->size(), {source.file}).transform([&] { return *image; });
    QString name = QFileInfo(source.file).fileName();
    if (source.embedded >= 0)
        name = tr("Image %1 in %2").arg(source.embedded + 1).arg(name);
    m_slot->image = image.value_or(QImage());
    m_slot->isBroken = !image;
    m_slot->setText(plainMenuText(name));
    m_slot->update();
    if (!image) {
        m_slot->setToolTip(plainToolTip(image.error().text()));
    } else if (source.isFile()) {
        const QString size = QString("\n%1 × %2").arg(image->width()).arg(image->height());
        m_slot->setToolTip(plainToolTip(QDir::toNativeSeparators(relativePath(source.file, {})) + size));
    } else {
        m_slot->setToolTip(plainToolTip(m_property.tooltip + tr("\nClick to choose an image, or drop one here.")));
    }
}

void TextureEditor::displayGradient(const Gradient &gradient)
{
    const bool isShown = !gradient.stops.isEmpty();
    if (isShown && !m_gradient) {
        m_gradient = new GradientEditor(m_document, m_property.label);
        connect(m_gradient, &GradientEditor::edited, this,
                [this](const Gradient &edited) { setImage({.gradient = edited}); });
        connect(m_gradient, &GradientEditor::imageWanted, this, &TextureEditor::browse);
        m_grid->addWidget(m_gradient, 0, 0);
        orderTabs();
    }
    if (m_gradient)
        m_gradient->setVisible(isShown);
    if (isShown)
        m_gradient->display(gradient);
}

void TextureEditor::displayDetails()
{
    const bool isShown =
        m_texture.isSet() && (showsTiling(m_property) || m_property.has("Normal") || m_slot->isBroken);
    if (isShown && !m_details)
        addDetails();
    if (!m_details)
        return;
    m_details->setVisible(isShown);
    m_relink->setVisible(m_slot->isBroken);
    m_flipGreen->setChecked(m_texture.flipGreen);
    for (int index = 0; index < 4; ++index)
        m_tiling[index]->setValue(tilingPart(m_texture, index));
}

void TextureEditor::displaySampling()
{
    const bool canUnfold = m_texture.isSet() || m_property.has("Gradient");
    if (canUnfold && !m_unfold) {
        m_unfold = iconButton("sliders-horizontal", "unfold", tr("Wrap, filter and more"));
        m_unfold->setCheckable(true);
        connect(m_unfold, &QToolButton::toggled, this, &TextureEditor::displaySampling);
        m_grid->addWidget(m_unfold, 0, 1, Qt::AlignTop);
        orderTabs();
    }
    if (!m_unfold)
        return;
    QStringList stated = extendedKeys(m_texture);
    stated.removeAll("gradient");
    m_unfold->setVisible(canUnfold);
    m_unfold->setIcon(icon("sliders-horizontal", stated.isEmpty() ? colors::dimText : colors::accent));

    const bool isShown = canUnfold && m_unfold->isChecked();
    if (isShown && !m_sampling.widget) {
        m_sampling = makeSamplingEditor(m_document, m_setting, m_property);
        m_grid->addWidget(m_sampling.widget, 2, 0, 1, 3);
        orderTabs();
    }
    if (m_sampling.widget) {
        m_sampling.widget->setVisible(isShown);
        m_sampling.display(m_texture);
    }
}

void TextureEditor::dragEnterEvent(QDragEnterEvent *event)
{
    if (draggedImage(*event->mimeData()).isEmpty())
        return;
    m_slot->setDown(true);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void TextureEditor::dragLeaveEvent(QDragLeaveEvent *)
{
    m_slot->setDown(false);
}

void TextureEditor::dropEvent(QDropEvent *event)
{
    m_slot->setDown(false);
    event->setDropAction(Qt::CopyAction);
    event->accept();
    setImage({draggedImage(*event->mimeData())});
}

void TextureEditor::addDetails()
{
    m_details = new QWidget;
    auto *grid = new QGridLayout(m_details);
    grid->setContentsMargins(0, 0, 0, 2);
    grid->setSpacing(2);
    m_grid->addWidget(m_details, 1, 0, 1, 3);

    m_relink = new QPushButton(tr("Relink…"));
    m_relink->setObjectName("relink");
    m_relink->setToolTip(tr("Find the image. Other missing images in its folder are relinked too."));
    connect(m_relink, &QAbstractButton::clicked, this, [this] {
        const QString found = askFileToOpen(window(), tr("Find %1").arg(m_slot->text()), FileKind::Image);
        if (!found.isEmpty())
            relinkImage(m_document, QString(m_texture.image.file), found);
    });
    grid->addWidget(m_relink, 0, 0, 1, 2);

    const QStringList names{"scale.x", "scale.y", "offset.x", "offset.y"};
    const QStringList captions{tr("Tile U"), tr("V"), tr("Offset U"), tr("V")};
    for (int index = 0; index < 4; ++index) {
        auto *field = m_tiling[index] = new NumberField({.span = {0, index < 2 ? 2 : 0.5}, .hasBar = false});
        field->setObjectName(names[index]);
        field->setAccessibleName(m_property.label + ' ' + names[index]);
        field->setCaption(captions[index]);
        field->setToolTip(index < 2 ? tr("How many times the image repeats, across (U) and up (V).")
                                    : tr("Slides the image across (U) and up (V), in widths of the image."));
        field->joinGestures(m_document);
        connect(field, &NumberField::edited, this, [this, index](double number) {
            change([&](Texture &texture) { tilingPart(texture, index) = number; });
        });
        grid->addWidget(field, 1 + index / 2, index % 2);
        field->setVisible(showsTiling(m_property));
    }
    grid->setColumnStretch(0, 5);
    grid->setColumnStretch(1, 3);

    m_flipGreen = new QCheckBox(tr("Flip green"));
    m_flipGreen->setObjectName("flipGreen");
    m_flipGreen->setToolTip(tr("For normal maps made for DirectX. Switch it on if bumps look like dents."));
    connect(m_flipGreen, &QCheckBox::clicked, this,
            [this](bool isOn) { change([&](Texture &texture) { texture.flipGreen = isOn; }); });
    grid->addWidget(m_flipGreen, 3, 0, 1, 2);
    m_flipGreen->setVisible(m_property.has("Normal"));
    orderTabs();
}

/// Qt puts a widget that is made later at the end of the whole window's tab order.
void TextureEditor::orderTabs()
{
    QWidget *previous = m_slot;
    for (QWidget *part : QWidgetList{m_gradient, m_unfold, m_clear, m_details, m_sampling.widget}) {
        for (QWidget *widget : part ? QWidgetList{part} + part->findChildren<QWidget *>() : QWidgetList()) {
            if (widget->focusPolicy() & Qt::TabFocus && widget->window() == window())
                setTabOrder(std::exchange(previous, widget), widget);
        }
    }
}

void TextureEditor::browse()
{
    const QString file = askFileToOpen(window(), m_property.label, FileKind::Image);
    if (!file.isEmpty())
        setImage({file});
}

void TextureEditor::clearImage()
{
    setImage({.gradient = std::get<Texture>(m_property.defaultValue).image.gradient});
}

void TextureEditor::setImage(const ImageRef &image)
{
    change([&](Texture &texture) { texture.image = image; });
}

void TextureEditor::change(const std::function<void(Texture &)> &edit)
{
    Texture texture = m_texture;
    edit(texture);
    commit(m_document, m_setting, texture);
}

} // namespace glint
