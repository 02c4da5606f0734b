#include "core/documents/documents.h"
#include "core/models/assembly/import.h"
#include "tests/core/models/model_fixture.h"
#include "tests/support/saving.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace glint;
using namespace glint::test;

namespace {

template<class T>
QByteArray packed(std::initializer_list<T> numbers)
{
    return {reinterpret_cast<const char *>(numbers.begin()), qsizetype(numbers.size() * sizeof(T))};
}

const QByteArray triangle = packed<float>({0, 0, 0, 1, 0, 0, 0, 1, 0});

/// Positions; UVs that put the image upright on them; indices, of which the second triangle's are out of range.
const QByteArray gltfBuffer = triangle + packed<float>({0, 1, 1, 1, 0, 0}) + packed<quint16>({0, 1, 2, 0, 1, 9});

/// One triangle, with `changes` in place of the top-level keys of the same names.
QByteArray gltf(const QByteArray &changes)
{
    QJsonObject json = QJsonDocument::fromJson(R"({"asset": {"version": "2.0"}, "scene": 0,
        "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "materials": [{}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
                      {"bufferView": 0, "byteOffset": 60, "componentType": 5123, "count": 6, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}], "buffers": [{"byteLength": 72,
        "uri": "data:application/octet-stream;base64,)"
                                               + gltfBuffer.toBase64() + "\"}]}")
                           .object();
    const QJsonObject changed = QJsonDocument::fromJson('{' + changes + '}').object();
    for (const QString &key : changed.keys())
        json[key] = changed[key];
    return QJsonDocument(json).toJson();
}

QByteArray glb(const QByteArray &image)
{
    const auto chunk = [](const char *type, const QByteArray &data, char padding) {
        const qsizetype size = (data.size() + 3) / 4 * 4;
        return packed({quint32(size)}) + QByteArray(type, 4) + data.leftJustified(size, padding);
    };
    const QString changes = QString(R"("buffers": [{"byteLength": %1}], "textures": [{"source": 0}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}, {"buffer": 0, "byteOffset": 72, "byteLength": %2}],
        "images": [{"bufferView": 1, "mimeType": "image/png"}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])")
                                .arg(72 + image.size())
                                .arg(image.size());
    const QByteArray body = chunk("JSON", gltf(changes.toUtf8()), ' ') + chunk("BIN", gltfBuffer + image, 0);
    return "glTF" + packed({quint32(2), quint32(12 + body.size())}) + body;
}

QByteArray fbx(const QByteArray &centimetres, const QByteArray &image)
{
    return R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: { P: "UnitScaleFactor", "double", "Number", "",)"
           + centimetres + R"(
} }
Objects: {
Geometry: 1, "Geometry::", "Mesh" {
Vertices: *9 { a: 0,0,0,1,0,0,0,1,0
}
PolygonVertexIndex: *3 { a: 0,1,-3
}
LayerElementMaterial: 0 { MappingInformationType: "AllSame"
ReferenceInformationType: "IndexToDirect"
Materials: *1 { a: 0
} }
Layer: 0 { LayerElement: { Type: "LayerElementMaterial"
TypedIndex: 0
} } }
Model: 2, "Model::Sail", "Mesh" { Properties70: { P: "Lcl Translation", "Lcl Translation", "", "A",5,0,0
} }
Material: 3, "Material::Cloth", "" { ShadingModel: "phong"
Properties70: { P: "ShininessExponent", "Number", "", "A",96.07843
P: "DiffuseColor", "Color", "", "A",0.2,0.2,0.2
P: "SpecularColor", "Color", "", "A",1,0.5,0
P: "SpecularFactor", "Number", "", "A",0.5
} }
Texture: 4, "Texture::t", "" { RelativeFilename: "C:\art\cloth.png"
}
Video: 5, "Video::t", "Clip" { RelativeFilename: "C:\art\cloth.png"
Content: ")"
           + image.toBase64() + R"("
} }
Connections: { C: "OO",2,0
C: "OO",1,2
C: "OO",3,2
C: "OP",4,3,"DiffuseColor"
C: "OO",5,4
}
)";
}

