#include "core/base/files.h"
#include "core/compare/exponent.h"
#include "core/compare/sweep_warnings.h"
#include "core/conversion/conversion.h"
#include "core/conversion/pasted_code.h"
#include "core/unity/code_edits.h"
#include "core/unity/code_files.h"
#include "core/unity/running.h"
#include "tests/core/unity/unity_fixture.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QRegularExpression>

using namespace glint;
using namespace glint::test;

namespace {

/// `code` starts on line 4.
QByteArray unlitShader(const QByteArray &code, const QByteArray &color = "_Tint")
{
    return "Shader \"A\" { Properties { _Tint (\"Tint\", Color) = (1, 0, 0, 1) _Idle (\"Idle\", Float) = 2 }\r\n"
           "SubShader { Pass { CGPROGRAM\r\n#pragma vertex vert\r\n"
           + code
           + "\r\n#pragma fragment frag\r\nfloat4 _Tint; // caf\xe9\n"
             "float4 vert(float4 v : POSITION) : SV_POSITION { return UnityObjectToClipPos(v); }\r\n"
             "float4 frag() : SV_Target { return "
           + color + "; }\r\nENDCG } } }";
}

QByteArray ownShaderText(const QString &name)
{
    return require(readBytes(sourcePath("tests/unity_shaders/" + name), maxTextFileBytes));
}

QString obstacleOf(const Look &look)
{
    const std::optional<Problem> reason = unity::standInReason(look);
    return reason ? reason->text() : QString();
}

void retype(Scene &scene, const QString &from, const QString &to)
{
    const UnityCode &code = *scene.materials[0].look.unity->writtenCode();
    unity::typeCode(scene, scene.materials[0].id, unity::editedCode(code, code.text().replace(from, to)));
}

} // namespace

class ShaderCodeTest : public QObject
{
    Q_OBJECT

private slots:
    void whatCannotRunIsNamedWithItsLine_data()
    {
        QTest::addColumn<QByteArray>("code");
        QTest::addColumn<QString>("reason");
        QTest::newRow("geometry") << QByteArray("#pragma geometry geom")
                                  << "a.shader:4:1: Glint cannot run a geometry shader";
        QTest::newRow("tessellation") << QByteArray("#pragma hull h")
                                      << "a.shader:4:1: Glint cannot run tessellation";
        QTest::newRow("a missing include")
            << QByteArray("#include \"lost.cginc\"") << "a.shader:4:1: the project has no file \"lost.cginc\"";
        QTest::newRow("a cycle") << QByteArray("#include \"cycle.cginc\"")
                                 << "cycle.cginc:1:1: \"cycle.cginc\" ends up including itself";
        QTest::newRow("in an include") << QByteArray("#include \"Lib/WRONG.cginc\"") << "wrong.cginc:2:";
    }

    void whatCannotRunIsNamedWithItsLine()
    {
        QFETCH(const QByteArray, code);
        QFETCH(const QString, reason);
        UnityProject project;
        project.add("cycle.cginc", "#include \"cycle.cginc\"");
        project.add("lib/wrong.cginc", "\n#error unfinished");
        const Scene scene = project.open(project.add("a.shader", unlitShader(code)));
        QVERIFY2(obstacleOf(scene.materials[0].look).contains(reason),
                 qPrintable(obstacleOf(scene.materials[0].look)));
        QVERIFY(unity::drawingWarnings(scene).first().cause.endsWith("is a stand-in"));
    }

    void anIncludeStaysInsideTheProject()
    {
        const Folder outer;
        const QString secret = outer.write("secret.cginc", "#define SECRET 1");
        outer.write("Game/Assets/ok.cginc", "#define SECRET 1");
        QVERIFY(QFile::link(secret, outer.path("Game/Assets/link.cginc")));
        const auto lookWith = [&](const QString &name) {
            Problems warnings;
            return unity::readUnityFile(
                outer.write("Game/Assets/S/a.shader", unlitShader("#include \"" + name.toUtf8() + '"', "SECRET")),
                warnings);
        };
        for (const char *name : {"../ok.cginc", "Assets/ok.cginc", "..\\ok.cginc"})
            QCOMPARE(obstacleOf(lookWith(name)), "");
        for (const QString &name : QStringList{"../../../secret.cginc", secret, "../link.cginc"}) {
            const Look look = lookWith(name);
            QVERIFY2(obstacleOf(look).contains("outside the shader's project"), qPrintable(obstacleOf(look)));
            QCOMPARE(look.unity->code->texts.size(), 1);
        }
    }

