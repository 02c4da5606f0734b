#include "core/graph/edits/clipboard.h"
#include "core/graph/edits/constants.h"
#include "core/graph/edits/folding.h"
#include "core/graph/edits/wiring.h"
#include "core/graph/tidying.h"
#include "core/shading/effects.h"
#include "tests/core/graph/graph_support.h"
#include "tests/support/suite.h"

using namespace glint;
using graph::LooseEnd;
using test::Board;
using test::surfaceWith;

class GraphEditsTest : public QObject
{
    Q_OBJECT

private slots:
    void whatIsBuiltFromNodesReadsAsIfItWereTyped()
    {
        Board board("void surface(inout Surface s) {\n}\n", "surface");
        board.add("Multiply", LooseEnd{board.in("output", "Emission"), true});
        board.add("Fresnel", LooseEnd{board.in("*", "a"), true});
        board.add("Glow property", LooseEnd{board.in("*", "b"), true});
        board.take(makeProperty(board, board.in("Fresnel", "power")));
        board.take(renameNode(board, board.node("Fresnel"), "Rim light"));
        board.take(commentOn(board, board.node("rimLight"), "Bright at the edge. \\"));
        QCOMPARE(board.graph->code(), "#include \"glint/brdf.hlsl\"\n\n"
                                      "Properties {\n"
                                      "    [HDR] _Glow (\"Glow\", Color) = (3, 1, 0.2, 1)\n"
                                      "    _FresnelPower (\"Fresnel power\", Range(0, 10)) = 3\n"
                                      "}\n\n"
                                      "void surface(inout Surface s) {\n"
                                      "    // Bright at the edge.\n"
                                      "    float rimLight = fresnelRim(s.normal, s.view, _FresnelPower);\n"
                                      "    s.emission = rimLight * _Glow.rgb;\n"
                                      "}\n");
    }

    void anEditRewritesOnlyTheStatementsThatItTouches()
    {
        Board board = surfaceWith(
            "float a=s.uv.x*2.f ;  // odd\n\n/* why */ float b = ( a+1 ), c = 3;\ns.albedo=b*c;\ns.alpha = max(a,/* least */.25);");
        board.take(setConstant(board, board.in("max", "b"), {0.5}));
        QCOMPARE(
            board.statements(),
            "float a=s.uv.x*2.f ;  // odd\n\n/* why */ float b = ( a+1 ), c = 3;\ns.albedo=b*c;\n/* least */\ns.alpha = max(a, 0.5);");
        board.take(setConstant(board, board.in("c", {}), {4}));
        QCOMPARE(
            board.statements(),
            "float a=s.uv.x*2.f ;  // odd\n\n/* why */ float b = (a + 1);\nfloat c = 4.0;\ns.albedo=b*c;\n/* least */\ns.alpha = max(a, 0.5);");
    }

    void windowsLineEndsStay()
    {
        Board board("void surface(inout Surface s) {\r\n\ts.alpha = 1;\r\n}\r\n", "surface");
        board.add("Time");
        QVERIFY(board.graph->text().startsWith(
            "void surface(inout Surface s) {\r\n\tfloat seconds = _Time.y;\r\n\ts.alpha = 1;\r\n}\r\n"));
        QCOMPARE(board.graph->text().count('\n'), board.graph->text().count("\r\n"));
    }

    void aSharedValueGetsANameAndLosesItAgain()
    {
        Board board = surfaceWith("s.albedo = 2 * sin(s.uv.x);\ns.alpha = 1 - 0.5;");
        board.wire(board.out("sin"), board.in("-", "b"));
        QCOMPARE(board.statements(), "float sine = sin(s.uv.x);\ns.albedo = 2 * sine;\ns.alpha = 1 - sine;");
        board.take(unlink(board, board.in("*", "b")));
        QCOMPARE(board.statements(), "s.albedo = 2 * 1.0;\ns.alpha = 1 - sin(s.uv.x);");
    }

    void aWireKeepsItsValueThoughTheVariableChanges()
    {
        Board board = surfaceWith("s.albedo *= 2;\ns.emission = s.albedo + 1;");
        board.wire(board.out("s.albedo"), board.in("+", "b"));
        QCOMPARE(board.nodes[board.input(board.in("+", "b")).source->node].operation, "*");
        board.wire(*board.input(board.in("*", "a")).source, board.in("+", "b"));
        QCOMPARE(board.statements(),
                 "float3 oldAlbedo = s.albedo;\ns.albedo *= 2;\ns.emission = s.albedo + oldAlbedo;");
    }

    void statementsMoveAndTypesFollow()
    {
        Board board = surfaceWith("float a = 2 * s.uv.x;\ns.albedo = a;\nfloat3 b = abs(s.normal);");
        board.wire(board.out("b"), board.in("a", "b"));
        QCOMPARE(board.statements(), "float3 b = abs(s.normal);\nfloat3 a = 2 * b;\ns.albedo = a;");
        board.wire(board.out("b"), board.in("output", "Alpha"));
        QVERIFY(board.statements().endsWith("s.alpha = b.x;"));
    }

