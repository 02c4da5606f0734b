#include "core/glb/source_copy.h"

#include "core/base/files.h"
#include "core/glb/textures.h"
#include "core/images/images.h"
#include "core/images/png.h"
#include "core/models/assembly/file_search.h"

#include <QUrl>

namespace glint::glb {
namespace {

void copyBuffers(gltf::File &file, Document &document)
{
    const gltf::Element buffers = file.top()["buffers"];
    document.json["buffers"] = Js::array({Js::object()});
    std::map<qint64, std::pair<int, qint64>> places; // the new buffer and offset of each that is in use
    const auto move = [&](const gltf::Element &range, Js &json) {
        const auto [place, isNew] = places.try_emplace(range["buffer"].whole());
        if (const std::optional<QByteArrayView> bytes = isNew ? file.buffer(range["buffer"]) : std::nullopt) {
            place->second = {0, document.addBytes(*bytes)};
        } else if (isNew) { // it only stands in for compressed data
            Js empty = buffers.at(place->first).json();
            empty.erase("uri");
            place->second = {document.append("buffers", empty), 0};
        }
        json["buffer"] = place->second.first;
        json["byteOffset"] = place->second.second + range["byteOffset"].whole(0);
    };
    for (int number = 0; const gltf::Element &view : file.top()["bufferViews"].elements()) {
        Js &json = document.json["bufferViews"][number++];
        move(view, json);
        for (const char *name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
            if (!view.extension(name))
                continue;
            move(view.extension(name), json["extensions"][name]);
            Js &required = document.json["extensionsRequired"];
            if (json["buffer"] != 0 && !std::ranges::contains(required, Js(name)))
                required.push_back(name);
        }
    }
}

void copyImage(gltf::File &file, int number, Document &document)
{
    const gltf::Element image = file.top()["images"].at(number);
    if (!image["uri"]) {
        document.noteImage(number, attempt([&] { return file.bytesOf(image); }).value_or(QByteArray()));
        return;
    }
    const QString path =
        file.fileOf(image).isEmpty() ? QString() : findNamedFile(file.fileOf(image), file.import().file);
    Result<QByteArray> bytes =
        path.isEmpty() ? attempt([&] { return file.bytesOf(image); }) : readBytes(path, maxImageFileBytes);
    if (bytes && !mimeTypeOf(*bytes)) {
        document.noteImage(number, *bytes);
        bytes = decodeImage(*bytes, {path.isEmpty() ? file.import().file : path}).transform(pngBytes);
    }
    if (bytes) {
        document.embedImage(number, *bytes, mimeTypeOf(*bytes));
        return;
    }
    document.note("an image stays outside the file: " + bytes.error().text());
    if (!path.isEmpty())
        document.json["images"][number]["uri"] =
            QUrl::toPercentEncoding(relativePath(path, document.file()), "/").toStdString();
}

} // namespace

void copySource(gltf::File &file, Document &document)
{
    document.json = file.top().json();
    document.json["asset"]["version"] = "2.0";
    copyBuffers(file, document);
    for (int image = 0; image < file.top()["images"].size(); ++image)
        copyImage(file, image, document);
}

} // namespace glint::glb