    void editedCodeIsSavedAndNothingElse()
    {
        UnityProject project;
        Scene scene = project.open(project.add("a.shader", unlitShader({})), {{"_Idle", "3"}});
        retype(scene, "return _Tint;", "return _Tint / 2;");
        VERIFY_OK(carryOut(planUnitySave(scene)));
        QCOMPARE(project.bytesOf("a.shader"), unlitShader({}, "_Tint / 2").replace("Float) = 2", "Float) = 3"));
    }

    void bytesOfAnotherEncodingSurviveAnyEdit()
    {
        const QByteArray one = "float a = 1; // \xb8\xdf\xb9\xe2\r\n";
        const QByteArray two = "float b = 2; // \xc2\xfe\xb7\xb4\r\n";
        UnityProject project;
        Scene scene = project.open(project.add("a.shader", unlitShader(one + two)));
        const QStringList lines = scene.materials[0].look.unity->code->text().split('\n');
        retype(scene, lines[3] + '\n' + lines[4], "  " + lines[4] + "\n  " + lines[3]);
        VERIFY_OK(carryOut(planUnitySave(scene)));
        QCOMPARE(project.bytesOf("a.shader"), unlitShader("  " + two + "  " + one));
    }

    void codeThatASceneHoldsDoesNotReplaceNewerCode()
    {
        UnityProject project;
        project.add("a.shader", unlitShader({}), '1');
        for (const QString &file :
             {project.folder.path("Assets/a.shader"),
              project.add("a.mat", materialText(shaderReference('1'), "    m_Floats:\n    - _Idle: 5\n"))}) {
            project.add("a.shader", unlitShader({}));
            Scene scene = project.open(file);
            retype(scene, "return _Tint;", "return 1;");
            const QString saved = file + ".glint";
            VERIFY_OK(saveFile(scene, saved, SharedFiles::Inline));
            project.add("a.shader", unlitShader("// Theirs."));
            VERIFY_PROBLEM(carryOut(planUnitySave(project.open(saved))), "a.shader");
            QCOMPARE(project.bytesOf("a.shader"), unlitShader("// Theirs."));

            project.add("a.shader", unlitShader({}));
            VERIFY_OK(carryOut(planUnitySave(project.open(saved))));
            QCOMPARE(project.bytesOf("a.shader"), unlitShader({}, "1"));
        }
    }

    void onlyWhatIsIncludedIsRead()
    {
        UnityProject project;
        project.add("notes.txt", "private");
        project.add(".hidden/a.cginc", "");
        const auto filesWith = [&](const QByteArray &code) {
            return project.look(project.add("a.shader", unlitShader(code))).unity->code->texts.size();
        };
        QCOMPARE(filesWith("// #include \"notes.txt\""), 1);
        QCOMPARE(filesWith("#include \".hidden/a.cginc\""), 1);
        QCOMPARE(filesWith("#include \"notes.txt\""), 2);
    }

    void aWholeNumberIsNotTuned()
    {
        UnityProject project;
        const QByteArray code =
            "float shine(float3 n, float3 h) { const int s = 8; float a[s]; return a[0] + pow(dot(n, h), s); }";
        const Look look = project.look(project.add("a.shader", unlitShader(code, "shine(_Tint, 1)")));
        QVERIFY(runsCode(look) && !look.unity->values.contains(unity::tunedNumberName));
    }

    void aMaterialsEditGoesToItsShader()
    {
        UnityProject project;
        project.add("a.shader", unlitShader({}), '1');
        const QByteArray material = materialText(shaderReference('1'), "    m_Floats:\n    - _Idle: 5\n");
        Scene scene = project.open(project.add("a.mat", material));
        retype(scene, "return _Tint;", "return 1;");
        VERIFY_OK(carryOut(planUnitySave(scene)));
        QCOMPARE(project.bytesOf("a.shader"), unlitShader({}, "1"));
        QCOMPARE(project.bytesOf("a.mat"), material);
    }

    void aSceneKeepsUnfinishedCode()
    {
        UnityProject project;
        Scene scene = project.open(project.add("a.shader", unlitShader({})));
        retype(scene, "return _Tint;", "return _Tin;");
        QVERIFY(runsCode(scene.materials[0].look));
        VERIFY_OK(saveFile(scene, project.folder.path("a.glint"), SharedFiles::Inline));
        QCOMPARE(project.bytesOf("a.shader"), unlitShader({}));
        const Look again = project.look(project.folder.path("a.glint"));
        QVERIFY(runsCode(again));
        QCOMPARE(unity::mistakeIn(*again.unity).value_or(Problem()).place.line, 8);
    }

