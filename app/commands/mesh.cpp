#include "app/commands/mesh.h"

#include "app/commands/commands.h"
#include "core/documents/documents.h"
#include "core/models/gmesh.h"

#include <QBuffer>

namespace glint {
namespace {

int mesh(const Call &call)
{
    Input input(call);
    input.write({{gmeshFile(input, call.value("--output")), replaces::Anything()}});
    return Success;
}

} // namespace

bool namesGmesh(const QString &path)
{
    return path.endsWith(".gmesh", Qt::CaseInsensitive);
}

OutputFile gmeshFile(Input &input, const QString &output)
{
    const Scene &scene = input.scene;
    const auto node = std::ranges::find(scene.nodes, scene.file, &Node::mesh);
    if (node == scene.nodes.end())
        reject({scene.file}, "a .gmesh is made from a model, such as an OBJ, FBX or glTF file");

    Model model = *require(input.assets.model(scene.file));
    for (Material &own : model.materials) {
        const Id id = node->material != Id::None ? node->material : node->partMaterials.value(own.name);
        if (const Material *edited = scene.material(id))
            own.look = edited->look;
    }
    for (const Variant &variant : std::as_const(model.variants)) {
        for (int part = 0; variant.name == node->variant && part < model.parts.size(); ++part)
            model.parts[part].material = variant.materials.value(part, model.parts[part].material);
    }
    QBuffer buffer;
    if (!buffer.open(QIODevice::WriteOnly) || !writeGmesh(buffer, model, resolvePath(output, {})))
        reject({output}, "there is not enough memory");
    return {output, buffer.data()};
}

Command meshCommand()
{
    return {
        "mesh",
        "Turn the model FILE into a binary mesh, which opens at once",
        {{.name = "-o,--output",
          .valueName = "OUT.gmesh",
          .help = "The mesh, with its parts and materials",
          .isRequired = true,
          .check =
              [](const QString &path) { return QString(namesGmesh(path) ? "" : "a name that ends in .gmesh"); }}},
        Needs::Files,
        mesh};
}

} // namespace glint
