#include "core/documents/json/export_json.h"

#include "core/base/files.h"
#include "core/json/writing.h"

namespace glint {

ExportSettings readExportSettings(const JsonAt &at, Problems &warnings)
{
    ObjectReader object(at, warnings);
    ExportSettings settings{.target = object.takeString("target"),
                            .folder = resolvePath(object.takeString("folder"), at.file),
                            .material = object.takeString("material")};
    if (const std::optional<JsonAt> options = object.take("options")) {
        for (const JsonAt &option : options->members())
            settings.options.insert(option.json->key, option.string());
    }
    if (const std::optional<JsonAt> onSave = object.take("onSave"))
        settings.onSave =
            std::get<bool>(readValue(*onSave, {.type = PropertyType::Switch, .defaultValue = false}, warnings));
    if (const std::optional<JsonAt> others = object.take("others")) {
        for (const JsonAt &other : others->elements())
            settings.others.append(readExportSettings(other, warnings));
    }
    settings.extras = object.finish();
    return settings;
}

Json exportSettingsJson(const ExportSettings &settings, const QString &holder)
{
    Json options = Json::object();
    for (const auto &[name, value] : settings.options.asKeyValueRange())
        options.add(name, Json::string(value));
    Json others = Json::array();
    for (const ExportSettings &other : settings.others)
        others.items.push_back(exportSettingsJson(other, holder));
    ObjectWriter object(settings.extras);
    object.addUnlessEmpty("target", Json::string(settings.target));
    object.addUnlessEmpty("folder", Json::string(relativePath(settings.folder, holder)));
    object.addUnlessEmpty("material", Json::string(settings.material));
    object.addUnlessEmpty("options", std::move(options));
    object.add("onSave", Json::boolean(settings.onSave), !settings.onSave);
    object.addUnlessEmpty("others", std::move(others));
    return object.finish();
}

} // namespace glint
