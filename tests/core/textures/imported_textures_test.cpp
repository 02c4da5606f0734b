#include "core/models/gmesh.h"
#include "tests/core/models/model_fixture.h"

using namespace glint;
using namespace glint::test;

namespace {

/// Two triangles that share an edge and its first UVs, but not its second. `primitives` pick among the accessors:
/// positions, first UVs, second UVs, and UVs that lie across the first.
QByteArray twoSetGltf(const QByteArray &material,
                      const QByteArray &primitives =
                          R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}, "material": 0})")
{
    const std::array<float, 42> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 1,
                                        1, 0, 0, 1, 1, 1, 0, 0, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0, 7, 0};
    const QByteArray buffer(reinterpret_cast<const char *>(numbers.data()), sizeof numbers);
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0, "nodes": [{"mesh": 0}],
        "extensionsUsed": ["KHR_texture_transform"], "images": [{"uri": "a.png"}],
        "samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}],
        "textures": [{"source": 0}, {"source": 0, "sampler": 0}], "materials": [)"
           + material + R"(], "meshes": [{"primitives": [)" + primitives + R"(]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 6, "type": "VEC2"},
                      {"bufferView": 0, "byteOffset": 120, "componentType": 5126, "count": 6, "type": "VEC2"},
                      {"bufferView": 0, "byteOffset": 76, "componentType": 5126, "count": 6, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 168}],
        "buffers": [{"byteLength": 168, "uri": "data:application/octet-stream;base64,)"
           + buffer.toBase64() + "\"}]}";
}

const QByteArray oneSetPrimitive = R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0})";
const QByteArray lightmapped = R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
                                   "occlusionTexture": {"index": 1, "texCoord": 1}})";

QByteArray gmeshBytes(const Model &model, const QString &holder)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    writeGmesh(buffer, model, holder);
    return buffer.data();
}

class ImportedTexturesTest : public QObject
{
    Q_OBJECT

private slots:
    void gltfBringsItsSecondSetAndSamplers()
    {
        ModelFiles files;
        LOAD_MODEL(model, files.load("a.gltf", twoSetGltf(lightmapped)));
        QCOMPARE(files.warnings, "");
        QCOMPARE(model.secondUvs.size(), 6);
        for (int corner = 0; corner < 6; ++corner)
            QVERIFY(model.secondUvs[model.indices[corner]] == glm::vec2(corner + 2, 1));
        QVERIFY(valueOf<Texture>(model, "_MainTex") == Texture{{files.path("a.png")}});
        const Texture expected{.image = {files.path("a.png")},
                               .uvSet = UvSet::Second,
                               .wrap = WrapPair{Wrap::Clamp, Wrap::Mirror},
                               .filter = Filter::Nearest};
        QVERIFY(valueOf<Texture>(model, "_OcclusionMap") == expected);

        const QByteArray bytes = gmeshBytes(model, files.path("a.gmesh"));
        QCOMPARE(int(bytes[8]), 2);
        LOAD_MODEL(again, files.load("a.gmesh", bytes));
        QVERIFY(again.secondUvs == model.secondUvs && again.indices == model.indices);
        QVERIFY(valueOf<Texture>(again, "_OcclusionMap") == expected);
    }

    void theColourMapsSetIsTheFirstAndTangentsFollowTheNormalMaps()
    {
        ModelFiles files;
        const auto modelWith = [&](const QByteArray &colorSet, const QByteArray &normalSet) {
            return require(files.load(
                "a.gltf",
                twoSetGltf(
                    R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": )" + colorSet
                        + R"(}}, "normalTexture": {"index": 0, "texCoord": )" + normalSet + "}}",
                    R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 3}, "material": 0})")));
        };
        const Model apart = modelWith("0", "1");
        QCOMPARE(valueOf<Texture>(apart, "_MainTex").uvSet, UvSet::First);
        QCOMPARE(valueOf<Texture>(apart, "_BumpMap").uvSet, UvSet::Second);
        const auto tangentOf = [](const Model &model) { return model.vertices[model.indices[1]].tangent; };
        QVERIFY(tangentOf(apart) == tangentOf(modelWith("1", "1")));
        QVERIFY(tangentOf(apart) != tangentOf(modelWith("0", "0")));
    }

