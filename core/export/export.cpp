#include "core/export/export.h"

#include "core/export/job.h"
#include "core/export/target.h"

namespace glint {

const QList<Choice> &exportTargets()
{
    static const QList<Choice> choices = [] {
        QList<Choice> all;
        for (const Target *target : allTargets())
            all.append(target->choice());
        return all;
    }();
    return choices;
}

Result<Export> makeExport(const Scene &scene, const ExportRequest &request, Assets &assets)
{
    return attempt([&] {
        const ExportPlan plan = planExport(scene, request, assets);
        Bundle bundle(plan.scene, request.folder, stemsOf(scene), assets);
        for (const ExportJob &job : plan.jobs) {
            if (!job.key.code)
                requireCapabilities(job.key, plan.target->capabilities(), request.target);
            bundle.beginMaterial(job.stem, job.values());
            plan.target->write(job, bundle);
        }
        return Export{bundle.files(), plan.warnings + bundle.warnings(), bundle.imageSources()};
    });
}

} // namespace glint
