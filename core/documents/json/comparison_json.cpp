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

} // namespace glint
