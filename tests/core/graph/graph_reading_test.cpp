#include "core/graph/catalog.h"
#include "core/graph/edits/wiring.h"
#include "core/graph/pictures/node_pictures.h"
#include "core/graph/pictures/wire_view.h"
#include "core/graph/shapes.h"
#include "core/language/function_library.h"
#include "core/shading/effect_code.h"
#include "core/shading/effect_tags.h"
#include "core/shading/effects.h"
#include "tests/core/graph/graph_support.h"
#include "tests/support/constructs.h"
#include "tests/support/damage.h"
#include "tests/support/effect_samples.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace glint;
using test::Board;

namespace {

QStringList effectsToRead()
{
    QStringList texts;
    for (const Choice &effect : builtinEffects())
        texts.append(builtinEffect(effect.name).text);
    for (const QString &name : test::constructNames())
        texts.append(test::constructText(name));
    for (const test::Habit &habit : test::hlslHabits())
        texts.append(test::withLighting(habit.body, habit.before));
    for (quint32 seed = 0; seed < 12; ++seed)
        texts.append(test::randomEffect(seed));
    return texts;
}

qsizetype codeNodesIn(const graph::Canvas &canvas)
{
    return std::ranges::count(canvas.nodes, graph::Node::Kind::Code, &graph::Node::kind);
}

} // namespace

class GraphReadingTest : public QObject
{
    Q_OBJECT

private slots:
    void everyEffectPrintsBackToTheSameBehaviour()
    {
        for (const QString &text : effectsToRead()) {
            const graph::Graph read("x", text);
            const QString printed = read.printed();
            VERIFY_OK(parseEffect(printed, printed));
            QVERIFY2(test::isSameBehaviour(text, printed), qPrintable(printed));
            QCOMPARE(graph::Graph("x", printed).printed(), printed);
            QCOMPARE(printed.count("//"), text.count("//"));
            for (const graph::Function &function : read.functions())
                QCOMPARE(graph::printBody(read.bodyOf(function)), graph::textIn(read.code(), function.inside));
        }
    }

    void builtInEffectsRunFromLeftToRightWithoutOverlap()
    {
        for (const Choice &effect : builtinEffects()) {
            const graph::SharedGraph read = graph::Graph::read("x", builtinEffect(effect.name).text).value();
            for (const graph::Function &function : read->functions() + read->branches()) {
                const graph::Canvas canvas = graph::canvasOf(read, function);
                for (const graph::Node &node : canvas.nodes) {
                    QVERIFY2(node.kind != graph::Node::Kind::Code || node.title != "Code"
                                 || node.operation.contains("(s") || node.operation.contains("LETS_"),
                             qPrintable(node.operation));
                    for (const graph::Input &input : node.inputs)
                        QVERIFY(!input.source
                                || boxOf(canvas.nodes[input.source->node]).right() < node.position.x());
                    for (const graph::Node &other : canvas.nodes)
                        QVERIFY(&other == &node || !boundsOf(other).intersects(boundsOf(node)));
                }
            }
        }
    }

    void typesAreTheCompilers()
    {
        qsizetype compared = 0;
        for (const QString &text : effectsToRead()) {
            const graph::Graph read("x", text);
            const EffectCode code("x", text, ColorSpace::Linear, {});
            // The checker wraps a call or an operator in conversions, which have its place too.
            QMultiHash<qsizetype, QString> types;
            for (const auto &declared : code.module().declarations) {
                for (const language::Statement &statement : declared->body)
                    forEachExpression(statement, [&](const language::Expression &e) {
                        types.insert(e.at.offset, e.type.name());
                    });
            }
            for (const graph::Function &function : read.functions()) {
                for (const graph::Term &term : read.bodyOf(function).terms) {
                    const bool isWorkedOut = term.kind != graph::Term::Kind::Number
                                             && term.kind != graph::Term::Kind::Cast && graph::isValue(term.type)
                                             && text[term.offset + 1] != '=';
                    if (term.offset == graph::none || !isWorkedOut || !types.contains(term.offset))
                        continue;
                    QVERIFY2(types.contains(term.offset, term.type.name()),
                             qPrintable(term.type.name() + ": " + text.mid(term.offset, 60)));
                    ++compared;
                }
            }
        }
        QCOMPARE_GT(compared, 3000);
    }

