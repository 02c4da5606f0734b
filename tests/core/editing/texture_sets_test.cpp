#include "core/documents/documents.h"
#include "core/editing/map_guessing.h"
#include "core/editing/own_maps.h"
#include "core/editing/texture_sets.h"
#include "core/shading/effects.h"
#include "tests/core/models/model_fixture.h"
#include "tests/core/unity/unity_fixture.h"

#include <QFileInfo>

using namespace glint;
using namespace glint::test;

class TextureSetsTest : public QObject
{
    Q_OBJECT

    ModelFiles m_files;
    Scene m_scene;

    Id material() const { return m_scene.materials[0].id; }
    const Look &look() const { return m_scene.materials[0].look; }
    QString mapOf(Role role) const { return QFileInfo(textureFor(look(), role).image.file).fileName(); }

    TextureSet sorted(const QString &names)
    {
        QStringList files;
        for (const QString &name : names.split(' '))
            files.append(m_files.write(name, pngOf(QColor(128, 128, 255))));
        return sortTextureSet(files, m_scene, material(), m_files.assets);
    }

    void drop(const QString &names)
    {
        require(applyTextureSet(m_scene, material(), sorted(names), m_files.assets));
    }

private slots:
    void init() { m_scene = starterScene(m_files.assets); }

    void namesAreUnderstood_data()
    {
        QTest::addColumn<QString>("names");
        QTest::addColumn<QString>("labels");
        QTest::newRow("Substance")
            << "Gun_Metal_BaseColor.png Gun_Metal_Height.png Gun_Metal_Metallic.png Gun_Metal_Mixed_AO.png Gun_Metal_Normal_DirectX.png Gun_Metal_Roughness.png Gun_Metal_Emissive.png"
            << "Colour|Height|Metallic|Occlusion|Normal (DirectX)|Roughness|Emission";
        QTest::newRow("Substance for Unreal") << "a_BaseColor.png a_Normal.png a_OcclusionRoughnessMetallic.png"
                                              << "Colour|Normal (DirectX)|Occlusion, roughness, metallic";
        QTest::newRow("Poly Haven")
            << "rough_metal_diff_4k.jpg rough_metal_nor_gl_4k.exr rough_metal_nor_dx_4k.png rough_metal_arm_4k.jpg rough_metal_disp_4k.png rough_metal_spec_4k.png rough_metal_rough_4k.png"
            << "Colour|Normal|Not used|Occlusion, roughness, metallic|Height|Not used|Roughness";
        QTest::newRow("ambientCG")
            << "Metal032.png Metal032_2K-JPG_Color.jpg Metal032_2K-JPG_NormalDX.jpg Metal032_2K-JPG_NormalGL.jpg Metal032_2K-JPG_Metalness.jpg Metal032_2K-JPG_AmbientOcclusion.jpg"
            << "Not used|Colour|Not used|Normal|Metallic|Occlusion";
        QTest::newRow("Quixel")
            << "vd3x_4K_Albedo.jpg vd3x_4K_Cavity.jpg vd3x_4K_Gloss.jpg vd3x_4K_Roughness.jpg vd3x_4K_Bump.jpg vd3x_4K_Normal_LOD0.jpg vd3x_4K_Opacity.jpg vd3x_Preview.png"
            << "Colour|Not used|Not used|Roughness|Not used|Normal|Opacity|Not used";
        QTest::newRow("Unreal") << "T_Door_01_D.tga T_Door_01_N.tga T_Door_01_RMA.tga"
                                << "Colour|Normal (DirectX)|Roughness, metallic, occlusion";
        QTest::newRow("Unity") << "b_AlbedoTransparency.png b_MetallicSmoothness.png b_Normal.png"
                               << "Colour|Metallic, smoothness (Unity)|Normal";
        QTest::newRow("HDRP") << "b_BaseMap.png b_MaskMap.png" << "Colour|Mask map (HDRP)";
        QTest::newRow("Fab")
            << "T_Rusty_Metal_vd3x_2K_B.png T_Rusty_Metal_vd3x_2K_ORDp.png T_Rusty_Metal_vd3x_2K_DpR.png"
            << "Colour|Occlusion, roughness (Quixel)|Not used";
        QTest::newRow("B for bump") << "wall_B.png wall_D.png" << "Not used|Colour";
        QTest::newRow("a word of the name") << "rusty_metal_plate.png" << "Colour";
        QTest::newRow("a coloured metal") << "rusty_metal.png" << "Colour";
        QTest::newRow("a bare name") << "wall.png wall_normal.png notes.png" << "Colour|Normal|Not used";
        QTest::newRow("unknown names") << "a.png b.png" << "Not used|Not used";
    }

    void namesAreUnderstood()
    {
        QFETCH(const QString, names);
        const TextureSet set = sorted(names);
        QStringList labels;
        for (const QString &name : names.split(' '))
            labels.append(
                mapPurposes()[int(std::ranges::find(set, m_files.path(name), &SetMap::file)->purpose)].label);
        QTEST(labels.join('|'), "labels");
    }

