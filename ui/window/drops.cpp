#include "core/motion/ray_caster.h"
#include "ui/document/operations.h"
#include "ui/presets/preset_library.h"
#include "ui/viewport/animator.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/window/features.h"
#include "ui/window/texture_set_bar.h"
#include "ui/workbench/workbench.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMenu>
#include <QMimeData>
#include <QTimer>

namespace glint {
namespace {

/// A sky may well be called "metal_works", but not "rock_nor_gl".
bool isMapOfFloats(const QString &file)
{
    using enum MapPurpose;
    return file.endsWith(".exr", Qt::CaseInsensitive)
           && QList{Normal, NormalDirectX, Height, Roughness, Occlusion}.contains(
               readMapName(file).purpose.value_or(Unused));
}

class Drops : public QObject
{
    Q_DECLARE_TR_FUNCTIONS(Drops)

public:
    Drops(Workbench &workbench, PictureTaker takePicture)
        : QObject(&workbench), m_workbench(workbench), m_document(workbench.document()),
          m_textureSets(new TextureSetBar(m_document)), m_takePicture(std::move(takePicture))
    {
        workbench.addViewportBar(m_textureSets);
        addImportCommands();
        workbench.setAcceptDrops(true);
        workbench.installEventFilter(this);
    }

    bool eventFilter(QObject *, QEvent *event) override
    {
        if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove
            && event->type() != QEvent::Drop)
            return false;
        auto *drag = static_cast<QDropEvent *>(event);
        const QStringList files = draggedFiles(*drag->mimeData());
        const std::optional<Preset> preset = draggedPreset(*drag->mimeData());
        if (files.isEmpty() && !preset)
            return false;
        drag->setDropAction(Qt::CopyAction);
        drag->accept();
        if (event->type() != QEvent::Drop)
            return true;
        // Later, so that the program it came from does not wait for a question to be answered here.
        QTimer::singleShot(
            0, this, [this, files, preset, at = drag->position(), target = targetAt(drag->position())] {
                const bool isOnePicture = files.size() == 1 && kindOfFile(files.first()) == FileKind::Image;
                if (preset)
                    applyPreset(m_workbench, *preset, target);
                else if (!isOnePicture || !m_takePicture(files.first(), at.toPoint()))
                    take(files, target);
            });
        return true;
    }

private:
    /// What a drop does, for those who would rather pick the files.
    void addImportCommands()
    {
        QMenu &menu = m_workbench.menu(Workbench::Menu::File);
        const QList<QAction *> entries = menu.actions();
        QAction *next = entries.value(entries.indexOf(m_workbench.findChild<QAction *>("importModel")) + 1);
        const auto add = [&](const QString &name, const QString &text, const QString &tip,
                             const std::function<void()> &run) {
            QAction *action = m_workbench.addCommand(Workbench::Menu::File, name, text, {}, run);
            action->setToolTip(tip);
            menu.insertAction(next, action);
        };
        add("importTextures", tr("Import &Textures…"),
            tr("Give the material a texture set. Each map finds its slot by its name"), [this] {
                if (const QStringList files = askFilesToOpen(&m_workbench, tr("Import Textures"), FileKind::Image);
                    !files.isEmpty())
                    m_textureSets->take(files, currentTarget(m_document));
            });
        add("importSky", tr("Import S&ky (HDRI)…"), tr("Light the scene with an .hdr or .exr panorama"), [this] {
            if (const QString file = askFileToOpen(&m_workbench, tr("Import Sky"), FileKind::Sky); !file.isEmpty())
                applySky(m_document, file);
        });
    }

    /// The surface under the pointer, or failing that, what is being tuned.
    MaterialUse targetAt(const QPointF &inWindow) const
    {
        const Viewport &viewport = m_workbench.viewport();
        const QPointF point = viewport.mapFrom(&m_workbench, inWindow);
        const Pane *pane = viewport.mainPane();
        if (!pane || !pane->rect.contains(point))
            return currentTarget(m_document);
        const auto hit = RayCaster(m_document.scene(), m_document.placedMeshes(), m_document.assets(),
                                   viewport.animator().time())
                             .nearestHit(viewport.projectionOf(*pane).rayAt(point));
        return hit ? MaterialUse{hit->node, hit->material} : currentTarget(m_document);
    }

    void take(const QStringList &files, const MaterialUse &target)
    {
        QMap<FileKind, QStringList> byKind;
        for (const QString &file : files) {
            if (const QStringList images = QFileInfo(file).isDir() ? imagesInFolder(file) : QStringList();
                !images.isEmpty())
                byKind[FileKind::Image] += images;
            else
                byKind[isMapOfFloats(file) ? FileKind::Image : kindOfFile(file)].append(file);
        }
        // Beside a model or other images, an OpenEXR file is one of their maps.
        if (byKind.contains(FileKind::Sky)
            && (byKind.contains(FileKind::Image) || byKind.contains(FileKind::Model))) {
            for (const QString &file : byKind.take(FileKind::Sky))
                byKind[file.endsWith(".exr", Qt::CaseInsensitive) ? FileKind::Image : FileKind::Sky].append(file);
        }
        if (byKind.contains(FileKind::Scene)) {
            m_workbench.openDocument(byKind[FileKind::Scene].first());
            return;
        }
        // What comes with a model, its .mtl and its images, is the model's to read.
        const bool hasObjects = byKind.contains(FileKind::Model) || byKind.contains(FileKind::Entity);
        if (hasObjects)
            takeObjects(byKind.value(FileKind::Model) + byKind.value(FileKind::Entity));
        if (byKind.contains(FileKind::Sky))
            applySky(m_document, byKind[FileKind::Sky].first());
        if (hasObjects)
            return;
        for (const QString &file : byKind.value(FileKind::Material))
            linkMaterial(m_document, target, file);
        if (byKind.contains(FileKind::Effect)) {
            m_document.trust(byKind[FileKind::Effect].first());
            editMaterialOf(m_document, target, tr("Change Effect"), [&](Scene &scene, Id material) {
                return write(scene, {Setting::Group::Material, material, "effect"},
                             byKind[FileKind::Effect].first());
            });
        }
        if (byKind.contains(FileKind::Image))
            m_textureSets->take(byKind[FileKind::Image], target);
        if (byKind.value(FileKind::Unknown).size() == files.size())
            m_workbench.openDocument(files.first()); // which says what Glint opens
    }

    /// A model joins a scene that someone has worked on, and replaces one that is only being looked at.
    void takeObjects(QStringList files)
    {
        const QString &open = m_document.scene().file;
        const bool isWork = m_document.isModified() || (kindOfFile(open) != FileKind::Model && !open.isEmpty());
        if (!isWork && kindOfFile(files.first()) == FileKind::Model
            && !m_workbench.openDocument(files.takeFirst()))
            return;
        for (const QString &file : std::as_const(files))
            addObject(m_document, file, m_workbench.viewportAspect());
    }

    Workbench &m_workbench;
    Document &m_document;
    TextureSetBar *m_textureSets;
    PictureTaker m_takePicture;
};

} // namespace

void installDrops(Workbench &workbench, const PictureTaker &takePicture)
{
    new Drops(workbench, takePicture);
}

} // namespace glint
