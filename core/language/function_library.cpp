#include "core/language/function_library.h"

#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/language/arrangement.h"
#include "core/language/building.h"

#include <QDir>
#include <QRegularExpression>

namespace glint::language {
namespace {

Module parseLibraryFile(const QString &name)
{
    static const QRegularExpression tag(R"(^// @.*\n)", QRegularExpression::MultilineOption);
    return parse(name, libraryText(name).remove(tag));
}

void placeAt(Declaration &function, const Position &at)
{
    function.at = at;
    editEach(function, [&](Expression &e) { e.at = at; });
    editStatements(function.body, [&](Statement &statement) { statement.at = at; });
}

} // namespace

const QStringList &libraryFileNames()
{
    static const QStringList names = [] {
        QStringList all;
        for (const QString &name : QDir(resolvePath("preset:shaders/library", {})).entryList({"*.hlsl"}))
            all.append("glint/" + name);
        return all;
    }();
    return names;
}

QString libraryText(const QString &fileName)
{
    return presetText("shaders/library/" + fileName.section('/', 1));
}

const std::vector<Module> &parsedLibraryFiles()
{
    static const std::vector<Module> modules = [] {
        std::vector<Module> all;
        std::ranges::transform(libraryFileNames(), std::back_inserter(all), parseLibraryFile);
        return all;
    }();
    return modules;
}

CheckOptions FunctionLibrary::optionsWith(Scope imports) const
{
    imports.insert("PI", m_prelude["PI"]);
    return {std::move(imports), &m_prelude, true, this};
}

const Scope &FunctionLibrary::declaredIn(const QString &fileName) const
{
    const std::scoped_lock lock(m_mutex);
    if (!m_files.contains(fileName)) {
        File file{parseLibraryFile(fileName)};
        file.declared = check(file.module, optionsWith({}));
        m_files.emplace(fileName, std::move(file));
    }
    return m_files.at(fileName).declared;
}

const FunctionLibrary::File &FunctionLibrary::fileOf(const Declaration &function) const
{
    const std::scoped_lock lock(m_mutex);
    return std::ranges::find_if(
               m_files,
               [&](const auto &entry) { return entry.second.declared.value(function.name).contains(&function); })
        ->second;
}

Declarations FunctionLibrary::instantiate(const Declaration &function, const QList<const Declaration *> &textures,
                                          const QString &callerFile, const Position &call) const
{
    const File &file = fileOf(function);
    Module module{.file = callerFile, .includes = file.module.includes};
    Declaration &instance = *module.declarations.emplace_back(copyOf(function));
    Scope imports = file.declared;
    qsizetype next = 0;
    for (const auto &parameter : function.parts) {
        if (textureKindOf(*parameter)) {
            instance.name += textures[next]->name;
            imports.insert(parameter->name, {textures[next++]});
        }
    }
    std::erase_if(instance.parts, [](const auto &parameter) { return textureKindOf(*parameter).has_value(); });
    placeAt(instance, call);
    check(module, optionsWith(std::move(imports)));
    return std::move(module.declarations);
}

} // namespace glint::language
