#include "tests/support/folder.h"

#include "core/base/files.h"
#include "core/writing/transaction.h"

#include <QDir>

namespace glint::test {

QString sourcePath(const QString &path)
{
    return GLINT_SOURCE_DIR "/" + path;
}

QString Folder::path(const QString &name) const
{
    return QDir::cleanPath(m_directory.filePath(name));
}

QString Folder::write(const QString &name, const QByteArray &bytes) const
{
    if (const Result<void> written = writeFiles({{path(name), bytes}}); !written)
        qFatal("%s", qPrintable(written.error().text()));
    return path(name);
}

QByteArray Folder::read(const QString &name) const
{
    return readBytes(path(name), std::numeric_limits<qint64>::max()).value_or(QByteArray());
}

} // namespace glint::test
