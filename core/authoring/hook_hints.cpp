#include "core/authoring/hook_hints.h"

#include "core/authoring/outline.h"
#include "core/base/spelling.h"

namespace glint::authoring {
namespace {

bool changesSurface(const language::Declaration &function)
{
    return function.type.base == language::Base::Void && function.parts.size() == 1
           && function.parts[0]->passing == language::Passing::InOut && function.parts[0]->typeName == "Surface";
}

bool resembles(const QString &name, const QString &hook)
{
    return name != hook && !didYouMean(name.toLower(), {hook}).isEmpty();
}

/// Adds a call to the end of `surface`, and announces the function if it stands below.
QString withCallAdded(QString text, const Lexemes &code, const Definition &surface,
                      const language::Declaration &hook, const language::Declaration &function)
{
    const QString lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    const qsizetype brace = code[surface.last].from;
    const QString call = QString("    %1(%2);").arg(function.name, hook.parts[0]->name) + lineEnd;
    text.insert(brace, text[brace - 1] == '\n' ? call : lineEnd + call);
    if (function.at.offset > hook.at.offset)
        text.insert(code[surface.first].from, QString("void %1(inout Surface s);").arg(function.name) + lineEnd);
    return text;
}

QList<Remedy> waysToRun(const language::Declaration &function, const language::Declaration *hook, QString text)
{
    // A macro may have made either function, and then the text has no place to change.
    const Lexemes code = codeOf(text);
    const QList<Definition> outline = outlineOf(code);
    const auto definitionOf = [&](const language::Declaration &declared) {
        return std::ranges::find_if(outline, [&](const Definition &definition) {
            return definition.name == declared.name && code[definition.named].from == declared.at.offset;
        });
    };
    if (definitionOf(function) == outline.end() || (hook && definitionOf(*hook) == outline.end()))
        return {};
    if (hook)
        return {{"Call It from surface",
                 Remedy::NewText{withCallAdded(text, code, *definitionOf(*hook), *hook, function)}}};
    return {{"Rename It to surface",
             Remedy::NewText{text.replace(function.at.offset, function.name.size(), "surface")}}};
}

/// What to do about a function that nothing calls; empty if it is a plain helper.
QString adviceOn(const language::Declaration &function)
{
    const QString &name = function.name;
    if (name == "vertex" || name == "vert")
        return "an effect cannot move vertices";
    if (name == "surf" || name == "frag" || name == "fragment" || resembles(name, "surface"))
        return "the function that changes the surface is void surface(inout Surface s)";
    if (resembles(name, "environment"))
        return "the function for the sky's light is named environment";
    return {};
}

} // namespace

QList<Hint> hookHints(const EffectSurvey &survey, const QString &text)
{
    QList<Hint> hints;
    for (const auto &declared : survey.module().declarations) {
        if (declared->kind != language::Declaration::Kind::Function || survey.isCalled(*declared))
            continue;
        const QString advice = adviceOn(*declared);
        if (advice.isEmpty())
            continue;
        Hint &hint = hints.emplaceBack(
            survey.placeOf(declared->at),
            QString("nothing calls \"%1\", so it changes nothing: %2").arg(declared->name, advice));
        if (changesSurface(*declared) && !declared->name.startsWith("vert"))
            hint.remedies = waysToRun(*declared, survey.hooks().surface, text);
    }
    return hints;
}

} // namespace glint::authoring
