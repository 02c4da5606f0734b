#include "core/assets/assets.h"
#include "core/authoring/hints.h"
#include "core/compare/cells.h"
#include "core/compare/exponent.h"
#include "core/compare/labels.h"
#include "core/documents/json/inspection.h"
#include "core/documents/showcase.h"
#include "core/editing/own_effects.h"
#include "core/editing/settings.h"
#include "core/editing/texture_sets.h"
#include "core/materials/material_json.h"
#include "core/scene/roles.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effect_tags.h"
#include "core/shading/effects.h"
#include "core/unity/drives.h"
#include "tests/support/suite.h"

using namespace glint;

class RolesTest : public QObject
{
    Q_OBJECT

    static Effect declaring(const QStringList &properties, const QString &exponent = "1")
    {
        return parseEffect(
                   "mine.geffect",
                   "Properties {\n" + properties.join('\n')
                       + "\n}\nvoid lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {\n"
                         "specular = pow(saturate(dot(reflect(-l.direction, s.normal), s.view)), "
                       + exponent + "); }\n")
            .value();
    }

    static Scene showing(const Effect &effect)
    {
        Scene scene;
        showMaterial(scene, {.name = "M", .look = {.effect = effect, .carriesEffect = true}});
        return scene;
    }

    static Scene withFeatures()
    {
        return showing(declaring(
            {"[Needs(_Rim)] _Width (\"Width\", Float) = 1", "[Feature] _Rim (\"Rim\", Float) = 0",
             "[Feature] [Enum(Off, 0, Bands, 1, Ramp, 2)] _Shade (\"Shade\", Float) = 0",
             "[Needs(_Rim)] _Mask (\"Mask\", 2D) = \"white\" {}", "[Needs(_Mask)] _Amount (\"Amount\", Float) = 1",
             "[Feature] [Needs(_Rim)] _Pulse (\"Pulse\", Float) = 0",
             "[Needs(_Pulse)] _Speed (\"Speed\", Float) = 1"}));
    }

    /// The effect's own rows.
    static QString rowsAfter(Scene scene, const QList<Override> &overrides)
    {
        applyOverrides(scene, overrides).value();
        QStringList names;
        for (const Setting &setting : materialSettings(scene, scene.materials[0].id)) {
            if (setting.group == Setting::Group::Property && !builtinEffect("lambert").property(setting.name))
                names.append(setting.name);
        }
        return names.join(' ');
    }

private slots:
    void aStatedRoleComesBeforeAUsualName()
    {
        const QString power = "_SpecPower (\"P\", Float) = 8";
        QCOMPARE(nameFor(declaring({power}), Role::Exponent), "_SpecPower");
        QCOMPARE(nameFor(declaring({power, "[Role(Exponent)] _Gloss (\"G\", Float) = 8"}), Role::Exponent),
                 "_Gloss");
        QCOMPARE(glossControl(declaring({power, "[Role(Roughness)] _R (\"R\", Float) = 1"}))->property, "_R");
        QCOMPARE(glossControl(declaring({"_Glossiness (\"G\", Float) = 1"}))->gloss, Gloss::Smoothness);
        QVERIFY(!glossControl(declaring({"[Role(None)] " + power})));
        QVERIFY(!glossControl(declaring({"_SpecPower (\"P\", Color) = (1, 1, 1)"})));
    }

    void toolsFollowAStatedRole()
    {
        const Effect effect = declaring({"[Role(Exponent)] _Gloss (\"G\", Float) = 8",
                                         "[Role(OcclusionMap)] _Dirt (\"D\", 2D) = \"white\" {}"},
                                        "_Gloss");
        Scene scene = showing(effect);
        const Id material = scene.materials[0].id;
        QCOMPARE(glossControl(effect)->gloss, Gloss::Phong);
        Assets assets;
        QCOMPARE(ladderSweeps(scene, material, assets).size(), 1);
        QCOMPARE(ladderSweeps(scene, material, assets)[0].key, "M._Gloss");
        QVERIFY(unity::scalesFor(*effect.property("_Gloss")).contains(DriveScale::Shininess));
        VERIFY_OK(applyTextureSet(scene, material, {{"/maps/wall_ao.png", MapPurpose::Occlusion}}, assets));
        QCOMPARE(scene.materials[0].look.texture("_Dirt").image.file, "/maps/wall_ao.png");
    }

    void aRoleThatIsIgnoredIsNamedAtItsLine()
    {
        const Effect effect =
            declaring({"[Role(Exponnent)] _SpecPower (\"A\", Float) = 1", "[Role(BaseMap)] _B (\"B\", Float) = 1",
                       "[Role(Metallic)] _C (\"C\", Float) = 1", "[Role(Metallic)] _D (\"D\", Float) = 1",
                       "[Role(Roughness)] _Cutoff (\"E\", Float) = 1"});
        QStringList said;
        for (const Problem &problem : authoring::effectWarnings(showing(effect)))
            said.append(QString("%1 %2").arg(problem.place.line).arg(problem.cause));
        QCOMPARE(said, QStringList({"2 there is no role \"Exponnent\"; did you mean \"Exponent\"?",
                                    "3 the role BaseMap is for a texture", "5 _C has the role Metallic already",
                                    "6 every material has _Cutoff, and its role cannot be changed"}));
        QVERIFY(propertyFor(effect, Role::Exponent));
    }