const QByteArray collada = R"(<?xml version="1.0"?><COLLADA version="1.4.1">
<asset><unit meter="0.0254"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="9">0 0 0 1 0 0 0 0 2</float_array>
<technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry>
</library_geometries><library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";

QByteArray ply(const QByteArray &format, const QByteArray &data)
{
    return "ply\nformat " + format
           + " 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
           + "element face 2\nproperty list uchar int vertex_indices\nend_header\n" + data;
}

QByteArray studio3ds()
{
    const auto chunk = [](quint16 id, const QByteArray &data) {
        return packed({id}) + packed({quint32(data.size() + 6)}) + data;
    };
    const auto percent = [&](quint16 id, quint16 value) { return chunk(id, chunk(0x30, packed({value}))); };
    const QByteArray name("M", 2);
    const QByteArray material = chunk(0xa000, name) + chunk(0xa030, chunk(0x11, "\xff\xff\xff"))
                                + percent(0xa040, 50) + percent(0xa041, 25) + chunk(0xa100, packed<quint16>({3}));
    const QByteArray faces =
        packed<quint16>({2, 0, 1, 2, 0, 2, 1, 0, 0}) + chunk(0x4130, name + packed<quint16>({2, 0, 1}));
    const QByteArray mesh = chunk(0x4110, packed<quint16>({3}) + triangle) + chunk(0x4120, faces);
    return chunk(0x4d4d, chunk(0x3d3d, chunk(0xafff, material) + chunk(0x4000, name + chunk(0x4100, mesh))));
}

