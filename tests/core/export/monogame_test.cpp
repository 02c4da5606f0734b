#include "core/documents/documents.h"
#include "core/export/bundle.h"
#include "core/export/export.h"
#include "core/export/exported_files.h"
#include "tests/support/constructs.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

using namespace glint;

class MonoGameTest : public QObject
{
    Q_OBJECT

    ExportedFiles exported(const QByteArray &members)
    {
        const QString file = m_folder.write("scene.glint", R"({"glint": 1, )" + members + '}');
        Assets assets;
        Problems warnings;
        return ExportedFiles(
            require(makeExport(require(openFile(file, assets, warnings)), {"monogame"}, assets)).files);
    }

    static QStringList captures(const QString &text, const QString &pattern)
    {
        QStringList found;
        for (const QRegularExpressionMatch &match : QRegularExpression(pattern).globalMatch(text))
            found.append(match.captured(1));
        return found;
    }

    test::Folder m_folder;

private slots:
    void propertiesHaveTypesAndFreeNames()
    {
        m_folder.write("kinds.geffect", test::constructText("property-kinds").toUtf8());
        const QString code = exported(R"("materials": {"M": {"effect": "kinds.geffect"}})").text("M.cs");
        QCOMPARE(captures(code, R"(public (\w+ \w+) \{ get; set; \})"),
                 QStringList({"Vector4 Color", "Vector4 EmissionColor", "float Class", "bool Effect2",
                              "float Lighting2", "FogMode2Option FogMode2", "float Level", "Upload2Option Upload2",
                              "int FogModeOption", "float MMaterial2", "Vector4 Vector4", "Vector4 Light",
                              "Vector4 Color2", "float Value2"}));
        QCOMPARE(captures(code, R"((\w+ = -?\d+),)"),
                 QStringList({"Default = 0", "Default2 = 1", "Option2Sides = -2", "Off = 0", "On = 1"}));
        QVERIFY(code.contains("<summary>&lt;b&gt;. &lt;/summary&gt; a &lt; b &amp; c</summary>"));
    }

    void noPropertyHidesAnInheritedMember()
    {
        const QString support = exported(R"("materials": {"M": {}})").text("GlintSupport.cs");
        const QString base = support.section("class Material ", 1).section("class MaterialEffect", 0, 0);
        QStringList names = captures(base, R"(\n {8}(?:public|protected) (?:\w+ )+(\w+))");
        names.removeDuplicates();
        QVERIFY(names.size() > 10);
        const QString effect = "Properties { _%1 (\"\", Float) = 1 } void lighting(Surface s, Light l, "
                               "out float3 diffuse, out float3 specular) { diffuse = _%1; specular = 0; }";
        for (const QString &name : std::as_const(names)) {
            m_folder.write("own.geffect", effect.arg(name).toUtf8());
            const QString code = exported(R"("materials": {"M": {"effect": "own.geffect"}})").text("M.cs");
            QVERIFY2(code.contains("public float " + name + "2 {"), qPrintable(name));
        }
    }

    void classesKeepTheirLettersAndDiffer()
    {
        const ExportedFiles files =
            exported(R"("materials": {"Стена": {}, "café noir": {}, "Cafe-Noir": {}, "+": {}})");
        QStringList classes;
        for (const QString &name : files.names().filter(".cs"))
            classes += captures(files.text(name), R"(class (\S+) : Material)");
        QCOMPARE(classes.join(' '), "GlintMaterial CafeNoir2Material CafeNoirMaterial СтенаMaterial");
    }

    void aLightsNameStaysText()
    {
        const QByteArray name = "\"\\\" }); \\\\\\u2028é\"";
        const QString code =
            exported(R"("materials": {"M": {}}, "nodes": [{"light": {}, "name": )" + name + "}]").text("M.cs");
        QVERIFY(code.contains("Name = \"\\u0022 }); \\u005c\\u2028\\u00e9\",\n"));
    }

    void onlyTheClassDependsOnTheLighting()
    {
        const ExportedFiles plain = exported(R"("materials": {"M": {}})");
        const ExportedFiles lit = exported(R"("materials": {"M": {}}, "sky": {"enabled": true},
            "fog": {"mode": "exp"}, "nodes": [{"light": {"type": "spot"}}])");
        QCOMPARE(lit.text("M.fx"), plain.text("M.fx"));
        QCOMPARE(lit.text("GlintSupport.cs"), plain.text("GlintSupport.cs"));
        QVERIFY(lit.text("M.cs") != plain.text("M.cs"));
    }
};

GLINT_TEST(MonoGameTest)
#include "monogame_test.moc"
