#include "core/base/files.h"
#include "core/images/png.h"
#include "core/models/fbx_objects.h"
#include "core/scene/roles.h"
#include "tests/core/models/model_fixture.h"
#include "tests/support/damage.h"

#include <QFileInfo>
#include <QRandomGenerator>

using namespace glint;
using namespace glint::test;

namespace {

/// A text FBX of one triangle. Each of `values` is "name=numbers", and each of `maps` "property=file".
QByteArray fbxWith(const QByteArrayList &values, const QByteArrayList &maps = {},
                   const QByteArray &ofTextures = {})
{
    QByteArray properties;
    for (const QByteArray &value : values) {
        const QByteArrayList parts = value.split('=');
        properties += "P: \"" + parts[0]
                      + (parts[1].contains(',') ? R"(", "Vector3D", "", "",)" : R"(", "Float", "", "",)")
                      + parts[1] + '\n';
    }
    QByteArray textures;
    QByteArray links;
    for (int id = 10; const QByteArray &map : maps) {
        const QByteArrayList parts = map.split('=');
        textures += "Texture: " + QByteArray::number(++id) + ", \"Texture::t\", \"\" {\nProperties70: {\n"
                    + ofTextures + "}\nRelativeFilename: \"" + parts[1] + "\"\n}\n";
        links += "C: \"OP\"," + QByteArray::number(id) + ",3, \"" + parts[0] + "\"\n";
    }
    return R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
FBXVersion: 7400
}
Objects: {
Geometry: 1, "Geometry::", "Mesh" {
Vertices: *9 {
a: 0,0,0,1,0,0,0,1,0
}
PolygonVertexIndex: *3 {
a: 0,1,-3
}
LayerElementUV: 0 {
MappingInformationType: "ByPolygonVertex"
ReferenceInformationType: "Direct"
UV: *6 {
a: 0,0,1,0,0,1
}
}
LayerElementMaterial: 0 {
MappingInformationType: "AllSame"
ReferenceInformationType: "IndexToDirect"
Materials: *1 {
a: 0
}
}
Layer: 0 {
LayerElement: {
Type: "LayerElementUV"
TypedIndex: 0
}
LayerElement: {
Type: "LayerElementMaterial"
TypedIndex: 0
}
}
}
Model: 2, "Model::Shown", "Mesh" {
}
Material: 3, "Material::m", "" {
ShadingModel: "unknown"
Properties70: {
)" + properties
           + "}\n}\n" + textures + "}\nConnections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",3,2\n" + links
           + "}\n";
}

QByteArray maskPng(const std::function<int(int x)> &greyAt)
{
    QImage image(64, 8, QImage::Format_Grayscale8);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            image.scanLine(y)[x] = uchar(greyAt(x));
    }
    return pngBytes(image);
}

} // namespace

/// What OBJ and FBX files say about their materials, as the programs that write them mean it.
class StatedMaterialsTest : public QObject
{
    Q_OBJECT

    ModelFiles m_files;

    Look ofMtl(const QByteArray &lines, const QByteArray &header = {}, const QByteArray &obj = squareObj)
    {
        m_files.write("a.mtl", header + "newmtl m\n" + lines);
        return require(m_files.load("a.obj", "mtllib a.mtl\nusemtl m\n" + obj)).materials[0].look;
    }

