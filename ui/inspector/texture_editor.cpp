#include "ui/inspector/texture_editor.h"

#include "core/editing/map_guessing.h"
#include "core/editing/panel_rows.h"
#include "core/editing/shared_tiling.h"
#include "core/images/cube_faces.h"
#include "core/scene/gradient.h"
#include "core/scene/roles.h"
#include "ui/document/gloss_word.h"
#include "ui/document/operations.h"
#include "ui/inspector/details_pop_over.h"
#include "ui/inspector/gradient_editor.h"
#include "ui/inspector/texture_viewer.h"
#include "ui/inspector/thumbnail_button.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/widgets/color_format.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/workbench.h"

#include <QAction>
#include <QDir>
#include <QDropEvent>
#include <QGridLayout>
#include <QPushButton>
#include <QToolButton>

namespace glint {
namespace {

QString draggedImage(const QMimeData &data)
{
    const QStringList files = draggedFiles(data);
    return files.size() == 1 && kindOfFile(files.first()) == FileKind::Image ? files.first() : QString();
}

/// What a slot's gradient editor shows; no stops where it has none.
Gradient shownGradient(const Property &slot, const ImageRef &image)
{
    const bool isBlank = slot.has("Gradient") && !image.isFile() && !image.isGradient();
    return isBlank ? Gradient{{{0, slot.unsetColor}, {1, slot.unsetColor}}} : image.gradient;
}

QImage smallPictureOf(const Gradient &gradient)
{
    QImage picture(64, 1, QImage::Format_RGBA8888);
    for (int x = 0; x < picture.width(); ++x)
        picture.setPixelColor(x, 0,
                              toQColor(glm::clamp(colorAt(gradient, (x + 0.5) / picture.width()), 0.0, 1.0)));
    return picture;
}

/// Whether the material has a tiling row, and this map does not follow it.
bool hasOwnTiling(const Scene &scene, const Setting &map, const Property &slot)
{
    const QList<const Property *> sharing = mapsSharingTiling(scene.material(map.owner)->look);
    return hasTiling(slot) && !sharing.isEmpty() && !std::ranges::contains(sharing, map.name, &Property::name);
}

} // namespace

TextureEditor::TextureEditor(Workbench &workbench, Setting setting, QWidget *beside)
    : m_workbench(workbench), m_document(workbench.document()), m_setting(std::move(setting)),
      m_property(describe(m_document.scene(), m_setting).value()), m_grid(new QGridLayout(this)),
      m_slot(new ThumbnailButton), m_beside(beside)
{
    setAcceptDrops(true);
    m_slot->setObjectName("slot");
    m_slot->setFocusPolicy(Qt::StrongFocus);
    m_slot->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(m_slot, &QAbstractButton::clicked, this, &TextureEditor::open);
    addImageActions();

    m_grid->setContentsMargins({});
    m_grid->setSpacing(2);
    m_grid->addWidget(m_slot, 0, 0, Qt::AlignTop);
    if (beside)
        m_grid->addWidget(beside, 0, 1, Qt::AlignVCenter);
}

void TextureEditor::addImageActions()
{
    const auto add = [this](const QString &name, const QString &picture, const QString &text, const auto &run) {
        QAction *action = addAction(icon(picture), text, this, [this, run] {
            closePopOver();
            run();
        });
        action->setObjectName(name);
        return action;
    };
    m_view = add("view", "zoom-in", tr("View Image"),
                 [this] { showTextureViewer(m_document, m_texture.image, channels(), &m_workbench); });
    add("browse", "folder-open", tr("Choose Image…"), [this] { browse(); });
    m_clear = add("clear", "x", m_property.has("Gradient") ? tr("Use a Gradient Again") : tr("Remove Image"),
                  [this] { takeGradient(std::get<Texture>(m_property.defaultValue).image.gradient); });
    m_slot->installEventFilter(this);
}

/// Delete on the thumbnail removes the image, and not the selected node.
bool TextureEditor::eventFilter(QObject *, QEvent *event)
{
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    const int key = isKey ? static_cast<QKeyEvent *>(event)->key() : 0;
    if (key != Qt::Key_Delete && key != Qt::Key_Backspace)
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress)
        m_clear->trigger();
    return true;
}

