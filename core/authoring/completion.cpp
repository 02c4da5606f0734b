#include "core/authoring/completion.h"

#include "core/authoring/outline.h"
#include "core/language/intrinsics.h"
#include "core/shading/library.h"

#include <QSet>

namespace glint::authoring {
namespace {

using language::Declaration;

Completion described(const Declaration &declared)
{
    QStringList parameters;
    for (const auto &parameter : declared.parts)
        parameters.append(parameter->name);
    return {declared.name, declared.kind == Declaration::Kind::Function ? '(' + parameters.join(", ") + ')'
                                                                        : declared.type.name()};
}

const QList<Completion> &builtinWords()
{
    static const QList<Completion> words = [] {
        QList<Completion> all{{"tex2D", "(texture, uv)"},
                              {"mul", "(a, b)"},
                              {"clip", "(x)"},
                              {"_Time", "float4"},
                              {"PI", "float"},
                              {"Surface"},
                              {"Light"}};
        for (const char *word :
             {"float", "float2", "float3", "float4", "float2x2", "float3x3", "float4x4", "int", "bool", "void",
              "static", "const", "struct", "return", "break", "continue", "discard", "inout", "Properties"})
            all.append({word});
        for (const language::Intrinsic &intrinsic : language::intrinsics())
            all.append({intrinsic.name, '(' + intrinsic.parameters.join(", ") + ')'});
        for (const auto &namesakes : shaderLibrary().helpers)
            all.append(described(*namesakes.first()));
        for (const Property &property : shaderLibrary().surfaceProperties)
            all.append({property.name, property.label});
        std::ranges::sort(all, {}, &Completion::word);
        return all;
    }();
    return words;
}

/// What is declared above a lexeme and not inside another definition, the nearest first.
QList<Variable> inSight(const Lexemes &code, const QList<Definition> &outline, qsizetype index)
{
    QList<Variable> variables = declaredIn(code, 0, index);
    for (const Definition &definition : outline) {
        variables.removeIf([&](const Variable &variable) {
            return variable.index > definition.named && definition.holds(variable.index)
                   && !definition.holds(index);
        });
    }
    std::ranges::reverse(variables);
    return variables;
}

QList<Completion> membersOf(const QString &type, const Lexemes &code, const QList<Definition> &outline)
{
    QList<Completion> members;
    if (const Declaration *builtin = shaderLibrary().prelude.value(type).value(0)) {
        for (const auto &member : builtin->parts)
            members.append(described(*member));
    }
    for (const Definition &definition : outline) {
        if (definition.kind != Definition::Kind::Struct || definition.name != type)
            continue;
        for (const Variable &member : declaredIn(code, definition.open, definition.last))
            members.append({member.name, member.type});
    }
    return members;
}

QList<Completion> candidatesAt(const Lexemes &code, qsizetype index)
{
    const QList<Definition> outline = outlineOf(code);
    // The end of an unfinished text still belongs to its last function.
    const QList<Variable> variables = inSight(code, outline, std::min(index, code.size() - 1));
    if (code.value(index - 1).text == ".") {
        const auto owner = std::ranges::find(variables, code.value(index - 2).text, &Variable::name);
        return owner == variables.end() ? QList<Completion>() : membersOf(owner->type, code, outline);
    }

    QList<Completion> candidates;
    for (const Variable &variable : variables)
        candidates.append({variable.name, variable.type});
    for (const Definition &block : outline) {
        if (block.kind != Definition::Kind::Properties)
            continue;
        if (block.holds(index))
            return {{"Range", "(from, to)"},
                    {"Float"},
                    {"Int"},
                    {"Color"},
                    {"Vector"},
                    {"Tooltip", "(text)"},
                    {"Toggle"},
                    {"Role", "(role)"},
                    {"Header", "(text)"},
                    {"HDR"},
                    {"Logarithmic"},
                    {"IntRange"},
                    {"Linear"},
                    {"Normal"}};
        for (qsizetype i = block.open + 1; i + 2 < block.last; ++i) {
            if (code[i + 1].text == "(" && code[i + 2].kind == Lexeme::Kind::Quotation && code[i - 1].text != "[")
                candidates.append({code[i].text, QString(code[i + 2].text).remove('"')});
        }
    }
    return candidates + builtinWords();
}

} // namespace

Completions completionsAt(const QString &text, qsizetype offset)
{
    const Lexemes before = lexemesOf(text.first(offset));
    const Lexeme touched = !before.isEmpty() && before.last().to() == offset ? before.last() : Lexeme();
    if (touched.kind != Lexeme::Kind::Name && touched.kind != Lexeme::Kind::Symbol)
        return {offset};
    const QString typed = touched.kind == Lexeme::Kind::Name ? touched.text : QString();
    Completions found{offset - typed.size()};

    const Lexemes code = codeOf(text);
    const qsizetype index = std::ranges::lower_bound(code, found.from, {}, &Lexeme::from) - code.begin();
    QSet<QString> listed;
    for (const Completion &candidate : candidatesAt(code, index)) {
        if (candidate.word.startsWith(typed, Qt::CaseInsensitive) && !listed.contains(candidate.word))
            found.list.insert(candidate.word == typed ? 0 : found.list.size(), candidate);
        listed.insert(candidate.word);
    }
    return found;
}

} // namespace glint::authoring