    Look ofFbx(const QByteArray &bytes) { return require(m_files.load("a.fbx", bytes)).materials[0].look; }
    Result<Model> sample(const QString &name)
    {
        return m_files.load(name, require(readBytes(sourcePath("tests/models/" + name), 1 << 20)));
    }
    static QString mapOf(const Look &look, Role role)
    {
        return QFileInfo(textureFor(look, role).image.file).fileName();
    }
    static bool hasColor(const Look &look, Role role, const glm::dvec3 &wanted)
    {
        return glm::distance(glm::dvec3(*colorFor(look, role)), wanted) < 1e-3;
    }

private slots:
    void mtlWithPhysicalValuesBecomesGgx()
    {
        const Look look =
            ofMtl("Kd 1 0 0\nPr 0.2\nmap_Pm metal.png\nPc 0.5\nPcr 0.1\nPs 0\nnorm n.png\ndisp h.png\n");
        QCOMPARE(look.effect.name, "ggx");
        QCOMPARE(numberFor(look, Role::Smoothness), 0.8);
        QCOMPARE(numberFor(look, Role::Metallic), 1.0);
        QCOMPARE(mapOf(look, Role::MetallicMap), "metal.png");
        QCOMPARE(numberFor(look, Role::ClearcoatRoughness), 0.1);
        QCOMPARE(mapOf(look, Role::HeightMap), "h.png");
        QVERIFY(!look.values.contains("_UseSheen"));
        QCOMPARE(m_files.warnings, "");
    }

    void blendersMtlIsReadAsItsOwnMaterial()
    {
        const QByteArray header = "# Blender 4.1.0 MTL File: 'None'\n";
        const Look plain = ofMtl("Ns 250\nKa 1 1 1\nKd 0.214041 0 1\nillum 2\n", header);
        QCOMPARE(plain.effect.name, "blinn-phong");
        QCOMPARE(numberFor(plain, Role::Exponent), 250.0);
        QVERIFY(hasColor(plain, Role::BaseColor, {0.5, 0, 1}));
        const Look metal = ofMtl("Ns 640\nKa 0.7 0.7 0.7\nKs 0.5 0.5 0.5\nillum 3\n", header);
        QCOMPARE(numberFor(metal, Role::Metallic), 0.7);
        QCOMPARE(numberFor(metal, Role::Smoothness), 0.8);
        const Look mapped = ofMtl("Kd 0.8 0.8 0.8\nmap_Kd c.png\nmap_Ns r.png\nmap_refl m.png\n", header);
        QVERIFY(hasColor(mapped, Role::BaseColor, {1, 1, 1}));
        QCOMPARE(numberFor(mapped, Role::MapIsRoughness), 1.0);
        QCOMPARE(mapOf(mapped, Role::MetallicMap), "m.png");
        QCOMPARE(numberFor(ofMtl("Ns 200\nmap_Ns shine.png\n"), Role::MapIsRoughness), 0.0);
    }

    void whatIsNotDrawnIsNamed()
    {
        ofMtl("Ka 1 1 1\nNi 1.5\nTf 1 1 1\nmap_Kd c.png\nmap_Ka c.png\n");
        QCOMPARE(m_files.warnings, "");
        ofMtl("map_Ka other.png\nrefl -type sphere sky.png\nfur 3\nmap_Ks -mm 0 2 s.png\n");
        for (const char *part : {"a.mtl:2: the map_Ka of \"m\"", "the refl of", "a.mtl:4: the statement fur",
                                 "option -mm of the map_Ks"})
            VERIFY_WARNING(m_files, part);
        ofFbx(fbxWith({"Maya|baseColor=1,1,1", "Maya|subsurface=0.5"}, {"Maya|thinFilmIOR=film.png"}));
        VERIFY_WARNING(m_files, "the subsurface of \"m\" is not drawn");
        VERIFY_WARNING(m_files, "the thinFilmIOR map film.png of \"m\" is not drawn");
    }