void TextureEditor::refresh()
{
    m_texture = std::get<Texture>(read(m_document.scene(), m_setting));
    readImage();
    m_view->setEnabled(m_texture.image.isFile() && m_image.has_value());
    m_clear->setEnabled(m_property.has("Gradient") ? m_texture.image.isFile() : m_texture.isSet());
    displaySlot();
    displayGradient();
    displayRelink();
    emit refreshed();
}

void TextureEditor::focusSlot()
{
    m_slot->setFocus();
}

int TextureEditor::firstLineHeight() const
{
    return m_image && m_image->isNull() ? fieldHeight(fontMetrics()) : thumbnailSide(fontMetrics());
}

void TextureEditor::readImage()
{
    const ImageRef &source = m_texture.image;
    if (!source.isFile()) {
        const Gradient gradient = shownGradient(m_property, source);
        m_image = gradient.stops.isEmpty() ? QImage() : smallPictureOf(gradient);
        return;
    }
    m_image = m_document.assets().texture(imageOf(m_property, m_texture));
    if (m_image && m_property.textureKind == TextureKind::Cube)
        m_image = checkCubeShape(m_image->size(), {source.file}).transform([&] { return *m_image; });
}

void TextureEditor::displaySlot()
{
    const ImageRef &source = m_texture.image;
    const bool isAlone = !m_beside && shownGradient(m_property, source).stops.isEmpty();
    m_slot->setFixedHeight(firstLineHeight());
    m_slot->setMinimumWidth(thumbnailSide(fontMetrics()));
    m_slot->setMaximumWidth(isAlone ? QWIDGETSIZE_MAX : m_slot->minimumWidth());
    m_slot->setImage(m_image.value_or(QImage()), channels());
    m_slot->setBroken(!m_image);
    m_slot->setText(m_texture.isSet() ? plainMenuText(imageName(source)) : tr("None"));
    m_slot->setAccessibleName(title());
    m_slot->setAccessibleDescription(m_texture.isSet() ? imageName(source) : tr("None"));

    QStringList lines{title(), m_property.tooltip};
    if (!m_image)
        lines << m_image.error().text();
    else if (source.isFile())
        lines << QDir::toNativeSeparators(relativePath(source.file, {})) << summary();
    lines << (m_texture.isSet() ? tr("Click for its settings, or drop another image here.")
                                : tr("Click to choose an image, or drop one here."));
    lines.removeAll(QString());
    m_slot->setToolTip(plainToolTip(lines.join('\n')));
}

void TextureEditor::displayGradient()
{
    const Gradient gradient = shownGradient(m_property, m_texture.image);
    const bool isShown = !gradient.stops.isEmpty();
    if (isShown && !m_gradient) {
        m_gradient = new GradientEditor(m_document, m_property.label);
        connect(m_gradient, &GradientEditor::edited, this, &TextureEditor::takeGradient);
        connect(m_gradient, &GradientEditor::imageWanted, this, &TextureEditor::browse);
        m_grid->addWidget(m_gradient, m_beside ? 1 : 0, 1);
    }
    if (m_gradient)
        m_gradient->setVisible(isShown);
    if (isShown)
        m_gradient->display(gradient);
}

void TextureEditor::displayRelink()
{
    if (!m_image && !m_relink) {
        m_relink = new QPushButton;
        m_relink->setObjectName("relink");
        m_relink->setToolTip(tr("Find the image. Other missing images in its folder are relinked too."));
        m_relink->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(m_relink, &QAbstractButton::clicked, this, &TextureEditor::relink);
        m_grid->addWidget(m_relink, 2, 0, 1, m_beside ? 2 : 1);
    }
    if (!m_relink)
        return;
    const QString name = fontMetrics().elidedText(imageName(m_texture.image), Qt::ElideMiddle,
                                                  fontMetrics().horizontalAdvance('0') * 15);
    m_relink->setText(tr("Relink %1…").arg(plainMenuText(name)));
    m_relink->setVisible(!m_image);
}

