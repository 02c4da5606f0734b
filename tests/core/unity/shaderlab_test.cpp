#include "core/conversion/conversion.h"
#include "core/conversion/pasted_code.h"
#include "core/shaderlab/shaderlab.h"
#include "core/unity/shader_file.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace glint;
namespace shaderlab = glint::unity::shaderlab;

namespace {

const QString everyConstruct =
    "Shader \"A/B\" {\n"
    "Properties { [HDR] _Glow (\"G\", Color) = (1, 2, 3) _Map (\"M\", 2D) = \"bump\" {} }\n"
    "HLSLINCLUDE shared { \" ENDHLSL\n"
    "category { Tags { \"Queue\" = \"Transparent+1\" } ZWrite Off\n"
    "SubShader { LOD 200 /* Pass { */ GrabPass { \"_Behind\" }\n"
    "  Pass { Name \"One\" Tags { \"LightMode\"=\"ForwardBase\" }\n"
    "    Blend One [_Dst], One Zero Offset -1, -0.5\n"
    "    Stencil { Ref 2 Pass Replace }\n"
    "    CGPROGRAM first ENDCG }\n"
    "  pass { GLSLPROGRAM second ENDGLSL } } }\n"
    "SubShader { UsePass \"C/D\" }\n"
    "Fallback Off }";

QString spelt(const QList<shaderlab::Command> &commands)
{
    QStringList texts;
    for (const shaderlab::Command &command : commands) {
        texts.append((QStringList{command.name} + command.arguments).join(' '));
        if (!command.members.isEmpty())
            texts.last() += " {" + spelt(command.members) + '}';
    }
    return texts.join("; ");
}

QString textIn(const QString &text, shaderlab::Span span)
{
    return text.sliced(span.from, span.to - span.from);
}

bool standsAt(const QString &text, const shaderlab::Position &at, const QString &word)
{
    return text.mid(at.offset).startsWith(word) && text.first(at.offset).count('\n') + 1 == at.line;
}

/// Whether each position in the tree leads to the text that the tree has for it.
bool positionsHold(const shaderlab::File &file, const QString &text)
{
    bool holds = true;
    for (const shaderlab::Declaration &declared : file.properties)
        holds &= standsAt(text, declared.at, declared.property.name) && textIn(text, declared.span).contains('=');
    for (const shaderlab::Scope *scope : file.scopes()) {
        for (const shaderlab::Command &command : scope->commands)
            holds &= standsAt(text, command.at, command.name);
    }
    for (const shaderlab::Program &program : file.allPrograms()) {
        const QString opening = textIn(text, {program.at.offset, program.code.from});
        holds &= opening.endsWith(program.isInclude ? "INCLUDE" : "PROGRAM")
                 && (program.code.to == text.size() || text.sliced(program.code.to).startsWith("END"));
    }
    return holds;
}

QString damaged(QString text, QRandomGenerator &random)
{
    static const QStringList pieces{"{",
                                    "}",
                                    "\"",
                                    "/*",
                                    QString(2, '/'),
                                    "\n",
                                    "[",
                                    "=",
                                    " Pass {",
                                    " SubShader {",
                                    " Tags {",
                                    " Category {",
                                    " Properties ",
                                    " CGPROGRAM ",
                                    " ENDCG ",
                                    QString(QChar(0)),
                                    "\u00e9"};
    for (int edits = 1 + random.bounded(4); edits > 0; --edits) {
        const qsizetype at = random.bounded(text.size() + 1);
        if (random.bounded(2))
            text.insert(at, pieces[random.bounded(pieces.size())]);
        else
            text.remove(at, random.bounded(30));
    }
    return text;
}

} // namespace

class ShaderLabTest : public QObject
{
    Q_OBJECT

private slots:
    void givesTheWholeTree()
    {
        const shaderlab::File file = shaderlab::parse("a", everyConstruct);
        QCOMPARE(file.name, "A/B");
        QVERIFY(!file.unclosedAt && positionsHold(file, everyConstruct));
        QCOMPARE(file.properties.size(), 2);
        QCOMPARE(textIn(everyConstruct, file.properties[0].span), "[HDR] _Glow (\"G\", Color) = (1, 2, 3) ");
        QCOMPARE(spelt(file.commands), "Fallback Off");
        QCOMPARE(file.subShaders.size(), 2);
        QCOMPARE(spelt(file.subShaders[1].commands), "UsePass \"C/D\"");

        const shaderlab::SubShader &first = file.subShaders[0];
        QCOMPARE(first.tags.value(0).value, "Transparent+1");
        QCOMPARE(spelt(first.commands), "ZWrite Off; LOD 200; GrabPass {\"_Behind\"}");
        QCOMPARE(first.passes.size(), 2);
        QCOMPARE(first.passes[0].tags.value(0).name, "LightMode");
        QCOMPARE(spelt(first.passes[0].commands),
                 "Name \"One\"; Blend One [_Dst] , One Zero; Offset -1 , -0.5; Stencil {Ref 2; Pass Replace}");
        QCOMPARE(first.passes[1].at.line, 10);
        QCOMPARE(first.passes[1].programs.value(0).language, shaderlab::Program::Language::Glsl);

        QStringList programs;
        for (const shaderlab::Program &program : file.allPrograms())
            programs.append(textIn(everyConstruct, program.code).trimmed());
        QCOMPARE(programs, QStringList({"shared { \"", "first", "second"}));
    }