    void anOpacityMapCutsOutOrBlendsByItsTexels()
    {
        m_files.write("c.png", pngOf(Qt::red));
        m_files.write("leaf.png", maskPng([](int x) { return std::clamp((x - 30) * 100, 0, 255); }));
        m_files.write("smoke.png", maskPng([](int x) { return 4 * x; }));
        const Look leaf = ofMtl("map_Kd c.png\nmap_d leaf.png\n");
        QCOMPARE(leaf.alphaMode, AlphaMode::Cutout);
        const QImage merged = require(m_files.assets.texture(leaf.textureImage("_MainTex")));
        QCOMPARE(merged.pixelColor(0, 0), QColor(255, 0, 0, 0));
        QCOMPARE(merged.pixelColor(63, 0), QColor(255, 0, 0));
        const Look smoke = ofMtl("map_d smoke.png\n");
        QCOMPARE(smoke.alphaMode, AlphaMode::Blend);
        QCOMPARE(require(m_files.assets.texture(smoke.textureImage("_MainTex"))).pixelColor(10, 0),
                 QColor(255, 255, 255, 40));
        QVERIFY(m_files.assets.texture(ofMtl("map_Kd c.png\nmap_d lost.png\n").textureImage("_MainTex")));
        VERIFY_WARNING(m_files, "lost.png: the opacity map of \"m\" is not used");
    }

    void udimTilesLieSideBySide()
    {
        m_files.write("maps/skin.1001.png", pngOf(Qt::red));
        m_files.write("maps/skin.1012.png", pngOf(Qt::blue));
        const QByteArray wide = QByteArray(squareObj).replace("vt 1 1", "vt 2 2");
        for (const char *name : {"maps/skin.<UDIM>.png", R"(D:\art\maps\skin.<udim>.png)", "maps/skin.1001.png"}) {
            const Look look = ofMtl(QByteArray("map_Kd ") + name, {}, wide);
            QVERIFY2(look.texture("_MainTex").scale == glm::dvec2(0.5), name);
            const QImage joined = require(m_files.assets.texture(look.textureImage("_MainTex")));
            QCOMPARE(joined.pixelColor(0, 3), QColor(Qt::red));
            QCOMPARE(joined.pixelColor(3, 0), QColor(Qt::blue));
        }
        QCOMPARE(mapOf(ofMtl("map_Kd maps/skin.1001.png"), Role::BaseMap), "skin.1001.png");
    }

    void aNumberIsATilesOnlyIfTheUvsAgree()
    {
        for (const char *name : {"IMG_1011.png", "IMG_1012.png", "s.1001.png", "s.1002.png"})
            m_files.write(name, pngOf(Qt::red));
        const QByteArray repeating = QByteArray(squareObj).replace("vt 1 1", "vt 2 2");
        QCOMPARE(mapOf(ofMtl("map_Kd IMG_1012.png", {}, repeating), Role::BaseMap), "IMG_1012.png");
        m_files.write("two.mtl", "newmtl a\nmap_Kd s.1001.png\nnewmtl b\nmap_Kd s.1001.png\n");
        LOAD_MODEL(two, m_files.load("two.obj",
                                     "mtllib two.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 2 0\n"
                                     "usemtl a\nf 1/1 2/2 3/3\nusemtl b\nf 1/2 2/4 3/3\n"));
        QCOMPARE(mapOf(two.materials[0].look, Role::BaseMap), "s.1001.png");
        QCOMPARE(mapOf(two.materials[1].look, Role::BaseMap), "s.<UDIM>.png");
    }

    void blendersMaterialsArePhysicalTogether()
    {
        const QByteArray header = "# Blender 3.4.1 MTL File: 'None'\n";
        QCOMPARE(numberFor(ofMtl("Ns 360\nKs 0.5 0.5 0.5\n", header), Role::Exponent), 360.0);
        QCOMPARE(
            numberFor(ofMtl("Ns 360\nKs 0.5 0.5 0.5\nnewmtl gold\nKa 1 1 1\nillum 3\n", header), Role::Smoothness),
            0.6);
    }

    void aGlossMapKeepsTheHighlightsColour()
    {
        m_files.write("g.png", pngOf(Qt::gray));
        QVERIFY(hasColor(ofMtl("Ks 1 0 0\nNs 10\nmap_Ns -imfchan m g.png"), Role::SpecularTint, {2, 0, 0}));
        VERIFY_WARNING(m_files, "option -imfchan of the map_Ns");
    }

