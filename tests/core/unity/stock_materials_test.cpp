#include "core/editing/settings.h"
#include "core/scene/roles.h"
#include "core/shading/effect_traits.h"
#include "core/unity/save_back.h"
#include "tests/core/models/model_fixture.h"
#include "tests/core/unity/unity_fixture.h"

#include <QFileInfo>

using namespace glint;
using namespace glint::test;

class StockMaterialsTest : public QObject
{
    Q_OBJECT

    static constexpr const char *urpLit = "933532a4fcc9baf4fa0491de14d08ed7";
    static constexpr const char *urpUnlit = "650dd9526735d5b46b79224bc6e94025";
    static constexpr const char *hdrpLit = "6e4ae4064600d784cac1e41a9e6f2e59";

    UnityProject m_project;

    /// Of Standard unless `guid` names another shader. `numbers` is "_Mode: 3,_Cull: 0".
    QString file(const char *guid, const QByteArray &numbers, const QByteArray &textures = {})
    {
        const QByteArray shader =
            guid ? QByteArray("{fileID: 4800000, guid: ") + guid + ", type: 3}" : builtinStandard;
        return m_project.add(
            "m.mat",
            materialText(shader, "    m_TexEnvs:" + (textures.isEmpty() ? " []\n" : '\n' + textures)
                                     + "    m_Floats:\n    - " + numbers.split(',').join("\n    - ") + '\n'));
    }

    Look lookOf(const char *guid, const QByteArray &numbers, const QByteArray &textures = {})
    {
        m_project.warnings.clear();
        return m_project.look(file(guid, numbers, textures));
    }

private slots:
    void initTestCase()
    {
        const QByteArray png = pngOf(Qt::gray);
        m_project.add("colour.png", png, '1', "TextureImporter:\n  sRGBTexture: 1\n");
        m_project.add("data.png", png, '2', "TextureImporter:\n  sRGBTexture: 0\n");
        m_project.add("normal.png", png, '3', "TextureImporter:\n  sRGBTexture: 1\n  textureType: 1\n");
        m_project.add("heights.png", png, '4',
                      "TextureImporter:\n  convertToNormalMap: 1\n  heightScale: 0.5\n  textureType: 1\n");
    }

    void renderStateFollowsTheProperties()
    {
        QCOMPARE(effectTraits(lookOf(nullptr, "_Mode: 2")).state.blend, Blend::Alpha);
        QCOMPARE(effectTraits(lookOf(nullptr, "_Mode: 3")).state.blend, Blend::Premultiplied);
        QCOMPARE(effectTraits(lookOf(urpLit, "_Cull: 1")).state.cull, Cull::Front);
        const Look unlit = lookOf(urpUnlit, "_Surface: 1,_AlphaClip: 1");
        QCOMPARE(unlit.effect.name, "unlit");
        QCOMPARE(unlit.alphaMode, AlphaMode::Blend);
        QCOMPARE(numberFor(unlit, Role::AlsoCutOut), 1.0);
        const Look dull = lookOf(nullptr, "_SpecularHighlights: 0,_GlossyReflections: 0");
        QCOMPARE(numberFor(dull, Role::NoHighlights), 1.0);
        QCOMPARE(numberFor(dull, Role::NoReflections), 1.0);
        QCOMPARE(numberFor(lookOf(urpLit, "_Smoothness: 1"), Role::NoHighlights), 0.0);
    }

    void detailMapsShareTheirOwnTiling()
    {
        QCOMPARE(previewedNumber(lookOf(nullptr, "_UVSec: 1"), "_UseDetail"), 0.0);
        const Look look = lookOf(nullptr, "_UVSec: 1,_DetailNormalMapScale: 2",
                                 textureEntry("_MainTex", '1', "2") + textureEntry("_DetailAlbedoMap", '1', "8")
                                     + textureEntry("_DetailNormalMap", '3') + textureEntry("_DetailMask", '2'));
        QCOMPARE(previewedNumber(look, "_UseDetail"), 1.0);
        QCOMPARE(textureFor(look, Role::DetailNormalMap).scale.x, 8.0);
        QCOMPARE(textureFor(look, Role::DetailNormalMap).uvSet, UvSet::Second);
        QCOMPARE(textureFor(look, Role::DetailMask).scale.x, 2.0);
        QCOMPARE(numberFor(look, Role::DetailNormalStrength), 2.0);
        const Look urp = lookOf(urpLit, "_Cull: 2",
                                textureEntry("_BaseMap", '1', "4") + textureEntry("_DetailAlbedoMap", '1', "3"));
        QCOMPARE(textureFor(urp, Role::DetailMap).scale.x, 12.0);
    }

