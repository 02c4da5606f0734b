#include "core/graph/graph.h"

#include "core/authoring/outline.h"
#include "core/base/problem_list.h"
#include "core/graph/branches.h"
#include "core/graph/code/body_reader.h"
#include "core/graph/code/statements.h"
#include "core/shading/effect_tags.h"
#include "core/shading/effects.h"

namespace glint::graph {
namespace {

using authoring::Lexemes;

const HookKind *hookKindFor(const language::Declaration &function)
{
    const auto found = std::ranges::find_if(hookKinds(), [&](const HookKind &kind) {
        const bool isNamed = function.marks.isEmpty() ? kind.isKnownByName && kind.name == function.name
                                                      : kind.attribute == function.marks[0].name;
        return isNamed && std::cmp_equal(function.parts.size(), kind.parameters.count(',') + 1);
    });
    return found == hookKinds().end() ? nullptr : &*found;
}

/// Goes back over a definition's attributes, and the comment lines right above them.
qsizetype startWithComment(const QString &text, const Lexemes &code, qsizetype first)
{
    while (code.value(first - 1).text == "]" && authoring::partnerOf(code, first - 1) >= 0)
        first = authoring::partnerOf(code, first - 1);
    const qsizetype earliest = first > 0 ? code[first - 1].to() : 0;
    qsizetype start = code[first].from;
    while (start > earliest + 1 && text[start - 1] == '\n') {
        const qsizetype line = text.lastIndexOf('\n', start - 2) + 1;
        if (line < earliest || !QStringView(text).sliced(line).startsWith(u"//")
            || text.sliced(line, start - line).contains("*/"))
            break;
        start = line;
    }
    return start;
}

} // namespace

Result<SharedGraph> Graph::read(const QString &file, const QString &text)
{
    return attempt([&] { return std::make_shared<const Graph>(file, text); });
}

Graph::Graph(QString file, QString text)
    : m_file(std::move(file)), m_text(std::move(text)),
      m_code(QString(m_text).replace("\r\n", "\n").replace('\r', '\n')), m_layout(takeLayout(m_code)),
      m_symbols(std::make_unique<Symbols>(m_file, m_code))
{
    findFunctions();
}

void Graph::findFunctions()
{
    QHash<qsizetype, const language::Declaration *> byOffset;
    for (const auto &declared : m_symbols->module().declarations)
        byOffset.insert(declared->at.offset, declared.get());
    const Lexemes code = authoring::codeOf(m_code);
    QHash<QString, int> namesakes;
    for (const authoring::Definition &definition : authoring::outlineOf(code)) {
        const language::Declaration *declared = byOffset.value(code[definition.named].from);
        if (definition.kind != authoring::Definition::Kind::Function || !declared
            || declared->name != definition.name || code[definition.last].text != "}")
            continue;
        const int count = ++namesakes[declared->name];
        const Function function{
            .key = count == 1 ? declared->name : QString("%1 %2").arg(declared->name).arg(count),
            .declaration = declared,
            .hook = hookKindFor(*declared),
            .pass = declared->marks.value(0).argument,
            .whole = {startWithComment(m_code, code, definition.first), code[definition.last].to()},
            .parameters = {code[definition.named + 1].to(), code[definition.open - 1].from},
            .inside = {code[definition.open].to(), code[definition.last].from},
            .signature = {m_symbols->typeOf(*declared), m_symbols->parametersOf(*declared), declared}};
        if (attempt([&] { rawTokens(m_code, function.inside); }))
            m_functions.append(function);
    }
    // A function with an attribute takes the place of one that only has the name.
    for (Function &function : m_functions) {
        if (function.hook && hook(*function.hook, function.pass) != &function
            && function.declaration->marks.isEmpty())
            function.hook = nullptr;
    }
}

const Function *Graph::function(const QString &key) const
{
    const QList<Function> &all = key.contains('/') ? branches() : m_functions;
    const auto found = std::ranges::find(all, key, &Function::key);
    return found == all.end() ? nullptr : &*found;
}

const QList<Function> &Graph::branches() const
{
    std::call_once(m_hasBranches, [this] {
        for (const Function &function : m_functions)
            m_branches += branchesOf(*this, function);
    });
    return m_branches;
}

QList<const Function *> Graph::branchesIn(const Function &parent, Span span) const
{
    QList<const Function *> found;
    for (const Function &branch : branches()) {
        if (branch.key.section('/', 0, -2) == parent.key && branch.inside.from >= span.from
            && branch.inside.to <= span.to)
            found.append(&branch);
    }
    return found;
}

const Function *Graph::hook(const HookKind &kind, const QString &pass) const
{
    const Function *named = nullptr;
    for (const Function &function : m_functions) {
        const auto isMark = [&](const language::Mark &mark) {
            return mark.name == kind.attribute && mark.argument == pass;
        };
        if (std::ranges::any_of(function.declaration->marks, isMark))
            return &function;
        if (!named && function.hook == &kind && function.pass == pass)
            named = &function;
    }
    return named;
}

Body Graph::bodyOf(const Function &function) const
{
    Body body = readBody(m_code, function.inside, function.signature, *m_symbols);
    applyLayout(body, m_layout.value(function.key));
    return body;
}

const Result<Effect> &Graph::checked() const
{
    std::call_once(m_isChecked, [this] { m_checked = parseEffect(m_file, m_text); });
    return m_checked;
}

QList<Mistake> Graph::mistakes() const
{
    if (checked())
        return {};
    // Layout lines in the middle of a text shift the others.
    const Result<Effect> ofCode = m_text.startsWith(m_code) ? checked() : parseEffect(m_file, m_code);
    QList<Mistake> found;
    for (const Problem &problem : listOf(ofCode.error_or(checked().error()))) {
        qsizetype lineStart = 0;
        for (int line = 1; line < problem.place.line; ++line)
            lineStart = m_code.indexOf('\n', lineStart) + 1;
        found.append({lineStart + problem.place.column - 1, problem.place.line, problem.cause});
    }
    return found;
}

qsizetype Graph::offsetInText(qsizetype offset) const
{
    qsizetype lineStart = 0;
    for (const QString &line : QString(m_text).remove('\r').split('\n')) {
        if (lineStart <= offset && isLayoutLine(line))
            offset += line.size() + 1;
        lineStart += line.size() + 1;
    }
    return offset;
}

QString Graph::textOf(const QString &code, const Layout &layout) const
{
    const QString lines = layoutLines(layout);
    QString text = code + (lines.isEmpty() || code.endsWith('\n') ? "" : "\n") + lines;
    return m_text.contains("\r\n") ? text.replace('\n', "\r\n") : text;
}

SharedGraph Graph::with(const QString &code, const Layout &layout) const
{
    return std::make_shared<const Graph>(m_file, textOf(code, layout));
}

SharedGraph Graph::withHook(const HookKind &kind) const
{
    static const QMap<QString, QString> names{
        {"Vertex", "moveVertex"}, {"Indirect", "addIndirect"}, {"FinalColor", "finishColor"}};
    static const QMap<QString, QString> bodies{{"Lighting", "    diffuse = 0.0;\n    specular = 0.0;\n"},
                                               {"Environment", "    diffuse = 1.0;\n    specular = 0.0;\n"}};
    const QString stem = names.value(kind.attribute, kind.name);
    QString name = stem;
    for (int number = 2; m_symbols->isTaken(name); ++number)
        name = stem + QString::number(number);
    const QString gap = m_code.endsWith("\n\n") || m_code.isEmpty() ? "" : m_code.endsWith('\n') ? "\n" : "\n\n";
    return with(m_code + gap + kind.declaration(name) + " {\n" + bodies.value(kind.attribute) + "}\n", m_layout);
}

QString Graph::printed() const
{
    QString code;
    Layout layout = m_layout;
    layout.removeIf(
        [this](const std::pair<const QString &, FunctionLayout &> &entry) { return !function(entry.first); });
    qsizetype done = 0;
    for (const Function &function : m_functions) {
        const Body body = bodyOf(function);
        code += textIn(m_code, {done, function.inside.from}) + printBody(body, Reprint::All);
        done = function.inside.to;
        layout[function.key].steps = stepLayoutsOf(body);
    }
    return textOf(code + m_code.sliced(done), layout);
}

QString textIn(const QString &text, Span span)
{
    return text.sliced(span.from, span.to - span.from);
}

QString replaced(QString text, Span span, const QString &by)
{
    return text.replace(span.from, span.to - span.from, by);
}

} // namespace glint::graph