    void impossibleLinksAreRefused()
    {
        const Board board = surfaceWith(
            "float2 a = s.uv * 2;\nfloat4 b = tex2D(_MainTex, a);\ns.albedo = b.z * length(s.normal);");
        QVERIFY(refusalOf(board, board.out("b"), board.in("a", "b")).contains("loop"));
        QVERIFY(refusalOf(board, board.out("a"), board.in("a", "b")).contains("loop"));
        QCOMPARE(refusalOf(board, board.out("a"), board.in("output", "Normal")),
                 "This input takes a float3, not a float2.");
        QVERIFY(!refusalOf(board, board.out("_MainTex"), board.in("length", "vector")).isEmpty());
        QCOMPARE(refusalOf(board, board.out("a"), {board.node(".z")}), "A float2 has no .z.");
        const Board moving("[Vertex] void move(inout Vertex v) {}", "move");
        const QList<graph::Offer> offers = offersFor(moving);
        const auto titled = [&](const QString &title) {
            return *std::ranges::find(offers, title, [](const graph::Offer &one) { return one.type.title; });
        };
        VERIFY_PROBLEM(addNode(moving, titled("Pixel width"), {}), "would not compile");
        VERIFY_PROBLEM(addNode(moving, titled("Lambert"), {}), "Lighting canvas");
    }

    void theSearchIsFilteredByType()
    {
        const Board board = surfaceWith("float2 a = s.uv * 2;");
        const auto isOffered = [&](const QString &title, LooseEnd end) {
            return std::ranges::contains(offersFor(board, end), title,
                                         [](const graph::Offer &offer) { return offer.type.title; });
        };
        QVERIFY(isOffered("Rotate UVs", {board.out("a")}) && isOffered("Sine", {board.out("a")}));
        QVERIFY(!isOffered("Cross product", {board.out("a")}) && !isOffered("Z or blue", {board.out("a")})
                && !isOffered("Time", {board.out("a")}));
        QVERIFY(isOffered("Texture", {board.in("output", "Albedo"), true})
                && !isOffered("UV", {board.in("output", "Albedo"), true}));
    }

    void aCodeNodesSocketsTakeOtherWires()
    {
        Board board = surfaceWith(
            "float i = s.uv.x;\nfloat k = 2;\nfloat sum = 0;\nfor (int n = 0; n < 3; n++) sum += k * n;\nfloat n = s.uv.y;\ns.alpha = sum;");
        board.wire(board.out("i"), board.in("Loop", "k"));
        QVERIFY(board.statements().contains("sum += i * n;"));
        board.wire(board.out("n"), board.in("Loop", "i")); // the loop has an n of its own
        QVERIFY2(board.statements().contains("sum += oldN * n;"), qPrintable(board.statements()));
        board.wire(board.out("k"), board.in("Loop", "sum"));
        QVERIFY(board.statements().contains("sum = k;\n"));
        board.take(removeNodes(board, {board.node("Loop")}));
        QVERIFY(board.statements().endsWith("s.alpha = sum;") && !board.statements().contains("for"));
    }

    void deletingANodeLeavesNothingOfIt()
    {
        Board board = surfaceWith("s.albedo = tex2D(_MainTex, s.uv).rgb;\ns.alpha = s.uv.x * oops;");
        board.take(removeNodes(board, {board.node("oops")}));
        board.take(removeNodes(board, {board.node("Texture")}));
        QCOMPARE(board.statements(), "s.alpha = s.uv.x * 1.0;");
    }

    void aBranchHasACanvasOfItsOwn()
    {
        const QString text =
            "void surface(inout Surface s) {\n    float k = 2;\n    if (s.alpha > 0.5) {\n        s.albedo *= k;\n    } else {\n    }\n}\n";
        Board board(text, "surface/2");
        QCOMPARE(titleOf(board.function), u"Surface › else");
        board.add("Sine", LooseEnd{board.in("output", "Alpha"), true});
        board.add("k", LooseEnd{board.in("sin", "x"), true});
        QCOMPARE(board.graph->code(), QString(text).replace("else {\n", "else {\n        s.alpha = sin(k);\n"));
        board.take(fold(board, {board.node("sin")}, "wobble"));
        QVERIFY2(board.graph->code().startsWith("float wobble(float k) {\n    return sin(k);\n}\n\nvoid surface"),
                 qPrintable(board.graph->code()));
        const Board whole(board.graph->text(), "surface");
        QCOMPARE(whole.input(whole.in("output", "Alpha")).source->node, whole.node("If"));
    }

