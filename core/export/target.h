#pragma once

#include "core/export/bundle.h"
#include "core/export/capabilities.h"
#include "core/export/exported_files.h"
#include "core/export/job.h"
#include "core/export/trial.h"

namespace glint {

/// One language or engine to export to. Its functions throw a Rejection at what they cannot do at all.
class Target
{
public:
    Target() = default;
    virtual ~Target() = default;
    Q_DISABLE_COPY_MOVE(Target)

    /// The target's name on the command line, and its label.
    virtual Choice choice() const = 0;
    /// Choices and switches, for `--option` and the Export panel.
    virtual QList<Property> options() const { return {}; }

    virtual Capabilities capabilities() const { return {}; }

    /// How to know the main file of one of this target's exports, where another target's has the same ending.
    struct Mark
    {
        QString ending;
        QByteArray words;
    };
    virtual Mark mark() const { return {}; }

    /// These change a scene's lights, fog and settings, and a material, into the nearest that the target can draw,
    /// and give a sentence for each change. They make the warnings, "Preview as" and the picture that a trial is
    /// compared with.
    virtual QStringList reduceScene(Scene &scene) const = 0;
    virtual QStringList reduceLook(Look & /*look*/) const { return {}; }

    /// Adds one material's files, its main one first.
    virtual void write(const ExportJob &job, Bundle &bundle) const = 0;

    /// How to check what write() made; one for each variant that is worth it. Code, values and images are read
    /// back from `files`, so that damage to any of them shows.
    virtual QList<Trial> trials(const ExportJob &job, const ExportedFiles &files) const = 0;
};

/// In the order of a menu.
const QList<const Target *> &allTargets();
/// Null if there is none of that name.
const Target *findTarget(const QString &name);

/// For reduceScene(): each switches something off, and says so if it was on.
QStringList dropShadows(Scene &scene);
QStringList dropBloom(Scene &scene);

} // namespace glint
