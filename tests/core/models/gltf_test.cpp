#include "core/base/files.h"
#include "core/documents/documents.h"
#include "core/editing/model_rig.h"
#include "core/editing/settings.h"
#include "core/models/gmesh.h"
#include "core/scene/roles.h"
#include "tests/core/models/model_fixture.h"
#include "tests/support/damage.h"
#include "tests/support/gltf_builder.h"

#include <QJsonDocument>
#include <QRandomGenerator>
#include <meshoptimizer.h>

#include <numbers>

using namespace glint;
using namespace glint::test;

namespace {

const QByteArray plainSquare = R"("meshes": [{"primitives": [{@square}]}])";

QByteArray withAttributes(const QByteArray &attributes, const QByteArray &more = R"("indices": 3)")
{
    return R"("meshes": [{"primitives": [{"attributes": {)" + attributes + "}, " + more + "}]}]";
}

QByteArray sampleModel(const QString &name)
{
    return require(readBytes(sourcePath("tests/models/" + name), 1 << 20));
}

/// Two pieces with a variant, a light and a camera, under a node that moves them.
const QByteArray furnished = R"("scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"children": [1, 2, 3, 4], "translation": [0, 0, 1]}, {"name": "Seat", "mesh": 0},
              {"name": "Back", "mesh": 1, "translation": [2, 0, 0]},
              {"name": "Lamp", "translation": [0, 0, 2], "extensions": {"KHR_lights_punctual": {"light": 0}}},
              {"name": "Eye", "translation": [0, 0, 9], "camera": 0}],
    "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 1}}],
    "materials": [{"name": "Oak"}, {"name": "Steel"}, {"name": "Pine"}],
    "meshes": [{"primitives": [{@square, "material": 0, "extensions": {"KHR_materials_variants":
                   {"mappings": [{"material": 2, "variants": [1]}]}}}]},
               {"primitives": [{@square, "material": 1}]}],
    "extensions": {"KHR_materials_variants": {"variants": [{"name": "Dark"}, {"name": "Light"}]},
                   "KHR_lights_punctual": {"lights": [{"type": "spot", "intensity": 6.2831853, "range": 7,
                       "color": [1, 0.214041, 0], "spot": {"outerConeAngle": 0.5}}]}})";

} // namespace

class GltfTest : public QObject
{
    Q_OBJECT

    ModelFiles m_files;

