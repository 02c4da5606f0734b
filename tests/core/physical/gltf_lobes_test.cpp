#include "core/models/gmesh.h"
#include "core/models/models.h"
#include "core/shading/program_key.h"
#include "tests/core/models/model_fixture.h"
#include "tests/support/damage.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>
#include <QtEndian>

using namespace glint;
using namespace glint::test;

namespace {

/// A triangle with three sets of UVs, and then a red and a green image.
QByteArray lobesBuffer()
{
    const std::array<float, 17> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 5, 7};
    return QByteArray(reinterpret_cast<const char *>(numbers.data()), sizeof numbers)
           + pngOf(Qt::red).leftJustified(200, '\0') + pngOf(Qt::green).leftJustified(200, '\0');
}

/// Its textures are a file, that file with a sampler, the buffer's two images, and a blue data URI.
QByteArray lobesJson(const QByteArray &materials, const QByteArray &bufferUri, const QList<int> &used = {0})
{
    QByteArrayList meshes;
    QByteArrayList nodes;
    QByteArrayList roots;
    for (const int material : used) {
        roots.append(QByteArray::number(nodes.size()));
        nodes.append(R"({"mesh": )" + QByteArray::number(meshes.size()) + '}');
        meshes.append(R"({"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 1,
            "TEXCOORD_2": 2}, "material": )"
                      + QByteArray::number(material) + "}]}");
    }
    return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [)" + roots.join(',') + R"(]}],
        "extensionsUsed": ["KHR_texture_transform"], "nodes": [)"
           + nodes.join(',') + R"(], "meshes": [)" + meshes.join(',') + R"(], "materials": [)" + materials + R"(],
        "samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}],
        "textures": [{"source": 0}, {"source": 0, "sampler": 0}, {"source": 1}, {"source": 2}, {"source": 3}],
        "images": [{"uri": "a%20b.png"}, {"bufferView": 1, "mimeType": "image/png"},
                   {"bufferView": 2, "mimeType": "image/png"}, {"uri": "data:image/png;base64,)"
           + pngOf(Qt::blue).toBase64() + R"("}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
                      {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 3, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 68}, {"buffer": 0, "byteOffset": 68, "byteLength": 200},
                        {"buffer": 0, "byteOffset": 268, "byteLength": 200}],
        "buffers": [{"byteLength": 468)"
           + (bufferUri.isEmpty() ? "" : R"(, "uri": ")" + bufferUri + '"') + "}]}";
}

QByteArray lobesGltf(const QByteArray &materials, const QList<int> &used = {0})
{
    return lobesJson(materials, "data:application/octet-stream;base64," + lobesBuffer().toBase64(), used);
}

