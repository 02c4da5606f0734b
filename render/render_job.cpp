#include "render/render_job.h"

#include "core/assets/assets.h"
#include "core/images/picture_file.h"
#include "render/sheet_labels.h"

#include <QFileInfo>
#include <QPainter>

namespace glint {
namespace {

PictureOptions optionsAt(const RenderJob &job, int frame, Assets &assets)
{
    PictureOptions options = job.options.cell;
    if (job.motion == Motion::Time)
        options.time += frame / job.framesPerSecond;
    if (job.motion == Motion::Turntable || job.motion == Motion::LightOrbit) {
        options.pose.pivot = placeMeshes(job.scene, assets.modelSource()).bounds.center();
        (job.motion == Motion::Turntable ? options.pose.turntable : options.pose.lightOrbit) =
            360.0 * frame / job.frames;
    }
    return options;
}

void addValueLabel(QImage &picture, const Cells &cells)
{
    QPainter painter(&picture);
    paintBadge(painter, picture.rect(), Qt::AlignLeft | Qt::AlignBottom,
               cells.across.name.label + "  " + cells.caption(0), std::max(picture.height() / 480.0, 0.8));
}

QImage drawFrame(Offscreen &offscreen, Assets &assets, const RenderJob &job, int frame, FrameStats *cost)
{
    SheetOptions options = job.options;
    options.cell = optionsAt(job, frame, assets);
    std::optional<Cells> swept;
    if (job.motion == Motion::Sweep)
        swept = require(cellAlong(job.scene, job.sweep, frame, job.frames, assets));
    Scene scene = swept ? swept->list.first().scene : job.scene;
    scene.comparison = job.scene.comparison;
    if (job.isSheet)
        return require(renderSheet(offscreen, assets, scene, options, cost));

    QImage picture = require(renderPicture(offscreen, scene, options.cell));
    if (cost)
        addCost(*cost, offscreen.stats());
    if (swept && !options.isBare)
        addValueLabel(picture, *swept);
    return picture;
}

} // namespace

Result<QImage> renderFrame(Offscreen &offscreen, Assets &assets, const RenderJob &job, int frame, FrameStats *cost)
{
    return attempt([&] { return drawFrame(offscreen, assets, job, frame, cost); });
}

Result<Rendered> renderFiles(Offscreen &offscreen, Assets &assets, const RenderJob &job, const QString &path,
                             const std::function<void(int frame, const QImage &)> &watch)
{
    return attempt([&] {
        Rendered rendered;
        if (job.motion == Motion::None) {
            const QImage picture = drawFrame(offscreen, assets, job, 0, &rendered.cost);
            rendered.writes = {{require(pictureFile(picture, path)), replaces::Anything()}};
            return rendered;
        }
        rendered.frames = AnimationFiles::start(path, job.framesPerSecond);
        for (int frame = 0; frame < job.frames; ++frame) {
            const QImage picture = drawFrame(offscreen, assets, job, frame, &rendered.cost);
            require(rendered.frames->add(picture));
            if (watch)
                watch(frame, picture);
        }
        for (const OutputFile &file : require(rendered.frames->finish()))
            rendered.writes.append({file, replaces::Anything()});
        if (const QString next = numberedPath(path, job.frames);
            !namesOneAnimationFile(path) && QFileInfo::exists(next))
            rendered.warnings.append(
                warning({next}, "this frame is from an earlier, longer animation, and was left"));
        return rendered;
    });
}

} // namespace glint