    void everyBuiltinEffectDescribesItself()
    {
        for (const CatalogEntry &entry : effectCatalog()) {
            const EffectHeading heading = headingOf(entry.text);
            QVERIFY2(!heading.description.isEmpty() && !heading.description.contains('@'), qPrintable(entry.name));
            for (const char *tag : {"label", "group", "order"})
                QVERIFY2(heading.tags.contains(tag), qPrintable(entry.name + " lacks @" + tag));
            QCOMPARE(heading.highlightIgnoresEye(), entry.name == "xna-classic");
            QCOMPARE(heading.tags.contains("model"), entry.model != LightingModel::Other);
            if (entry.model == LightingModel::Other)
                continue;
            QCOMPARE(effectNameFor(entry.model), entry.name);
            for (const Property &property : builtinEffect(entry.name).properties) {
                // A switch, or a detail of another property, needs no role.
                if (roleOf(property) != Role::None || !(property.isFeature() || property.has("Needs")))
                    QCOMPARE(usualName(roleOf(property)), property.name);
            }
        }
        QCOMPARE(effectLabel("blinn-phong"), "Blinn-Phong");
        QCOMPARE(effectNameFor(LightingModel::Physical), "ggx");
    }

    void aCopyIsNotItsOriginal()
    {
        const Effect copy = parseEffect("Mine.geffect", builtinEffect("unity-blinn").text).value();
        QCOMPARE(effectLabel(copy.name), "Mine");
        QCOMPARE(modelOf(copy), LightingModel::Other);
    }

    void anUneditedCopyFromBeforeTagsIsNotKept()
    {
        const QString untagged = withoutTags(builtinEffect("toon").text);
        QVERIFY(!untagged.contains('@'));
        for (const bool isEdited : {false, true}) {
            Scene scene = showing(parseEffect("Toon copy.geffect", untagged + (isEdited ? "\n" : "")).value());
            QVERIFY(chooseEffect(scene, scene.materials[0].id, "phong"));
            QCOMPARE(scene.spareEffects.size(), int(isEdited));
        }
    }

    void rowsFollowTheirFeature()
    {
        const Scene scene = withFeatures();
        QCOMPARE(rowsAfter(scene, {}), "_Rim _Shade");
        QCOMPARE(rowsAfter(scene, {{"_Rim", "on"}}), "_Rim _Width _Mask _Pulse _Shade");
        QCOMPARE(rowsAfter(scene, {{"_Mask", "a.png"}}), "_Rim _Width _Mask _Amount _Pulse _Shade");
        QCOMPARE(rowsAfter(scene, {{"_Speed", "2"}}), "_Rim _Width _Mask _Pulse _Speed _Shade");
        QCOMPARE(rowsAfter(scene, {{"_Speed", "2"}, {"_Mask", "a.png"}, {"_Rim", "off"}, {"_Shade", "Ramp"}}),
                 "_Rim _Shade");
        QCOMPARE(settingName(scene, findSettings(scene, "_Width")->first()).label, "Rim width");
    }

    void needsThatRunInACircleEnd()
    {
        const Scene scene = showing(declaring(
            {"[Feature] [Needs(_B)] _A (\"A\", Float) = 0", "[Feature] [Needs(_A)] _B (\"B\", Float) = 0"}));
        QCOMPARE(rowsAfter(scene, {}), "");
    }

    void aSweptValueShowsItsFeature()
    {
        Scene scene = withFeatures();
        setSweeps(scene.comparison, {{"_Speed", {"1", "2"}}});
        const Look look = makeCells(scene)->list[0].scene.materials[0].look;
        QCOMPARE(look.value(*look.effect.property("_Rim")), Value(1.0));
        QCOMPARE(look.value(*look.effect.property("_Pulse")), Value(1.0));
    }

    void aFeatureThatIsOffIsSavedSo()
    {
        Scene scene = withFeatures();
        QVERIFY(applyOverrides(scene, {{"_Width", "3"}, {"_Rim", "0"}}));
        const Json json = lookJson(scene.materials[0].look, {});
        Problems warnings;
        const Look look = readLook({&json}, warnings);
        QCOMPARE(look.value(*look.effect.property("_Rim")), Value(0.0));
        QCOMPARE(look.value(*look.effect.property("_Width")), Value(3.0));
    }

    void inspectTellsRolesAndFeatures()
    {
        Assets assets;
        const Json json = inspect(withFeatures(), assets);
        QStringList told;
        for (const Json &property : json.find("materials")->items[0].find("properties")->items) {
            for (const char *key : {"role", "feature"}) {
                if (const Json *found = property.find(key))
                    told.append(property.find("name")->text + ' ' + key + ' ' + found->text);
            }
        }
        QVERIFY(told.contains("_MainTex role BaseMap"));
        QVERIFY(told.contains("_Amount feature _Rim"));
        QVERIFY(told.contains("_Speed feature _Pulse"));
        QVERIFY(!told.join(' ').contains("_Shade"));
    }
};

GLINT_TEST(RolesTest)
#include "roles_test.moc"
