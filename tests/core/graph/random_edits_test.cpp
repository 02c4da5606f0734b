#include "core/base/text.h"
#include "core/graph/edits/clipboard.h"
#include "core/graph/edits/constants.h"
#include "core/graph/edits/folding.h"
#include "core/graph/edits/wiring.h"
#include "core/shading/effects.h"
#include "tests/core/graph/graph_support.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace glint;

namespace {

using graph::Canvas;
using graph::NodeId;
using graph::Port;
using NodeKind = graph::Node::Kind;

/// Says what a socket's value is made of, whatever the names and the order of the statements.
class Recipes
{
public:
    explicit Recipes(const Canvas &canvas) : m_canvas(canvas) {}

    QString of(const graph::Input &input)
    {
        if (!input.source)
            return input.constant.isEmpty() ? input.place : QString("k");
        const graph::Output &output = m_canvas.output(*input.source);
        const bool isOneOfSeveral = !output.label.isEmpty();
        return of(input.source->node)
               + (isOneOfSeveral ? '>' + output.place.section('.', 1) + output.type.name() : QString());
    }

    QString of(NodeId id)
    {
        if (m_known.contains(id))
            return m_known[id];
        const graph::Node &node = m_canvas.nodes[id];
        QStringList parts;
        for (const graph::Input &input : node.inputs)
            parts.append(of(input));
        if (node.kind == NodeKind::Code) { // two sockets become one when they get the same variable
            parts.sort();
            parts.removeDuplicates();
        }
        const bool isConstant = node.kind == NodeKind::Constant
                                || (node.operation.startsWith("float") && parts.count("k") == parts.size());
        return m_known[id] = isConstant || node.operation == "variable" ? QString("k")
                             : node.isSource()                          ? node.operation
                             : node.kind == NodeKind::Variable          ? parts.join('&')
                             : node.kind == NodeKind::Swizzle
                                 ? parts[0] + node.operation
                                 : node.title.section(' ', 0, node.kind == NodeKind::Code ? 0 : -1)
                                       + QString::number(qHash(parts.join(',')), 36);
    }

    QStringList all(const std::function<bool(NodeId)> &counts = [](NodeId) { return true; })
    {
        QStringList recipes;
        for (NodeId id = 0; id < m_canvas.nodes.size(); ++id) {
            const NodeKind kind = m_canvas.nodes[id].kind;
            if ((kind == NodeKind::Operation || kind == NodeKind::Code || kind == NodeKind::Output) && counts(id)
                && of(id) != "k")
                recipes.append(of(id));
        }
        recipes.sort();
        return recipes;
    }

private:
    const Canvas &m_canvas;
    QHash<NodeId, QString> m_known;
};

/// The effect with the function written out from what the canvas shows, a variable for each node, by none of the
/// graph's own printing. Nothing if it has a node that is not a plain operation.
std::optional<QString> asDrawn(const Canvas &canvas)
{
    const auto valueOf = [&](const graph::Input &input) {
        QStringList numbers;
        for (const double number : input.constant)
            numbers.append(numberText(number)
                           + (input.type.base == graph::Base::Float && number == int(number) ? ".0" : ""));
        return input.source ? QString("n%1").arg(input.source->node)
                            : input.type.name() + '(' + numbers.join(", ") + ')';
    };
    QString body;
    for (NodeId id = 0; id < canvas.output(); ++id) {
        const graph::Node &node = canvas.nodes[id];
        QStringList in;
        std::ranges::transform(node.inputs, std::back_inserter(in), valueOf);
        const QString &op = node.operation;
        if (node.kind == NodeKind::Code || node.outputs.size() != 1 || !node.outputs[0].label.isEmpty()
            || !graph::isValue(node.outputs[0].type) || op == "[")
            return std::nullopt;
        const QString value = node.isSource()                    ? op
                              : op == "variable"                 ? QString("0")
                              : node.kind == NodeKind::Swizzle   ? in[0] + op
                              : node.kind != NodeKind::Operation ? in[0]
                              : op == "?"                        ? in[0] + " ? " + in[1] + " : " + in[2]
                              : op[0].isLetter() || op[0] == '(' ? op + '(' + in.join(", ") + ')'
                              : in.size() == 1                   ? op.first(1) + in[0]
                                                                 : in.join(' ' + op + ' ');
        body += QString("%1 n%2 = %3;\n").arg(node.outputs[0].type.name()).arg(id).arg(value);
    }
    for (const graph::Input &input : canvas.nodes.last().inputs) {
        if (input.source || !input.constant.isEmpty())
            body += (input.place.isEmpty() ? "return " : input.place + " = ") + valueOf(input) + ";\n";
    }
    return graph::replaced(canvas.graph->code(), canvas.function.inside, body);
}

QString randomStatement(QRandomGenerator &random)
{
    const auto pick = [&](const QStringList &words) { return words[random.bounded(words.size())]; };
    const QStringList places{"a", "b", "c", "s.albedo", "s.emission", "s.normal", "s.alpha"};
    const std::function<QString(int)> value = [&](int depth) -> QString {
        if (depth == 0)
            return pick(places + QStringList{"0.3", "2", "-1.5", "_Gain", "s.uv.x", "float3(1, 0.5, 0.2)"});
        QString form = pick({"@ + @", "@ - @", "(@) * (@)", "sin(@)", "lerp(@, @, 0.25)", "dot(@, @)", "-(@)",
                             "max(@,@)", "bend(@)", "(@).x"});
        while (form.contains('@'))
            form.replace(form.indexOf('@'), 1, value(random.bounded(depth)));
        return form;
    };
    const QString statement =
        pick(places) + pick({" = ", " = ", " += ", " *= "}) + value(2) + pick({";", ";", ";", "; // note"});
    return random.bounded(12) > 0 ? statement
                                  : pick({"if (c > 0.4) ", "for (int i = 0; i < 2; i++) ", "mark(s); ",
                                          "b.y = c; ", "if (c > 9) return; "})
                                        + statement;
}

QString randomSurface(QRandomGenerator &random)
{
    QString text =
        "Properties {\n    _Gain (\"Gain\", Range(0, 2)) = 0.7\n}\n\n"
        "float3 bend(float3 p) {\n    p = p.yzx * 0.5;\n    return p + _Gain;\n}\n\n"
        "void mark(inout Surface s) {\n    s.emission += s.albedo * s.alpha;\n}\n\n"
        "void surface(inout Surface s) {\n    float3 a = s.position;\n    float3 b = s.view * 2;\n    float c = s.uv.y;\n";
    for (int i = 0; i < 5; ++i)
        text += "    " + randomStatement(random) + '\n';
    return text + "}\n";
}

/// Makes one random edit after another, and says what is wrong with each.
class Monkey
{
public:
    Monkey(quint32 seed, const QString &text, const QString &key) : m_random(seed), m_board(text, key) {}