QByteArray lobesGlb(const QByteArray &materials)
{
    const auto word = [](qsizetype number) {
        QByteArray bytes(4, 0);
        qToLittleEndian(quint32(number), bytes.data());
        return bytes;
    };
    QByteArray json = lobesJson(materials, {});
    json = json.leftJustified((json.size() + 3) / 4 * 4, ' ');
    const QByteArray chunks =
        word(json.size()) + "JSON" + json + word(lobesBuffer().size()) + QByteArray("BIN\0", 4) + lobesBuffer();
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

/// A material. An @ stands for the start of the names of Khronos's extensions.
QByteArray extended(QByteArray extensions, const QByteArray &core = {})
{
    return R"({"name": "M", )" + core + R"("extensions": {)" + extensions.replace('@', "KHR_materials_") + "}}";
}

const QByteArray everyLobe = extended(R"(
    "@emissive_strength": {"emissiveStrength": 8}, "@ior": {"ior": 1.33},
    "@specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0.5], "specularTexture": {"index": 0},
                  "specularColorTexture": {"index": 1}},
    "@clearcoat": {"clearcoatFactor": 0.9, "clearcoatRoughnessFactor": 0.2, "clearcoatTexture": {"index": 2},
                   "clearcoatRoughnessTexture": {"index": 0}, "clearcoatNormalTexture": {"index": 0, "scale": 0.3}},
    "@sheen": {"sheenColorFactor": [1, 0.214041, 0], "sheenRoughnessFactor": 0.7,
               "sheenColorTexture": {"index": 0}, "sheenRoughnessTexture": {"index": 4}},
    "@anisotropy": {"anisotropyStrength": 0.4, "anisotropyRotation": 4.71238898, "anisotropyTexture": {"index": 3,
        "texCoord": 1, "extensions": {"KHR_texture_transform": {"offset": [1, 2], "scale": [2, 3], "rotation": 1}}}},
    "@iridescence": {"iridescenceFactor": 0.6, "iridescenceIor": 1.8, "iridescenceThicknessMinimum": 50,
        "iridescenceThicknessMaximum": 900, "iridescenceTexture": {"index": 0},
        "iridescenceThicknessTexture": {"index": 0}},
    "@transmission": {"transmissionFactor": 0.8, "transmissionTexture": {"index": 0}},
    "@diffuse_transmission": {"diffuseTransmissionFactor": 0.25, "diffuseTransmissionColorFactor": [0, 1, 0],
        "diffuseTransmissionTexture": {"index": 0}, "diffuseTransmissionColorTexture": {"index": 0}},
    "@volume": {"thicknessFactor": 3, "thicknessTexture": {"index": 0}, "attenuationDistance": 0.05,
                "attenuationColor": [0.214041, 1, 1]})",
                                      R"("emissiveFactor": [1, 0.5, 0], )");

QStringList featuresOf(const Model &model, int material = 0)
{
    QMap<QString, language::Numbers> features = featureValues(model.materials.at(material).look);
    features.removeIf([](const auto &entry) { return entry.value()[0] == 0; });
    return features.keys();
}

} // namespace

class GltfLobesTest : public QObject
{
    Q_OBJECT

private slots:
    void everyValueAndMapArrives()
    {
        ModelFiles files;
        files.write("a b.png", pngOf(Qt::cyan));
        LOAD_MODEL(model, files.load("a.gltf", lobesGltf(everyLobe)));
        QCOMPARE(files.warnings, "");
        QCOMPARE(featuresOf(model).join(' '),
                 "_UseAnisotropy _UseClearcoat _UseEmissionStrength _UseIridescence _UseSheen _UseSpecular "
                 "_UseTranslucency _UseTransmission _UseVolume");
        const QString numbers =
            "_EmissionStrength=8 _Ior=1.33 _SpecularWeight=0.5 _SpecularWeightChannel=3 _Clearcoat=0.9 "
            "_ClearcoatChannel=0 _ClearcoatRoughness=0.2 _ClearcoatRoughnessChannel=1 _ClearcoatNormalStrength=0.3 "
            "_SheenRoughness=0.7 _SheenRoughnessChannel=3 _Anisotropy=0.4 _AnisotropyRotation=-90 _Iridescence=0.6 "
            "_IridescenceChannel=0 _FilmIor=1.8 _FilmThinnest=50 _FilmThickness=900 _FilmThicknessChannel=1 "
            "_Transmission=0.8 _TransmissionChannel=0 _Translucency=0.25 _TranslucencyChannel=3 _Thickness=3 "
            "_ThicknessChannel=1 _AttenuationDistance=0.05";
        for (const QString &pair : numbers.split(' '))
            QCOMPARE(valueOf<double>(model, pair.section('=', 0, 0)), pair.section('=', 1).toDouble());
        QVERIFY(isNear(valueOf<Color>(model, "_EmissionColor"), {1, 0.5, 0}));
        QVERIFY(isNear(valueOf<Color>(model, "_SpecularTint"), {2, 1, 0.5}));
        QVERIFY(isNear(valueOf<Color>(model, "_SheenColor"), {1, 0.5, 0}));
        QVERIFY(isNear(valueOf<Color>(model, "_TranslucencyColor"), {0, 1, 0}));
        QVERIFY(isNear(valueOf<Color>(model, "_AttenuationColor"), {0.5, 1, 1}));
        for (const QString map :
             {"SpecularWeight", "SpecularTint", "ClearcoatRoughness", "ClearcoatNormal", "SheenColor",
              "Iridescence", "FilmThickness", "Transmission", "Translucency", "TranslucencyColor", "Thickness"})
            QCOMPARE(valueOf<Texture>(model, '_' + map + "Map").image.file, files.path("a b.png"));

        const QString stored = files.path("a.gmesh");
        QFile file(stored);
        QVERIFY(file.open(QIODevice::WriteOnly) && writeGmesh(file, model, stored) && file.flush());
        LOAD_MODEL(again, files.load("b.gmesh", files.read("a.gmesh")));
        QCOMPARE(featuresOf(again), featuresOf(model));
        QCOMPARE(valueOf<double>(again, "_FilmThickness"), 900);
        QCOMPARE(again.embeddedImages, model.embeddedImages);
    }

