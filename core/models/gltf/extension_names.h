#pragma once

#include <set>
#include <string>

namespace glint::gltf {

/// Adds the name of each extension that is used anywhere in a piece of glTF. What lies in "extras" is not glTF's.
template<typename Json>
void gatherExtensions(const Json &json, std::set<std::string> &names)
{
    for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item) {
        if (json.is_object() && item.key() == "extensions" && item->is_object()) {
            for (const auto &extension : item->items())
                names.insert(extension.key());
        }
        if (!json.is_object() || item.key() != "extras")
            gatherExtensions(*item, names);
    }
}

} // namespace glint::gltf
