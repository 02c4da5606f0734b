#include "core/authoring/hints.h"
#include "core/documents/documents.h"
#include "core/editing/settings.h"
#include "core/editing/texture_sets.h"
#include "core/scene/needs.h"
#include "core/scene/roles.h"
#include "core/shading/effects.h"
#include "core/shading/technique_builder.h"
#include "tests/support/folder.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

using namespace glint;

namespace {

Technique exportedGgx(const QMap<QString, Value> &values)
{
    const Look look{.effect = builtinEffect("ggx"), .values = values};
    const Scene scene{.sky = {.enabled = true}};
    return require(buildTechnique(exportKey(look, scene, {{.count = 1}}, {}), {language::hlslDialect()}));
}

} // namespace

/// What the rest of Glint makes of the lobes of `ggx`.
class PhysicalEffectTest : public QObject
{
    Q_OBJECT

    Scene open(const QString &name, const QByteArray &text)
    {
        Problems warnings;
        return require(openFile(m_folder.write(name, text), m_assets, warnings));
    }

    Scene sceneWith(const QByteArray &material, const QByteArray &more = {})
    {
        return open("a.glint", R"({"glint": 2, "materials": {"M": {)" + material
                                   + R"(}}, "nodes": [{"mesh": "builtin:sphere", "material": "M"}])" + more + '}');
    }

    bool savesAsVersionTwo(const Scene &scene)
    {
        const QString name = QString("saved %1.glint").arg(++m_saves);
        require(test::saveFile(scene, m_folder.path(name), {}));
        return m_folder.read(name).contains(R"("glint": 2)");
    }

    test::Folder m_folder;
    Assets m_assets;
    int m_saves = 0;

private slots:
    void aLeftoverInVersionOneSwitchesNothingOn()
    {
        Problems warnings;
        const QString file = m_folder.write(
            "old.gmaterial", R"({"glint": 1, "effect": "ggx", "properties": {"_Transmission": 0.8}})");
        const Look look = require(openFile(file, m_assets, warnings)).materials[0].look;
        QCOMPARE(look.value(*look.effect.property("_UseTransmission")), Value(0.0));
        QCOMPARE(look.values["_Transmission"], Value(0.8));
        QCOMPARE(warnings.value(0).place.path, "_Transmission");
    }

    void newSweepsRaiseTheVersion()
    {
        Scene scene = sceneWith(R"("effect": "ggx")");
        for (const Sweep &sweep : QList<Sweep>{{"M._Smoothness.roughness", {"0"}},
                                               {"tiling", {"2"}},
                                               {"effect", {"unlit"}},
                                               {"Sphere.follow", {"sky"}}}) {
            scene.comparison.sweeps = {sweep};
            QVERIFY2(savesAsVersionTwo(scene), qPrintable(sweep.key));
        }
    }

    void onlyTheLobesThatAreOnAreExported()
    {
        const QMap<QString, QString> marks{{"_UseSpecular", "_Ior"},
                                           {"_UseClearcoat", "coat"},
                                           {"_UseSheen", "sheen"},
                                           {"_UseAnisotropy", "grain"},
                                           {"_UseIridescence", "film"},
                                           {"_UseTransmission", "transmitted"},
                                           {"_UseTranslucency", "translucent"},
                                           {"_UseHeight", "parallax"},
                                           {"_UseEmissionStrength", "_EmissionStrength"}};
        for (const QString &feature : marks.keys()) {
            const QString code = exportedGgx({{feature, 1.0}, {"_MainTex", Texture()}}).mainPass().code.pixel;
            for (const auto &[other, mark] : marks.asKeyValueRange())
                QVERIFY2(code.contains(mark) == (other == feature), qPrintable(feature + ' ' + mark));
        }
        const Pass plain = exportedGgx({}).mainPass();
        QVERIFY(plain.traits.ownMembers.isEmpty() && plain.traits.surroundings.isEmpty());
        QCOMPARE(plain.traits.hooks, QSet<QString>({"surface", "lighting", "environment"}));
        QCOMPARE(plain.inputs.size(), 2);
        QVERIFY(!plain.traits.dependsOnAxes);
    }