    void namesAndCommentsAreKeptAndALoopIsACodeNode()
    {
        const Board board("Properties { _Steps (\"Steps\", Range(1, 4)) = 2 }\n"
                          "void surface(inout Surface s) {\n"
                          "    // Faces the eye.\n"
                          "    float facing = dot(s.normal, s.view), sum = 0; // two at once\n"
                          "    for (int i = 0; i < _Steps; i++) sum += facing * s.uv.x;\n"
                          "    s.emission.r += sum;\n}\n",
                          "surface");
        QCOMPARE(board.nodes[board.node("facing")].comments, {"Faces the eye."});
        QCOMPARE(board.nodes[board.node("sum")].comments, {"two at once"});
        QCOMPARE(codeNodesIn(board), 1);
        const graph::Node &loop = board.nodes[board.node("Loop")];
        QStringList labels;
        for (const graph::Input &input : loop.inputs)
            labels.append(input.label);
        QCOMPARE(labels, (QStringList{"_Steps", "sum", "facing", "s.uv"}));
        QCOMPARE(board.input(board.in("Loop", "facing")).source, board.out("facing"));
        QCOMPARE(board.input(board.in(".r +=", "value")).source, board.out("Loop"));
        QCOMPARE(board.input(board.in("output", "Emission")).source, board.out(".r +="));
    }

    void aMistakeIsMarkedOnItsNode()
    {
        const Board board(
            "void surface(inout Surface s) {\n    float a = sin(s.uv.x) + nothing;\n    s.albedo = cross(s.uv, s.uv) * a;\n    s.alpha = 1 +;\n}\n",
            "surface");
        QVERIFY(board.nodes[board.node("nothing")].mistake.contains("nothing"));
        QVERIFY(board.nodes[board.node("cross")].mistake.contains("cannot be called"));
        QVERIFY(board.nodes[board.node("Code")].mistake.contains("expected"));
        QVERIFY(board.nodes[board.node("sin")].mistake.isEmpty());
        QVERIFY(!graph::Graph::read("x", "void surface(inout Surface s) { {"));
    }

    void aDamagedOrStaleLayoutCostsOnlyTheLayout()
    {
        Board board(builtinEffect("dissolve").text, "surface");
        board.nodes[board.node("glow")].position = {900, 700};
        board.frames = {{"Line\n*/ \\ \"one\"", {1, 2, 300, 200}}};
        board.take(graph::keepLayout(board));
        const QString text = board.graph->text();
        const QString code = builtinEffect("dissolve").text;
        QCOMPARE(withoutLayout(text), code);
        QCOMPARE(board.nodes[board.node("glow")].position, QPoint(900, 700));
        QCOMPARE(board.frames.first().title, "Line\n*/ \\ \"one\"");

        const Board stale(
            QString(text).replace("float3 place = (", "float3 place = 2 * sin(").replace("clip(remaining);", ""),
            "surface");
        QCOMPARE(stale.nodes[stale.node("glow")].position, QPoint(900, 700));

        QRandomGenerator random(5);
        for (int round = 0; round < 200; ++round) {
            QString damaged = code;
            for (const QString &line : text.sliced(code.size()).split('\n').filter(layoutTag)) {
                const QByteArray rest = test::withDamagedBytes(line.sliced(layoutTag.size() + 1).toUtf8(), random);
                damaged += layoutTag + '[' + QString::fromUtf8(rest).remove('\n').remove('\r') + '\n';
            }
            const Board read(damaged, "surface");
            QCOMPARE(read.graph->code(), code);
            VERIFY_OK(read.graph->checked());
            QCOMPARE(read.input(read.in("clip", "x")).source, read.out("remaining"));
        }
    }

    void anyTextIsReadAndKept()
    {
        static const QStringList scraps{";",          "{",    "}",  "(",      ")",      ",",  "=", "#if 0\n",
                                        "\n#endif\n", "else", "do", "return", "s",      ".",  "[", "]",
                                        "/*",         "*/",   "//", "\"",     "float ", "++", "?", "\\\n"};
        QRandomGenerator random(11);
        const QStringList texts = effectsToRead();
        int readCount = 0;
        for (int round = 0; round < qEnvironmentVariableIntegerValue("GLINT_SEEDS").value_or(600); ++round) {
            QString text = texts[random.bounded(texts.size())].right(3000);
            for (int i = random.bounded(1, 4); i > 0; --i)
                text.replace(random.bounded(text.size() + 1), random.bounded(3),
                             scraps[random.bounded(scraps.size())]);
            const Result<graph::SharedGraph> read = graph::Graph::read("x", text);
            for (const graph::Function &function :
                 read ? (*read)->functions() + (*read)->branches() : QList<graph::Function>()) {
                const graph::Canvas canvas = graph::canvasOf(*read, function);
                QCOMPARE(graph::printBody(canvas.body), graph::textIn((*read)->code(), function.inside));
                std::ignore = graph::removeNodes(canvas, {random.bounded(canvas.nodes.size())});
                ++readCount;
            }
            if (read && (*read)->checked())
                QVERIFY2(test::isSameBehaviour(text, (*read)->printed()), qPrintable(text));
        }
        QCOMPARE_GT(readCount, 100);
    }

