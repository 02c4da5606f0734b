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

/// Puts an attribute before a function.
QList<Remedy> marking(const language::Position &nameAt, const QString &attribute, QString text)
{
    const Lexemes code = codeOf(text);
    for (const Definition &definition : outlineOf(code)) {
        if (code[definition.named].from == nameAt.offset)
            return {{QString("Mark It as [%1]").arg(attribute),
                     Remedy::NewText{text.insert(code[definition.first].from, '[' + attribute + "] ")}}};
    }
    return {};
}

/// `surface` runs after the standard maps are read, so a UV that it sets and nothing then reads is lost.
std::optional<Hint> hintOnLateUvs(const EffectSurvey &survey, const QString &text)
{
    const language::Declaration *surface = survey.hooks().surface;
    const language::Declaration *uv = survey.surfaceMember("uv");
    const auto usesOf = [&](const auto &code, const std::function<bool(const language::Expression &)> &counts) {
        int count = 0;
        language::forEachExpression(code, [&](const language::Expression &e) { count += int(counts(e)); });
        return count;
    };
    const auto isUv = [&](const language::Expression &e) { return e.declaration == uv; };
    if (!surface
        || language::Usage(Hooks{.lighting = survey.hooks().lighting,
                                 .environment = survey.hooks().environment,
                                 .finalColor = survey.hooks().finalColor}
                               .defined())
               .has(*uv))
        return std::nullopt;
    const auto mayReadUv = [&](const language::Expression &e) {
        return isUv(e)
               || (e.kind == language::Expression::Kind::Call && language::Usage({e.declaration}).has(*uv));
    };
    const auto backwards = surface->body | std::views::reverse;
    const auto last = std::ranges::find_if(
        backwards, [&](const language::Statement &statement) { return usesOf(statement, mayReadUv) > 0; });
    if (last == backwards.end() || !last->value || last->value->kind != language::Expression::Kind::Assign
        || usesOf(last->value->operands[0], isUv) == 0)
        return std::nullopt;
    Hint hint{survey.placeOf(last->at),
              "the maps were read before this, so it moves none of them: move the UVs in a function marked [Uv]",
              {},
              false};
    const bool onlyMovesUvs = std::ranges::all_of(surface->body, [&](const language::Statement &statement) {
        return statement.kind == language::Statement::Kind::Declare
               || (statement.value && statement.value->kind == language::Expression::Kind::Assign
                   && usesOf(statement.value->operands[0], isUv) > 0);
    });
    if (onlyMovesUvs && !survey.hooks().uv && surface->marks.isEmpty()
        && text.sliced(surface->at.offset).startsWith("surface") && !text.contains("moveUvs")) {
        hint.remedies =
            marking(surface->at, "Uv", QString(text).replace(surface->at.offset, surface->name.size(), "moveUvs"));
    }
    return hint;
}

/// What to do about a function that nothing calls; empty if it is a plain helper.
QString adviceOn(const language::Declaration &function)
{
    const QString &name = function.name;
    if (name == "vertex" || name == "vert" || hookKindOf(&Hooks::vertex).fits(function))
        return "the function that moves vertices is declared as [Vertex] void " + name + "(inout Vertex v)";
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
        if (hookKindOf(&Hooks::vertex).fits(*declared) && !declared->parts[0]->type.structure->isOfEffect
            && !survey.hooks().vertex)
            hint.remedies = marking(declared->at, "Vertex", text);
        if (changesSurface(*declared) && !declared->name.startsWith("vert"))
            hint.remedies = waysToRun(*declared, survey.hooks().surface, text);
    }
    if (const std::optional<Hint> late = hintOnLateUvs(survey, text))
        hints.append(*late);
    return hints;
}

} // namespace glint::authoring