    void cullingIsThatOfTheSurface_data()
    {
        QTest::addColumn<QString>("body"); // "@" stands for a surface program
        QTest::addColumn<bool>("isTwoSided");
        QTest::newRow("unstated") << "SubShader { @ }" << false;
        QTest::newRow("the SubShader's") << "SubShader { ZWrite On cull off LOD 1 @ }" << true;
        QTest::newRow("the Category's") << "Category { Cull Off SubShader { @ } }" << true;
        QTest::newRow("over the Category's") << "Category { Cull Off SubShader { Cull Back @ } }" << false;
        QTest::newRow("an outline before") << "SubShader { Pass { Cull Off } @ }" << false;
        QTest::newRow("a shadow pass after") << "SubShader { @ Pass { } Pass { Cull Off } }" << false;
        QTest::newRow("beside an outline") << "SubShader { Cull Off Pass { Cull Front } @ }" << true;
        QTest::newRow("a later SubShader") << "SubShader { @ } SubShader { Cull Off Pass { } }" << false;
        QTest::newRow("a second surface") << "SubShader { Cull Back @ Cull Off @ }" << false;
        QTest::newRow("in a name") << "SubShader { @ } Fallback \"Cull Off\"" << false;
        QTest::newRow("in a comment") << "SubShader { /* Cull Off */ @ }" << false;
        QTest::newRow("the first pass") << "SubShader { Pass { Cull Off } Pass { Cull Back } }" << true;
        QTest::newRow("inherited by a pass") << "SubShader { Cull Off Pass { } }" << true;
        QTest::newRow("replaced by a pass") << "SubShader { Cull Off Pass { Cull Back } }" << false;
    }

    void cullingIsThatOfTheSurface()
    {
        QFETCH(QString, body);
        QFETCH(bool, isTwoSided);
        const QString surface = "CGPROGRAM\n#pragma surface surf Lambert\nstruct Input { float2 uv_MainTex; };\n"
                                "void surf(Input IN, inout SurfaceOutput o) { o.Albedo = 1; }\nENDCG\n";
        const QString text = "Shader \"A\" { " + QString(body).replace('@', surface) + " }";
        Problems warnings;
        QCOMPARE(unity::readShader({"a", text.toUtf8()}, warnings).twoSided, isTwoSided);
        if (!body.contains('@'))
            return;
        const auto converted = unity::convertToEffect(require(unity::lookOfPastedCode("a", text)), {}, "b");
        VERIFY_OK(converted);
        QCOMPARE(converted->look.effect.text.contains("Pass { Cull Off }"), isTwoSided);
    }

    void sizeIsBounded()
    {
        const auto parsed = [](const QString &piece) {
            return attempt([&] { return shaderlab::parse("a", "Shader \"A\" {" + piece.repeated(100'000)); });
        };
        VERIFY_PROBLEM(parsed("{"), "nested deeper than the limit");
        VERIFY_PROBLEM(parsed("SubShader {}"), "more SubShaders than the limit");
    }

    void damagedTextGivesATreeOrAPlace()
    {
        constexpr int rounds = 3000;
        int trees = 0;
        for (quint32 seed = 0; seed < rounds; ++seed) {
            QRandomGenerator random(seed);
            const QString text = damaged(everyConstruct, random);
            const auto file = attempt([&] { return shaderlab::parse("a", text); });
            QVERIFY2(file ? positionsHold(*file, text) : file.error().place.line > 0, qPrintable(text));
            trees += int(file.has_value());
            const auto saved = attempt([&] { return unity::shaderWith({"a", text.toUtf8()}, {}); });
            QCOMPARE(saved.value_or(text.toUtf8()), text.toUtf8());
        }
        QVERIFY(trees > rounds / 4 && trees < rounds);
    }
};

GLINT_TEST(ShaderLabTest)
#include "shaderlab_test.moc"