    void defaultsAreGltfsAndIdleLobesStayOff()
    {
        ModelFiles files;
        LOAD_MODEL(idle, files.load("a.gltf", lobesGltf(extended(R"("@clearcoat": {}, "@sheen": {}, "@ior": {},
            "@specular": {}, "@anisotropy": {}, "@iridescence": {}, "@transmission": {}, "@emissive_strength": {},
            "@volume": {"thicknessFactor": 1}, "@dispersion": {}, "@diffuse_transmission": {})"))));
        QCOMPARE(files.warnings, "");
        QCOMPARE(featuresOf(idle), QStringList());

        LOAD_MODEL(bare, files.load("a.gltf", lobesGltf(extended(R"("@clearcoat": {"clearcoatFactor": 1},
            "@sheen": {"sheenColorFactor": [1, 1, 1]}, "@ior": {"ior": 0}, "@transmission": {"transmissionFactor": 1},
            "@volume": {"thicknessFactor": 1, "attenuationColor": [1, 0, 0]})"))));
        QCOMPARE(files.warnings, "");
        QCOMPARE(valueOf<double>(bare, "_ClearcoatRoughness"), 0);
        QCOMPARE(valueOf<double>(bare, "_SheenRoughness"), 0);
        QCOMPARE_GT(valueOf<double>(bare, "_Ior"), 1000);
        QVERIFY(isNear(valueOf<Color>(bare, "_AttenuationColor"), {1, 1, 1}));
        QBuffer out;
        QVERIFY(out.open(QIODevice::WriteOnly));
        Model oneSet = bare;
        oneSet.secondUvs.clear();
        QVERIFY(writeGmesh(out, oneSet, files.path("a.gmesh")));
        QCOMPARE(int(out.data()[8]), 2);
    }

    void aSpecularColourBecomesTheReflectance()
    {
        ModelFiles files;
        const QByteArray gltf = lobesGltf(extended(R"("@pbrSpecularGlossiness": {"specularFactor": [1, 0.5, 0],
            "glossinessFactor": 0.75, "specularGlossinessTexture": {"index": 2}})"))
                                    .replace("KHR_texture_transform", "KHR_materials_pbrSpecularGlossiness");
        LOAD_MODEL(model, files.load("a.gltf", gltf));
        QCOMPARE(files.warnings, "");
        QCOMPARE_GT(valueOf<double>(model, "_Ior"), 1000);
        QCOMPARE(valueOf<double>(model, "_Metallic"), 0);
        QCOMPARE(valueOf<double>(model, "_Smoothness"), 0.75);
        QVERIFY(isNear(valueOf<Color>(model, "_SpecularTint"), {1, 0.5, 0}));
        QVERIFY(valueOf<Texture>(model, "_SpecularTintMap") == valueOf<Texture>(model, "_SmoothnessMap"));
    }

    void aMapIsReadAsTheCoreMaterialsAre()
    {
        const QByteArray info = R"({"index": 1, "extensions": {"KHR_texture_transform":
            {"offset": [0.25, 0.125], "rotation": 0.6, "scale": [2, 3]}}})";
        ModelFiles files;
        files.write("a b.png", pngOf(Qt::cyan));
        LOAD_MODEL(model, files.load("a.gltf",
                                     lobesGltf(extended(R"("@specular": {"specularColorTexture": )" + info + '}',
                                                        R"("emissiveTexture": )" + info + ','))));
        const auto core = valueOf<Texture>(model, "_EmissionMap");
        auto own = valueOf<Texture>(model, "_SpecularTintMap");
        QCOMPARE_LT(glm::distance(own.offset, core.offset), 1e-5);
        own.offset = core.offset;
        QVERIFY(own == core && own.wrap && own.filter && own.rotation != 0);
    }

    void aMapBringsItsUvSet()
    {
        const QByteArray lobes = R"("@iridescence": {"iridescenceFactor": 1, "iridescenceTexture": {"index": 2,
            "extensions": {"KHR_texture_transform": {"texCoord": 2}}},
            "iridescenceThicknessTexture": {"index": 2, "texCoord": 3}})";
        ModelFiles files;
        LOAD_MODEL(model, files.load("a.gltf", lobesGltf(extended(lobes))));
        QCOMPARE(valueOf<Texture>(model, "_IridescenceMap").uvSet, UvSet::Second);
        QVERIFY(std::ranges::any_of(model.secondUvs, [](const glm::vec2 &uv) { return uv.x == 5; }));
        QVERIFY(!valueOf<Texture>(model, "_FilmThicknessMap").isSet());
        VERIFY_WARNING(files, "needs a third set of UVs");
    }

