#include "core/export/compiler.h"
#include "core/export/target.h"
#include "core/shading/effects.h"
#include "render/bake_ahead.h"
#include "render/gpu/fxc_errors.h"
#include "render/gpu/hlsl_mends.h"
#include "render/offscreen.h"
#include "render/scene/programs.h"
#include "tests/render/support/studio.h"
#include "tests/support/export_cases.h"
#include "tests/support/scripted_fxc.h"
#include "tests/support/suite.h"

using namespace glint;
using namespace glint::test;

/// What Direct3D 11 is given, as far as that can be seen without it. tests/engines has the real compiler.
class BytecodeTest : public QObject
{
    Q_OBJECT

    Studio m_studio;

    /// With ScriptedFxc's number in one line.
    static Effect effectRefusedAt(int line)
    {
        QStringList lines{R"(Properties { _Steps ("Steps", Range(1, 8)) = 3 })",
                          "float ramp(float x) {",
                          "    return x * NUMBER;",
                          "}",
                          "void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {",
                          "    float sum = ramp(l.attenuation) + NUMBER;",
                          "    for (int i = 0; i < _Steps; ++i) {",
                          "        // A comment, and a blank line.",
                          "",
                          "        if (sum > NUMBER)",
                          "            sum *= NUMBER;",
                          "        sum += ramp(sum * NUMBER);",
                          "    }",
                          "    diffuse = l.color * sum * NUMBER;",
                          "    specular = 0;",
                          "}"};
        lines[line - 1].replace("NUMBER", "0.8125");
        return require(parseEffect("mine.geffect", lines.join('\n').replace("NUMBER", "0.25")));
    }

    Result<QImage> draw(const Scene &scene)
    {
        return require(Offscreen::create(m_studio.assets(), Backend::OpenGL))->render(scene, {32, 32});
    }

    /// "float3 TEXCOORD0" and so on, in the order in which FXC gives them registers.
    static QStringList varyingsOf(const QShader &shader, const QString &structure)
    {
        static const QRegularExpression member(R"((\w+) \w+ : (TEXCOORD\d+);)");
        const QString hlsl = shader.shader({QShader::HlslShader, 50}).shader();
        QStringList varyings;
        for (const auto &match : member.globalMatch(hlsl.section("struct " + structure, 1).section("};", 0, 0)))
            varyings.append(match.captured(1) + ' ' + match.captured(2));
        return varyings;
    }

    static void compareInterfaces(const Stages<QShader> &shaders)
    {
        const QStringList outputs = varyingsOf(shaders.vertex, "SPIRV_Cross_Output");
        QVERIFY(!outputs.isEmpty());
        QCOMPARE(varyingsOf(shaders.pixel, "SPIRV_Cross_Input"), outputs);
    }

    ProgramKey keyOf(const QString &recipe)
    {
        const Scene scene = m_studio.open(recipe);
        return programKey(scene.materials.first().look, scene, groupLights(placeLights(scene)),
                          [](const TextureImage &, TextureKind) { return QSize(1, 1); });
    }

private slots:
    void bytecodeComesWithItsRegisters()
    {
        const ScriptedFxc fxc;
        const QShader pixel = bakeTechnique(keyOf("maps"), QRhi::OpenGLES2).shaders[0].pixel;
        const QShaderKey key(QShader::DxbcShader, 50);
        QCOMPARE(pixel.shader(key).shader(), "bytecode for ps_5_0");
        // The first map has binding 2, and the register t0.
        QCOMPARE(pixel.nativeResourceBindingMap(key).value(2, {-1, -1}).first, 0);
    }

    void theNextRunCompilesNothing()
    {
        ScriptedFxc fxc;
        const Scene scene = m_studio.open("shadows");
        VERIFY_OK(draw(scene));
        const QByteArrayList texts = fxc.texts();
        QVERIFY(!texts.isEmpty());
        QCOMPARE(QSet(texts.begin(), texts.end()).size(), texts.size());
        fxc.restart();
        VERIFY_OK(draw(scene));
        QCOMPARE(fxc.texts(), texts);
    }

