#include "core/compare/swept_files.h"

#include "core/base/file_formats.h"

#include <QRegularExpression>

namespace glint {

QString sweptFile(const QString &key, const QString &value)
{
    static const QRegularExpression imageNumber(R"(#\d+$)");
    const QString file = QString(value).remove(imageNumber);
    const FileKind kind = kindOfFile(file);
    const bool takesNames = key.section('.', -1) == "material";
    const bool isFile =
        takesNames ? kind == FileKind::Material : kind != FileKind::Unknown && key.section('.', -1) != "variant";
    return isFile && !value.startsWith("preset:") ? file : QString();
}

} // namespace glint
