#pragma once

#include "app/cli/command.h"
#include "core/assets/assets.h"
#include "core/writing/write_gate.h"
#include "render/offscreen.h"

namespace glint {

/// The options that choose a model's lights or a camera, for the commands that draw or save a scene.
QList<Option> modelRigOptions();

/// A command's FILE, opened. Warnings are printed, and bad input throws a Rejection.
class Input
{
public:
    /// It has the call's `--set` values applied, unless the caller is to do so itself. For a command that draws,
    /// the graphics device starts while the file is read.
    enum class Values { Applied, Left };
    explicit Input(const Call &call, Needs needs = Needs::Files, Values values = Values::Applied);

    /// Applies `--set` values, and then checks the models and images that the scene names.
    void apply(const QList<Override> &overrides);
    /// For an input that was made with Needs::Gpu. It throws a Rejection if no device could be started.
    Offscreen &offscreen() const;

    /// Like require(), but a problem that names no file is put down to this one.
    template<class T>
    T check(Result<T> result) const
    {
        if (!result && result.error().place.file.isEmpty())
            result.error().place.file = scene.file;
        return require(std::move(result));
    }

    /// Counts the files of another scene, such as a sweep's cell, among the command's inputs.
    void addInputsOf(const Scene &other);
    /// Does so for each cell of a scene's comparison, and checks the models, images and effects that only they
    /// name.
    void addCellsOf(const Scene &compared);

    enum class Force { No, Yes };
    /// Writes the command's output, with nobody to ask. A file that was edited by hand is kept as a .bak, with a
    /// warning. One that would lose something is refused unless forced, and an input always is.
    void write(const QList<FileWrite> &writes, Force force = Force::No) const;

    Assets assets;
    Scene scene;

private:
    void read(const Call &call, Values values);
    void takeModelRig(const Call &call);

    Result<std::unique_ptr<Offscreen>> m_offscreen;
    Problems m_warnings;
    QStringList m_inputs;
};

} // namespace glint