    QString act()
    {
        const test::Board before = m_board;
        const int choice = m_random.bounded(12);
        QString fault = choice < 4    ? rewire()
                        : choice == 4 ? cutOrRemove()
                        : choice == 5 ? retype()
                                      : rearrange(choice - 6);
        if (const std::optional<QString> drawn = asDrawn(m_board); drawn && fault.isEmpty()) {
            ++drawnCount;
            fault = test::isSameBehaviour(*drawn, m_board.graph->text())
                        ? QString()
                        : "the text is not what is drawn:\n" + *drawn;
        }
        return fault.isEmpty() ? fault
                               : fault + "\nbefore:\n" + before.statements() + "\nafter:\n" + m_board.statements();
    }

    int editCount = 0;
    int drawnCount = 0;

private:
    NodeId anyNode() { return m_random.bounded(m_board.nodes.size()); }

    std::optional<Port> anyInput()
    {
        const NodeId node = m_random.bounded(5) == 0 ? m_board.output() : anyNode();
        const qsizetype count = m_board.nodes[node].inputs.size();
        return count > 0 ? std::optional(Port{node, m_random.bounded(count)}) : std::nullopt;
    }

    bool take(const Result<graph::Edit> &edit)
    {
        if (edit)
            m_board.take(edit);
        editCount += int(edit.has_value());
        return edit.has_value();
    }

    /// The new canvas must be the old one with that one wire changed.
    QString rewire()
    {
        const Port from{anyNode()};
        const std::optional<Port> to = anyInput();
        if (!to || m_board.nodes[from.node].outputs.isEmpty())
            return {};
        if (const graph::Type wanted = m_board.input(*to).wanted;
            wanted != graph::Type() && wanted.size < m_board.output(from).type.size)
            return {};
        Canvas expected = m_board;
        expected.nodes[to->node].inputs[to->index].source = from;
        const QString what = m_board.nodes[from.node].operation + " to " + m_board.nodes[to->node].operation + ' '
                             + m_board.input(*to).label;
        const bool isCycle = m_board.feeds(to->node, from.node);
        if (!take(link(m_board, {from, *to})))
            return {};
        return !isCycle && Recipes(expected).all() == Recipes(m_board).all() ? QString()
                                                                             : "a wrong link from " + what;
    }

