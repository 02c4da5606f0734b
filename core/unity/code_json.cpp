#include "core/unity/code_json.h"

#include "core/base/paths.h"
#include "core/unity/code_files.h"

namespace glint::unity {

Json codeJson(const UnityCode &code, const QString &holder)
{
    QStringList files = code.texts.keys();
    files.move(files.indexOf(code.file), 0);
    Json all = Json::array();
    for (const QString &file : std::as_const(files)) {
        Json includes = Json::object();
        for (const auto &[use, included] : code.includes.asKeyValueRange()) {
            if (use.first == file && included)
                includes.add(use.second, Json::string(relativePath(*included, holder)));
        }
        Json &entry = all.items.emplace_back(Json::object());
        entry.add("file", Json::string(relativePath(file, holder)));
        if (const QString name = code.shaders.key(file); !name.isEmpty())
            entry.add("shader", Json::string(name));
        if (!includes.items.empty())
            entry.add("includes", std::move(includes));
        entry.add("text", Json::string(code.texts[file]));
    }
    return all;
}

SharedUnityCode readCode(const JsonAt &at, Problems &warnings)
{
    const auto fileNamedBy = [](const JsonAt &name) {
        const QString file = name.filePath();
        if (!isUserFile(file))
            name.refuse("the path of a file");
        return file;
    };
    UnityCode code;
    for (const JsonAt &element : at.elements()) {
        ObjectReader entry(element, warnings);
        const std::optional<JsonAt> name = entry.take("file");
        if (!name)
            element.refuse("an object with a \"file\"");
        const QString file = fileNamedBy(*name);
        if (code.texts.isEmpty())
            code.file = file;
        code.texts.insert(file, entry.takeString("text"));
        if (const QString shader = entry.takeString("shader"); !shader.isEmpty())
            code.shaders.insert(shader, file);
        for (const JsonAt &include : entry.take("includes").transform(&JsonAt::members).value_or(QList<JsonAt>()))
            code.includes.insert({file, include.json->key}, fileNamedBy(include));
        entry.finish();
    }
    code.includes.removeIf([&](const auto &include) { return !code.texts.contains(*include.value()); });
    if (code.texts.isEmpty())
        at.refuse("a list that begins with a shader");
    return sealedCode(std::move(code));
}

} // namespace glint::unity