    Result<Model> load(const GltfBuilder &gltf, const QByteArray &members)
    {
        return m_files.load("a.gltf", gltf.text(members));
    }

private slots:
    void quantizedNumbersAreScaledOnlyIfNormalized()
    {
        GltfBuilder gltf;
        gltf.addAccessor<qint16>({-300, 0, 0, 500, 0, 0, 500, 70, 0, -300, 70, 0}, 3);
        gltf.addAccessor<qint8>({0, 0, -128, 0, 0, -128, 0, 0, -128, 0, 0, -128}, 3, R"("normalized": true)");
        gltf.addAccessor<quint16>({0, 0, 65535, 13107, 0, 0, 0, 0}, 2, R"("normalized": true)");
        gltf.addAccessor<quint8>({255, 51, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 3, R"("normalized": true)");
        LOAD_MODEL(model,
                   load(gltf, withAttributes(R"("POSITION": 4, "NORMAL": 5, "TEXCOORD_0": 6, "COLOR_0": 7)")));
        QVERIFY(model.bounds().min == glm::dvec3(-300, 0, 0) && model.bounds().max == glm::dvec3(500, 70, 0));
        QVERIFY(model.vertices[0].normal == glm::vec3(0, 0, -1));
        QVERIFY(model.vertices[1].uv == glm::vec2(1, 0.8F));
        QVERIFY(model.vertices[0].color == glm::vec4(1, 0.2F, 0, 1));
        QVERIFY(!model.hasSrgbColors);
        QCOMPARE(m_files.warnings, "");
    }

    void interleavedAndSparseAccessorsAreRead()
    {
        GltfBuilder gltf;
        const int spaced = gltf.addView(
            GltfBuilder::bytesOf<float>({9, 0, 0, 0, 9, 2, 0, 0, 9, 2, 2, 0, 9, 0, 2, 0}), R"("byteStride": 16)");
        gltf.addView(GltfBuilder::bytesOf<quint8>({2}));
        gltf.addView(GltfBuilder::bytesOf<float>({5, 6, 7}));
        const QByteArray sparse =
            R"("sparse": {"count": 1, "indices": {"bufferView": 5, "componentType": 5121}, "values": {"bufferView": 6}})";
        gltf.addAccessor(spaced, 5126, 4, 3, R"("byteOffset": 4, )" + sparse);
        gltf.addAccessor(-1, 5126, 4, 3, sparse);
        LOAD_MODEL(model, load(gltf, withAttributes(R"("POSITION": 4)")));
        QVERIFY(model.vertices[model.indices[1]].position == glm::vec3(2, 0, 0));
        QVERIFY(model.vertices[model.indices[2]].position == glm::vec3(5, 6, 7));
        LOAD_MODEL(zeros, load(gltf, withAttributes(R"("POSITION": 5)")));
        QVERIFY(zeros.bounds().min == glm::dvec3(0) && zeros.bounds().max == glm::dvec3(5, 6, 7));
    }

    void aPrimitiveTakesOnlyTheVerticesThatItNames()
    {
        GltfBuilder gltf;
        const float unread = std::numeric_limits<float>::infinity();
        const int dense =
            gltf.addView(GltfBuilder::bytesOf<float>({unread, 0, 0, 0, 0, 0, unread, 0, 0, 1, 0, 0, 0, 1, 0}));
        const int places = gltf.addView(GltfBuilder::bytesOf<quint8>({2, 4}));
        const int values = gltf.addView(GltfBuilder::bytesOf<float>({unread, 0, 0, 0, 7, 0}));
        gltf.addAccessor(dense, 5126, 5, 3,
                         R"("sparse": {"count": 2, "indices": {"componentType": 5121, "bufferView": )"
                             + QByteArray::number(places) + R"(}, "values": {"bufferView": )"
                             + QByteArray::number(values) + "}}");
        gltf.addAccessor<quint8>({4, 1, 3}, 1);
        LOAD_MODEL(model, load(gltf, withAttributes(R"("POSITION": 4)", R"("indices": 5)")));
        QCOMPARE(model.vertices.size(), 3U);
        QVERIFY(model.vertices[model.indices[0]].position == glm::vec3(0, 7, 0));
        QVERIFY(model.vertices[model.indices[2]].position == glm::vec3(1, 0, 0));
    }

    void stripsAndFansFaceOneWay()
    {
        GltfBuilder gltf;
        gltf.addAccessor<quint32>({0, 1, 3, 2}, 1);
        for (const char *mode : {R"("mode": 5, "indices": 4)", R"("mode": 6)"}) {
            LOAD_MODEL(model, load(gltf, withAttributes(R"("POSITION": 0)", mode)));
            QCOMPARE(model.triangleCount(), 2);
            for (const Vertex &vertex : model.vertices)
                QVERIFY(vertex.normal == glm::vec3(0, 0, 1));
        }
    }

    void compressedModelsOpen()
    {
        for (const char *name : {"draco.glb", "gltfpack.glb"}) {
            LOAD_MODEL(model, m_files.load(name, sampleModel(name)));
            QCOMPARE(model.triangleCount(), 2);
            QCOMPARE_LT(glm::distance(model.bounds().max - model.bounds().min, glm::dvec3(2, 2, 0)), 0.01);
            QVERIFY(textureFor(model.materials[0].look, Role::BaseMap).isSet());
        }
    }

    void meshoptFiltersAreUndone()
    {
        const std::array<float, 12> positions{0, 0, 0, 1.5, 0, 0, 1.5, 3, 0, 0, 3, 0};
        std::array<quint32, 12> filtered{};
        meshopt_encodeFilterExp(filtered.data(), 4, 12, 15, positions.data(), meshopt_EncodeExpSeparate);
        std::vector<uchar> packed(meshopt_encodeVertexBufferBound(4, 12));
        packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 4, 12));
        GltfBuilder gltf;
        gltf.addView(GltfBuilder::bytesOf(packed)); // after the square's 140 bytes
        const QByteArray extension =
            R"("extensions": {"KHR_meshopt_compression": {"buffer": 0, "byteOffset": 140, "count": 4,
            "mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "byteStride": 12, "byteLength": )"
            + QByteArray::number(packed.size()) + "}}";
        gltf.addAccessor(gltf.addView("none", extension), 5126, 4, 3);
        LOAD_MODEL(model, load(gltf, withAttributes(R"("POSITION": 4)")));
        QVERIFY(model.bounds().max == glm::dvec3(1.5, 3, 0));
    }

    void instancesShareOneMeshAndOnePiece()
    {
        GltfBuilder gltf;
        gltf.addAccessor<float>({0, 0, 0, 4, 0, 0}, 3);
        gltf.addAccessor<qint16>({0, 0, 0, 32767, 0, 0, 23170, 23170}, 4, R"("normalized": true)");
        LOAD_MODEL(model, load(gltf, plainSquare + R"(, "nodes": [{"mesh": 0, "scale": [2, 2, 2], "extensions":
            {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 4, "ROTATION": 5}}}}])"));
        QCOMPARE(model.parts.size(), 1);
        QCOMPARE(model.placements.size(), 2);
        QVERIFY(model.pieces.isEmpty());
        QVERIFY(isNear(transformPoint(model.placements[1].modelFromPart, {1, 0, 0}), {8, 2, 0}));
    }

    void aSkinnedMeshStandsWhereItsJointsPutIt()
    {
        LOAD_MODEL(figure, m_files.load("figure.glb", sampleModel("rigged-figure.glb")));
        QVERIFY(isNear(figure.bounds().max, {0.25, 1.8, 0}));

        GltfBuilder gltf;
        gltf.addAccessor<quint8>({0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}, 4);
        gltf.addAccessor<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 1, 0, 0}, 4);
        LOAD_MODEL(model, load(gltf, withAttributes(R"("POSITION": 0, "JOINTS_0": 4, "WEIGHTS_0": 5)") + R"(,
            "skins": [{"joints": [1, 2]}],
            "nodes": [{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"children": [2]}, {"translation": [0, 0, 4]}])"));
        QVERIFY(model.bounds().max == glm::dvec3(1, 1, 4));
        QVERIFY(model.vertices[model.indices[2]].position == glm::vec3(1, 1, 2));
    }

    void aNodesMorphWeightsWinOverItsMeshs()
    {
        GltfBuilder gltf;
        LOAD_MODEL(
            model,
            load(gltf, R"("meshes": [{"weights": [0.5], "primitives": [{@square, "targets": [{"POSITION": 2}]}]}],
            "nodes": [{"mesh": 0}, {"mesh": 0, "weights": [3]}], "animations": [{}])"));
        QCOMPARE(model.bounds().min.z, 0.5);
        QCOMPARE(model.bounds().max.z, 3.0);
        VERIFY_WARNING(m_files, "animation is not played");
    }

    void extensionsThatAreLackedAreNamed()
    {
        const GltfBuilder gltf;
        VERIFY_PROBLEM(load(gltf, plainSquare + R"(, "extensionsRequired": ["ACME_fur"])"),
                       "extensionsRequired[0]: the model needs the extension ACME_fur");
        VERIFY_PROBLEM(load(gltf, plainSquare + R"(, "extensionsRequired": ["KHR_texture_basisu"])"), "KTX2");
        VERIFY_OK(load(
            gltf,
            plainSquare
                + R"(, "nodes": [{"mesh": 0, "extensions": {"ACME_fur": {}}, "extras": {"extensions": {"MINE": 1}}}])"));
        QCOMPARE(m_files.warnings.section(": ", 1), "the extension ACME_fur is not drawn\n");
    }

    void ktxTexturesFallBackOrSaySo()
    {
        LOAD_MODEL(model, load({}, R"("meshes": [{"primitives": [{@square, "material": 0}]}],
            "images": [{"uri": "a.png"}, {"uri": "a.ktx2"}], "extensionsUsed": ["KHR_texture_basisu"],
            "textures": [{"source": 0, "extensions": {"KHR_texture_basisu": {"source": 1}}},
                         {"extensions": {"KHR_texture_basisu": {"source": 1}}}],
            "materials": [{"occlusionTexture": {"index": 0}, "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 1}}])"));
        QCOMPARE(textureFor(model.materials[0].look, Role::OcclusionMap).image.file, m_files.path("a.png"));
        QVERIFY(valueOf<Color>(model, "_EmissionColor") == Color(0, 0, 0, 1));
        VERIFY_WARNING(m_files, "emissiveTexture of material 0 is left out: its image is KTX2");
    }

    // Scenes of version 1 name a model's materials, and number its images, in this order.
    void childrenAreNumberedBeforeTheirParents()
    {
        const auto image = [](const QColor &color) {
            return "{\"uri\": \"data:image/png;base64," + pngOf(color).toBase64() + "\"}";
        };
        LOAD_MODEL(model, load({}, R"("nodes": [{"mesh": 0, "children": [1]}, {"mesh": 1}],
            "meshes": [{"primitives": [{@square, "material": 0}]}, {"primitives": [{@square, "material": 1}]}],
            "materials": [{"name": "M", "normalTexture": {"index": 0}},
                          {"name": "M", "normalTexture": {"index": 1}, "pbrMetallicRoughness": {"baseColorTexture": {"index": 2}}}],
            "textures": [{"source": 0}, {"source": 1}, {"source": 2}], "images": [)"
                                       + image(Qt::red) + ',' + image(Qt::green) + ',' + image(Qt::blue) + ']'));
        QCOMPARE(model.embeddedImages, (QList{pngOf(Qt::blue), pngOf(Qt::green), pngOf(Qt::red)}));
        QCOMPARE(model.materials[model.parts[0].material].name, "M 2");
        QCOMPARE(model.gltfMaterials, (QList{1, 0}));
    }

    void piecesVariantsLightsAndCamerasSurviveAGmesh()
    {
        LOAD_MODEL(read, load({}, furnished));
        QBuffer bytes;
        QVERIFY(bytes.open(QIODevice::WriteOnly) && writeGmesh(bytes, read, m_files.path("a.gmesh")));
        LOAD_MODEL(model, m_files.load("a.gmesh", bytes.data()));
        QCOMPARE(model.pieces[model.placements[1].piece].name, "Back");
        QCOMPARE(model.variants[1].name, "Light");
        QCOMPARE(model.materials[model.variants[1].materials.value(0)].name, "Pine");
        QCOMPARE(model.lights[0].light, read.lights[0].light);
        QCOMPARE(model.cameras[0].camera.fov, read.cameras[0].camera.fov);
    }

    void aVariantIsASetting()
    {
        Problems warnings;
        Scene scene = require(
            openFile(m_files.write("chair.gltf", GltfBuilder().text(furnished)), m_files.assets, warnings));
        const auto seat = [&] {
            return scene.material(placeMeshes(scene, m_files.assets.modelSource()).instances[0].material)->name;
        };
        QCOMPARE(seat(), "Oak");
        VERIFY_OK(applyOverrides(scene, {{"variant", "Light"}}));
        QCOMPARE(seat(), "Pine");
        VERIFY_OK(applyOverrides(scene, {{"chair.variant", "Dark"}}));
        QCOMPARE(seat(), "Oak");
        VERIFY_PROBLEM(applyOverrides(scene, {{"variant", "Plaid"}}), "Light");
    }

    void lightsAndCamerasComeOnRequest()
    {
        Problems warnings;
        Scene scene =
            require(openFile(m_files.write("lit.gltf", GltfBuilder().text(furnished)), m_files.assets, warnings));
        QCOMPARE(unusedRigWarnings(scene, m_files.assets).size(), 2);
        scene.nodes[0].scale = glm::dvec3(2);
        VERIFY_OK(useAllModelLights(scene, m_files.assets));
        VERIFY_PROBLEM(useModelCamera(scene, "Ear", m_files.assets), "\"Eye\"");
        VERIFY_OK(useModelCamera(scene, "1", m_files.assets));
        QVERIFY(unusedRigWarnings(scene, m_files.assets).isEmpty());

        const QList<PlacedLight> lights = placeLights(scene);
        QCOMPARE(lights.size(), 1);
        QVERIFY(isNear(lights[0].position, {0, 0, 6}) && isNear(lights[0].direction, {0, 0, -1}));
        QVERIFY(isNear(lights[0].light.color, {1, 0.5, 0}));
        QCOMPARE(lights[0].light.intensity, 8.0); // 2 pi candela, from twice as far
        QCOMPARE(lights[0].light.radius, 14.0);
        QVERIFY(isNear(scene.camera.position, {0, 0, 20}) && isNear(scene.camera.forward(), {0, 0, -1}));
        QCOMPARE(scene.camera.fov, 90 / std::numbers::pi);
    }

    void damageIsPlaced()
    {
        GltfBuilder gltf;
        gltf.addAccessor(0, 5126, 5, 3);
        gltf.addAccessor<quint8>({0, 1, 4}, 1);
        VERIFY_PROBLEM(load(gltf, withAttributes(R"("POSITION": 4)")),
                       "a.gltf: accessors[4]: the data is cut short");
        VERIFY_PROBLEM(load(gltf, withAttributes(R"("POSITION": 1)")), "accessors[1].type: expected VEC3");
        VERIFY_PROBLEM(load(gltf, withAttributes(R"("POSITION": 0)", R"("indices": 5)")),
                       "meshes[0].primitives[0].indices: a face names vertex 4");
        VERIFY_PROBLEM(load(gltf, plainSquare + R"(, "nodes": [{"mesh": 3}])"),
                       "nodes[0].mesh: the file's meshes have no number 3");
        VERIFY_PROBLEM(load(gltf, plainSquare + R"(, "nodes": [{"children": [1]}, {"children": [0]}])"),
                       "its own ancestors");
        VERIFY_PROBLEM(m_files.load("a.gltf", "{\n\"asset\": {}\n\"nodes\": []}"), "a.gltf:3:");
        VERIFY_PROBLEM(
            m_files.load("a.gltf", R"({"extras": )" + QByteArray(100'000, '[') + QByteArray(100'000, ']') + '}'),
            "nested deeper");
    }

    void spoiltJsonIsReadOrRefused()
    {
        GltfBuilder gltf;
        gltf.addAccessor<quint8>(std::vector<quint8>(16), 4);
        gltf.addAccessor<float>(std::vector<float>(16, 0.25), 4);
        gltf.addAccessor<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, 16);
        const QByteArray rigged =
            R"("skins": [{"joints": [1], "inverseBindMatrices": 6}], "meshes": [{"weights": [1], "primitives": [{"mode": 5,
            "attributes": {"POSITION": 0, "NORMAL": 2, "JOINTS_0": 4, "WEIGHTS_0": 5, "TANGENT": 5}, "targets": [{"POSITION": 2}]}]}],
            "nodes": [{"mesh": 0, "skin": 0}, {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}}}])";
        QRandomGenerator random(16);
        int opened = 0;
        for (int round = 0; round < 600; ++round) {
            const QJsonValue json =
                spoilt(QJsonDocument::fromJson(gltf.text(round % 2 == 0 ? furnished : rigged)).object(), random);
            const Result<Model> model = m_files.load("spoilt.gltf", json.toJson());
            opened += model ? 1 : 0;
            QVERIFY(model ? std::ranges::max(model->indices) < model->vertices.size()
                          : !model.error().cause.isEmpty());
        }
        QVERIFY(opened > 100 && opened < 500);
    }

    void damagedBinariesAreReadOrRefused()
    {
        QRandomGenerator random(17);
        int refused = 0;
        for (int round = 0; round < 600; ++round) {
            const QByteArray bytes =
                sampleModel(std::array{"draco.glb", "gltfpack.glb", "rigged-figure.glb"}[round % 3]);
            const Result<Model> model = m_files.load("damaged.glb", withDamagedBytes(bytes, random));
            refused += model ? 0 : 1;
            QVERIFY(!model || std::ranges::max(model->indices) < model->vertices.size());
        }
        QCOMPARE_GT(refused, 300);
    }
};

GLINT_TEST(GltfTest)
#include "gltf_test.moc"
