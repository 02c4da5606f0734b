#include "core/writing/write_gate.h"

#include "core/writing/transaction.h"

#include <QFileInfo>
#include <QHash>

namespace glint {
namespace {

constexpr qint64 maxComparedBytes = qint64(2047) << 20;

bool holdsAlready(const OutputFile &file)
{
    const QFileInfo info(file.path);
    return file.copyOf.isEmpty() && info.isFile() && info.size() == file.bytes.size()
           && readBytes(file.path, maxComparedBytes) == file.bytes;
}

/// One write, against the file that is in its place.
class Replacement
{
public:
    explicit Replacement(const FileWrite &write) : m_write(write) {}

    std::optional<Concern> concern(bool isInput)
    {
        if (isInput && !std::holds_alternative<replaces::Version>(m_write.replaces))
            return raise(Concern::Kind::Input, "this file is one of the inputs, which the output would replace");
        const std::optional<Concern> found =
            std::visit([&](const auto &rule) { return by(rule); }, m_write.replaces);
        return found ? found : raise(Concern::Kind::Destroys, m_write.loss);
    }

private:
    std::optional<Concern> by(const replaces::Anything &) { return std::nullopt; }
    std::optional<Concern> by(const replaces::Nothing &)
    {
        return raise(Concern::Kind::Destroys, "this file exists");
    }

    std::optional<Concern> by(const replaces::Version &edited)
    {
        const QStringList &clashes = edited.link.clashes;
        if (!clashes.isEmpty())
            return raise(Concern::Kind::ChangedOnDisk,
                         "you and another program have both changed " + clashes.join(", "));
        if (fingerprint(present()) != edited.link.version.fingerprint)
            return raise(Concern::Kind::ChangedOnDisk, "another program has changed this file");
        return std::nullopt;
    }

    std::optional<Concern> by(const replaces::OwnOutput &output)
    {
        const QByteArray found = fingerprint(present());
        const QString cause = whyNotOwnOutput(m_write.file.path, found, output.maker);
        if (cause.isEmpty() || found == fingerprint(m_write.file.bytes))
            return std::nullopt;
        return output.loss ? raise(Concern::Kind::Destroys, output.loss(present()))
                           : raise(Concern::Kind::NotOwnOutput, cause);
    }

    std::optional<Concern> raise(Concern::Kind kind, const QString &cause)
    {
        if (cause.isEmpty())
            return std::nullopt;
        return Concern{kind, m_write.file.path, cause, fingerprint(present())};
    }

    /// A file that cannot be read matches no version and no record.
    const QByteArray &present()
    {
        if (!m_present)
            m_present = readBytes(m_write.file.path, maxComparedBytes).value_or(QByteArray("\0unread", 7));
        return *m_present;
    }

    const FileWrite &m_write;
    std::optional<QByteArray> m_present;
};

/// An engine imports again whatever has a new date, so a file that would not change is not written. Links can give
/// one file two names.
QList<FileWrite> changesOf(const QList<FileWrite> &writes)
{
    QList<FileWrite> changes;
    QHash<QString, const OutputFile *> seen;
    for (const FileWrite &write : writes) {
        const OutputFile *&first = seen[realPath(write.file.path)];
        if (first && first->bytes != write.file.bytes)
            reject({write.file.path}, "this is the same file as " + first->path + ", which gets other contents");
        if (!std::exchange(first, &write.file) && !holdsAlready(write.file))
            changes.append(write);
    }
    return changes;
}

void keepRecords(const QList<FileWrite> &writes)
{
    QList<OutputFile> records;
    for (const FileWrite &write : writes) {
        const auto *output = std::get_if<replaces::OwnOutput>(&write.replaces);
        if (const auto record =
                output ? recordOf(write.file.path, fingerprint(write.file.bytes), output->maker) : std::nullopt)
            records.append(*record);
    }
    std::ignore = writeFiles(records);
}

} // namespace

Concerns WriteGate::concernsOf(const QList<FileWrite> &writes) const
{
    QSet<QString> read;
    for (const QString &input : inputs)
        read.insert(realPath(input));
    Concerns concerns;
    for (const FileWrite &write : writes) {
        const QString &path = write.file.path;
        if (holdsAlready(write.file))
            continue;
        if (places && !places->contains(path))
            concerns.append({Concern::Kind::ForeignPlace, path, "this lies outside the scene's folder"});
        if (!QFileInfo(path).isFile())
            continue;
        if (const std::optional<Concern> concern = Replacement(write).concern(read.contains(realPath(path))))
            concerns.append(*concern);
    }
    return concerns;
}

Result<Receipt> WriteGate::write(const QList<FileWrite> &writes) const
{
    return attempt([&] {
        Concerns agreed;
        for (Concerns now = concernsOf(writes); now != agreed && !now.isEmpty(); now = concernsOf(writes)) {
            if (!agrees || !agrees(now))
                return Receipt{.declined = now};
            agreed = now;
        }
        Receipt receipt;
        QList<OutputFile> files;
        for (const Concern &concern : std::as_const(agreed)) {
            if (concern.kind == Concern::Kind::ForeignPlace || !QFileInfo::exists(concern.file))
                continue;
            files.append({.path = backupOf(concern.file), .copyOf = concern.file});
            receipt.backups.append(warning({concern.file}, concern.cause + "; it is kept as "
                                                               + QFileInfo(files.last().path).fileName()));
        }
        for (const FileWrite &change : changesOf(writes)) {
            files.append(change.file);
            receipt.changed.append(change.file.path);
        }
        require(writeFiles(files));
        keepRecords(writes);
        return receipt;
    });
}

Result<Receipt> WriteGate::writeOrRefuse(const QList<FileWrite> &writes) const
{
    return write(writes).and_then([](const Receipt &receipt) -> Result<Receipt> {
        if (receipt.declined.isEmpty())
            return receipt;
        const Concern &gravest = *std::ranges::min_element(receipt.declined, {}, &Concern::kind);
        return failure({gravest.file}, gravest.cause);
    });
}

QString backupOf(const QString &path)
{
    QString backup = path + ".bak";
    for (int number = 2; QFileInfo::exists(backup) || QFileInfo(backup).isSymLink(); ++number)
        backup = path + '.' + QString::number(number) + ".bak";
    return backup;
}

} // namespace glint
