#include "core/shading/effects.h"
#include "tests/app/program.h"
#include "tests/support/effect_samples.h"
#include "tests/support/suite.h"

#include <QJsonArray>

using namespace glint::test;

namespace {

const QString countProperty =
    R"(Properties { _N ("", Range(1, 1024)) = 1024 _E ("", Float) = 2 _Map ("", 2D) = "" {} })";

/// What the executable draws, exports and says for effects with loops, powers and tiling.
class EffectResultsTest : public QObject
{
    Q_OBJECT

    Workplace m_here;

    void writeScene(const QString &body, const QString &before = {})
    {
        m_here.write("own.geffect", withLighting(body, countProperty + before).toUtf8());
        m_here.write("a.glint",
                     R"({"glint": 1, "ambient": [0, 0, 0], "materials": {"M": {"effect": "own.geffect"}},
            "nodes": [{"mesh": "builtin:cube", "material": "M"}, {"light": {"type": "directional"}}]})");
    }

    QImage drawn(const QString &body, const QString &options)
    {
        writeScene(body);
        const Outcome outcome = m_here.runLine("render a.glint -o a.png --size 64x64 " + options);
        return outcome.status == 0 ? m_here.picture("a.png") : QImage();
    }

    /// Without what a graphics driver may add.
    QString warnings(const QString &line)
    {
        const Outcome outcome = m_here.runLine(line);
        return outcome.status == 0 ? outcome.errors.split('\n').filter("glint: warning").join('\n')
                                   : "failed: " + outcome.errors;
    }

private slots:
    void everyBuiltInEffectHasAGraphThatPrintsBackToTheSamePicture()
    {
        for (const glint::Choice &effect : glint::builtinEffects()) {
            m_here.write("x.geffect", glint::builtinEffect(effect.name).text.toUtf8());
            const QJsonObject graph = m_here.runLine("inspect x.geffect").json()["graph"].toObject();
            QSet<QString> ids;
            for (const QJsonValue node : graph["nodes"].toArray())
                ids.insert(node["id"].toString());
            QCOMPARE(ids.size(), graph["nodes"].toArray().size());
            QVERIFY(!graph["links"].toArray().isEmpty());
            for (const QJsonValue link : graph["links"].toArray())
                QVERIFY(ids.contains(link["from"].toString()) && ids.contains(link["to"].toString()));

            VERIFY_RUNS(m_here.runLine("save x.geffect -o y.geffect --from-graph --force"));
            if (m_here.contents()["x.geffect"] == m_here.contents()["y.geffect"])
                continue;
            for (const QString name : {"x", "y"})
                VERIFY_RUNS(m_here.runLine(QString("render %1.geffect -o %1.png --size 64x64").arg(name)));
            QCOMPARE(m_here.picture("y.png"), m_here.picture("x.png"));
        }
        m_here.write("x.geffect", "void surface(inout Surface s) { s.alpha=1/2.f; }");
        VERIFY_RUNS(m_here.runLine("save x.geffect -o z.geffect --from-graph"));
        QCOMPARE(m_here.contents()["z.geffect"], "void surface(inout Surface s) { s.alpha = 1 / 2.f; }");
        VERIFY_FAILS(m_here.runLine("save x.geffect -o x.glint --from-graph"), 2, ".geffect");
    }

    void everyTargetRunsLongLoopsAndRealPowers()
    {
        // One round too many or too few takes a half from red or green.
        writeScene(
            "float all, some; for (int i = 0; i < _N; i++) all++;"
            "for (int i = 0; i < _N; i++) { if (i == 600) break; if (i == 254) continue; some++;"
            "    for (int j = 0; j < 2; j++) if (j > _E - 2) break; }"
            "diffuse = 0.5 * float3(all - 1023, some - 598, pow(-_E / 2, _E) - 0.5 * pow(-_E / 2, _E + 1) - 0.5);");
        VERIFY_RUNS(m_here.runLine("render a.glint -o a.png --size 8x8"));
        QCOMPARE(m_here.picture("a.png").pixelColor(4, 4), QColor(188, 188, 188));
        for (const QString target :
             {"glsl", "glsl-es", "hlsl", "unity", "unity-urp", "monogame", "gamestudio", "godot", "threejs"}) {
            const Outcome outcome = m_here.runLine("verify a.glint --target " + target);
            QVERIFY2(outcome.status == 0 && outcome.output.contains("of the preview"),
                     outcome.output + outcome.errors.toUtf8());
        }
        VERIFY_RUNS(m_here.runLine("export a.glint -o fx --target gamestudio"));
        QVERIFY(m_here.read("fx/M.fx").contains("turn < 255 && i < 1024"));
    }

    void tilingIsAppliedOnce()
    {
        const QString map = "--set _Map=preset:textures/brick.jpg --set _Map.scale=2,3 --set _Map.offset=0.2,0.4";
        const QImage once = drawn("diffuse = tex2D(_Map, s.uv);", map);
        QVERIFY(!once.isNull());
        QCOMPARE(drawn("diffuse = tex2D(_Map, s.uv * _Map_ST.xy + _Map_ST.zw);", map), once);
        QCOMPARE(drawn("diffuse = tex2D(_Map, _Map_ST.zw + _Map_ST.xy * s.uv);", map), once);
        QCOMPARE_NE(drawn("diffuse = tex2D(_Map, s.uv * _Map_ST.zw + _Map_ST.xy);", map), once);
    }

    void warnsOfCodeThatDoesNotRunAsWritten()
    {
        writeScene("for (int i = 0; i < _N; i++) diffuse += _Time.y;",
                   "void surface(inout Surface s) { s.alpha = 0.5; }");
        QCOMPARE(m_here.runLine("inspect a.glint").errors, "");
        QVERIFY(warnings("inspect a.glint --set _N=2000").contains("own.geffect:3: _N is 2000"));
        QVERIFY(warnings("compare a.glint -o a.png --size 64x64 --sweep _N=8,3000")
                    .contains("own.geffect:3: _N is 3000"));

        writeScene("for (int i = 0; i < _E; i++) diffuse++;", "void surf(inout Surface s) {}");
        const QString said = warnings("export a.glint -o out --target glsl");
        QVERIFY2(said.contains("own.geffect:1: nothing calls")
                     && said.contains("own.geffect:3: Glint cannot tell"),
                 qPrintable(said));
    }
};

} // namespace

GLINT_TEST(EffectResultsTest)
#include "effect_results_test.moc"
