#include "core/unity/project.h"

#include "core/base/files.h"
#include "core/shaderlab/shaderlab.h"

#include <QDir>
#include <QRegularExpression>

namespace glint::unity {
namespace {

/// A file outside any project may lie in a home folder, which is not to be searched to its end.
constexpr qsizetype maxLooseFolders = 500;

QString textOf(const QString &file)
{
    return QString::fromUtf8(readBytes(file, maxTextFileBytes).value_or(QByteArray()));
}

QString parentOf(const QString &path)
{
    return QFileInfo(path).absolutePath();
}

QString rootOf(const QString &file)
{
    QString root;
    for (QString path = parentOf(file); parentOf(path) != path; path = parentOf(path)) {
        const QDir parent(parentOf(path));
        if (!QStringList{"Assets", "Packages", "Library"}.contains(QFileInfo(path).fileName())
            || !parent.exists("Assets"))
            continue;
        root = parent.path();
        if (parent.exists("ProjectSettings"))
            break;
    }
    return root;
}

/// A package or an unpacked download reaches as far up as its folders have a .meta.
QString looseTop(QString folder)
{
    while (parentOf(folder) != folder
           && (QFileInfo::exists(folder + ".meta") || QFileInfo(folder).fileName() == "Materials"))
        folder = parentOf(folder);
    return folder;
}

} // namespace

QString metaOf(const QString &asset)
{
    return textOf(asset + ".meta");
}

QString metaValue(const QString &text, const QString &key)
{
    const QString start = key + ':';
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        if (line.trimmed().startsWith(start))
            return line.trimmed().sliced(start.size()).trimmed().toString();
    }
    return {};
}

Sampler samplerOfMeta(const QString &meta)
{
    // Before Unity 2017 one mode served both axes. -1 stands for the default.
    const auto wrapOf = [&](const char *key) {
        const QString own = metaValue(meta, key);
        return Wrap(std::clamp((own.isEmpty() ? metaValue(meta, "wrapMode") : own).toInt(), 0, 2));
    };
    return {{wrapOf("wrapU"), wrapOf("wrapV")},
            metaValue(meta, "filterMode") == "0" ? Filter::Nearest : Filter::Linear};
}

QString guidOf(const QString &asset)
{
    static const QRegularExpression line(R"(^\x{feff}?guid: *["']?([0-9a-fA-F]{32})\b)",
                                         QRegularExpression::MultilineOption);
    QFile meta(asset + ".meta");
    return meta.open(QIODevice::ReadOnly) ? line.match(QString::fromUtf8(meta.read(512))).captured(1).toLower()
                                          : QString();
}

QString shaderNameOf(const QString &file)
{
    return attempt([&] { return shaderlab::parseName(file, textOf(file)); }).value_or(QString());
}

Project::Project(const QString &file)
    : m_root(rootOf(file)), m_top(m_root.isEmpty() ? looseTop(parentOf(file)) : m_root)
{
    for (QString folder = parentOf(file); folder != m_top; folder = parentOf(folder))
        m_pending.append(folder);
    if (m_root.isEmpty())
        m_pending.append(m_top);
    else
        m_pending << m_root + "/Assets" << m_root + "/Packages" << m_root + "/Library/PackageCache";
}

bool Project::isGamma() const
{
    return !m_root.isEmpty()
           && metaValue(textOf(m_root + "/ProjectSettings/ProjectSettings.asset"), "m_ActiveColorSpace") == "0";
}

QString Project::find(const QString &guid)
{
    while (!guid.isEmpty() && !m_assets.contains(guid) && readNextFolder()) {
    }
    return m_assets.value(guid);
}

QString Project::shaderNamed(const QString &name)
{
    while (!m_shaders.contains(name) && (!m_unnamedShaders.isEmpty() || readNextFolder())) {
        for (const QString &file : std::exchange(m_unnamedShaders, {}))
            m_shaders.tryInsert(shaderNameOf(file), file);
    }
    return m_shaders.value(name);
}

bool Project::readNextFolder()
{
    if (m_pending.isEmpty() || (m_root.isEmpty() && m_visited.size() >= maxLooseFolders))
        return false;
    readFolder(m_pending.takeFirst());
    return true;
}

void Project::readFolder(const QString &folder)
{
    static const QSet<QString> endings{"shader", "shadergraph", "mat", "png", "jpg", "jpeg", "tga",  "bmp",
                                       "tif",    "tiff",        "gif", "psd", "exr", "hdr",  "webp", "dds"};
    const QString real = QFileInfo(folder).canonicalFilePath(); // links may form a ring
    if (real.isEmpty() || m_visited.contains(real))
        return;
    m_visited.insert(real);
    const QFileInfoList entries =
        QDir(folder).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name | QDir::Reversed);
    for (const QFileInfo &entry : entries) {
        // Unity leaves out what ends in a tilde.
        if (entry.isDir() && !entry.fileName().endsWith('~')) {
            m_pending.prepend(entry.filePath());
        } else if (entry.isFile() && endings.contains(entry.suffix().toLower())) {
            if (const QString guid = guidOf(entry.filePath()); !guid.isEmpty())
                m_assets.tryInsert(guid, entry.filePath());
            if (entry.suffix().compare("shader", Qt::CaseInsensitive) == 0)
                m_unnamedShaders.append(entry.filePath());
        }
    }
}

} // namespace glint::unity