QString TextureEditor::title() const
{
    const bool isRoughness = m_setting.group == Setting::Group::Property
                             && roleOf(m_property) == Role::SmoothnessMap
                             && preferredGlossWord() == GlossWord::Roughness;
    return isRoughness ? tr("Roughness map") : m_property.label;
}

QString TextureEditor::summary() const
{
    if (!m_image)
        return m_image.error().cause;
    if (!m_texture.image.isFile())
        return {};
    const QString size = QString("%1 × %2").arg(m_image->width()).arg(m_image->height());
    return hasOwnTiling(m_document.scene(), m_setting, m_property) ? tr("%1, own tiling").arg(size) : size;
}

Channels TextureEditor::channels() const
{
    return Channels(chosenChannel(m_document.scene(), m_setting).value_or(int(Channels::Rgba)));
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
    takeFile(draggedImage(*event->mimeData()));
}

/// The top of the pop-over: a larger picture, what it is, and the actions.
QWidget *TextureEditor::makeHeader()
{
    auto *picture = new ThumbnailButton;
    picture->setObjectName("preview");
    picture->setAccessibleName(m_view->text());
    picture->setToolTip(m_view->text());
    picture->setFixedSize(QSize(3, 3) * thumbnailSide(fontMetrics()));
    connect(picture, &QAbstractButton::clicked, m_view, &QAction::trigger);
    auto *name = new ElidedLabel;
    auto *facts = new ElidedLabel;
    facts->setObjectName("summary");
    facts->setColor(colors::dimText);
    const auto display = [=, this] {
        picture->setImage(m_image.value_or(QImage()), channels());
        picture->setBroken(!m_image);
        name->setText(imageName(m_texture.image));
        facts->setText(summary());
    };
    connect(this, &TextureEditor::refreshed, picture, display);
    display();

    auto *heading = new ElidedLabel(title());
    QFont bold = font();
    bold.setBold(true);
    heading->setFont(bold);
    auto *header = new QWidget;
    auto *grid = new QGridLayout(header);
    grid->setContentsMargins(0, 0, 18, 0);
    grid->setSpacing(2);
    grid->addWidget(picture, 0, 0, 4, 1);
    grid->setColumnMinimumWidth(1, 6);
    int line = 0;
    for (ElidedLabel *label : {heading, name, facts})
        grid->addWidget(label, line++, 2, 1, 4);
    int column = 2;
    for (QAction *action : actions())
        grid->addWidget(iconButton(action), line, column++);
    grid->setColumnStretch(column, 1);
    return header;
}

void TextureEditor::open()
{
    if (m_texture.isSet() || m_property.has("Gradient"))
        (new DetailsPopOver(m_workbench, m_setting, makeHeader(), m_slot))->showAtRow();
    else
        browse();
}

void TextureEditor::closePopOver()
{
    for (DetailsPopOver *popOver : findChildren<DetailsPopOver *>())
        popOver->close();
}

void TextureEditor::browse()
{
    const QString file = askFileToOpen(window(), title(), FileKind::Image);
    if (!file.isEmpty())
        takeFile(file);
}

void TextureEditor::relink()
{
    const QString found = askFileToOpen(window(), tr("Find %1").arg(imageName(m_texture.image)), FileKind::Image);
    if (!found.isEmpty())
        relinkImage(m_document, QString(m_texture.image.file), found);
}

void TextureEditor::takeFile(const QString &file)
{
    if (describe(m_document.scene(), m_setting)) {
        m_document.tryEdit(tr("Change %1").arg(title()), [&](Scene &scene) {
            return attempt([&] {
                for (const Setting &map : m_document.withCounterparts(m_setting))
                    require(applyImage(scene, map, file, preferredGlossWord()));
            });
        });
    }
}

/// With no stops, the slot is left empty.
void TextureEditor::takeGradient(const Gradient &gradient)
{
    Texture texture = m_texture;
    texture.image = {.gradient = gradient};
    commit(m_document, m_setting, texture);
}

} // namespace glint