    void simpleGlassBlendsInPlaceOfLookingBehind()
    {
        QVERIFY(exportedGgx({{"_UseTransmission", 1.0}}).mainPass().traits.looksBehind());
        const Technique thin = exportedGgx({{"_UseTransmission", 1.0}, {"_ThinGlass", 1.0}});
        QCOMPARE(thin.passes.size(), 2);
        QCOMPARE(thin.passes[0].state.blend, Blend::Multiply);
        QCOMPARE(thin.passes[1].state.blend, Blend::Additive);
        QVERIFY(!thin.mainPass().traits.looksBehind());

        const Technique opaque = exportedGgx({{"_UseTransmission", 0.0}, {"_ThinGlass", 1.0}});
        QCOMPARE(opaque.passes.size(), 1);
        QCOMPARE(opaque.mainPass().state.blend, Blend::Off);
    }

    void everyMapButTheHeightCanUseTheSecondUvs()
    {
        Look look{.effect = builtinEffect("ggx")};
        for (const Property &property : std::as_const(look.effect.properties)) {
            if (property.type == PropertyType::Texture)
                look.values.insert(property.name, Texture{.image = {"/a.png"}, .uvSet = UvSet::Second});
        }
        Scene scene = sceneWith(R"("effect": "ggx")");
        scene.materials[0].look = look;
        QCOMPARE(authoring::effectWarnings(scene).size(), 1);
        scene.materials[0].look.values.remove("_HeightMap");
        QCOMPARE(authoring::effectWarnings(scene).size(), 0);
    }

    void whatVersionOneLacksIsSavedAsVersionTwo()
    {
        const QStringList added{"_SmoothnessShift", "_SmoothnessLow", "_SmoothnessHigh", "_MetallicLow",
                                "_MetallicHigh"};
        const Scene plain = sceneWith(R"("effect": "ggx")");
        const Effect &ggx = plain.materials[0].look.effect;
        for (const Property &property : ggx.properties) {
            Scene scene = plain;
            scene.materials[0].look.values.insert(property.name, property.type == PropertyType::Texture
                                                                     ? Texture{.image = {m_folder.path("a.png")}}
                                                                     : property.defaultValue);
            const bool isNew = property.isFeature() || featureOf(ggx, property) || added.contains(property.name);
            QVERIFY2(savesAsVersionTwo(scene) == isNew, qPrintable(property.name));
        }
        QVERIFY(savesAsVersionTwo(sceneWith(R"("effect": "unlit")")));
        Scene swept = plain;
        swept.comparison.sweeps.append({.key = "M._Ior", .values = {"1", "2"}});
        QVERIFY(savesAsVersionTwo(swept));
    }

    void aDroppedHeightMapSwitchesItsLobeOn()
    {
        Scene scene = sceneWith(R"("effect": "ggx", "properties": {"_UseHeight": 0})");
        Assets assets;
        const Id material = scene.materials[0].id;
        VERIFY_OK(applyTextureSet(
            scene, material, sortTextureSet({"/maps/rough_wall_height.png"}, scene, material, assets), assets));
        const Look &look = scene.materials[0].look;
        QCOMPARE(textureFor(look, Role::HeightMap).image.file, "/maps/rough_wall_height.png");
        QVERIFY(areNeedsMet(look, *propertyFor(look.effect, Role::HeightMap)));
    }

    void aUnityShadersNamesakesSwitchNothingOn()
    {
        const Scene scene = open("a.shader", R"(Shader "A" { Properties {
            _Glossiness ("", Range(0, 1)) = 0.3  _Metallic ("", Range(0, 1)) = 0
            _Transmission ("", Float) = 1  _UseSheen ("", Float) = 1 } SubShader { Pass { } } })");
        const Look &look = scene.materials[0].look;
        QCOMPARE(look.effect.name, "ggx");
        for (const language::Numbers &feature : featureValues(look))
            QCOMPARE(feature[0], 0);
    }
};

GLINT_TEST(PhysicalEffectTest)
#include "physical_effect_test.moc"
