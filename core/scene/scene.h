#pragma once

#include "core/scene/camera.h"
#include "core/scene/color.h"
#include "core/scene/comparison.h"
#include "core/scene/export_settings.h"
#include "core/scene/node.h"
#include "core/scene/variants.h"

#include <functional>

namespace glint {

/// How many lights may shine at once: their uniforms must fit the 16 KB that every GPU has.
constexpr int maxLights = 128;

enum class FogMode { Off, Linear, Exp, Exp2 };

struct Fog
{
    FogMode mode = FogMode::Off;
    Color color{0.5, 0.6, 0.7, 1};
    double start = 2;
    double end = 9;
    double density = 0.1;
    double background = 0; ///< How much of the background it hides.
    Extras extras;

    bool operator==(const Fog &) const = default;
};

/// An image or a gradient around the scene, which lights it and shows in its reflections.
struct Sky
{
    bool enabled = false;
    QString image = "gradient"; ///< That word, "builtin:...", or an absolute path.
    Color zenith{0.55, 0.66, 0.82, 1};
    Color horizon{0.95, 0.93, 0.9, 1};
    Color ground{0.24, 0.22, 0.2, 1};
    double intensity = 0.5;
    double rotation = 0;  ///< Degrees about +Y, as a node's.
    bool visible = false; ///< It is drawn behind the scene.
    double blur = 0;      ///< Of what is drawn there.
    bool hasSun = true;   ///< If not, the image lights the scene without its brightest spot.
    Extras extras;

    bool showsImage() const { return enabled && image != u"gradient"; }
    glm::dmat4 worldFromSky() const;
    bool operator==(const Sky &) const = default;
};

/// A floor under the scene's lowest point, fading into the background.
struct Ground
{
    bool enabled = false;
    Color color{0.42, 0.42, 0.43, 1};
    Extras extras;

    bool operator==(const Ground &) const = default;
};

/// Cast by the lights that shadowCasters() chooses.
struct Shadows
{
    bool enabled = false;
    double softness = 0.4;
    double contact = 0; ///< How dark the ground is close to a mesh.
    Extras extras;

    bool operator==(const Shadows &) const = default;
};

enum class ToneMap { None, Neutral, Aces, Agx };

/// How light becomes the colours of the picture.
struct Display
{
    double exposure = 0; ///< In stops.
    ToneMap toneMap = ToneMap::None;
    double bloom = 0;
    Extras extras;

    bool operator==(const Display &) const = default;
};

struct SavedCamera
{
    QString name;
    Camera camera;

    bool operator==(const SavedCamera &) const = default;
};

/// A whole document as a value. Its lists are shared copy-on-write, so copying and comparing are cheap.
struct Scene
{
    QString file;  ///< What it was read from, if anything.
    FileLink link; ///< To that file.
    QString id;    ///< Any text, from which Unity's GUIDs are made.
    ColorSpace colorSpace = ColorSpace::Linear;
    Color background{0.2, 0.2, 0.2, 1};
    Color ambient{0.1, 0.1, 0.1, 1};
    Fog fog;
    Sky sky;
    Ground ground;
    Shadows shadows;
    Display display;
    Camera camera;
    QList<Material> materials;
    QList<OwnEffect> spareEffects; ///< The scene's own effects that no material has now.
    NodeList nodes;
    NodeList previewLights; ///< The lights that Glint added to show a file that is no scene, as they were added.

    QMap<QString, Variants> variants; ///< By the material's name.
    QList<SavedCamera> savedCameras;
    Comparison comparison;
    QList<Snapshot> snapshots;
    QList<Decision> decisions;
    ExportSettings exportSettings;
    Extras extras;
    Id lastId = Id::None;

    Id newId();

    const Material *material(Id id) const;
    const Material *material(const QString &name) const;
    const Node *node(Id id) const;
    const Snapshot *snapshot(const QString &name) const;
    /// Detach only the lists on the way to the result, which is null if there is no such id.
    Material *editMaterial(Id id);
    Node *editNode(Id id);

    /// The node's ancestors from the top, then the node; empty if there is no such id.
    QList<const Node *> lineage(Id id) const;
    /// What a node that follows the camera or the sky has in place of its parent's matrix.
    glm::dmat4 worldFromFollowed(Follow follow) const;
    glm::dmat4 worldFromParent(Id id) const;
    glm::dmat4 worldFromNode(Id id) const;

    /// The wanted name, or one like it that no node has but `except`.
    QString freeNodeName(const QString &wanted, Id except = Id::None) const;
    /// Add with a fresh id and a name that is not yet taken.
    Id addMaterial(Material material);
    Id addNode(Node node, Id parent = Id::None);
    /// Gives a node and all below it fresh ids.
    void renumber(Node &node);

    bool operator==(const Scene &) const = default;
};

/// Depth first, parents before their children.
void forEachNode(const NodeList &nodes, const std::function<void(const Node &)> &visit);
void editEachNode(NodeList &nodes, const std::function<void(Node &)> &edit);

} // namespace glint
