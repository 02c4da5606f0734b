#include "core/models/assimp_session.h"

#include "core/base/files.h"
#include "core/models/assembly/file_search.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <assimp/DefaultLogger.hpp>
#include <assimp/IOStream.hpp>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <mutex>

namespace glint {
namespace {

class Stream : public Assimp::IOStream
{
public:
    explicit Stream(const QString &path) : m_file(path) {}

    bool open() { return m_file.open(QIODevice::ReadOnly); }
    size_t Read(void *buffer, size_t size, size_t count) override
    {
        const qint64 bytes = m_file.read(static_cast<char *>(buffer), qint64(size) * qint64(count));
        return bytes > 0 ? size_t(bytes) / size : 0;
    }
    size_t Write(const void *, size_t, size_t) override { return 0; }
    aiReturn Seek(size_t offset, aiOrigin origin) override
    {
        const qint64 start = origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? m_file.pos() : m_file.size();
        const size_t wrapped = size_t(start) + offset; // Assimp seeks backwards with a negative number
        const auto target = qint64(wrapped);
        return target >= 0 && m_file.seek(target) ? AI_SUCCESS : AI_FAILURE;
    }
    size_t Tell() const override { return size_t(m_file.pos()); }
    size_t FileSize() const override { return size_t(m_file.size()); }
    void Flush() override {}

private:
    QFile m_file;
};

class Files : public Assimp::IOSystem
{
public:
    explicit Files(Import &import) : m_import(import) {}

    bool Exists(const char *name) const override
    {
        const QFileInfo file(find(name));
        if (!file.exists())
            m_import.dependOn(file.filePath());
        return file.isFile();
    }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream *Open(const char *name, const char * /*mode*/) override
    {
        const QFileInfo file(find(name));
        m_import.dependOn(file.filePath());
        if (m_import.progress)
            m_import.progress(0.05); // the builder's limits grow with what it opens
        auto stream = std::make_unique<Stream>(file.filePath());
        return file.isFile() && file.size() <= maxModelFileBytes && stream->open() ? stream.release() : nullptr;
    }
    void Close(Assimp::IOStream *stream) override { delete stream; }

private:
    QString find(const char *name) const
    {
        const QString written = QString::fromUtf8(name);
        return written == m_import.file ? written
                                        : findNamedFile(resolvePath(written, m_import.file), m_import.file);
    }

    Import &m_import;
};

QString tidied(const char *message)
{
    static const QRegularExpression logPrefix(R"(^(Error|Warn), +T\d+: )");
    constexpr qsizetype maxLength = 300;
    return QString::fromUtf8(message).remove(logPrefix).simplified().left(maxLength);
}

/// Assimp has one log for the whole process, so imports take turns while this listens to it.
class LossListener : public Assimp::LogStream
{
public:
    explicit LossListener(Import &import) : m_turn(turns()), m_import(import)
    {
        Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)->attachStream(this, severities);
    }
    ~LossListener() override
    {
        Assimp::DefaultLogger::get()->detachStream(this, severities);
        Assimp::DefaultLogger::kill();
    }
    Q_DISABLE_COPY_MOVE(LossListener)

    void write(const char *message) override
    {
        static const QRegularExpression loss(
            "dropped|out.of.range|unexpected e(nd|o[fl])|not enough|too few|unable to resolve",
            QRegularExpression::CaseInsensitiveOption);
        if (const QString text = tidied(message); text.contains(loss))
            m_import.warn("part of the model may be missing: " + text);
    }

private:
    static constexpr unsigned severities = Assimp::Logger::Warn | Assimp::Logger::Err;
    static std::mutex &turns()
    {
        static std::mutex mutex;
        return mutex;
    }

    std::scoped_lock<std::mutex> m_turn;
    Import &m_import;
};

QString explained(const QString &error)
{
    if (error.startsWith("No suitable reader"))
        return "this is not a model in a format that Glint reads, or it is damaged";
    if (error.contains("bad_alloc") || error.contains("bad_array_new_length"))
        return "reading the model needs more memory than the limit allows; it may be damaged";
    return "the model is damaged, cut short or of a kind that Glint does not read: " + error;
}

} // namespace

std::shared_ptr<const aiScene> runAssimp(Import &import)
{
    const auto importer = std::make_shared<Assimp::Importer>();
    importer->SetIOHandler(new Files(import)); // which it then owns
    importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);

    const LossListener listener(import);
    const aiScene *scene = importer->ReadFile(import.file.toStdString(), 0);
    if (!scene)
        import.fail(explained(tidied(importer->GetErrorString())));
    return {importer, scene};
}

} // namespace glint
