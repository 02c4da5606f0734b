#include "core/base/files.h"

#include "core/base/text.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <QSaveFile>

#include <memory>
#include <vector>

namespace glint {
namespace {

constexpr QLatin1StringView presetScheme("preset:");
constexpr QLatin1StringView presetFolder(":/presets/");

Result<void> writeAll(const QList<OutputFile> &files)
{
    std::vector<std::unique_ptr<QSaveFile>> staged;
    const auto refusal = [](const QSaveFile &file) {
        return failure({file.fileName()}, "cannot be written: " + file.errorString());
    };
    for (const OutputFile &file : files) {
        QSaveFile &out = *staged.emplace_back(std::make_unique<QSaveFile>(file.path));
        if (!out.open(QIODevice::WriteOnly) || out.write(file.bytes) != file.bytes.size() || !out.flush())
            return refusal(out);
    }
    for (const auto &out : staged) {
        if (!out->commit())
            return refusal(*out);
    }
    return {};
}

} // namespace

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

Result<QString> readText(const QString &file)
{
    return readBytes(file, maxTextFileBytes).and_then([&](const QByteArray &bytes) -> Result<QString> {
        const TextEncoding encoding = encodingOf(bytes);
        const auto [text, isIntact] = decodeText(QByteArrayView(bytes).sliced(encoding.markBytes), encoding.form);
        if (isIntact)
            return text;
        const int line =
            int(text.first(std::max<qsizetype>(text.indexOf(QChar::ReplacementCharacter), 0)).count('\n'));
        return failure({file, line + 1}, "this is not UTF-8 text; save the file as UTF-8");
    });
}

QString presetText(const QString &path)
{
    const Result<QString> text = readText(presetFolder + path);
    if (!text)
        qFatal("%s", qPrintable(text.error().text()));
    return *text;
}

Result<void> writeFiles(const QList<OutputFile> &files)
{
    for (const OutputFile &file : files) {
        const QString folder = QFileInfo(file.path).absolutePath();
        if (!QDir().mkpath(folder))
            return failure({folder}, "this folder cannot be made");
    }
    return writeAll(files);
}

QString resolvePath(const QString &written, const QString &holder)
{
    if (written.isEmpty())
        return {};
    const QString path = QString(written).replace('\\', '/');
    if (path.startsWith(presetScheme))
        return QDir::cleanPath(presetFolder + path.sliced(presetScheme.size()));
    const QDir folder = holder.isEmpty() ? QDir::current() : QFileInfo(holder).absoluteDir();
    return QDir::cleanPath(folder.absoluteFilePath(path));
}

QString relativePath(const QString &path, const QString &holder)
{
    if (isPresetPath(path))
        return presetScheme + path.sliced(presetFolder.size());
    if (path.isEmpty() || holder.isEmpty())
        return path;
    return QFileInfo(holder).absoluteDir().relativeFilePath(path);
}

bool isPresetPath(const QString &path)
{
    return path.startsWith(presetFolder);
}

QString safeFileName(const QString &name)
{
    constexpr qsizetype maxBytes = 200; // leaves room for a number and an ending within the usual 255
    static const QRegularExpression forbidden(R"([<>:"/\\|?*\x00-\x1f\x7f]|^[. ]|[. ]$)");
    static const QRegularExpression device(R"(^(con|prn|aux|nul|com\d|lpt\d)(\.|$))",
                                           QRegularExpression::CaseInsensitiveOption);
    QString safe = name.left(maxBytes);
    while (safe.toUtf8().size() > maxBytes || (!safe.isEmpty() && safe.back().isHighSurrogate()))
        safe.chop(1);
    safe.replace(forbidden, "_");
    return safe.isEmpty() || device.match(safe).hasMatch() ? '_' + safe : safe;
}

} // namespace glint
