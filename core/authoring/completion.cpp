#include "core/authoring/completion.h"

#include "core/authoring/outline.h"
#include "core/language/intrinsics.h"
#include "core/language/texture_checker.h"
#include "core/shading/library.h"

#include <QRegularExpression>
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
        QList<Completion> all{{"mul", "(a, b)"}, {"clip", "(x)"}, {"_Time", "float4"}, {"PI", "float"},
                              {"Surface"},       {"Light"},       {"Vertex"}};
        for (const char *word :
             {"float",   "float2", "float3",     "float4", "float2x2", "float3x3", "float4x4",  "int",
              "bool",    "void",   "static",     "const",  "struct",   "return",   "break",     "continue",
              "discard", "inout",  "Properties", "Pass",   "int2",     "int3",     "int4",      "uint",
              "uint2",   "uint3",  "uint4",      "switch", "case",     "default",  "sampler2D", "samplerCUBE"})
            all.append({word});
        for (const language::Intrinsic &intrinsic : language::intrinsics())
            all.append({intrinsic.name, '(' + intrinsic.parameters.join(", ") + ')'});
        for (const language::TextureFunction &function : language::textureFunctions())
            all.append({function.name, '(' + function.parameters().join(", ") + ')'});
        for (const auto &namesakes : shaderLibrary().helpers.values() + shaderLibrary().surroundings.values())
            all.append(described(*namesakes.first()));
        for (const Property &property : shaderLibrary().surfaceProperties)
            all.append({property.name, property.label});
        std::ranges::sort(all, {}, &Completion::word);
        return all;
    }();
    return words;
}

QList<Completion> plainWords(const QString &words)
{
    QList<Completion> all;
    for (const QString &word : words.split(' '))
        all.append({word});
    return all;
}

QList<Completion> propertyWords()
{
    return QList<Completion>{{"Range", "(from, to)"}, {"Tooltip", "(text)"},   {"Needs", "(property)"},
                             {"Unless", "(feature)"}, {"Gradient", "(stops)"}, {"Role", "(role)"},
                             {"Header", "(text)"},    {"MapOf", "(property)"}}
           + plainWords(
               "Float Int Color Vector Cube Toggle Feature HDR Logarithmic IntRange Linear Normal Clamp Nearest "
               "Distance PerDistance PerMeshDistance");
}

/// In a Pass block: the values of the setting that was just named, or else the settings.
QList<Completion> passWords(const QString &previous)
{
    static const QMap<QString, QString> values{{"Blend", "Off Alpha Premultiplied Additive Multiply"},
                                               {"ColorMask", "RGBA 0"},
                                               {"Cull", "Back Front Off"},
                                               {"ZTest", "Less LEqual Equal NotEqual GEqual Greater Always"},
                                               {"ZWrite", "On Off"}};
    return plainWords(values.value(previous, values.keys().join(' ')));
}

/// The words of a place where no ordinary code stands; none anywhere else.
QList<Completion> specialWords(const Lexemes &code, qsizetype index)
{
    const qsizetype opener = openerAround(code, index);
    if (opener < 0 || openerAround(code, opener) >= 0)
        return {};
    if (code[opener].text == "{"
        && (code.value(opener - 1).text == "Pass" || code.value(opener - 2).text == "Pass"))
        return passWords(code[index - 1].text);
    const bool followsArrayName =
        code.value(opener - 1).kind == Lexeme::Kind::Name && code.value(opener - 2).kind == Lexeme::Kind::Name;
    if (code[opener].text == "[" && !followsArrayName)
        return plainWords("Vertex Uv Surface Lighting Environment Indirect FinalColor");
    return {};
}

QList<Completion> includedFunctions(const Lexemes &code)
{
    QList<Completion> functions;
    for (const language::Module &file : language::parsedLibraryFiles()) {
        if (!std::ranges::contains(code, '"' + file.file + '"', &Lexeme::text))
            continue;
        for (const auto &function : file.declarations)
            functions.append(described(*function));
    }
    return functions;
}

/// If the cursor is in the name of an #include.
std::optional<Completions> fileCompletions(const QString &text, qsizetype offset)
{
    static const QRegularExpression opening(R"re(^\s*#\s*include\s*"([\w/.]*)$)re");
    const QRegularExpressionMatch match = opening.match(text.first(offset).section('\n', -1));
    if (!match.hasMatch())
        return std::nullopt;
    Completions found{offset - match.capturedLength(1)};
    for (const QString &name : language::libraryFileNames()) {
        if (name.contains(match.captured(1)))
            found.list.append({text.mid(offset, 1) == '"' ? name : name + '"'});
    }
    return found;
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
    if (QList<Completion> special = specialWords(code, index); !special.isEmpty())
        return special;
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
            return propertyWords();
        for (qsizetype i = block.open + 1; i + 2 < block.last; ++i) {
            if (code[i + 1].text == "(" && code[i + 2].kind == Lexeme::Kind::Quotation && code[i - 1].text != "[")
                candidates.append({code[i].text, QString(code[i + 2].text).remove('"')});
        }
    }
    return candidates + includedFunctions(code) + builtinWords();
}

} // namespace

Completions completionsAt(const QString &text, qsizetype offset)
{
    if (const std::optional<Completions> files = fileCompletions(text, offset))
        return *files;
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
