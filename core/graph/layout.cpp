#include "core/graph/layout.h"

#include "core/authoring/lexemes.h"
#include "core/shading/effect_tags.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace glint::graph {
namespace {

constexpr QLatin1StringView routeEnding(" route");

/// Tells namesakes apart.
class Numbering
{
public:
    QString next(const QString &word)
    {
        return ++m_counts[word] == 1 ? word : word + ' ' + QString::number(m_counts[word]);
    }

private:
    QHash<QString, int> m_counts;
};

QString keyWordOf(const Body &body, const Step &step)
{
    return step.stores()                     ? step.place()
           : step.kind == Step::Kind::Return ? QString("return")
                                             : body.terms[step.value].text;
}

/// Visits the placements of each step, with the keys of both.
template<class AnyBody>
void forEachPlacement(AnyBody &body, const auto &visit)
{
    Numbering steps;
    for (const StepId id : std::as_const(body.order)) {
        auto &step = body.steps[id];
        const QString key = steps.next(keyWordOf(body, step));
        Numbering terms;
        if (step.value == none)
            visit(key, step, QString("variable"), step.placement);
        for (const TermId term : body.termsUnder(step.value))
            visit(key, step, terms.next(operationOf(body.terms[term])), body.terms[term].placement);
    }
}

/// The pairs of coordinates that a list begins with.
QList<QPoint> pointsIn(const QJsonArray &list)
{
    const auto isCoordinate = [&](qsizetype i) {
        return list.at(i).isDouble() && std::abs(list.at(i).toDouble()) <= maxCoordinate;
    };
    QList<QPoint> points;
    for (qsizetype i = 0; isCoordinate(i) && isCoordinate(i + 1); i += 2)
        points.append({int(list[i].toDouble()), int(list[i + 1].toDouble())});
    return points;
}

QJsonArray listOfPoints(const QList<QPoint> &points)
{
    QJsonArray list;
    for (const QPoint &point : points)
        list << std::clamp(point.x(), -maxCoordinate, maxCoordinate)
             << std::clamp(point.y(), -maxCoordinate, maxCoordinate);
    return list;
}

StepLayout stepLayoutIn(const QJsonArray &line)
{
    StepLayout step{.isUnnamed = line.at(3) == "unnamed"};
    const QJsonObject terms = line[2].toObject();
    for (auto entry = terms.begin(); entry != terms.end(); ++entry) {
        const QJsonArray list = entry->toArray();
        const QList<QPoint> points = pointsIn(list);
        if (entry.key().endsWith(routeEnding)) {
            step.terms[entry.key().chopped(routeEnding.size())].route = points;
        } else if (!points.isEmpty()) {
            step.terms[entry.key()].position = points[0];
            step.terms[entry.key()].isFolded = list.contains("folded");
        }
    }
    return step;
}

void readLayoutLine(const QString &json, Layout &layout)
{
    const QJsonArray line = QJsonDocument::fromJson(json.toUtf8()).array();
    if (line.size() < 3)
        return;
    FunctionLayout &function = layout[line[0].toString()];
    const QList<QPoint> points = pointsIn(line[2].toArray());
    if (line[2].isObject())
        function.steps.insert(line[1].toString(), stepLayoutIn(line));
    else if (line[1] == "output" && points.size() == 1)
        function.output = points[0];
    else if (line[1] == "frame" && points.size() == 2 && points[1].x() > 0 && points[1].y() > 0)
        function.frames.append({line.at(3).toString(), {points[0], QSize(points[1].x(), points[1].y())}});
}

QJsonObject termsJson(const StepLayout &step)
{
    QJsonObject terms;
    for (const auto &[key, placement] : step.terms.asKeyValueRange()) {
        if (placement.position)
            terms.insert(key, placement.isFolded ? listOfPoints({*placement.position}) + "folded"
                                                 : listOfPoints({*placement.position}));
        if (!placement.route.isEmpty())
            terms.insert(key + routeEnding, listOfPoints(placement.route));
    }
    return terms;
}

} // namespace

Layout takeLayout(QString &text)
{
    Layout layout;
    if (!text.contains(layoutTag) && !text.contains(layoutHeading))
        return layout;
    QString code;
    qsizetype done = 0;
    for (const authoring::Lexeme &comment : authoring::lexemesOf(text)) {
        if (!isLayoutLine(comment.text) || (comment.from > 0 && text[comment.from - 1] != '\n'))
            continue;
        readLayoutLine(comment.text.sliced(layoutTag.size()), layout);
        code += text.sliced(done, comment.from - done);
        done = std::min(comment.to() + 1, text.size());
    }
    if (done == text.size() && code.endsWith("\n\n"))
        code.chop(1);
    text = code + text.sliced(done);
    return layout;
}

QString layoutLines(const Layout &layout)
{
    QString lines;
    const auto add = [&](const QJsonArray &line) {
        // Nothing in a title may look like the end of a comment, to Glint or to an editor.
        QString json = QString::fromUtf8(QJsonDocument(line).toJson(QJsonDocument::Compact));
        json.replace(QChar::LineSeparator, ' ').replace(QChar::ParagraphSeparator, ' ').replace("*/", R"(*\/)");
        lines += layoutTag + json + '\n';
    };
    for (const auto &[name, function] : layout.asKeyValueRange()) {
        if (function.output)
            add({name, "output", listOfPoints({*function.output})});
        for (const Frame &frame : function.frames)
            add({name, "frame", listOfPoints({frame.rect.topLeft(), {frame.rect.width(), frame.rect.height()}}),
                 frame.title});
        for (const auto &[key, step] : function.steps.asKeyValueRange())
            add(step.isUnnamed ? QJsonArray{name, key, termsJson(step), "unnamed"}
                               : QJsonArray{name, key, termsJson(step)});
    }
    return lines.isEmpty() ? lines : "\n" + QString(layoutHeading) + '\n' + lines;
}

QString operationOf(const Term &term)
{
    switch (term.kind) {
    case Term::Kind::Number:
        return "number";
    case Term::Kind::Read:
        return term.isWire() ? QString("wire") : term.text;
    case Term::Kind::Operator:
        return term.operands.size() == 1 ? term.text + 'x' : term.text;
    case Term::Kind::Cast:
        return '(' + term.text + ')';
    case Term::Kind::Select:
        return '.' + term.text;
    case Term::Kind::Code:
        return "code";
    default:
        return term.text;
    }
}

QMap<QString, StepLayout> stepLayoutsOf(const Body &body)
{
    QMap<QString, StepLayout> steps;
    forEachPlacement(body,
                     [&](const QString &key, const Step &step, const QString &term, const Placement &placement) {
                         if (step.isUnnamed)
                             steps[key].isUnnamed = true;
                         if (placement.position || !placement.route.isEmpty())
                             steps[key].terms.insert(term, placement);
                     });
    return steps;
}

void applyLayout(Body &body, const FunctionLayout &layout)
{
    forEachPlacement(body, [&](const QString &key, Step &step, const QString &term, Placement &placement) {
        const StepLayout kept = layout.steps.value(key);
        step.isUnnamed = kept.isUnnamed && step.kind == Step::Kind::Declare;
        placement = kept.terms.value(term);
    });
}

} // namespace glint::graph