    void objectsArePiecesAndHelpersAreHidden()
    {
        QByteArray obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 9\n";
        for (const char *name : {"Rock_LOD0", "Rock_LOD1_Stone_LOD1", "UCX_Rock_01", "Wall-colonly", "Tree_LOD2"})
            obj += QByteArray("o ") + name + (name[0] == 'U' ? "\nf 1 2 4\n" : "\nf 1 2 3\n");
        LOAD_MODEL(model, m_files.load("a.obj", obj + "usemtl Bark\nf 1 2 3\n"));
        QStringList shown;
        for (const Piece &piece : model.pieces)
            shown += piece.isVisible ? QStringList{piece.name} : QStringList();
        QCOMPARE(shown, (QStringList{"Rock_LOD0", "Tree_LOD2", "Tree_LOD2: Bark"}));
        QCOMPARE(model.bounds().max.z, 0.0);
        VERIFY_WARNING(m_files, "hidden as collision hulls: UCX_Rock_01, Wall-colonly");
        LOAD_MODEL(sign, sample("blender-hull.fbx"));
        QCOMPARE(std::ranges::count(sign.pieces, false, &Piece::isVisible), 1);
    }

    void blendersFbxIsLinearAndPhysical()
    {
        LOAD_MODEL(colored, sample("blender-colour.fbx"));
        QVERIFY(hasColor(colored.materials[0].look, Role::BaseColor, {0.7354, 0.4845, 0.2478}));
        LOAD_MODEL(rough, sample("blender-roughness.fbx"));
        QCOMPARE(mapOf(rough.materials[0].look, Role::SmoothnessMap), "rough.png");
        QCOMPARE(numberFor(rough.materials[0].look, Role::MapIsRoughness), 1.0);
        QCOMPARE(m_files.warnings, "");
    }

    void stingrayFollowsItsSwitches()
    {
        const Look look =
            ofFbx(fbxWith({"Maya|base_color=0.214041,1,1", "Maya|use_color_map=0", "Maya|use_ao_map=1",
                           "Maya|metallic=1", "Maya|roughness=0.25", "Maya|uv_scale=2,3,0"},
                          {"Maya|TEX_color_map=off.png", "Maya|TEX_ao_map=ao.png", "Maya|TEX_brdf_lut=lut.png"}));
        QVERIFY(hasColor(look, Role::BaseColor, {0.5, 1, 1}));
        QCOMPARE(mapOf(look, Role::BaseMap), "");
        QVERIFY(textureFor(look, Role::OcclusionMap).scale == glm::dvec2(2, 3));
        QCOMPARE(numberFor(look, Role::Smoothness), 0.75);
        QCOMPARE(numberFor(look, Role::Metallic), 1.0);
        QCOMPARE(m_files.warnings, "");
    }

    void standardSurfaceBringsItsLayers()
    {
        const Look look =
            ofFbx(fbxWith({"Maya|base=0.5", "Maya|baseColor=0.428082,2,0", "Maya|coat=1", "Maya|coatRoughness=0.2",
                           "Maya|emission=2", "Maya|emissionColor=1,0,0", "Maya|opacity=0.5,0.5,0.5"},
                          {"Maya|specularRoughness=r.png", "Maya|normalCamera=n.png"}));
        QVERIFY(hasColor(look, Role::BaseColor, {0.5, 1, 0}) && hasColor(look, Role::EmissionColor, {2, 0, 0}));
        QCOMPARE(look.alphaMode, AlphaMode::Blend);
        QCOMPARE(numberFor(look, Role::ClearcoatRoughness), 0.2);
        QCOMPARE(mapOf(look, Role::SmoothnessMap) + mapOf(look, Role::NormalMap), "r.pngn.png");
    }

