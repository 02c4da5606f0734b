#include "core/compare/restoring.h"

#include "core/base/paths.h"
#include "core/editing/entities.h"
#include "core/editing/links.h"
#include "core/editing/own_effects.h"
#include "core/editing/variant_edits.h"
#include "core/materials/material_files.h"
#include "core/scene/look_parts.h"
#include "core/scene/unity_link.h"
#include "core/shading/effects.h"
#include "core/unity/attributes.h"
#include "core/unity/code_edits.h"
#include "core/unity/code_files.h"
#include "core/unity/reading.h"
#include "core/unity/running.h"

#include <QHash>

namespace glint {
namespace {

bool hasOtherCode(const Look &pinned, const Look &live)
{
    const bool areDefaultsValues = live.unity->origin && unity::isShaderFile(live.unity->origin->file);
    return pinned.unity->code && live.unity->code
           && !unity::isSameCode(*pinned.unity->writtenCode(), *live.unity->writtenCode(), areDefaultsValues);
}

/// A look that has been through a scene's file spells some things otherwise than the one in memory.
bool looksSame(const Look &pinned, const Look &other)
{
    const auto isSame = [](const Value &a, const Value &b) {
        return unity::withoutExtras(a) == unity::withoutExtras(b);
    };
    return std::ranges::all_of(differingParts(pinned, other), [&](const QString &part) {
        if (const QString name = propertyOfPart(part); !name.isEmpty()) {
            const Property *property = pinned.effect.property(name);
            return !property || isSame(pinned.value(*property), other.value(*property));
        }
        return part == unityPart && pinned.unity && other.unity && pinned.unity->drives == other.unity->drives
               && pinned.unity->prefersEffect == other.unity->prefersEffect && !hasOtherCode(pinned, other)
               && std::ranges::all_of(pinned.unity->values.keys(), [&](const QString &name) {
                      return isSame(pinned.unity->values[name], other.unity->values.value(name));
                  });
    });
}

class Restoration
{
public:
    Restoration(const Scene &live, const Scene &pinned, Reach reach)
        : m_live(live), m_scene(pinned), m_reach(reach)
    {
        freeze(m_scene);
        m_scene.lastId = live.lastId;
        for (qsizetype i = 0; i < pinned.materials.size(); ++i)
            restore(m_scene.materials[i], pinned.materials[i]);
        restore(m_scene.nodes, live.nodes);

        m_scene.file = live.file;
        m_scene.link = live.link;
        m_scene.id = live.id;
        m_scene.camera = live.camera;
        m_scene.spareEffects = live.spareEffects;
        m_scene.variants = live.variants;
        m_scene.savedCameras = live.savedCameras;
        m_scene.previewLights = live.previewLights;
        m_scene.comparison = live.comparison;
        m_scene.snapshots = live.snapshots;
        m_scene.decisions = live.decisions;
        m_scene.exportSettings = live.exportSettings;
        m_scene.extras = live.extras;
        keepOwnEffects(m_scene, live, TextChange::Incidental);
    }

    const Scene &scene() const { return m_scene; }
    const QStringList &filesLeftAlone() const { return m_leftAlone; }

private:
    /// Whether restoring may change a linked file. If not, the file is noted as left alone.
    bool mayEdit(const QString &file)
    {
        const bool mayEdit = m_reach == Reach::AllUsers || file == m_live.file;
        if (!mayEdit && !m_leftAlone.contains(file))
            m_leftAlone.append(file);
        return mayEdit;
    }

    void relinkEffect(Look &look)
    {
        const QString file = look.effect.name;
        if (!isUserFile(file))
            return;
        const auto user = std::ranges::find_if(m_live.materials, [&](const Material &one) {
            return one.look.linksEffect() && one.look.effect.name == file;
        });
        const bool isUsed = user != m_live.materials.end();
        const Result<Effect> linked = isUsed ? user->look.effect : loadEffect(file);
        if (isUsed && user->look.writtenText() == look.writtenText()) {
            look.takeEffectOf(user->look);
        } else if (linked && (look.writtenText() == linked->link.version.text || (isUsed && mayEdit(file)))) {
            look.carriesEffect = false;
            look.effect.link = linked->link;
        }
    }

    void relinkFile(Material &material, const Material &live)
    {
        const Look pinned = material.look;
        const Look &inFile = lookInFile(live);
        if (looksSame(pinned, live.look)) {
            material = live;
        } else if (looksSame(pinned, inFile)) {
            material = live;
            material.look = asEditOf(inFile, *live.original);
            material.overrides.parts.clear();
        } else if (mayEdit(live.file)) {
            material = live;
            material.look = asEditOf(pinned, live.look);
        } else {
            return;
        }
        material.look.takeEffectOf(pinned);
    }

