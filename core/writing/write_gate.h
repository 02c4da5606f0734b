#pragma once

#include "core/base/file_version.h"
#include "core/writing/output_records.h"
#include "core/writing/trusted_places.h"

#include <functional>
#include <variant>

namespace glint {

/// What a write may replace without a question.
namespace replaces {

/// The version of the file that the contents are an edit of.
struct Version
{
    FileLink link;
};

/// Whatever is there, since the user has just named the place.
struct Anything
{
};

/// What the same maker wrote there before.
struct OwnOutput
{
    Maker maker;
    /// For a file that may be the only home of somebody's work: given its bytes, says what the write would
    /// destroy.
    std::function<QString(const QByteArray &present)> loss;
};

struct Nothing
{
};

} // namespace replaces

struct FileWrite
{
    OutputFile file;
    std::variant<replaces::Nothing, replaces::Version, replaces::Anything, replaces::OwnOutput> replaces;
    QString loss; ///< What the planner knows that replacing the file destroys.
};

/// A reason not to write a file unasked.
struct Concern
{
    enum class Kind {
        Input,         ///< This very work reads the file.
        ChangedOnDisk, ///< Another program has changed it since the version that was edited.
        Destroys,      ///< It holds something that is nowhere else.
        NotOwnOutput,  ///< It was edited by hand, or made from something else.
        ForeignPlace,  ///< Somebody else's scene chose the place.
    };

    Kind kind;
    QString file;
    QString cause;
    QByteArray present; ///< The fingerprint of what was found there.

    bool operator==(const Concern &) const = default;
};

using Concerns = QList<Concern>;

struct Receipt
{
    QStringList changed; ///< Without the files that held their bytes already, which are not touched.
    Problems backups;    ///< A warning for each file that was kept as a .bak.
    Concerns declined;   ///< If there are any, nothing was written.
};

/// The one way to the user's files. It looks at what each write would replace, puts its concerns to `agrees`, and
/// then writes all of the files or none. What is replaced despite a concern is kept beside it as NAME.bak.
struct WriteGate
{
    /// The files that the work reads. Only an edit of such a file may replace it.
    QStringList inputs;
    /// Null where the user has named every place, as on the command line.
    const TrustedPlaces *places = nullptr;
    /// By default it agrees to nothing. If a file changes while it decides, it is asked again.
    std::function<bool(const Concerns &)> agrees;

    Concerns concernsOf(const QList<FileWrite> &writes) const;
    Result<Receipt> write(const QList<FileWrite> &writes) const;
    /// Like write(), but a concern that is declined is the failure.
    Result<Receipt> writeOrRefuse(const QList<FileWrite> &writes) const;
};

/// "Red.frag.bak", or "Red.frag.2.bak" if that exists.
QString backupOf(const QString &path);

} // namespace glint
