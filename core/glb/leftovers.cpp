#include "core/glb/leftovers.h"

#include <QRegularExpression>

#include <set>

namespace glint::glb {
namespace {

/// One of glTF's lists, and the places that hold the numbers of its entries. A star stands for any key.
struct NumberedList
{
    const char *name;
    QByteArrayList places;
};

/// Each list is named only by those before it, and by the lists that stay whole.
const QList<NumberedList> &numberedLists()
{
    static const QByteArray primitive("meshes/*/primitives/*/");
    static const QList<NumberedList> lists{
        {"meshes", {"nodes/*/mesh"}},
        {"materials", {primitive + "material", primitive + "extensions/*/mappings/*/material"}},
        {"textures", {"materials/*/*/index", "materials/*/*/*/index", "materials/*/extensions/*/*/index"}},
        {"images", {"textures/*/source", "textures/*/extensions/*/source"}},
        {"accessors",
         {primitive + "attributes/*", primitive + "indices", primitive + "targets/*/*",
          "skins/*/inverseBindMatrices", "animations/*/samplers/*/input", "animations/*/samplers/*/output",
          "nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*"}},
        {"bufferViews",
         {"accessors/*/bufferView", "accessors/*/sparse/*/bufferView", "images/*/bufferView",
          primitive + "extensions/*/bufferView"}}};
    return lists;
}

template<class Json>
void findNumbers(Json &json, std::span<const QByteArray> keys, std::vector<Json *> &found)
{
    if (keys.empty()) {
        if (json.is_number_integer())
            found.push_back(&json);
    } else if (keys.front() != "*") {
        if (json.contains(keys.front().constData()))
            findNumbers(json[keys.front().constData()], keys.subspan(1), found);
    } else {
        for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item) {
            if (json.is_array() || item.key() != "extras")
                findNumbers(*item, keys.subspan(1), found);
        }
    }
}

template<class Json>
std::vector<Json *> referencesTo(const NumberedList &list, Json &top)
{
    std::vector<Json *> found;
    for (const QByteArray &place : list.places) {
        const QByteArrayList keys = place.split('/');
        findNumbers(top, keys, found);
    }
    return found;
}

std::set<size_t> entriesInUse(const NumberedList &list, const Js &top)
{
    std::set<size_t> numbers;
    for (const Js *number : referencesTo(list, top))
        numbers.insert(number->get<size_t>());
    return numbers;
}

/// One that may name entries in places of its own; empty if there is none.
QString foreignExtension(const Js &source)
{
    static const QRegularExpression plain(QRegularExpression::anchoredPattern(
        R"(KHR_(materials|texture|mesh|meshopt|draco|xmp|lights|node)_\w+|EXT_(texture|meshopt)_\w+|EXT_mesh_gpu_instancing)"));
    for (const Js &name : source.value("extensionsUsed", Js::array())) {
        if (const QString text = name.is_string() ? QString::fromStdString(name.get<std::string>()) : QString();
            !plain.match(text).hasMatch())
            return text;
    }
    return {};
}

} // namespace

void dropLeftovers(Document &document, const Js &source)
{
    const QString foreign = foreignExtension(source);
    for (const NumberedList &list : numberedLists()) {
        // A chosen variant takes the place of the default materials, which have no other name.
        if (list.name == QByteArrayView("materials")
            && source.contains("/extensions/KHR_materials_variants"_json_pointer))
            continue;
        const std::set<size_t> usedBefore = entriesInUse(list, source);
        const std::set<size_t> used = entriesInUse(list, document.json);
        const size_t copied = source.contains(list.name) ? source[list.name].size() : 0;
        Js &entries = document.json[list.name];
        Js kept = Js::array();
        std::vector<size_t> numbers;
        for (size_t i = 0; i < entries.size(); ++i) {
            numbers.push_back(kept.size());
            if (used.contains(i) || (i < copied && !usedBefore.contains(i)))
                kept.push_back(entries[i]);
        }
        if (kept.size() == entries.size())
            continue;
        if (!foreign.isEmpty()) {
            document.note(
                QString("what you hid or replaced stays in the file unused, since %1 may name it").arg(foreign));
            return;
        }
        entries = std::move(kept);
        for (Js *number : referencesTo(list, document.json)) {
            if (number->get<size_t>() < numbers.size())
                *number = numbers[number->get<size_t>()];
        }
        if (&list == &numberedLists().last())
            document.dropUnusedBytes();
    }
}

} // namespace glint::glb
