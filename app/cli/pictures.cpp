#include "app/cli/pictures.h"

#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/images/picture_file.h"
#include "core/json/json.h"
#include "core/unity/running.h"

#include <QFileInfo>

namespace glint {
namespace {

struct MotionOption
{
    Motion motion;
    const char *name;
    const char *help;
};

constexpr std::array<MotionOption, 3> motionOptions{
    {{Motion::Turntable, "--turntable", "An animation in which the meshes go once round"},
     {Motion::LightOrbit, "--light-orbit", "An animation in which the lights go once round"},
     {Motion::Time, "--play", "An animation in which time runs on from --time"}}};

std::function<QString(const QString &)> numberWithin(Interval range)
{
    return [range](const QString &text) {
        const std::optional<double> number = parseNumber(text);
        return number && *number >= range.min && *number <= range.max
                   ? QString()
                   : QString("a number from %1 to %2").arg(numberText(range.min), numberText(range.max));
    };
}

QSize parseSize(const QString &text)
{
    const QStringList sides = text.toLower().split('x');
    return sides.size() == 2 ? QSize(sides[0].toInt(), sides[1].toInt()) : QSize();
}

QString checkSize(const QString &text)
{
    const QSize size = parseSize(text);
    const bool fits = !size.isEmpty() && std::max(size.width(), size.height()) <= maxPictureSide;
    return fits ? QString() : QString("WxH, each from 1 to %1").arg(maxPictureSide);
}

QString checkPictureName(const QString &path)
{
    const QStringList endings = pictureEndings();
    return endings.contains(QFileInfo(path).suffix().toLower()) ? QString()
                                                                : "a name that ends in " + alternatives(endings);
}

Json statsJson(const FrameStats &stats)
{
    Json json = Json::object();
    json.add("triangles", Json::number(double(stats.triangles)));
    json.add("drawCalls", Json::number(stats.drawCalls));
    json.add("pipelineSwitches", Json::number(stats.pipelineSwitches));
    json.add("programsBaked", Json::number(stats.programsBaked));
    json.add("frameMs", Json::number(roundToDigits(stats.frameMs, 4)));
    return json;
}

} // namespace

std::function<QString(const QString &)> wholeNumberUpTo(int most)
{
    return [most](const QString &text) {
        return text.toInt() >= 1 && text.toInt() <= most ? QString()
                                                         : QString("a whole number from 1 to %1").arg(most);
    };
}

Option backendOption()
{
    static const QString names = "vulkan, opengl, d3d11 or metal";
    return {.name = "--backend",
            .valueName = "NAME",
            .help = names + "; by default the first that works",
            .check = [](const QString &name) { return backendNamed(name) ? QString() : names; }};
}

std::optional<Backend> backendOf(const Call &call)
{
    return backendNamed(call.value("--backend"));
}

Option sizeOption(const QString &help)
{
    return {.name = "--size", .valueName = "WxH", .help = help, .check = checkSize};
}

std::optional<QSize> sizeOf(const Call &call)
{
    return call.has("--size") ? std::optional(parseSize(call.value("--size"))) : std::nullopt;
}

Option timeOption()
{
    return {.name = "--time",
            .valueName = "SECONDS",
            .help = "The moment at which effects that move are drawn, by default 0",
            .check = numberWithin({-1e6, 1e6})};
}

double timeOf(const Call &call)
{
    return parseNumber(call.value("--time")).value_or(0);
}

QList<Option> pictureOptions(const QString &sizeHelp)
{
    QList<Option> options{
        {.name = "-o,--output",
         .valueName = "OUT.png",
         .help = "The picture to write. An animation is one .webp, or else OUT-0001.png and on",
         .isRequired = true,
         .check = checkPictureName},
        sizeOption(sizeHelp + "; by default 1280x720"),
        {.name = "--samples",
         .valueName = "N",
         .help = "Samples per pixel, by default 4; 1 samples pixel centres",
         .check = wholeNumberUpTo(64)},
        {.name = "--refine", .help = "Smooth highlights, edges and shadows, as the viewport does at rest"},
        {.name = "--transparent", .help = "Leave the background out, with straight alpha"},
        timeOption()};
    for (const MotionOption &motion : motionOptions)
        options.append({motion.name, "FRAMES", motion.help, false, false, wholeNumberUpTo(maxFrames)});
    options.append({"--fps", "N", "Frames a second, by default 24", false, false, numberWithin({0.1, 100})});
    options.append(backendOption());
    options.append(
        {.name = "--stats", .help = "Print triangles, draw calls, pipeline switches and time, as JSON"});
    return options;
}

RenderJob renderJobOf(const Call &call)
{
    RenderJob job;
    PictureOptions &cell = job.options.cell;
    cell.size = sizeOf(call).value_or(cell.size);
    cell.samples = call.has("--samples") ? call.value("--samples").toInt() : cell.samples;
    cell.isRefined = call.has("--refine");
    cell.isTransparent = call.has("--transparent");
    cell.time = timeOf(call);
    job.options.isBare = call.has("--bare");
    job.framesPerSecond = parseNumber(call.value("--fps")).value_or(job.framesPerSecond);
    for (const MotionOption &option : motionOptions) {
        if (!call.has(option.name))
            continue;
        if (std::exchange(job.motion, option.motion) != Motion::None)
            throw UsageError{"give only one of --turntable, --light-orbit and --play"};
        job.frames = call.value(option.name).toInt();
    }
    if (cell.isTransparent && !transparentEndings().contains(QFileInfo(call.value("--output")).suffix().toLower()))
        throw UsageError{"--transparent needs an output whose name ends in " + alternatives(transparentEndings())};
    return job;
}

void deliver(const Call &call, Input &input, const RenderJob &job)
{
    const Rendered rendered =
        input.check(renderFiles(input.offscreen(), input.assets, job, call.value("--output")));
    printProblems(unity::drawingWarnings(input.scene));
    input.write(rendered.writes);
    printProblems(rendered.warnings);
    if (call.has("--stats"))
        printOutput(printJson(statsJson(rendered.cost)));
}

} // namespace glint