    void aSetLooksLikeItself()
    {
        drop("a_BaseColor.png a_NormalDX.png a_ORM.png a_Roughness.png");
        QCOMPARE(look().effect.name, "ggx");
        QVERIFY(colorFor(look(), Role::BaseColor) == Color(1));
        QVERIFY(textureFor(look(), Role::NormalMap).flipGreen);
        QCOMPARE(mapOf(Role::SmoothnessMap), "a_Roughness.png");
        QCOMPARE(channelFor(look(), Role::SmoothnessMap), Channel::Red);
        QCOMPARE(channelFor(look(), Role::MetallicMap), Channel::Blue);
        QCOMPARE(channelFor(look(), Role::OcclusionMap), Channel::Red);
        QCOMPARE(numberFor(look(), Role::Smoothness), 0.0);
        QCOMPARE(numberFor(look(), Role::Metallic), 1.0);

        VERIFY_OK(applyOverrides(m_scene, {{"tiling", "3,3,0,0"}}));
        drop("b_color.png b_gloss.png");
        QCOMPARE(mapOf(Role::MetallicMap) + mapOf(Role::NormalMap), "");
        QCOMPARE(numberFor(look(), Role::Metallic), 0.0);
        QCOMPARE(numberFor(look(), Role::MapIsRoughness), 0.0);
        QVERIFY(textureFor(look(), Role::SmoothnessMap).scale == glm::dvec2(3));
    }

    void anEffectThatCanShowTheMapsStays()
    {
        drop("a_normal.png");
        drop("a_diffuse.png a_normal.png a_specular.png");
        QCOMPARE(look().effect.name, "blinn-phong");
        QCOMPARE(mapOf(Role::SpecularMap), "a_specular.png");
        m_scene.materials[0].look.effect = builtinEffect("toon");
        drop("b_diffuse.png b_normal.png");
        QCOMPARE(look().effect.name, "toon");
    }

    void anUnknownMapNeverReplacesTheColour()
    {
        drop("a_curvature.png");
        QCOMPARE(mapOf(Role::BaseMap), "");
        drop("photo.png");
        drop("another.png");
        QCOMPARE(mapOf(Role::BaseMap), "photo.png");
    }

    void eachSetGoesToTheMaterialThatItNames()
    {
        m_scene.addMaterial({.name = "Head skin", .look = defaultLook()});
        m_scene.addMaterial({.name = "Skin", .look = defaultLook()});
        drop("Ann_HeadSkin_BaseColor.png Ann_HeadSkin_Normal.png Ann_Skin_BaseColor.png Ann_Boots_BaseColor.png");
        QCOMPARE(mapOf(Role::BaseMap), "");
        QCOMPARE(m_scene.materials[1].look.texture("_BumpMap").image.file,
                 m_files.path("Ann_HeadSkin_Normal.png"));
        QCOMPARE(m_scene.materials[2].look.texture("_MainTex").image.file, m_files.path("Ann_Skin_BaseColor.png"));
    }

    void aUnityMaterialTakesOnlyWhatItsShaderCanHold()
    {
        UnityProject project;
        const Look standard = project.look(
            project.add("m.mat", materialText(builtinStandard, "    m_Floats:\n    - _GlossMapScale: 1\n")));
        m_scene.editMaterial(material())->look = standard;
        drop("a_Albedo.png a_MetallicSmoothness.png a_AO.png");
        QVERIFY(look().unity);
        QCOMPARE(mapOf(Role::SmoothnessMap), "a_MetallicSmoothness.png");
        drop("a_BaseColor.png a_Metallic.png a_Roughness.png");
        QVERIFY(!look().unity);
        QCOMPARE(mapOf(Role::SmoothnessMap), "a_Roughness.png");
        QCOMPARE(mapOf(Role::MetallicMap), "a_Metallic.png");
    }

    void aModelsNodeResetsToItsFile()
    {
        Problems warnings;
        const QString file = sourcePath("tests/models/blender-colour.fbx");
        const Scene scene = require(openFile(file, m_files.assets, warnings));
        for (const char *name : {"mesh", "scale"}) {
            const Setting setting{Setting::Group::Node, scene.nodes[0].id, name};
            QVERIFY(resetValue(scene, setting, m_files.assets) == read(scene, setting));
            QVERIFY(describe(scene, setting)->defaultValue != read(scene, setting));
        }
    }

    void tilesAreOneMap()
    {
        drop("udim/a_color.1001.png udim/a_color.1002.png udim/a_rough.1001.png udim/a_rough.1002.png");
        QCOMPARE(mapOf(Role::SmoothnessMap), "a_rough.<UDIM>.png");
        QVERIFY(textureFor(look(), Role::SmoothnessMap).scale == glm::dvec2(0.5, 1));
        QCOMPARE(imagesInFolder(m_files.path("udim")).size(), 4);
    }

    void aSlotFollowsTheImagesName()
    {
        drop("a_color.png a_MetallicSmoothness.png");
        VERIFY_OK(applyImage(m_scene, {Setting::Group::Property, material(), "_SmoothnessMap"}, "/b_roughness.png",
                             GlossWord::Smoothness));
        QCOMPARE(channelFor(look(), Role::SmoothnessMap), Channel::Red);
        QCOMPARE(numberFor(look(), Role::MapIsRoughness), 1.0);
    }

    void aPresetCanKeepTheMeshsMaps()
    {
        drop("a_color.png a_normal.png a_ORM.png");
        Look gold{.effect = builtinEffect("ggx"), .values = {{"_Metallic", 1.0}}};
        keepOwnMaps(gold, look());
        QCOMPARE(gold.texture("_BumpMap"), look().texture("_BumpMap"));
        QCOMPARE(channelFor(gold, Role::OcclusionMap), Channel::Red);
        QVERIFY(!gold.texture("_MetallicMap").isSet());
    }
};

GLINT_TEST(TextureSetsTest)
#include "texture_sets_test.moc"