    /// What does not depend on the node must stay as it is.
    QString cutOrRemove()
    {
        const Canvas old = m_board;
        const std::optional<Port> input = m_random.bounded(2) == 0 ? anyInput() : std::nullopt;
        const NodeId node = input ? input->node : anyNode();
        if (!take(input ? unlink(old, *input) : removeNodes(old, {node})))
            return {};
        const QStringList kept = Recipes(old).all([&](NodeId id) { return !old.feeds(node, id); });
        const bool isGone = input || old.nodes[node].kind != NodeKind::Operation
                            || Recipes(m_board).all().size() < Recipes(old).all().size()
                            || Recipes(old).of(node) == "k";
        return isGone && std::ranges::includes(Recipes(m_board).all(), kept)
                   ? QString()
                   : "other nodes changed with " + old.nodes[node].operation;
    }

    QString retype()
    {
        QStringList lines = m_board.statements().split('\n');
        const qsizetype line = m_random.bounded(lines.size());
        if (m_random.bounded(2) == 0)
            lines.insert(line + 1, randomStatement(m_random));
        else
            lines.move(line, m_random.bounded(lines.size()));
        const QString code = graph::replaced(m_board.graph->code(), m_board.function.inside,
                                             "\n    " + lines.join("\n    ") + '\n');
        if (parseEffect("x", code))
            take(graph::Edit{m_board.graph->with(code, m_board.graph->layout())});
        return {};
    }

    /// None of these may change what the effect does.
    QString rearrange(int choice)
    {
        const Canvas old = m_board;
        const NodeId node = anyNode();
        graph::Nodes some{node};
        for (const graph::Input &input : old.nodes[node].inputs)
            some.insert(input.source ? input.source->node : anyNode());
        const bool acts = std::ranges::any_of(some, [&](NodeId id) {
            return old.nodes[id].step != graph::none
                   && old.body.steps[old.nodes[id].step].kind == graph::Step::Kind::Action;
        });
        const auto call = std::ranges::find_if(old.nodes, [&](const graph::Node &one) {
            return !one.function.isEmpty() && m_random.bounded(2) == 0;
        });
        const std::optional<Port> input = anyInput();
        if (choice == 0)
            take(fold(old, some, "part"));
        else if (choice == 1 && call != old.nodes.end())
            take(unfold(old, call - old.nodes.begin()));
        else if (choice == 2 && input)
            take(makeProperty(old, *input));
        else if (choice == 3)
            take(m_random.bounded(2) == 0 ? renameNode(old, node, QString("name%1").arg(editCount))
                                          : commentOn(old, node, "A remark."));
        else if (choice == 4 && !acts)
            take(m_random.bounded(2) == 0 ? duplicate(old, some)
                                          : copyNodes(old, some).and_then([&](const graph::Copied &copied) {
                                                return paste(old, copied.effect, {});
                                            }));
        else if (choice == 5 && !old.nodes[node].outputs.isEmpty())
            addAfter(node);
        return test::isSameBehaviour(old.graph->text(), m_board.graph->text())
                   ? QString()
                   : QString("edit %1 at %2 changed the effect").arg(choice).arg(old.nodes[node].operation);
    }

    void addAfter(NodeId node)
    {
        const graph::LooseEnd end{{node}};
        const QList<graph::Offer> offers = offersFor(m_board, end);
        if (const graph::Offer offer = offers.value(m_random.bounded(offers.size() + 1));
            !offer.type.name.isEmpty())
            take(addNode(m_board, offer, {}, end));
    }

    QRandomGenerator m_random;
    test::Board m_board;
};

} // namespace

class RandomEditsTest : public QObject
{
    Q_OBJECT

private slots:
    void theGraphAndTheTextAgree()
    {
        const int seeds = int(qEnvironmentVariableIntegerValue("GLINT_SEEDS").value_or(40));
        int edits = 0;
        int drawn = 0;
        for (int seed = 0; seed < seeds; ++seed) {
            QRandomGenerator random(seed);
            const QString builtIn = builtinEffect(builtinEffects()[seed / 4 % builtinEffects().size()].name).text;
            const graph::Graph read("x", builtIn);
            const QList<graph::Function> functions = read.functions() + read.branches();
            Monkey monkey = seed % 4 == 0 ? Monkey(seed, builtIn, functions[random.bounded(functions.size())].key)
                                          : Monkey(seed, randomSurface(random), "surface");
            for (int round = 0; round < 30; ++round) {
                const QString fault = monkey.act();
                if (!fault.isEmpty())
                    qWarning("%s", qPrintable(fault));
                QVERIFY2(fault.isEmpty(), qPrintable(QString("seed %1, round %2").arg(seed).arg(round)));
            }
            edits += monkey.editCount;
            drawn += monkey.drawnCount;
        }
        qInfo("%d edits, %d canvases written out", edits, drawn);
        QCOMPARE_GT(edits, 10 * seeds);
        QCOMPARE_GT(drawn, 5 * seeds);
    }
};

GLINT_TEST(RandomEditsTest)
#include "random_edits_test.moc"
