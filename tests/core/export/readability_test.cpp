#include "core/documents/documents.h"
#include "core/export/export.h"
#include "tests/support/export_cases.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRegularExpression>

using namespace glint;

namespace {

QStringList tracesIn(const QString &code)
{
    static const QRegularExpression traces(
        R"(\bmy[A-Z]\w*|\b(safePow|safeNormalize|surface|channel)\d\b|\(float[234]\)|\de[-+]0\d|\de\+|\(texel\) \* 0\.5 \+ 0\.5|\bpackNormal\b)");
    QStringList found;
    for (const QRegularExpressionMatch &match : traces.globalMatch(code))
        found.append(match.captured());
    return found;
}

/// Of the functions whose closing brace stands under their first word.
QStringList unusedParametersIn(const QString &code)
{
    static const QRegularExpression function(R"(^( *)(?!else)\w+ (\w+)\(([^()]+)\)[^{;\n]*\{\n([\s\S]*?)^\1\})",
                                             QRegularExpression::MultilineOption);
    static const QRegularExpression parameter(R"((\w+)(?: : \w+)?(?:,|$))");
    QStringList unused;
    for (const QRegularExpressionMatch &match : function.globalMatch(code)) {
        for (const QRegularExpressionMatch &name : parameter.globalMatch(match.captured(3))) {
            if (!match.captured(4).contains(QRegularExpression("\\b" + name.captured(1) + "\\b")))
                unused.append(match.captured(2) + '(' + name.captured(1) + ')');
        }
    }
    return unused;
}

} // namespace

/// Exports of what Glint comes with read as if they were written by hand.
class ReadabilityTest : public QObject
{
    Q_OBJECT

    Assets m_assets;

    void check(const Scene &scene)
    {
        static const QStringList shaders{"frag", "vert", "hlsl", "shader", "gdshader", "fx", "js"};
        QStringList faults;
        for (const Choice &target : exportTargets()) {
            const QList<OutputFile> files = require(makeExport(scene, {target.name}, m_assets)).files;
            for (const OutputFile &file : files) {
                const QString code = shaders.contains(QFileInfo(file.path).suffix()) ? file.bytes : QByteArray();
                for (const QString &fault : tracesIn(code) + unusedParametersIn(code))
                    faults.append(target.name + ": " + fault);
            }
        }
        faults.removeDuplicates();
        faults.removeAll("unity: LightingGlint(viewDir)"); // Unity dictates that signature
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(", ")));
    }

private slots:
    void theChecksFindWhatTheyLookFor()
    {
        QCOMPARE(tracesIn("myTexel safePow2 (float3)0.0 1e-09 f(texel) * 0.5 + 0.5 float3(0.0) 1e-9").size(), 5);
        QCOMPARE(unusedParametersIn("float f(float a, float b) {\n    return a;\n}"), QStringList{"f(b)"});
    }

    void presetsLeaveNoTraces()
    {
        for (const QString name : {"red-plastic", "gold", "wet-stone", "green-glass"}) {
            Problems warnings;
            check(require(openFile(":/presets/materials/" + name + ".gmaterial", m_assets, warnings)));
        }
    }

    void modesLeaveNoTraces()
    {
        for (const QString &name : test::exportCaseNames()) {
            const test::Folder folder;
            if (name != "taken names")
                check(test::openExportCase(name, folder, m_assets));
        }
    }
};

GLINT_TEST(ReadabilityTest)
#include "readability_test.moc"
