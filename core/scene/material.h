#pragma once

#include "core/base/file_version.h"
#include "core/scene/property.h"

#include <memory>

namespace glint {

/// Identifies a node or material within its scene, through any edit. Not stored in files.
enum class Id : quint32 { None };

/// A lighting model that has passed the type checker.
struct Effect
{
    QString name; ///< A built-in's name, or the absolute path of a .geffect.
    QString text;
    QList<Property> properties; ///< The surface properties, then its own.
    FileLink link;              ///< To the .geffect.

    const Property *property(const QString &propertyName) const;
    bool operator==(const Effect &) const = default;
};

/// An effect that a scene keeps itself.
struct OwnEffect
{
    Effect effect;
    std::optional<QString> draft;
    Extras extras;

    bool operator==(const OwnEffect &) const = default;
};

enum class ShadingRate { Pixel, Vertex };
enum class AlphaMode { Opaque, Cutout, Blend };

struct UnityLink;

/// Shared between copies, but compared by value.
struct SharedUnityLink : std::shared_ptr<const UnityLink>
{
    bool operator==(const SharedUnityLink &other) const;
};

/// All that decides how a material draws.
struct Look
{
    Effect effect;
    bool carriesEffect = false; ///< The effect's text is saved with the look, and owes nothing to a file.
    /// Text that is being written and does not compile yet. The look goes on drawing with the last that did.
    std::optional<QString> effectDraft;
    ShadingRate shading = ShadingRate::Pixel;
    AlphaMode alphaMode = AlphaMode::Opaque;
    bool twoSided = false;
    bool clampLighting = false;
    /// Only what was set. A value outlives a change to an effect that has no use for it.
    QMap<QString, Value> values;
    Extras extras;
    Extras valueExtras;
    SharedUnityLink unity; ///< Set when a Unity file's own properties drive the values.

    /// What was set, else the default. A feature that is not set is on if any value that needs it is set.
    Value value(const Property &property) const;
    /// The image and tiling of a texture property; unset when the effect has no such property.
    Texture texture(const QString &name) const;
    /// What that property reads.
    TextureImage textureImage(const QString &name) const;

    /// Whether the effect follows a .geffect of the user's.
    bool linksEffect() const;
    bool differsFromEffectFile() const { return linksEffect() && writtenText() != effect.link.version.text; }
    /// The draft if there is one, else the effect's text.
    QString writtenText() const { return effectDraft.value_or(effect.text); }
    /// The draft, unless it is only what the effect's file holds.
    std::optional<QString> ownDraft() const;
    void takeEffectOf(const Look &other);

    bool operator==(const Look &) const = default;
};

/// Where a material is kept.
enum class Home {
    Scene,
    File,         ///< A .gmaterial or Unity file that the scene lists.
    UnlistedFile, ///< One that only a node names.
    Model,        ///< A model file. The scene stores it only once it has been edited.
};

/// The parts of a linked .gmaterial that one scene sets for itself.
struct Overrides
{
    QStringList parts; ///< See look_parts.h.
    Extras extras;     ///< Of the scene's entry for the material.
    Extras valueExtras;

    bool operator==(const Overrides &) const = default;
};

struct Material
{
    Id id = Id::None;
    QString name;
    Look look;
    Home home = Home::Scene;
    QString file;
    FileLink link;
    std::shared_ptr<const Look> original; ///< The look in the version of `file` that the edits started from.
    Overrides overrides;

    /// Whether the scene's file has it among its materials.
    bool isListed() const { return home == Home::Scene || home == Home::File; }
    bool isInOwnFile() const { return home == Home::File || home == Home::UnlistedFile; }
    /// The parts that differ from the original and are no overrides.
    QStringList editedParts() const;
    bool isEdited() const { return !original || !editedParts().isEmpty(); }
    /// The look without the overrides: what the file would hold.
    Look sharedLook() const;
    /// Takes a look for the file, and lays the overrides over it.
    void setSharedLook(Look shared);
    /// Makes the look as it is now the contents of a version of the file.
    void settleAs(const FileVersion &version);
    /// Cuts the link to its file, so that the scene stores it.
    void makeLocal();
    bool operator==(const Material &) const = default;
};

} // namespace glint