    void theDetailKeywordStaysWhileEitherMapDoes()
    {
        QByteArray text = m_project.bytesOf(
            QFileInfo(file(nullptr, "_UVSec: 0",
                           textureEntry("_DetailAlbedoMap", '1') + textureEntry("_DetailNormalMap", '3')))
                .fileName());
        const QString both =
            m_project.add("both.mat", text.replace("m_ShaderKeywords: ", "m_ShaderKeywords: _DETAIL_MULX2"));
        QVERIFY(m_project.saved(both, {{"_DetailAlbedoMap", "none"}}).contains("_DETAIL_MULX2"));
        QVERIFY(!m_project.saved(both, {{"_DetailAlbedoMap", "none"}, {"_DetailNormalMap", "none"}})
                     .contains("_DETAIL_MULX2"));
    }

    void smoothnessMayComeFromTheAlbedo()
    {
        const Look look = lookOf(nullptr, "_SmoothnessTextureChannel: 1,_Glossiness: 0.1,_GlossMapScale: 0.7",
                                 textureEntry("_MainTex", '1'));
        QCOMPARE(textureFor(look, Role::SmoothnessMap).image, textureFor(look, Role::BaseMap).image);
        QCOMPARE(channelFor(look, Role::SmoothnessMap), Channel::Alpha);
        QCOMPARE(numberFor(look, Role::Smoothness), 0.7);
    }

    void hdrpsRangesCountOnlyWithAMask()
    {
        const QByteArray numbers = "_Smoothness: 0.3,_SmoothnessRemapMax: 0.6,_AORemapMin: 0.25";
        const Look plain = lookOf(hdrpLit, numbers);
        QCOMPARE(*numberFor(plain, Role::Smoothness) * *numberFor(plain, Role::SmoothnessHigh), 0.3);
        const Look masked =
            lookOf(hdrpLit, numbers, textureEntry("_MaskMap", '2') + textureEntry("_DetailMap", '2'));
        QCOMPARE(*numberFor(masked, Role::Smoothness) * *numberFor(masked, Role::SmoothnessHigh), 0.6);
        QCOMPARE(numberFor(masked, Role::OcclusionStrength), 0.75);
        QVERIFY(textureFor(masked, Role::MetallicMap).isSet());
        QCOMPARE(m_project.warnings.value(0).cause, "the preview does not draw _DetailMap");
    }

    void anotherImageBringsItsOwnImporter()
    {
        Scene scene;
        const Id id = scene.addMaterial({.look = lookOf(nullptr, "_Mode: 0", textureEntry("_MainTex", '2'))});
        const QString other =
            QFileInfo(textureFor(scene.material(id)->look, Role::BaseMap).image.file).path() + "/colour.png";
        QCOMPARE(textureFor(scene.material(id)->look, Role::BaseMap).isSrgb, false);
        VERIFY_OK(applyOverrides(scene, {{"_MainTex", other}}));
        QCOMPARE(textureFor(scene.material(id)->look, Role::BaseMap).isSrgb, std::nullopt);
    }

    void whatHdrpHasBesidesIsNamed()
    {
        lookOf(hdrpLit, "_UVBase: 5,_SurfaceType: 1,_BlendMode: 1");
        QCOMPARE(m_project.warnings.value(0).cause,
                 "the preview does not draw its Base UV Mapping, its Blending Mode");
    }

    void imagesAreReadAsTheirImportersSay()
    {
        const Look look = lookOf(nullptr, "_Mode: 0",
                                 textureEntry("_MainTex", '2') + textureEntry("_OcclusionMap", '1')
                                     + textureEntry("_EmissionMap", '1') + textureEntry("_BumpMap", '3')
                                     + textureEntry("_DetailNormalMap", '4'));
        QCOMPARE(textureFor(look, Role::BaseMap).isSrgb, false);
        QCOMPARE(textureFor(look, Role::OcclusionMap).isSrgb, true);
        QCOMPARE(textureFor(look, Role::EmissionMap).isSrgb, std::nullopt);
        QCOMPARE(textureFor(look, Role::NormalMap).normalForm, NormalForm::TwoChannel);
        QCOMPARE(textureFor(look, Role::DetailNormalMap).normalForm, NormalForm::Heights);
        QCOMPARE(textureFor(look, Role::DetailNormalMap).bumpDepth, 2 * usualBumpDepth);
        QVERIFY(unity::previewOnlyEdits(
                    m_project.open(m_project.folder.path("Assets/m.mat"), {{"_Mode", "3"}}).materials[0])
                    .isEmpty());
    }
};

GLINT_TEST(StockMaterialsTest)
#include "stock_materials_test.moc"