    void aNumberInTheCodeIsTunedAndSaved()
    {
        UnityProject project;
        const QString file = project.add("a.shader", ownShaderText("tutorial.shader"));
        QCOMPARE(project.saved(file), ownShaderText("tutorial.shader"));
        QCOMPARE(project.saved(file, {{"_CodeExponent", "100"}}),
                 ownShaderText("tutorial.shader").replace("48.0", "100.0"));
    }

    void theLadderFindsTheHighlight_data()
    {
        QTest::addColumn<QByteArray>("color");
        QTest::addColumn<QString>("ladder");
        QTest::newRow("squared, after a rim")
            << QByteArray("pow(dot(n, l), _Tint.a) + pow(dot(n, normalize(l + v)) * v.x, _Idle * _Idle)")
            << "1 3.16 10 31.6 100";
        QTest::newRow("a factor") << QByteArray("pow(saturate(dot(reflect(-l, n), v)), 200 * _Idle)")
                                  << "0.005 0.05 0.5 5 50";
        QTest::newRow("a curve") << QByteArray("pow(dot(n, normalize(l + v)), exp2(_Idle + 1))") << "0 1 2 3 4";
    }

    void theLadderFindsTheHighlight()
    {
        QFETCH(const QByteArray, color);
        QFETCH(const QString, ladder);
        UnityProject project;
        const Scene scene =
            project.open(project.add("a.shader", unlitShader("float3 n, l, v; float _Idle;", color)));
        const QList<Sweep> sweeps = ladderSweeps(scene, scene.materials[0].id, project.assets, {});
        QCOMPARE(sweeps, (QList<Sweep>{{"a._Idle", ladder.split(' ')}}));
    }

    void anIdleSweepSaysSo()
    {
        UnityProject project;
        Scene scene = project.open(project.add("a.shader", unlitShader({})));
        const auto doubtOf = [&](const Sweep &sweep) {
            scene.comparison.sweeps = {sweep};
            return doubtAbout(scene, sweep);
        };
        QVERIFY(doubtOf({"_Idle", {"1", "2"}}).contains("changes nothing"));
        QCOMPARE(doubtOf({"_Tint", {"#ff0000", "#00ff00"}}), "");
    }

    void anEffectIsChosenAndLeft()
    {
        UnityProject project;
        Scene scene = project.open(project.add("a.shader", unlitShader({})), {{"effect", "phong"}});
        QVERIFY(!runsCode(scene.materials[0].look));
        VERIFY_OK(applyOverrides(scene, {{"effect", "code"}}));
        QVERIFY(runsCode(scene.materials[0].look));
    }

    void savingAsAnEffectConverts()
    {
        UnityProject project;
        project.add("a.shader", ownShaderText("outlined.shader"), '1');
        const Scene scene = project.open(
            project.add("a.mat", materialText(shaderReference('1'), "    m_Floats:\n    - _Width: 0.25\n")));
        VERIFY_OK(saveFile(scene, project.folder.path("a.geffect"), SharedFiles::Inline));
        QVERIFY(project.folder.read("a.geffect").contains("Pass Outline { Cull Front }"));
        QCOMPARE(previewedNumber(project.look(project.folder.path("a.geffect")), "_Width"), 0.25);
    }

    void damagedCodeRunsOrSaysWhere()
    {
        static const QRegularExpression word(R"(\w+|\S|\s+)");
        QRandomGenerator random(17);
        int running = 0;
        const int rounds = std::max(qEnvironmentVariableIntValue("GLINT_FUZZ_ROUNDS"), 40);
        for (const char *name : {"tutorial.shader", "urp.shader", "outlined.shader"}) {
            QStringList words;
            for (const QRegularExpressionMatch &match : word.globalMatch(QString(ownShaderText(name))))
                words.append(match.captured());
            for (int round = 0; round < rounds; ++round) {
                QStringList damaged = words;
                for (int count = random.bounded(1, 3); count > 0; --count)
                    damaged[random.bounded(words.size())] = words[random.bounded(words.size())];
                const Result<unity::Conversion> made =
                    unity::lookOfPastedCode("a", damaged.join(QString())).and_then([&](const Look &look) {
                        running += int(runsCode(look));
                        return unity::convertToEffect(look, {}, "b");
                    });
                if (!made)
                    QVERIFY2(made.error().place.line > 0,
                             qPrintable(made.error().text() + '\n' + damaged.join(QString())));
            }
        }
        QCOMPARE_GT(running, 0);
    }
};

GLINT_TEST(ShaderCodeTest)
#include "shader_code_test.moc"