    void maxMayMeanGlossiness()
    {
        const Look physical =
            ofFbx(fbxWith({"3dsMax|Parameters|roughness=0.9", "3dsMax|Parameters|roughness_inv=1",
                           "3dsMax|Parameters|metalness_map_on=0", "3dsMax|Parameters|transparency=0.75"},
                          {"3dsMax|Parameters|metalness_map=off.png"}));
        QCOMPARE(numberFor(physical, Role::Smoothness), 0.9);
        QCOMPARE(numberFor(physical, Role::Metallic), 0.0);
        QCOMPARE(numberFor(physical, Role::Transmission), 0.75);
        const Look pbr = ofFbx(fbxWith({"3dsMax|main|glossiness=0.3", "3dsMax|main|useGlossiness=1",
                                        "3dsMax|main|Specular=1,0.5,0", "3dsMax|settings|normal_flip_green=1"},
                                       {"3dsMax|main|glossiness_map=g.png", "3dsMax|main|norm_map=n.png"}));
        QCOMPARE(numberFor(pbr, Role::Smoothness), 1.0);
        QCOMPARE(numberFor(pbr, Role::MapIsRoughness), 0.0);
        QVERIFY(hasColor(pbr, Role::SpecularTint, {1, 0.5, 0}) && textureFor(pbr, Role::NormalMap).flipGreen);
    }

    void fbxHasTransparencyAndWrapModes()
    {
        const Look look = ofFbx(fbxWith({"TransparencyFactor=0.75"}, {"DiffuseColor=c.png"},
                                        "P: \"WrapModeV\", \"enum\", \"\", \"\",1\n"));
        QCOMPARE(colorFor(look, Role::BaseColor)->a, 0.25);
        QVERIFY((textureFor(look, Role::BaseMap).wrap == WrapPair{Wrap::Repeat, Wrap::Clamp}));
        QCOMPARE(ofFbx(fbxWith({"TransparencyFactor=1"})).alphaMode, AlphaMode::Opaque);
        const QByteArray hidden = fbxWith({}).replace(
            "\"Mesh\" {\n}",
            "\"Mesh\" {\nProperties70: {\nP: \"Visibility\", \"Visibility\", \"\", \"A\",0\n}\n}");
        const QByteArray withNamesake =
            QByteArray(hidden)
                .replace(
                    "Material: 3",
                    "Model: 4, \"Model::Group\", \"Null\" {\n}\nModel: 5, \"Model::Shown\", \"Mesh\" {\n}\nMaterial: 3")
                .replace("C: \"OO\",2,0",
                         "C: \"OO\",4,0\nC: \"OO\",2,4\nC: \"OO\",5,0\nC: \"OO\",1,5\nC: \"OO\",3,5");
        LOAD_MODEL(model, m_files.load("a.fbx", withNamesake));
        QCOMPARE(model.pieces.size(), 2);
        QVERIFY(!model.pieces[0].isVisible && model.pieces[1].isVisible);
    }

    void blendShapesWithAWeightAreNamed()
    {
        ofFbx(fbxWith({}).replace(
            "Material: 3",
            "Deformer: 6, \"SubDeformer::s\", \"BlendShapeChannel\" {\nDeformPercent: 40\n}\nMaterial: 3"));
        VERIFY_WARNING(m_files, "blend shapes are not applied");
    }

    void theScanOfADamagedFbxFindsNoMoreThanThereIs()
    {
        const QByteArray binary = require(readBytes(sourcePath("tests/models/blender-roughness.fbx"), 1 << 20));
        const QByteArray text = fbxWith({}, {"DiffuseColor=c.png"}, "P: \"WrapModeU\", \"enum\", \"\", \"\",1\n");
        QRandomGenerator random(18);
        for (int round = 0; round < 3000; ++round)
            QCOMPARE_LE(scanFbx(withDamagedBytes(round % 2 == 0 ? binary : text, random)).wraps.size(), round % 2);
    }
};

GLINT_TEST(StatedMaterialsTest)
#include "stated_materials_test.moc"
