#include "core/documents/documents.h"
#include "core/editing/edits.h"
#include "core/editing/settings.h"
#include "core/glb/glb.h"
#include "tests/core/models/model_fixture.h"
#include "tests/support/damage.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/saving.h"

#include <QJsonDocument>
#include <QRandomGenerator>

using namespace glint;
using namespace glint::test;

class GlbTest : public QObject
{
    Q_OBJECT

    ModelFiles m_files;
    Problems m_notes;
    QByteArray m_source;
    Scene m_scene;

    QJsonValue saved(const QList<Override> &overrides = {})
    {
        require(applyOverrides(m_scene, overrides));
        m_notes.clear();
        const QByteArray bytes = require(glbFile(m_scene, m_files.path("out.glb"), m_files.assets, m_notes)).bytes;
        m_files.write("out.glb", bytes);
        return jsonOfGlb(bytes);
    }

    QJsonValue source() const { return QJsonDocument::fromJson(m_source).object(); }

private slots:
    void init()
    {
        GltfBuilder gltf;
        gltf.addAccessor<float>({0, 1}, 1, R"("min": [0], "max": [1])");
        m_files.write("wood.png", pngOf(Qt::red));
        m_source = gltf.text(R"("scene": 0, "scenes": [{"nodes": [0, 1]}], "extras": {"mine": 1},
            "nodes": [{"name": "Left", "mesh": 0}, {"name": "Right", "mesh": 0, "extensions": {"ACME_tag": {}}}],
            "meshes": [{"primitives": [{@square, "material": 0, "targets": [{"POSITION": 2}],
                "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}]}],
            "animations": [{"samplers": [{"input": 4, "output": 4}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "weights"}}]}],
            "images": [{"uri": "wood.png"}], "textures": [{"source": 0, "sampler": 0}], "samplers": [{"minFilter": 9985}],
            "extensions": {"KHR_materials_variants": {"variants": [{"name": "Painted"}]}},
            "materials": [{"name": "Wood", "extras": {"id": 7}, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "roughnessFactor": 0.123456789},
                           "extensions": {"KHR_materials_dispersion": {"dispersion": 2}, "KHR_materials_sheen": {"sheenColorFactor": [1, 1, 1]}}},
                          {"name": "Paint", "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_volume": {"thicknessFactor": 1}}}])");
        m_scene = require(openFile(m_files.write("in.gltf", m_source), m_files.assets, m_notes));
    }

    void whatWasNotEditedSurvives()
    {
        const QJsonValue glb = saved();
        for (const char *list : {"scenes", "nodes", "meshes", "animations", "accessors", "materials", "textures",
                                 "samplers", "extensions", "extras"})
            QCOMPARE(glb[list], source()[list]);
        QCOMPARE(glb["images"][0]["mimeType"], "image/png");
        QVERIFY(m_files.read("out.glb").contains(pngOf(Qt::red)));
        QVERIFY(m_notes.isEmpty());
    }

    void anEditChangesOnlyItsOwnValue()
    {
        const QJsonValue glb =
            saved({{"Wood._Metallic", "0.25"}, {"Wood._UseSheen", "0"}, {"Wood._Clearcoat", "0.5"}});
        QJsonObject wanted = source()["materials"][0]["pbrMetallicRoughness"].toObject();
        wanted["metallicFactor"] = 0.25;
        const QJsonValue wood = glb["materials"][0];
        QCOMPARE(wood["pbrMetallicRoughness"], wanted);
        QCOMPARE(wood["extras"]["id"], 7);
        QCOMPARE(wood["extensions"].toObject().keys(),
                 (QStringList{"KHR_materials_clearcoat", "KHR_materials_dispersion"}));
        QVERIFY(glb["extensionsUsed"].toArray().contains("KHR_materials_clearcoat"));
        QCOMPARE(glb["textures"], source()["textures"]);
    }

    void theChosenVariantBecomesTheUsualOne()
    {
        const QJsonValue primitive = saved({{"variant", "Painted"}})["meshes"][0]["primitives"][0];
        QCOMPARE(primitive["material"], 1);
        QCOMPARE(primitive["extensions"], source()["meshes"][0]["primitives"][0]["extensions"]);
    }

    void aPieceOfASharedMeshGetsItsOwnCopy()
    {
        const Id node = m_scene.nodes[0].id;
        assignPieceMaterial(m_scene, node, "Left", m_scene.addMaterial(starterScene(m_files.assets).materials[0]));
        QJsonValue glb = saved();
        QCOMPARE(glb["meshes"][glb["nodes"][0]["mesh"].toInt()]["primitives"][0]["material"], 2);
        QCOMPARE(glb["nodes"][1], source()["nodes"][1]);
        QVERIFY(m_notes.value(0).cause.contains("given \"Red plastic\" have it in every variant"));
        QVERIFY(m_notes.value(1).cause.contains("\"Red plastic\" becomes the nearest physical material"));

        showPiece(m_scene, node, {"Right"}, false);
        glb = saved();
        QVERIFY(glb["nodes"][1]["mesh"].isUndefined() && glb["animations"].isUndefined());
        QCOMPARE(m_notes.last().cause, "the hidden part \"Right\" is left out");
    }

