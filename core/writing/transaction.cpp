#include "core/writing/transaction.h"

#include <QDir>
#include <QSaveFile>
#include <QUuid>

#include <filesystem>
#include <ranges>

namespace glint {
namespace {

std::filesystem::path nativePath(const QString &path)
{
    return QFileInfo(path).filesystemFilePath();
}

/// Hidden, and with an ending that engines pass over.
QString scratchBeside(const QString &file)
{
    return QFileInfo(file).dir().filePath(".glint-" + QUuid::createUuid().toString(QUuid::Id128) + ".tmp");
}

[[noreturn]] void rejectWriting(const QString &file, const QString &cause)
{
    reject({file}, "cannot be written: " + cause);
}

class Transaction
{
public:
    Transaction() = default;
    Q_DISABLE_COPY_MOVE(Transaction)

    ~Transaction()
    {
        for (const Staged &file : std::as_const(m_staged)) {
            for (const QString &scratch : {file.fresh, file.old}) {
                if (!scratch.isEmpty())
                    QFile::remove(scratch);
            }
        }
        for (const QString &folder : m_newFolders | std::views::reverse)
            QDir().rmdir(folder);
    }

    /// No file stays open, so that there may be any number of them.
    void stage(const OutputFile &file)
    {
        const QFileInfo target(realPath(file.path));
        makeFolder(target.path());
        if (target.exists() && !(target.isFile() && target.isWritable()))
            rejectWriting(file.path, target.isFile() ? "it is read-only" : "it is not a file");
        const QString fresh =
            m_staged.emplace_back(file.path, target.filePath(), scratchBeside(target.filePath())).fresh;
        if (QFile source(file.copyOf); !file.copyOf.isEmpty()) {
            if (!source.copy(fresh))
                rejectWriting(file.path, source.errorString());
        } else if (QSaveFile out(fresh); !out.open(QIODevice::WriteOnly)
                                         || out.write(file.bytes) != file.bytes.size() || !out.commit()) {
            rejectWriting(file.path, out.errorString());
        }
        if (target.exists())
            QFile::setPermissions(fresh, target.permissions());
    }

    void commit(const Rename &rename)
    {
        // Nothing can fail after the last rename, so that file needs no way back.
        for (qsizetype i = 0; i + 1 < m_staged.size(); ++i)
            keepOld(m_staged[i]);
        for (qsizetype i = 0; i < m_staged.size(); ++i) {
            if (const std::optional<QString> cause = rename(m_staged[i].fresh, m_staged[i].target))
                rejectWriting(m_staged[i].name, *cause + takeBack(i, rename));
        }
        m_newFolders.clear();
    }

private:
    struct Staged
    {
        QString name; ///< As the caller spelt it.
        QString target;
        QString fresh;
        QString old; ///< A second name for what `target` held, if it held anything.
    };

    void makeFolder(const QString &folder)
    {
        const QFileInfo info(folder);
        if (info.isDir())
            return;
        if (info.path() != folder)
            makeFolder(info.path());
        if (QDir().mkdir(folder))
            m_newFolders.append(folder);
        else if (!QFileInfo(folder).isDir()) // another process may just have made it
            reject({folder}, "this folder cannot be made");
    }

    static void keepOld(Staged &file)
    {
        if (!QFileInfo::exists(file.target))
            return;
        file.old = scratchBeside(file.target);
        std::error_code hasNoLinks;
        std::filesystem::create_hard_link(nativePath(file.target), nativePath(file.old), hasNoLinks);
        if (QFile source(file.target); hasNoLinks && !source.copy(file.old))
            rejectWriting(file.name, source.errorString());
    }

    /// Puts the first `count` files back. Says where the old contents are of any that will not go back.
    QString takeBack(qsizetype count, const Rename &rename)
    {
        QString notes;
        for (Staged &file : m_staged | std::views::take(count)) {
            if (file.old.isEmpty())
                QFile::remove(file.target);
            else if (rename(file.old, file.target))
                notes +=
                    QString("; %1 was replaced, and is kept as %2").arg(file.name, std::exchange(file.old, {}));
        }
        return notes;
    }

    QList<Staged> m_staged;
    QStringList m_newFolders;
};

} // namespace

std::optional<QString> renameOver(const QString &from, const QString &to)
{
    std::error_code error;
    std::filesystem::rename(nativePath(from), nativePath(to), error);
    return error ? std::optional(QString::fromLocal8Bit(error.message())) : std::nullopt;
}

Result<void> writeFiles(const QList<OutputFile> &files, const Rename &rename)
{
    return attempt([&] {
        Transaction transaction;
        for (const OutputFile &file : files)
            transaction.stage(file);
        transaction.commit(rename);
    });
}

} // namespace glint