class ImportTest : public QObject
{
    Q_OBJECT

private slots:
    void storesAMeshOnceAndPlacesIt()
    {
        ModelFiles files;
        LOAD_MODEL(model, files.load("модель 1.gltf",
                                     gltf(R"("nodes": [{"mesh": 0, "translation": [0, 0, 3], "children": [1]},
                                                               {"mesh": 0, "scale": [-2, 2, 2]}])")));
        QCOMPARE(files.warnings, "");
        QCOMPARE(model.triangleCount(), 1);
        QCOMPARE(model.placements.size(), 2);
        QCOMPARE(model.bounds().min, glm::dvec3(-2, 0, 3));
        QCOMPARE(model.bounds().max, glm::dvec3(1, 2, 3));
        for (const Vertex &vertex : model.vertices) {
            QCOMPARE(vertex.uv, glm::vec2(vertex.position));
            QCOMPARE(vertex.normal, glm::vec3(0, 0, 1));
            QCOMPARE(vertex.tangent, glm::vec4(1, 0, 0, 1));
        }
    }

    void readsGltfMaterials()
    {
        ModelFiles files;
        const ImageRef image{files.write("old wall.png", pngOf(Qt::blue))};
        LOAD_MODEL(model,
                   files.load("a.gltf", gltf(R"("images": [{"uri": "old%20wall.png"}], "textures": [{"source": 0}],
            "extensionsUsed": ["KHR_texture_transform"],
            "materials": [{"name": "Leaf", "alphaMode": "MASK", "alphaCutoff": 0.3, "doubleSided": true,
                "emissiveFactor": [0.5, 0, 0], "normalTexture": {"index": 0, "scale": 0.4},
                "occlusionTexture": {"index": 0, "strength": 0.7},
                "pbrMetallicRoughness": {"baseColorFactor": [0.214041, 1, 0, 0.5], "roughnessFactor": 0.3,
                    "metallicFactor": 0.9, "metallicRoughnessTexture": {"index": 0}, "baseColorTexture": {"index": 0,
                    "extensions": {"KHR_texture_transform": {"scale": [2, 3], "offset": [0.5, 0.25]}}}}}])")));
        const Look &look = model.materials[0].look;
        QCOMPARE(look.effect.name, "ggx");
        QCOMPARE(look.alphaMode, AlphaMode::Cutout);
        QVERIFY(look.twoSided);
        QCOMPARE(valueOf<Color>(model, "_Color"), Color(0.5, 1, 0, 0.5));
        QCOMPARE(valueOf<Color>(model, "_EmissionColor"), Color(0.5, 0, 0, 1));
        QCOMPARE(look.texture("_MainTex"), (Texture{image, {2, 3}, {0.5, -2.25}}));
        for (const char *map : {"_BumpMap", "_SmoothnessMap", "_MetallicMap", "_OcclusionMap"})
            QCOMPARE(look.texture(map), Texture{image});
        const QMap<QString, double> numbers{
            {"_Cutoff", 0.3},        {"_BumpScale", 0.4},      {"_Smoothness", 0.7},
            {"_Metallic", 0.9},      {"_MapIsRoughness", 1},   {"_SmoothnessChannel", 1},
            {"_MetallicChannel", 2}, {"_OcclusionChannel", 0}, {"_OcclusionStrength", 0.7}};
        for (const auto &[name, number] : numbers.asKeyValueRange())
            QCOMPARE(valueOf<double>(model, name), number);
    }

    void givesMaterialsNamesOfTheirOwn()
    {
        ModelFiles files;
        LOAD_MODEL(model,
                   files.load("a.gltf", gltf(R"("materials": [{"name": "A"}, {"name": "A"}, {"name": "Unused"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0},
                {"attributes": {"POSITION": 0}, "material": 1}, {"attributes": {"POSITION": 0, "COLOR_0": 0}}]}])")));
        QStringList names;
        for (const Part &part : model.parts)
            names.append(model.materials[part.material].name);
        QCOMPARE(names, QStringList({"A", "A 2", "Default"}));
        QCOMPARE(model.materials.size(), 3);
        QVERIFY(!model.materials[0].look.twoSided);
        QCOMPARE(valueOf<double>(model, "_UseVertexColor", 0), 0.0);
        QCOMPARE(valueOf<double>(model, "_UseVertexColor", 2), 1.0);
    }

    void embeddedImagesSurviveASave()
    {
        const QByteArray png = pngOf(Qt::green);
        for (const auto &[name, bytes] : {std::pair("a.glb", glb(png)), std::pair("a.fbx", fbx("1", png))}) {
            ModelFiles files;
            Problems warnings;
            Result<Scene> scene = openFile(files.write(name, bytes), files.assets, warnings);
            VERIFY_OK(scene);
            scene->materials[0].makeLocal();
            VERIFY_OK(saveFile(*scene, files.path("saved/a.glint"), SharedFiles::Inline));

            Assets assets;
            const Scene reopened = openFile(files.path("saved/a.glint"), assets, warnings).value();
            const ImageRef image = reopened.materials[0].look.texture("_MainTex").image;
            QCOMPARE(image, (ImageRef{files.path(name), 0}));
            QCOMPARE(assets.image(image).value().pixelColor(0, 0), QColor(Qt::green));
            QCOMPARE(assets.imageFile({image}).value().bytes, png);
            VERIFY_PROBLEM(assets.image({image.file, 1}), "no such image");
        }
    }

    void keepsOwnUnitsAndTrueExponents()
    {
        ModelFiles files;
        for (const auto &[centimetres, metres] :
             {std::pair("1", 0.01), std::pair("100", 1.0), std::pair("2.54", 0.0254)}) {
            LOAD_MODEL(model, files.load("a.fbx", fbx(centimetres, pngOf(Qt::red))));
            QCOMPARE(model.metresPerUnit, metres);
            QVERIFY(isNear(model.bounds().max, {6, 1, 0}));
            QCOMPARE(valueOf<double>(model, "_SpecPower"), 96.07843);
            QCOMPARE(valueOf<Color>(model, "_SpecColor"), Color(0.5, 0.25, 0, 1));
            QCOMPARE(valueOf<Color>(model, "_Color"), Color(1));
        }
        LOAD_MODEL(inches, files.load("a.dae", collada));
        QCOMPARE(inches.metresPerUnit, 0.0254);
        QVERIFY(isNear(inches.bounds().max, {1, 2, 0}));

        LOAD_MODEL(studio, files.load("a.3ds", studio3ds()));
        QCOMPARE(valueOf<double>(studio, "_SpecPower"), 32.0);
        QVERIFY(isNear(valueOf<Color>(studio, "_SpecColor"), glm::dvec3(0.25)));
    }

    void neverGivesPartOfAFile_data()
    {
        const QByteArray facet =
            "facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n";
        const QByteArray binaryFacet = QByteArray(12, 0) + triangle + QByteArray(2, 0);
        const QByteArray face = '\3' + packed({0, 1, 2});
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("text.stl") << "solid a\n" + facet + facet + "endsolid";
        QTest::newRow("binary.stl") << QByteArray("solid").leftJustified(80) + packed({2}) + binaryFacet
                                           + binaryFacet;
        QTest::newRow("text.ply") << ply("ascii", "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n3 2 1 0");
        QTest::newRow("binary.ply") << ply("binary_little_endian", triangle + face + face);
        QTest::newRow("a.3ds") << studio3ds();
    }

    void neverGivesPartOfAFile()
    {
        QFETCH(QByteArray, bytes);
        ModelFiles files;
        LOAD_MODEL(model, files.load(QTest::currentDataTag(), bytes));
        QCOMPARE(model.triangleCount(), 2);
        QCOMPARE(glm::length(model.vertices[0].normal), 1.0F);
        for (qsizetype size = 6; size < bytes.size(); ++size)
            VERIFY_PROBLEM(files.load(QTest::currentDataTag(), bytes.first(size)), "cut short");
    }

    void saysWhatIsWrong()
    {
        ModelFiles files;
        const auto primitive = [](const QByteArray &keys) {
            return gltf(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}, )" + keys + "}]}]");
        };
        VERIFY_PROBLEM(files.load("a.gltf", primitive(R"("mode": 0)")), "only points or lines");
        VERIFY_PROBLEM(files.load("a.gltf", gltf(R"("buffers": [{"byteLength": 72, "uri": "a.bin"}])")), "a.bin");
        QVERIFY(files.assets.companionsOf(files.path("a.gltf")).contains(files.path("a.bin")));
        VERIFY_PROBLEM(files.load("a.glb", glb(pngOf(Qt::red)).chopped(9)), "cut short");
        VERIFY_PROBLEM(files.load("a.dae", collada.chopped(99)), "cut short");
        VERIFY_PROBLEM(files.load("a.ply", ply("ascii", "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n3 0 1 7\n")), "damaged");
        VERIFY_PROBLEM(files.load("a.ply", ply("ascii", "0 0 0\n1 nan 0\n0 1 0\n3 0 1 2\n3 0 1 2\n")),
                       "not a number");
        VERIFY_PROBLEM(files.load("a.ma", "//Maya ASCII"), "export it as FBX");
        QCOMPARE(kindOfFile("a.MB"), FileKind::Model);
        VERIFY_PROBLEM(files.assets.model(files.path("gone.fbx")), "gone.fbx: there is no such file");
        VERIFY_PROBLEM(files.assets.model("builtin:teapot"), "builtin:sphere");

        QByteArray nested = collada;
        nested.replace("<node>", QByteArray("<node>").repeated(maxModelNesting + 1));
        nested.replace("</node>", QByteArray("</node>").repeated(maxModelNesting + 1));
        VERIFY_PROBLEM(files.load("a.dae", nested), "limit of 1,000 levels");
    }

    void findsABufferByItsEscapedName()
    {
        ModelFiles files;
        files.write("My Data.bin", gltfBuffer);
        VERIFY_OK(
            files.load("100% ok/a.gltf", gltf(R"("buffers": [{"byteLength": 72, "uri": "../my%20data.bin"}])")));
        QCOMPARE(files.assets.companionsOf(files.path("100% ok/a.gltf")), QStringList(files.path("My Data.bin")));
    }
};

} // namespace

GLINT_TEST(ImportTest)
#include "import_test.moc"