    void piecesAndTheVariantAreSavedWithTheScene()
    {
        const Id node = m_scene.nodes[0].id;
        assignPieceMaterial(m_scene, node, "Left", m_scene.material("Paint")->id);
        showPiece(m_scene, node, {"Right"}, false);
        VERIFY_OK(applyOverrides(m_scene, {{"variant", "Painted"}}));
        VERIFY_OK(saveFile(m_scene, m_files.path("a.glint"), SharedFiles::Inline));
        QVERIFY(m_files.read("a.glint").contains("\"glint\": 2"));
        const Scene again = require(openFile(m_files.path("a.glint"), m_files.assets, m_notes));
        const QList<Instance> shown = placeMeshes(again, m_files.assets.modelSource()).instances;
        QCOMPARE(shown.size(), 1);
        QCOMPARE(again.material(shown[0].material)->name, "Paint");
        QCOMPARE(again.nodes[0].variant, "Painted");
    }

    void whatGltfCannotHoldIsNamed()
    {
        saved({{"Wood._HeightMap", m_files.path("wood.png")}, {"Wood.shading", "vertex"}});
        QCOMPARE(m_notes.value(0).cause,
                 "glTF has no place for these of \"Wood\": Height map, shading at the vertices");
    }

    void glassThatIsGivenAColourGetsADistance()
    {
        const QJsonValue volume =
            saved({{"Paint._AttenuationColor", "#ff0000"}})["materials"][1]["extensions"]["KHR_materials_volume"];
        QCOMPARE(volume["attenuationColor"], (QJsonArray{1, 0, 0}));
        QCOMPARE(volume["attenuationDistance"], 1);
    }

    void anOwnEffectKeepsWhatHasARole()
    {
        require(applyOverrides(m_scene, {{"Wood._Clearcoat", "0.5"}, {"Wood._SpecColor", "#00ff00"}}));
        m_scene.editMaterial(m_scene.material("Wood")->id)->look.effect.name = "mine";
        const QJsonValue extensions = saved()["materials"][0]["extensions"];
        QCOMPARE(extensions["KHR_materials_clearcoat"]["clearcoatFactor"], 0.5);
        QCOMPARE(extensions["KHR_materials_specular"]["specularColorFactor"], (QJsonArray{0, 1, 0}));
    }

    void whatWasReplacedIsNotHandedOn()
    {
        const QJsonValue glb = saved({{"Wood._MainTex", m_files.write("new.png", pngOf(Qt::blue))}});
        QCOMPARE(glb["images"].toArray().size(), 1);
        QVERIFY(!m_files.read("out.glb").contains(pngOf(Qt::red)));
        LOAD_MODEL(again, m_files.load("again.glb", m_files.read("out.glb")));
        QCOMPARE(again.embeddedImages, QByteArrayList{pngOf(Qt::blue)});
        QCOMPARE(again.bounds().max.x, 1.0);

        m_source.insert(1, R"("extensionsUsed": ["VRM"],)");
        m_scene = require(openFile(m_files.write("vrm.gltf", m_source), m_files.assets, m_notes));
        QCOMPARE(saved({{"Wood._MainTex", m_files.path("new.png")}})["images"].toArray().size(), 2);
        QVERIFY(m_notes.value(0).cause.contains("since VRM may name it"));
    }

    void aSpoiltSourceIsCopiedOrRefused()
    {
        QRandomGenerator random(20);
        int written = 0;
        for (int round = 0; round < 300; ++round) {
            m_files.assets.forget(m_files.write("spoilt.gltf", spoilt(source(), random).toJson()));
            Result<Scene> scene = openFile(m_files.path("spoilt.gltf"), m_files.assets, m_notes);
            if (!scene)
                continue;
            std::ignore = applyOverrides(*scene, {{"_Smoothness", "0.3"}, {"spoilt.position", "1,0,0"}});
            showPiece(*scene, scene->nodes[0].id, {"Right"}, round % 2 == 0);
            if (const Result<OutputFile> file =
                    glbFile(*scene, m_files.path("out.glb"), m_files.assets, m_notes)) {
                VERIFY_OK(m_files.load("out.glb", file->bytes));
                ++written;
            }
        }
        QCOMPARE_GT(written, 100);
    }
};

GLINT_TEST(GlbTest)
#include "glb_test.moc"
