#include "core/authoring/completion.h"
#include "core/authoring/effect_edits.h"
#include "core/authoring/literals.h"
#include "core/documents/documents.h"
#include "core/documents/file_history.h"
#include "core/shading/effects.h"
#include "core/shading/evaluator.h"
#include "tests/support/effect_samples.h"
#include "tests/support/folder.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

using namespace glint;
using namespace glint::authoring;
using test::withLighting;

namespace {

/// With the eye above the surface and the light 60 degrees from it: N.L is 1/2, and N.H squared is 3/4.
LightResponse responseOf(const Look &look)
{
    return evaluateLighting(look, ColorSpace::Gamma, {0, 0, 1}, {std::sqrt(0.75), 0, 0.5});
}

/// At the "|" in a text.
QStringList wordsAt(QString text)
{
    const qsizetype cursor = text.indexOf('|');
    QStringList words;
    for (const Completion &completion : completionsAt(text.remove(cursor, 1), cursor).list)
        words.append(completion.word);
    return words;
}

Result<Promotion> promoteAt(QString text)
{
    const qsizetype cursor = text.indexOf('|');
    return promoteNumber("x", text.remove(cursor, 1), cursor);
}

} // namespace

class AuthoringTest : public QObject
{
    Q_OBJECT

private slots:
    void aNumberIsNamedAfterItsWork()
    {
        QCOMPARE(promoteAt(withLighting("float rimWidth = 2 * 0.|25f;", "// Mine.\n"))->text,
                 withLighting("float rimWidth = 2 * _RimWidth;",
                              "// Mine.\n\nProperties {\n    _RimWidth (\"Rim width\", Range(0, 1)) = 0.25\n}\n"));
        QCOMPARE(promoteAt(withLighting("float color = 3|;"))->property, "_Color2");
        QCOMPARE(
            promoteAt(withLighting("float rim = 3|;", R"(Properties { _Edge ("Rim", Float) = 1 })"))->property,
            "_Rim2");
        QCOMPARE(promoteAt(withLighting("", "static const float3 SKY_TINT = float3(1, |2, 3);"))->property,
                 "_SkyTint");
        VERIFY_PROBLEM(promoteAt(withLighting("float a[|3];")), "x:3: this number cannot be a property");
        VERIFY_PROBLEM(promoteAt(withLighting("// |3")), "put the cursor on a number");
    }

    void aPropertyKeepsWhatTheNumberMeant()
    {
        for (const char *body :
             {"diffuse = pow(-0.5 * l.attenuation, |2);", "int i = 1; diffuse = 0.25 + (i / |4);",
              "float i = 1; diffuse = i / |4;", "diffuse = pow(saturate(0.5) - 1, |2);"}) {
            const Result<Promotion> made = promoteAt(withLighting(body));
            VERIFY_OK(made);
            QCOMPARE(responseOf({*parseEffect("x", made->text)}).diffuse.g, 0.25);
        }
        QVERIFY(!promoteAt(withLighting("diffuse = pow(saturate(s.alpha), |2);"))->text.contains("abs"));
    }

    void theLadderTakesTheHighlightBeforeARim()
    {
        const QString text = withLighting("specular = pow(s.alpha, 48);",
                                          "void surface(inout Surface s) { s.emission = pow(s.alpha, 8); }");
        QCOMPARE(writtenExponent(text), text.indexOf("48"));
    }

    void noNumberChangesThePictureByBecomingAProperty()
    {
        for (const char *name : {"oren-nayar", "ward", "toon"}) {
            const Effect effect = *loadEffect(name);
            for (qsizetype offset = 0; offset < effect.text.size(); ++offset) {
                if (effect.text[offset] != '.' || !isAtNumber(effect.text, offset))
                    continue;
                const Result<Promotion> made = promoteNumber(name, effect.text, offset);
                VERIFY_OK(made);
                QVERIFY(made->text.first(made->offset).endsWith(made->property));
                const LightResponse after = responseOf({*parseEffect(name, made->text)});
                QVERIFY(after.diffuse == responseOf({effect}).diffuse
                        && after.specular == responseOf({effect}).specular);
            }
        }
    }

    void completionKnowsWhatIsInSight()
    {
        QCOMPARE(wordsAt(withLighting("diffuse = l.|")),
                 (QStringList{"direction", "color", "attenuation", "shadow"}));
        QCOMPARE(wordsAt(withLighting("s.Nor|")), QStringList{"normal"});
        QCOMPARE(wordsAt(withLighting("Own o; o.|", "struct Own { float a; };")), QStringList{"a"});
        QCOMPARE(wordsAt(withLighting("x = _Ri|", R"(Properties { [Tooltip("t")] _Rim ("Rim", Float) = 1 })")),
                 QStringList{"_Rim"});
        QCOMPARE(wordsAt(withLighting("float satin; x = sat|", "void f() { float satellite; }")),
                 (QStringList{"satin", "saturate"}));
        QCOMPARE(wordsAt("void surface(inout Surface s) { s.al|"), (QStringList{"albedo", "alpha"}));
        QCOMPARE(wordsAt("void f(Light l) { l.|"), (QStringList{"direction", "color", "attenuation", "shadow"}));
        QVERIFY(wordsAt("|").contains("Properties"));
        QCOMPARE(wordsAt(withLighting("// sat|")), QStringList());
        QCOMPARE(wordsAt(withLighting("x = 1.|")), QStringList());
    }

    void textSurvivesASaveWhereverItIsKept()
    {
        const test::Folder folder;
        Assets assets;
        Problems warnings;
        Scene scene;
        const Id own = scene.addMaterial({.name = "Own", .look = defaultLook()});
        const Id other = scene.addMaterial({.name = "Other", .look = defaultLook()});
        const auto write = [&](const QString &text) { writeText(scene, own, text, parseEffect("x", text)); };
        const auto reopened = [&] {
            scene = require(test::saveFile(scene, folder.path("a.glint"), SharedFiles::WriteBack));
            return require(openFile(folder.path("a.glint"), assets, warnings)).materials[0].look;
        };
        write(withLighting("diffuse = 1;"));
        write("broken");
        QCOMPARE(scene.material(other)->look, defaultLook());
        QCOMPARE(reopened().writtenText(), "broken");
        QCOMPARE(reopened().effect.text, withLighting("diffuse = 1;"));
        QVERIFY(!QFile::exists(reopened().effect.name));

        write(withLighting("diffuse = 2;"));
        scene = require(test::carryOut(planEffectSave(scene, own, folder.path("own.geffect"))));
        VERIFY_OK(openEffectFile(scene, other, folder.path("own.geffect")));
        write(withLighting("diffuse = 3;"));
        QCOMPARE(scene.material(other)->look.effect.text, withLighting("diffuse = 3;"));
        QVERIFY(reopened().linksEffect());
        QCOMPARE(folder.read("own.geffect"), withLighting("diffuse = 3;").toUtf8());

        // Another program's unfinished work is not overwritten.
        folder.write("own.geffect", "half done");
        Problems mistakes;
        VERIFY_OK(FileHistory().reread(scene, folder.path("own.geffect"), assets, mistakes));
        QCOMPARE(mistakes.size(), 1);
        QCOMPARE(reopened().writtenText(), "half done");
        QCOMPARE(folder.read("own.geffect"), "half done");
        QCOMPARE(warnings, Problems());
    }
};

GLINT_TEST(AuthoringTest)
#include "authoring_test.moc"