    void everyNodeTypeHasHelpAndCanBeAddedAndWired()
    {
        QCOMPARE_GE(graph::nodeTypes().size(), 120);
        const Board lit(test::withLighting("diffuse = 0; specular = 0;"), "lighting");
        const Board moving("[Vertex] void move(inout Vertex v) {}", "move");
        QSet<QString> titles;
        QSet<QString> wirable;
        for (const graph::Offer &offer : offersFor(lit, graph::LooseEnd{{lit.output()}, true}))
            wirable.insert(offer.type.title);
        QCOMPARE_GT(wirable.size(), 120);
        for (const graph::NodeType &type : graph::nodeTypes()) {
            QVERIFY2(type.help.endsWith('.') && !type.group.isEmpty() && !titles.contains(type.title),
                     qPrintable(type.title));
            titles.insert(type.title);
            Board board = type.code.startsWith("v.") ? moving : lit;
            const graph::Port output{board.output()};
            board.add(type.title,
                      wirable.contains(type.title) ? std::optional(graph::LooseEnd{output, true}) : std::nullopt);
            QCOMPARE(codeNodesIn(board), 0);
            QVERIFY2(board.nodes.size() > 1, qPrintable(type.title));
        }
        for (const language::Module &file : language::parsedLibraryFiles())
            QVERIFY(std::ranges::contains(graph::nodeTypes(), file.file, &graph::NodeType::include));
    }

    void picturesShowEachNodesValue()
    {
        const QString text =
            "Properties { _Gain (\"\", Float) = 1 }\n"
            "float half_of(float x) { return 0.5 * x; }\n"
            "void surface(inout Surface s) { float2 ramp = s.uv * _Gain; s.albedo = half_of(saturate(s.normal.y)) + ramp.x; }";
        const Look look{.effect = parseEffect("x", text).value(), .values = {{"_Gain", 0.5}}};
        Assets assets;
        const Board board(text, "surface");
        const graph::Pictures pictures =
            graph::drawPictures(board, look, ColorSpace::Gamma, assets, [] { return true; });
        QCOMPARE(pictures.size(), 4);
        QCOMPARE(pictures[board.node("ramp")].pixel(63, 63), qRgb(127, 1, 0));
        QCOMPARE(qAlpha(pictures[board.node("saturate")].pixel(0, 0)), 0);
        QCOMPARE(pictures[board.node("saturate")].pixel(32, 16), qRgb(124, 124, 124));

        const Board helper(text, "half_of");
        QCOMPARE(
            graph::drawPictures(helper, look, ColorSpace::Gamma, assets, [] { return true; })[helper.node("*")]
                .pixel(32, 16),
            qRgb(62, 62, 62));
        QVERIFY(graph::drawPictures(board, look, ColorSpace::Gamma, assets, [] { return false; }).isEmpty());
    }

    void everyHookOfTheBuiltInEffectsHasPicturesAndWiresToShow()
    {
        Assets assets;
        for (const Choice &effect : builtinEffects()) {
            const Look look{.effect = builtinEffect(effect.name)};
            const graph::SharedGraph read = graph::Graph::read("x", look.effect.text).value();
            for (const graph::Function &function : read->functions() + read->branches()) {
                const graph::Canvas canvas = graph::canvasOf(read, function);
                const auto pictured = std::ranges::find_if(canvas.nodes, &graph::Node::showsPicture);
                if (pictured == canvas.nodes.end())
                    continue;
                const Result<graph::WireView> view = graph::wireViewOf(canvas, {pictured - canvas.nodes.begin()});
                QVERIFY2(view.has_value(), qPrintable(function.key + view.error_or(Problem()).cause));
                int rows = 0;
                QVERIFY2(!function.hook || function.isBranch()
                             || !graph::drawPictures(canvas, look, ColorSpace::Linear, assets,
                                                     [&] { return ++rows % 3 != 0; })
                                     .isEmpty(),
                         qPrintable(effect.name + function.key));
            }
        }
    }
};

GLINT_TEST(GraphReadingTest)
#include "graph_reading_test.moc"
