#include "core/graph/edits/fragment.h"

#include "core/authoring/lexemes.h"
#include "core/authoring/property_text.h"

namespace glint::graph {
namespace {

/// What a Vertex calls a Surface's member, and the other way round.
QString memberOfTheOther(const QString &structure, const QString &member)
{
    static const QMap<QString, QString> vertexMembers{{"position", "worldPosition"},
                                                      {"normal", "worldNormal"},
                                                      {"objectPosition", "position"},
                                                      {"uv", "uv"},
                                                      {"uv2", "uv2"},
                                                      {"color", "color"}};
    return structure == "Surface"  ? vertexMembers.value(member)
           : structure == "Vertex" ? vertexMembers.key(member)
                                   : QString();
}

Numbers standInFor(const Term &read)
{
    const QString word = read.text.section('.', -1);
    if (read.type == language::floatType(3) && QStringList{"normal", "direction", "view"}.contains(word))
        return {0, 1, 0};
    return Numbers(read.type.numberCount(), QStringList{"color", "attenuation", "shadow"}.contains(word) ? 1 : 0);
}

} // namespace

QString placeFor(const Body &fragment, const Term &read, const Body &function, const Symbols &symbols)
{
    const QString structure = fragment.parameter(read.text)->type.name();
    const QString member = read.text.section('.', 1);
    for (const Parameter &parameter : function.parameters) {
        if (parameter.type.structure && parameter.type.name() == structure && member.isEmpty())
            return parameter.name;
        const QString own = parameter.type.name() == structure ? member
                            : parameter.type.name() == "Light" ? QString()
                                                               : memberOfTheOther(structure, member);
        if (isValue(read.type) && symbols.typeOfMember(parameter.type, own) == read.type)
            return parameter.name + '.' + own;
        if (parameter.name == read.text.section('.', -1) && parameter.type == read.type)
            return parameter.name;
    }
    return {};
}

QList<StepId> insertFragment(DraftBody &body, Body fragment)
{
    QHash<QString, QString> places;
    bool acts = false;
    fragment.indentBy(body.indent);
    for (const StepId step : QList(fragment.order)) {
        acts |= fragment.steps[step].kind == Step::Kind::Action;
        for (const TermId id : fragment.readsOf(step)) {
            const Term read = fragment.terms[id];
            if (!fragment.parameter(read.text))
                continue;
            if (const QString place = placeFor(fragment, read, body, body.symbols()); !place.isEmpty())
                places.insert(read.text, place);
            else if (isValue(read.type) && !read.isByName && !read.isWire())
                fragment.put(read.slot, fragment.addConstant(read.type, standInFor(read)));
            else
                reject({}, QString("This function has no %1 to give it.")
                               .arg(read.type.structure ? read.type.name() : read.text));
        }
    }
    // At the start, an input is what the function was given. What changes something goes last.
    const QHash<StepId, StepId> copies = body.graft(fragment, fragment.order, acts ? body.end() : 0, places);
    QList<StepId> added;
    for (const StepId step : std::as_const(fragment.order))
        added.append(copies[step]);
    return added;
}

void shiftPlacements(Body &body, const QList<StepId> &steps, QPoint by)
{
    const auto shift = [&](Placement &placement) {
        if (placement.position)
            *placement.position += by;
        for (QPoint &point : placement.route)
            point += by;
    };
    for (const StepId step : steps) {
        shift(body.steps[step].placement);
        for (const TermId term : body.termsUnder(body.steps[step].value))
            shift(body.terms[term].placement);
    }
}

QString withInclude(QString code, const QString &file)
{
    const authoring::Lexemes lexemes = authoring::codeOf(code);
    if (file.isEmpty() || std::ranges::contains(lexemes, '"' + file + '"', &authoring::Lexeme::text))
        return code;
    const QString line = QString("#include \"%1\"\n").arg(file);
    qsizetype next = 0;
    while (lexemes.value(next).text == "#include" && lexemes.value(next + 1).text.startsWith('"')
           && lexemes[next + 1].text < '"' + file)
        next += 2;
    if (lexemes.value(next).text == "#include")
        return code.insert(lexemes[next].from, line);
    if (next > 0)
        return code.insert(code.indexOf('\n', lexemes[next - 1].to()) + 1, line);
    return code.insert(authoring::startOfCode(code), line + '\n');
}

QString withProperty(QString code, const QString &line)
{
    const auto [offset, addition] = authoring::propertyInsertion(code, line);
    return code.insert(offset, addition);
}

QString withNames(QString code, const QHash<QString, QString> &names)
{
    const authoring::Lexemes lexemes = authoring::codeOf(code);
    for (qsizetype i = lexemes.size() - 1; i >= 0; --i) {
        if (names.contains(lexemes[i].text) && lexemes.value(i - 1).text != ".")
            code.replace(lexemes[i].from, lexemes[i].text.size(), names[lexemes[i].text]);
    }
    return code;
}

} // namespace glint::graph