    /// The live scene has cut a link that the snapshot remembers.
    void relinkLostFile(Material &material, const Material &pinned)
    {
        Problems known;
        Result<Material> linked = readMaterialFile(pinned.file, known);
        if (!linked || !looksSame(material.look, linked->look))
            return;
        linked->id = material.id;
        linked->name = material.name;
        linked->look.takeEffectOf(material.look);
        material = *linked;
    }

    void restore(Material &material, const Material &pinned)
    {
        const Material *live = m_live.material(material.name);
        const Id id = live ? live->id : m_scene.newId();
        m_ids.insert(std::exchange(material.id, id), id);
        relinkEffect(material.look);
        if (live && live->isInOwnFile() && isUserFile(live->file))
            relinkFile(material, *live);
        else if (pinned.isInOwnFile() && isUserFile(pinned.file))
            relinkLostFile(material, pinned);
        if (live && live->home == Home::Scene && material.home == Home::Scene)
            material.look.extras.comments = live->look.extras.comments;
    }

    /// The entity's file names its materials, so they must be kept where they were.
    bool canKeep(const Entity &entity)
    {
        const auto isInPlace = [&](Id id) {
            const Material *restored = m_scene.material(id);
            const Material *live = m_live.material(id);
            return restored && live && restored->home == live->home && restored->file == live->file;
        };
        if (!m_canKeep.contains(entity.file)) {
            m_canKeep.insert(entity.file, std::ranges::all_of(materialsOf(entity), isInPlace));
            if (!m_canKeep[entity.file])
                m_leftAlone.append(entity.file);
        }
        return m_canKeep[entity.file];
    }

    void restore(NodeList &nodes, const NodeList &live)
    {
        QHash<QString, QList<const Node *>> namesakes;
        for (const Node &node : live)
            namesakes[node.name].append(&node);
        nodes.editEach([&](Node &node) {
            const Node *twin = namesakes[node.name].isEmpty() ? nullptr : namesakes[node.name].takeFirst();
            node.id = twin ? twin->id : m_scene.newId();
            node.changeMaterials([&](Id material) { return m_ids.value(material, Id::None); });
            restore(node.children, twin ? twin->children : NodeList());
            if (!twin)
                return;
            node.extras = twin->extras;
            if (node.light && twin->light)
                node.light->extras = twin->light->extras;
            if (twin->entity && canKeep(*twin->entity))
                node.entity = twin->entity;
        });
    }

    const Scene &m_live;
    Scene m_scene;
    Reach m_reach;
    QHash<Id, Id> m_ids; ///< The live scene's id for each of the snapshot's materials.
    QHash<QString, bool> m_canKeep;
    QStringList m_leftAlone;
};

} // namespace

Look asEditOf(const Look &pinned, Look live)
{
    QStringList parts = differingParts(pinned, live) << effectPart;
    if (pinned.unity && live.unity) {
        if (hasOtherCode(pinned, live))
            unity::typeCode(live, unity::editedCode(*live.unity->code, pinned.unity->writtenCode()->text()));
        UnityLink link = *live.unity;
        if (link.code && pinned.unity->code) {
            link.keywords = pinned.unity->keywords;
            unity::attachCode(link, link.code);
        }
        link.prefersEffect = pinned.unity->prefersEffect;
        for (const auto &[name, value] : link.values.asKeyValueRange()) {
            if (const Value old = pinned.unity->values.value(name, value); old.index() == value.index())
                value = old;
        }
        link.drives = pinned.unity->drives;
        setUnityLink(live, std::move(link));
        parts.removeAll(unityPart);
    }
    copyParts(pinned, live, parts);
    return live;
}

QStringList restoreSnapshot(Scene &scene, const QString &name, Reach reach)
{
    const Snapshot *snapshot = scene.snapshot(name);
    if (!snapshot || !snapshot->scene)
        return {};
    // The look goes back into the variant that it was pinned from, and not over another.
    Scene live = scene;
    for (const auto [owner, pinned] : snapshot->scene->variants.asKeyValueRange()) {
        const Material *material = scene.material(owner);
        if (material && variantNames(scene, material->id).contains(pinned.current))
            std::ignore = chooseVariant(live, material->id, pinned.current);
    }
    const Restoration restoration(live, *snapshot->scene, reach);
    scene = restoration.scene();
    return restoration.filesLeftAlone();
}

} // namespace glint
