#pragma once

#include "core/language/checker.h"

#include <map>
#include <mutex>

namespace glint::language {

/// All that `#include` takes: "glint/noise.hlsl" and the rest.
const QStringList &libraryFileNames();

/// With the tags that make nodes of its functions, which no export has.
QString libraryText(const QString &fileName);

/// Each of those files as parsed, under its name, for telling what it offers.
const std::vector<Module> &parsedLibraryFiles();

/// The files that an effect may include. Each is checked once, when it is first needed, and apart from any effect,
/// so no effect's names can change what it means. Any thread may use it.
class FunctionLibrary
{
public:
    /// The prelude must outlive it.
    explicit FunctionLibrary(const Scope &prelude) : m_prelude(prelude) {}

    /// What one of libraryFileNames() declares. Its functions that take textures are left as parsed.
    const Scope &declaredIn(const QString &fileName) const;

    /// A checked copy of such a function, which reads these textures in place of its texture parameters. Functions
    /// made for it in their turn follow it. All of their code is placed at the call.
    Declarations instantiate(const Declaration &function, const QList<const Declaration *> &textures,
                             const QString &callerFile, const Position &call) const;

private:
    struct File
    {
        Module module;
        Scope declared;
    };

    CheckOptions optionsWith(Scope imports) const;
    const File &fileOf(const Declaration &function) const;

    const Scope &m_prelude;
    mutable std::recursive_mutex m_mutex;
    mutable std::map<QString, File> m_files;
};

} // namespace glint::language
