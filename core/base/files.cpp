#include "core/base/files.h"

#include "core/base/text.h"

#include <QFileInfo>

namespace glint {

Result<QByteArray> readBytes(const QString &file, qint64 maxBytes)
{
    const QFileInfo info(file);
    if (!info.exists())
        return failure({file}, "there is no such file");
    if (!info.isFile())
        return failure({file}, "this is not a file");
    if (info.size() > maxBytes)
        return failure({file}, QString("the file is larger than the limit of %1 MB").arg(maxBytes >> 20));
    QFile in(file);
    if (!in.open(QIODevice::ReadOnly))
        return failure({file}, "cannot be read: " + in.errorString());
    return in.readAll();
}

Result<QString> textOfFile(const QByteArray &bytes, const QString &file)
{
    const TextEncoding encoding = encodingOf(bytes);
    const auto [text, isIntact] = decodeText(QByteArrayView(bytes).sliced(encoding.markBytes), encoding.form);
    if (isIntact)
        return text;
    const int line =
        int(text.first(std::max<qsizetype>(text.indexOf(QChar::ReplacementCharacter), 0)).count('\n'));
    return failure({file, line + 1}, "this is not UTF-8 text; save the file as UTF-8");
}

Result<QString> readText(const QString &file)
{
    return readBytes(file, maxTextFileBytes).and_then([&](const QByteArray &bytes) {
        return textOfFile(bytes, file);
    });
}

QString presetText(const QString &path)
{
    const Result<QString> text = readText(resolvePath("preset:" + path, {}));
    if (!text)
        qFatal("%s", qPrintable(text.error().text()));
    return *text;
}

} // namespace glint
