#include "core/models/assembly/import.h"

#include "core/base/file_stamp.h"
#include "core/models/assembly/file_search.h"

#include <QDir>
#include <QFileInfo>
#include <QLocale>

#include <algorithm>

namespace glint {

void Import::dependOn(const QString &source)
{
    if (!sources.contains(source))
        sources.insert(source, fileStamp(source));
}

bool Import::isOutdated() const
{
    return std::any_of(sources.keyValueBegin(), sources.keyValueEnd(), [this](const auto &source) {
        // What was missing may since have been put in any of the places that are searched.
        const bool wasMissing = source.second.isEmpty() && source.first != file;
        return fileStamp(wasMissing ? findNamedFile(source.first, file) : source.first) != source.second;
    });
}

qint64 Import::sourceBytes() const
{
    qint64 bytes = 0;
    for (const QString &stamp : sources)
        bytes += stamp.section(' ', 0, 0).toLongLong();
    return bytes;
}

void Import::advance(double fraction) const
{
    if (progress && !progress(fraction))
        fail(cancelledCause);
}

void Import::warn(const QString &cause, const Place &place)
{
    constexpr qsizetype maxWarnings = 50;
    const auto isSame = [&](const Problem &problem) { return problem.cause == cause; };
    if (warnings.size() >= maxWarnings || std::ranges::any_of(warnings, isSame))
        return;
    warnings.append(warnings.size() + 1 == maxWarnings
                        ? warning({file}, "there are more warnings, which are not listed")
                        : warning(place.file.isEmpty() ? Place{file} : place, cause));
}

void Import::fail(const QString &cause) const
{
    reject({file}, cause);
}

void Import::checkLimit(size_t count, size_t limit, const char *things) const
{
    if (count > limit) {
        fail(QString("the model has more than the limit of %1 %2")
                 .arg(QLocale(QLocale::English).toString(qulonglong(limit)), things));
    }
}

} // namespace glint
