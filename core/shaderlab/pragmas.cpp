#include "core/shaderlab/pragmas.h"

#include <QRegularExpression>

#include <ranges>

namespace glint::unity {
namespace {

bool isBlankKeyword(const QString &keyword)
{
    return keyword.count('_') == keyword.size();
}

} // namespace

Excerpt Excerpt::of(const QString &file, const QString &text, const shaderlab::Program &program)
{
    const int column = program.at.column + int(program.code.from - program.at.offset);
    return {text.first(program.code.to), {program.code.from, program.at.line, column, file}};
}

void Pragmas::add(const Excerpt &code)
{
    static const QRegularExpression commentOrPragma(
        R"(//[^\r\n]*+|/\*[\s\S]*?(?:\*/|\z)|#\h*+pragma\h++((?:\\\h*\R|/\*.*?\*/|(?!/[/*])[^\r\n])*+))");
    static const QRegularExpression gap(R"((?:/\*.*?\*/|[\s\\;,])+)");
    static const QRegularExpression aroundColon(R"(\s*:\s*)");
    language::Scanner scanner(code.start.file, code.text, code.start);
    for (const QRegularExpressionMatch &match : commentOrPragma.globalMatch(code.text, code.start.offset)) {
        QStringList words = match.captured(1).replace(aroundColon, ":").split(gap, Qt::SkipEmptyParts);
        if (words.isEmpty())
            continue;
        scanner.take(match.capturedStart() - scanner.position().offset);
        const QString name = words.takeFirst();
        m_all.append({name, words, scanner.position()});
    }
}

const Pragma *Pragmas::find(const QString &name) const
{
    const auto found = std::ranges::find_last(m_all, name, &Pragma::name);
    return found.empty() ? nullptr : &found.front();
}

QString Pragmas::alphaOption() const
{
    if (!hasOption("alpha") && option("alpha") != "auto")
        return option("alpha");
    return find("surface")->words.value(1).startsWith("Standard") ? "premul" : "fade";
}

bool Pragmas::hasAnyStartingWith(const QString &start) const
{
    return std::ranges::any_of(m_all, [&](const Pragma &pragma) { return pragma.name.startsWith(start); });
}

QString Pragmas::option(const QString &key) const
{
    const Pragma *surface = find("surface");
    for (const QString &word : surface ? surface->words.mid(2) : QStringList()) {
        if (word.startsWith(key + ':'))
            return word.sliced(key.size() + 1);
    }
    return {};
}

bool Pragmas::hasOption(const QString &word) const
{
    const Pragma *surface = find("surface");
    return surface && surface->words.mid(2).contains(word);
}

QList<QStringList> Pragmas::keywordSets() const
{
    static const QRegularExpression declaring(
        "^(shader_feature|multi_compile|dynamic_branch)(_local)?(_vertex|_fragment)?$");
    static const QRegularExpression name(R"(^[A-Za-z_]\w*$)");
    QList<QStringList> sets;
    for (const Pragma &pragma : m_all) {
        QStringList set = pragma.words.filter(name);
        if (!pragma.name.contains(declaring) || set.isEmpty())
            continue;
        if (set.size() == 1 && !pragma.name.startsWith("multi_compile"))
            set.prepend("_");
        sets.append(set);
    }
    return sets;
}

QStringList Pragmas::keywords() const
{
    QStringList all;
    for (const QStringList &set : keywordSets())
        all += set;
    all.removeIf(isBlankKeyword);
    all.removeDuplicates();
    return all;
}

QStringList Pragmas::variantFor(const QStringList &enabled) const
{
    QStringList chosen;
    for (const QStringList &set : keywordSets()) {
        const auto on = std::ranges::find_first_of(set, enabled);
        const auto blank = std::ranges::find_if(set, isBlankKeyword);
        if (on != set.end() || blank == set.end())
            chosen.append(on != set.end() ? *on : set.first());
    }
    return chosen;
}

bool isEngineKeyword(const QString &keyword)
{
    static const QRegularExpression engines(
        "^(_MAIN_LIGHT_|_ADDITIONAL_LIGHT|_?SHADOWS_|_LIGHT_(LAYERS|COOKIES)|_MIXED_LIGHTING|_SCREEN_SPACE_OCC|"
        "_REFLECTION_PROBE_|_FORWARD_PLUS|_CLUSTER|_DBUFFER_|_WRITE_RENDERING|_CASTING_PUNCTUAL|_GBUFFER_|"
        "_RENDER_PASS_|(DIR|DYNAMIC)?LIGHTMAP_|LIGHTPROBE_|PROBE_VOLUMES|EVALUATE_SH_|VERTEXLIGHT_|FOG_(LINEAR|EXP)|"
        "DEBUG_DISPLAY|DOTS_|LOD_FADE_|UNITY_|STEREO_|INSTANCING_|EDITOR_VIS|USE_LEGACY_|"
        "(DIRECTIONAL|POINT|SPOT)(_COOKIE)?$)");
    return keyword.contains(engines);
}

} // namespace glint::unity