    void anOutputCanBeRewiredAndLeftAlone()
    {
        Board board(builtinEffect("blinn-phong").text, "lighting");
        board.wire(board.out("Light colour"), board.in("output", "Diffuse"));
        QVERIFY2(board.statements().contains("diffuse = l.color;") && !board.statements().contains("* diffuse"),
                 qPrintable(board.statements()));
        Board glowing = surfaceWith("s.emission += s.albedo;\ns.emission *= 2;");
        glowing.take(unlink(glowing, glowing.in("output", "Emission")));
        QCOMPARE(glowing.statements(), "float3 product = (s.emission + s.albedo) * 2;");
        glowing.take(removeNodes(glowing, graph::allOf(glowing.nodes)));
        QCOMPARE(glowing.statements(), "");
    }

    void aSelectionFoldsIntoAFunctionAndOpensAgain()
    {
        const QString text = builtinEffect("rim-light").text;
        Board board(text, "surface");
        const QPoint position = board.nodes[board.node("dot")].position;
        board.take(fold(board, {board.node("dot"), board.node("saturate"), board.node("edge"), board.node("pow")},
                        "my rim"));
        QVERIFY2(board.graph->code().contains("float myRim(float3 normal, float3 view) {\n"),
                 qPrintable(board.graph->code()));
        QCOMPARE(board.statements(), "s.emission += _RimColor.rgb * myRim(s.normal, s.view);");
        QVERIFY(test::isSameBehaviour(text, board.graph->text()));

        Board other(board.graph->text(), "lighting");
        other.add("myRim");
        QVERIFY(other.statements().contains("myRim(s.normal, s.view)"));

        board.take(unfold(board, board.node("myRim")));
        QCOMPARE(board.graph->code(), text);
        QCOMPARE(board.nodes[board.node("dot")].position, position);
    }

    void nodesArePastedWithWhatTheyNeed()
    {
        const Board water(builtinEffect("water").text, "surface");
        const graph::Copied copied = copyNodes(water, {water.node("wave"), water.node("first")}).value();
        Board board = surfaceWith("float first = 1;", "float4 waves(float3 p) { return 7; }\n\n");
        const Result<graph::Edit> pasted = paste(board, copied.effect, {500, 500});
        board.take(pasted);
        QCOMPARE(pasted->newProperties, (QStringList{"_WaveLength", "_WaveSpeed"}));
        QCOMPARE(
            board.statements(),
            "float4 wave = waves2(s.position);\nfloat first2 = gradientNoise(float3(0.0, 0.0, 0.0));\nfloat first = 1;");
        QVERIFY(board.graph->code().contains("// One train of waves"));

        Board moving("[Vertex] void move(inout Vertex v) {}", "move");
        moving.take(paste(moving, copied.effect, {}));
        QVERIFY(moving.statements().contains("waves(v.worldPosition)"));
        QVERIFY(!paste(moving, "no nodes {", {}));
    }

    void anyConstantBecomesAPropertyWithTheSamePicture()
    {
        const Board board = surfaceWith(
            "int n = 7;\nfloat3 tint = float3(0.2, 0.4, 2);\ns.albedo = true ? tint * -0.5 : n / 2;\ns.emission = 0.25;\ns.normal = cross(s.normal, float3(0, 1, 3));");
        int count = 0;
        for (graph::NodeId node = 0; node < board.nodes.size(); ++node) {
            for (qsizetype index = 0; index < board.nodes[node].inputs.size(); ++index) {
                if (board.input({node, index}).constant.isEmpty())
                    continue;
                const Result<graph::Edit> made = makeProperty(board, {node, index});
                VERIFY_OK(made);
                QCOMPARE(made->newProperties.size(), 1);
                QVERIFY2(test::isSameBehaviour(board.graph->text(), made->graph->text()),
                         qPrintable(made->graph->code()));
                VERIFY_OK(makeTunable(board, {node, index}));
                ++count;
            }
        }
        QCOMPARE(count, 7);
    }

    void aPropertyIsRenamedAndRemoved()
    {
        Board board = surfaceWith("");
        board.add("Slider property", LooseEnd{board.in("output", "Alpha"), true});
        board.take(changeProperty(board, "_Amount", "Fade \"out\"", Interval{-1, 2}));
        QVERIFY2(board.graph->code().contains("_FadeOut (\"Fade 'out'\", Range(-1, 2)) = 0.5"),
                 qPrintable(board.graph->code()));
        QCOMPARE(board.statements(), "s.alpha = _FadeOut;");
        board.take(removeProperty(board, "_FadeOut"));
        QVERIFY(!board.graph->code().contains("Fade"));
        VERIFY_PROBLEM(removeProperty(Board(builtinEffect("water").text, "swell"), "_WaveHeight"), "still use");
    }
};

GLINT_TEST(GraphEditsTest)
#include "graph_edits_test.moc"
