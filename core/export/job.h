#pragma once

#include "core/export/export.h"
#include "core/shading/program_key.h"

#include <QSet>

namespace glint {

class Target;

/// One material that is being exported, and all that its target needs to know.
struct ExportJob
{
    Scene scene;                  ///< Reduced to what the target can do.
    Material material;            ///< Likewise.
    QString stem;                 ///< Its files' name, without an ending. No other material of the scene has it.
    QMap<QString, Value> options; ///< Every one of Target::options().
    QList<PlacedLight> lights;
    /// For buildTechnique(), with the scene's lights. It leaves out the textures that cannot be read.
    ProgramKey key;

    QStringList reductions; ///< What reducing the scene and the material changed.
    QString folder;         ///< Empty for an export that is only shown or checked.

    Id node = Id::None;           ///< The first that has the material, if any has.
    glm::dmat4 worldFromModel{1}; ///< Of that node.
    glm::dmat4 clipFromWorld{1};  ///< The scene's camera at aspect 1, in OpenGL's clip space.

    /// The material's look, or for a Unity shader's own code the values that this gets.
    Look values() const;
    /// 32 hexadecimal digits from the scene's identity, the material's name and `role`.
    QString guid(const QString &role) const;
    /// "Red, from ball.glint", fit for a `//` comment.
    QString title() const;
};

struct ExportPlan
{
    const Target *target = nullptr;
    Scene scene; ///< Reduced: what "Preview as" shows.
    QList<ExportJob> jobs;
    Problems warnings;
};

/// It throws a Rejection at a request that makes no sense.
ExportPlan planExport(const Scene &scene, const ExportRequest &request, Assets &assets);

/// Every name, without an ending, that any target may give a file of one of the scene's materials.
QSet<QString> stemsOf(const Scene &scene);

/// The scene's stored id, else its file's name.
QString sceneIdentity(const Scene &scene);

/// 32 hexadecimal digits that depend on nothing but the parts.
QString stableGuid(const QStringList &parts);

} // namespace glint
