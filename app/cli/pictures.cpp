#include "app/cli/pictures.h"

#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/images/picture_file.h"
#include "core/json/json.h"
#include "core/unity/running.h"

#include <QFileInfo>

namespace glint {
namespace {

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

QList<Option> pictureOptions(const QString &sizeHelp)
{
    return {{.name = "-o,--output",
             .valueName = "OUT.png",
             .help = "The picture to write",
             .isRequired = true,
             .check = checkPictureName},
            {.name = "--size", .valueName = "WxH", .help = sizeHelp + "; by default 1280x720", .check = checkSize},
            {.name = "--samples",
             .valueName = "N",
             .help = "Samples per pixel, by default 4; 1 samples pixel centres",
             .check = wholeNumberUpTo(64)},
            backendOption(),
            {.name = "--stats", .help = "Print triangles, draw calls, pipeline switches and time, as JSON"}};
}

QSize sizeOf(const Call &call)
{
    return call.has("--size") ? parseSize(call.value("--size")) : QSize(1280, 720);
}

int samplesOf(const Call &call)
{
    return call.has("--samples") ? call.value("--samples").toInt() : FrameOptions().samples;
}

void deliverPicture(const Call &call, const Input &input, const QImage &picture, const FrameStats &stats)
{
    printProblems(unity::drawingWarnings(input.scene));
    input.write({{require(pictureFile(picture, call.value("--output"))), replaces::Anything()}});
    if (call.has("--stats"))
        printOutput(printJson(statsJson(stats)));
}

} // namespace glint