    void aFrameThatDoesNotWaitCompilesElsewhere()
    {
        ScriptedFxc fxc;
        const QList<View> views{{.scene = m_studio.open("shadows"), .rect = {0, 0, 32, 32}}};
        const auto offscreen = require(Offscreen::create(m_studio.assets(), Backend::OpenGL));
        const auto ask = [&] { return require(offscreen->render(views, {32, 32}, {.waitsForShaders = false})); };
        fxc.hold();
        QVERIFY(ask().isNull());
        QTRY_VERIFY_WITH_TIMEOUT(!fxc.texts().isEmpty(), 60'000);
        QVERIFY(ask().isNull());
        fxc.release();
        QTRY_VERIFY_WITH_TIMEOUT(!ask().isNull(), 60'000);
        QCOMPARE(ask(), require(draw(views[0].scene)));
        QCOMPARE(fxc.runsOnMainThread(), 0);
        const QByteArrayList texts = fxc.texts();
        QCOMPARE(QSet(texts.begin(), texts.end()).size(), texts.size());
    }

    void aRefusalNamesTheEffectsLine_data()
    {
        QTest::addColumn<QString>("shading");
        QTest::addColumn<int>("line");
        for (const int line : {3, 6, 10, 11, 12, 14})
            QTest::addRow("line %d", line) << "pixel" << line;
        QTest::newRow("per vertex") << "vertex" << 11;
    }

    void aRefusalNamesTheEffectsLine()
    {
        QFETCH(const QString, shading);
        QFETCH(const int, line);
        const ScriptedFxc fxc;
        const Scene scene = m_studio.open("shadows shading=" + shading);
        Look look = scene.materials.first().look;
        look.effect = effectRefusedAt(line);
        VERIFY_PROBLEM(
            bakeAhead(look, scene, m_studio.assets(), Backend::OpenGL),
            QString("mine.geffect:%1: Direct3D cannot compile it: that number is not allowed").arg(line));
    }

    void aRefusalInGlintsOwnCodeNamesNoLine()
    {
        const QByteArray hlsl = "float ramp(float x)\n{\n    int glintEffectLine = 3;\n    return x;\n}\n\n"
                                "float own(float x)\n{\n    return x;\n}\n";
        QCOMPARE(effectLineOfError("shader(4,5): error X3000: no", hlsl), 3);
        QCOMPARE(effectLineOfError("shader(9,5): error X3000: no", hlsl), 0);
        QCOMPARE(effectLineOfError("error X4505: too many registers", hlsl), 0);
        QCOMPARE(firstFxcError("error X4505: too many registers\n"), "too many registers");
    }

    void aRefusalIsRemembered()
    {
        const ScriptedFxc fxc;
        Scene scene = m_studio.open("shadows");
        scene.materials.first().look.effect = effectRefusedAt(3);
        VERIFY_PROBLEM(draw(scene), "that number is not allowed");
        const QByteArrayList texts = fxc.texts();
        VERIFY_PROBLEM(draw(scene), "that number is not allowed");
        VERIFY_PROBLEM(bakeAhead(scene.materials.first().look, scene, m_studio.assets(), Backend::OpenGL),
                       "that number is not allowed");
        QCOMPARE(fxc.texts(), texts);
    }

    void theViewportsStagesHaveOneInterface()
    {
        for (const char *recipe : {"maps", "sides shading=vertex"}) {
            ProgramKey key = keyOf(recipe);
            for (const PassRole role : {PassRole::Color, PassRole::Shadow}) {
                key.role = role;
                for (const Stages<QShader> &shaders : bakeTechnique(key, QRhi::D3D11).shaders)
                    compareInterfaces(shaders);
            }
        }
    }

    void localStructsStartAtZero()
    {
        const QByteArray structs = "struct A\n{\n    float x;\n};\n\nstruct B\n{\n    A a;\n};\n\n";
        QCOMPARE(withStructsZeroed(structs + "B f()\n{\n    B b;\n    float y;\n    return b;\n}\n"),
                 structs + "B f()\n{\n    B b = (B)0;\n    float y;\n    return b;\n}\n");
    }

    void anExportsStagesHaveOneInterface_data()
    {
        QTest::addColumn<QString>("target");
        for (const Choice &target : exportTargets())
            QTest::newRow(qPrintable(target.name)) << target.name;
    }

    void anExportsStagesHaveOneInterface()
    {
        QFETCH(const QString, target);
        const Folder folder;
        Assets assets;
        const Scene scene = openExportCase("plain", folder, assets);
        const ExportPlan plan = planExport(scene, {target}, assets);
        const ExportedFiles files(require(makeExport(scene, {target}, assets)).files);
        for (const Trial &trial : plan.target->trials(plan.jobs.first(), files)) {
            if (trial.look) // Glint compiles it as it does any Unity shader
                continue;
            const Technique compiled = require(compileTrial(trial));
            if (trial.proof != Proof::Compiled)
                compareInterfaces(bakeTechnique(compiled, QRhi::D3D11).shaders[0]);
        }
    }
};

GLINT_TEST(BytecodeTest)
#include "bytecode_test.moc"
