#include "core/documents/json/comparison_json.h"

#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/compare/swept_files.h"
#include "core/json/writing.h"

namespace glint {
namespace {

using Type = Json::Type;

QString readSweepValue(const JsonAt &at, const QString &key)
{
    if (at.is(Type::Number) || at.is(Type::Switch))
        return at.json->text;
    if (!at.is(Type::Array))
        return sweptFile(key, at.string()).isEmpty() ? at.string() : at.filePath();
    QStringList numbers;
    for (const JsonAt &element : at.elements())
        numbers.append(numberText(element.number()));
    return numbers.join(',');
}

Sweep readSweep(const JsonAt &at, Problems &warnings)
{
    ObjectReader object(at, warnings);
    Sweep sweep{.key = object.takeString("key")};
    if (sweep.key.isEmpty())
        reject(at.place(), R"(a sweep needs a "key")");
    for (const JsonAt &value : object.takeList("values"))
        sweep.values.append(readSweepValue(value, sweep.key));
    sweep.extras = object.finish();
    return sweep;
}

Json sweepJson(const Sweep &sweep, const QString &holder)
{
    Json values = Json::array();
    for (const QString &value : sweep.values) {
        if (const std::optional<double> number = parseNumber(value); number && numberText(*number) == value)
            values.items.push_back(Json::number(*number));
        else if (!sweptFile(sweep.key, value).isEmpty())
            values.items.push_back(Json::string(relativePath(resolvePath(value, {}), holder)));
        else
            values.items.push_back(Json::string(value));
    }
    ObjectWriter object(sweep.extras);
    object.add("key", Json::string(sweep.key));
    object.add("values", std::move(values));
    return object.finish();
}

double readWithin(const JsonAt &at, Interval limits, Problems &warnings)
{
    return std::get<double>(readValue(at, {.limits = limits}, warnings));
}

/// From a flat list: x, y, x, y.
QList<glm::dvec2> readPoints(const JsonAt &at, Problems &warnings)
{
    constexpr Interval reach{-1000, 1000};
    const QList<JsonAt> numbers = at.elements();
    if (numbers.isEmpty() || numbers.size() % 2 != 0)
        at.refuse("pairs of numbers: x, y");
    QList<glm::dvec2> points;
    for (qsizetype i = 0; i < numbers.size(); i += 2)
        points.append({readWithin(numbers[i], reach, warnings), readWithin(numbers[i + 1], reach, warnings)});
    return points;
}

Json pointsJson(const QList<glm::dvec2> &points)
{
    Json numbers = Json::array();
    for (const glm::dvec2 &point : points)
        numbers.items.insert(numbers.items.end(), {Json::number(point.x), Json::number(point.y)});
    return numbers;
}

Stroke readStroke(const JsonAt &at, Problems &warnings)
{
    ObjectReader object(at, warnings);
    const std::optional<JsonAt> painted = object.take("paint");
    const std::optional<JsonAt> erased = object.take("erase");
    if (painted.has_value() == erased.has_value())
        reject(at.place(), R"(a stroke needs either "paint" or "erase")");
    Stroke stroke{.erases = erased.has_value(),
                  .points = readPoints(painted ? *painted : erased.value(), warnings)};
    if (const std::optional<JsonAt> radius = object.take("radius"))
        stroke.radius = readWithin(*radius, {1e-5, 100}, warnings);
    object.finish();
    return stroke;
}

} // namespace

Comparison readComparison(const JsonAt &at, Problems &warnings)
{
    Comparison comparison;
    ObjectReader object(at, warnings);
    object.takeFields(comparison);
    for (const JsonAt &sweep : object.takeList("sweeps")) {
        if (comparison.sweeps.size() == 2)
            reject(sweep.place(), "there can be two sweeps at most: one across and one down");
        comparison.sweeps.append(readSweep(sweep, warnings));
    }
    for (const JsonAt &name : object.takeList("shown"))
        comparison.shown.append(name.string());
    comparison.extras = object.finish();
    return comparison;
}

Decision readDecision(const JsonAt &at, Problems &warnings)
{
    ObjectReader object(at, warnings);
    Decision decision{.name = object.takeString("name"), .note = object.takeString("note")};
    if (const std::optional<JsonAt> comparison = object.take("comparison"))
        decision.comparison = readComparison(*comparison, warnings);
    decision.extras = object.finishWithComments();
    return decision;
}

Json comparisonJson(const Comparison &comparison, const QString &holder)
{
    Json sweeps = Json::array();
    for (const Sweep &sweep : comparison.sweeps)
        sweeps.items.push_back(sweepJson(sweep, holder));
    Json shown = Json::array();
    for (const QString &name : comparison.shown)
        shown.items.push_back(Json::string(name));

    ObjectWriter object(comparison.extras);
    object.addFields(comparison);
    object.addUnlessEmpty("sweeps", std::move(sweeps));
    object.addUnlessEmpty("shown", std::move(shown));
    return object.finish();
}

Json decisionJson(const Decision &decision, const QString &holder)
{
    ObjectWriter object(decision.extras);
    object.addUnlessEmpty("name", Json::string(decision.name));
    object.addUnlessEmpty("note", Json::string(decision.note));
    object.addUnlessEmpty("comparison", comparisonJson(decision.comparison, holder));
    return object.finish();
}

LineUp readLineUp(const JsonAt &at, Problems &warnings)
{
    ObjectReader object(at, warnings);
    LineUp lineUp;
    if (const std::optional<JsonAt> zoom = object.take("zoom"))
        lineUp.zoom = readWithin(*zoom, LineUp::zooms, warnings);
    if (const std::optional<JsonAt> offset = object.take("offset"))
        lineUp.offset = readPoints(*offset, warnings).first();
    for (const JsonAt &stroke : object.takeList("mask"))
        lineUp.mask.append(readStroke(stroke, warnings));
    object.finish();
    return lineUp;
}

Json lineUpJson(const LineUp &lineUp)
{
    Json json = Json::object();
    if (lineUp.zoom != 1)
        json.add("zoom", Json::number(lineUp.zoom));
    if (lineUp.offset != glm::dvec2(0))
        json.add("offset", pointsJson({lineUp.offset}));
    Json mask = Json::array();
    for (const Stroke &stroke : lineUp.mask) {
        Json &one = mask.items.emplace_back(Json::object());
        one.add("radius", Json::number(stroke.radius));
        one.add(stroke.erases ? "erase" : "paint", pointsJson(stroke.points));
    }
    if (!mask.items.empty())
        json.add("mask", std::move(mask));
    return json;
}

SavedCamera readSavedCamera(const JsonAt &at, Problems &warnings)
{
    ObjectReader object(at, warnings);
    SavedCamera saved{object.takeString("name")};
    if (saved.name.isEmpty())
        reject(at.place(), R"(a saved camera needs a "name")");
    object.takeFields(saved.camera);
    saved.camera.extras = object.finishWithComments();
    return saved;
}

Json savedCameraJson(const SavedCamera &saved, const QString &)
{
    ObjectWriter object(saved.camera.extras);
    object.add("name", Json::string(saved.name));
    object.addFields(saved.camera);
    return object.finish();
}

} // namespace glint