    void aModelWithOneSetStaysSmall()
    {
        ModelFiles files;
        LOAD_MODEL(plain, files.load("a.gltf", twoSetGltf("{}", oneSetPrimitive)));
        QVERIFY(plain.secondUvs.empty());
        QCOMPARE(plain.vertices.size(), 4);
        QCOMPARE(int(gmeshBytes(plain, files.path("a.gmesh"))[8]), 1);

        LOAD_MODEL(wanting, files.load("a.gltf", twoSetGltf(lightmapped, oneSetPrimitive)));
        VERIFY_WARNING(files, "lacks the UV set");
        QVERIFY(wanting.secondUvs.empty());
        QCOMPARE(int(gmeshBytes(wanting, files.path("a.gmesh"))[8]), 2);
    }

    void meshesWithoutASecondSetRepeatTheirFirst()
    {
        ModelFiles files;
        const QByteArray both = QByteArray(oneSetPrimitive).replace("1}", R"(1, "TEXCOORD_1": 2})");
        LOAD_MODEL(model,
                   files.load("a.gltf", twoSetGltf("{}", oneSetPrimitive + ',' + both + ',' + oneSetPrimitive)));
        QCOMPARE(model.secondUvs.size(), model.vertices.size());
        for (int corner = 0; corner < 18; ++corner) {
            const quint32 index = model.indices.at(corner);
            QVERIFY(model.secondUvs[index]
                    == (corner / 6 == 1 ? glm::vec2(corner - 4, 1) : model.vertices[index].uv));
        }
    }

    void aTransformReachesTheSameTexels()
    {
        ModelFiles files;
        LOAD_MODEL(model, files.load("a.gltf", twoSetGltf(R"({"emissiveTexture": {"index": 0, "extensions":
            {"KHR_texture_transform": {"offset": [0.25, 0.125], "rotation": 0.6, "scale": [2, 3]}}}})")));
        QCOMPARE(files.warnings, "");
        const auto texture = valueOf<Texture>(model, "_EmissionMap");
        const auto turned = [](const glm::dvec2 &uv, double radians) {
            return glm::dvec2(uv.x * std::cos(radians) - uv.y * std::sin(radians),
                              uv.x * std::sin(radians) + uv.y * std::cos(radians));
        };
        const auto flipped = [](const glm::dvec2 &uv) { return glm::dvec2(uv.x, 1 - uv.y); };
        for (const glm::dvec2 uv : {glm::dvec2(0, 0), {1, 0}, {0.3, 0.8}}) {
            // With V running down, anticlockwise is a negative angle.
            const glm::dvec2 inGltf = turned(flipped(uv) * glm::dvec2(2, 3), -0.6) + glm::dvec2(0.25, 0.125);
            const glm::dvec2 inGlint = turned(uv * texture.scale, glm::radians(texture.rotation)) + texture.offset;
            QCOMPARE_LT(glm::distance(inGlint, flipped(inGltf)), 1e-5);
        }
    }

    void anMtlMayClamp()
    {
        ModelFiles files;
        files.write("a.mtl", "newmtl M\nmap_Kd -clamp on a.png\nmap_Ks -clamp off a.png\n");
        LOAD_MODEL(model, files.load("a.obj", "mtllib a.mtl\nusemtl M\n" + squareObj));
        QVERIFY(valueOf<Texture>(model, "_MainTex").wrap == WrapPair(Wrap::Clamp, Wrap::Clamp));
        QVERIFY(!valueOf<Texture>(model, "_SpecMap").wrap);
    }
};

} // namespace

GLINT_TEST(ImportedTexturesTest)
#include "imported_textures_test.moc"