    void embeddedImagesFollowThoseThatScenesAlreadyName()
    {
        const QByteArray material = extended(
            R"("@iridescence": {"iridescenceFactor": 1, "iridescenceTexture": {"index": 2},
                "iridescenceThicknessTexture": {"index": 3}},
               "@anisotropy": {"anisotropyStrength": 1, "anisotropyTexture": {"index": 4}})",
            R"("emissiveTexture": {"index": 3}, )");
        ModelFiles files;
        files.write("a.bin", lobesBuffer());
        const QMap<QString, QByteArray> forms{{"a.gltf", lobesGltf(material)},
                                              {"b.gltf", lobesJson(material, "a.bin")},
                                              {"c.glb", lobesGlb(material)}};
        for (const auto &[name, bytes] : forms.asKeyValueRange()) {
            LOAD_MODEL(model, files.load(name, bytes));
            const auto colorOf = [&](const char *map) {
                const int number = valueOf<Texture>(model, map).image.embedded;
                return QImage::fromData(model.embeddedImages.value(number)).pixelColor(0, 0);
            };
            QCOMPARE(valueOf<Texture>(model, "_EmissionMap").image.embedded, 0);
            QCOMPARE(model.embeddedImages.size(), 3);
            QCOMPARE(colorOf("_IridescenceMap"), QColor(Qt::red));
            QCOMPARE(colorOf("_FilmThicknessMap"), QColor(Qt::green));
            QCOMPARE(colorOf("_AnisotropyMap"), QColor(Qt::blue));
        }
    }

    void namesakesKeepTheirOwnLobesInAnyOrder()
    {
        QByteArrayList materials;
        for (const QByteArray digit : {"1", "2", "3", "4"})
            materials.append(extended(R"("@clearcoat": {"clearcoatFactor": 0.)" + digit + '}',
                                      R"("pbrMetallicRoughness": {"metallicFactor": 0.)" + digit + "}, "));
        ModelFiles files;
        LOAD_MODEL(model, files.load("a.gltf", lobesGltf(materials.join(','), {3, 0, 2, 3})));
        QCOMPARE(model.materials.size(), 3);
        for (int i = 0; i < 3; ++i)
            QCOMPARE(valueOf<double>(model, "_Clearcoat", i), valueOf<double>(model, "_Metallic", i));
    }

    void anUnlitMaterialKeepsOnlyItsColourAndAlpha()
    {
        ModelFiles files;
        LOAD_MODEL(model, files.load("a.gltf", lobesGltf(extended(R"("@unlit": {})", R"("alphaMode": "MASK",
            "alphaCutoff": 0.25, "emissiveFactor": [1, 1, 1], "doubleSided": true,
            "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "baseColorTexture": {"index": 2}}, )"))));
        const Look &look = model.materials[0].look;
        QCOMPARE(look.effect.name, "unlit");
        QCOMPARE(look.values.keys(), QStringList({"_Color", "_Cutoff", "_MainTex"}));
        QVERIFY(look.twoSided && look.alphaMode == AlphaMode::Cutout);
    }

    void whatIsWrongOrNotDrawnIsNamed_data()
    {
        QTest::addColumn<QByteArray>("extensions");
        QTest::addColumn<QString>("warning");
        const auto row = [](const QByteArray &extensions, const char *warning) {
            QTest::newRow(warning) << extensions << warning;
        };
        const auto mapped = [](const QByteArray &info) {
            return R"("@iridescence": {"iridescenceFactor": 1, "iridescenceTexture": )" + info + '}';
        };
        row(R"("@ior": {"ior": 0.5})", "ior in KHR_materials_ior of \"M\" cannot be 0.5, and is read as 1");
        row(R"("@anisotropy": {"anisotropyStrength": "much"})", "is not a number");
        row(R"("@diffuse_transmission": {"diffuseTransmissionFactor": 1, "diffuseTransmissionColorFactor": [1]})",
            "not a list of three numbers");
        row(R"("@iridescence": 1)", "is not an object");
        row(mapped(R"({"index": 9})"), "names a texture that the file does not hold");
        row(mapped(R"({"index": 2, "texCoord": -1})"), "texCoord");
        row(mapped(R"({"index": 2, "extensions": {"KHR_texture_transform": {"scale": 2}}})"), "is damaged");
        row(R"("@dispersion": {"dispersion": 1})", "KHR_materials_dispersion is not drawn");
        row(R"("ACME_materials_fur": {})", "ACME_materials_fur is not drawn");
    }

    void whatIsWrongOrNotDrawnIsNamed()
    {
        QFETCH(const QByteArray, extensions);
        QFETCH(const QString, warning);
        ModelFiles files;
        VERIFY_OK(files.load("a.gltf", lobesGltf(extended(extensions))));
        VERIFY_WARNING(files, warning);
    }

    /// Whatever opens must come back from a .gmesh, which refuses values that their properties cannot take.
    void damagedFilesOpenWithSoundValuesOrGetAMessage()
    {
        const QJsonObject sound = QJsonDocument::fromJson(lobesGltf(everyLobe)).object();
        const QStringList lists{"materials", "materials", "materials",  "textures",
                                "images",    "samplers",  "bufferViews"};
        const int rounds = qEnvironmentVariableIntegerValue("GLINT_SEEDS").value_or(300);
        const Folder folder;
        int warned = 0;
        for (int seed = 0; seed < rounds; ++seed) {
            QRandomGenerator random(seed);
            QJsonObject damaged = sound;
            for (int i = 0; i < 3; ++i) {
                const QString &list = lists[random.bounded(lists.size())];
                damaged[list] = spoilt(damaged.value(list), random);
            }
            Import import{folder.write("a.gltf", QJsonDocument(damaged).toJson())};
            const Result<Model> model = readModel(import);
            if (!model)
                continue;
            warned += import.warnings.isEmpty() ? 0 : 1;
            QBuffer out;
            QVERIFY(out.open(QIODevice::WriteOnly) && writeGmesh(out, *model, folder.path("a.gmesh")));
            Import stored{folder.write("a.gmesh", out.data())};
            VERIFY_OK(readModel(stored));
        }
        QCOMPARE_GT(warned, rounds / 10);
    }
};

GLINT_TEST(GltfLobesTest)
#include "gltf_lobes_test.moc"
