#include "core/export/delivery.h"

namespace glint {

QList<FileWrite> exportWrites(const Export &made, const Scene &scene)
{
    QList<FileWrite> writes;
    for (const OutputFile &file : made.files) {
        const Maker maker = made.imageSources.contains(file.path)
                                ? Maker{Maker::Job::CopyImage, made.imageSources[file.path]}
                                : Maker{Maker::Job::Export, scene.file, scene.id};
        writes.append({file, replaces::OwnOutput{maker}});
    }
    return writes;
}

} // namespace glint
