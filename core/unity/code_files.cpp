#include "core/unity/code_files.h"

#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/shaderlab/passes.h"
#include "core/shaderlab/preprocessing.h"
#include "core/unity/source_text.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace glint::unity {
namespace {

constexpr qsizetype maxCodeFiles = 500;

/// Unity runs on systems that ignore the case of a path, and its users' includes show it.
QString fileAt(const QString &folder, const QString &name)
{
    QString path = QDir::cleanPath(QDir(folder).filePath(name));
    if (QFileInfo(path).isFile() || QDir::isAbsolutePath(name))
        return path;
    path = folder;
    for (const QString &part : name.split('/', Qt::SkipEmptyParts)) {
        const QStringList entries = QDir(path).entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
        path += '/' + entries.value(entries.indexOf(part, 0, Qt::CaseInsensitive), part);
    }
    return QDir::cleanPath(path);
}

/// A package's folder need not have the package's name.
QString packageFolder(const QString &top, const QString &package)
{
    QStringList folders{top};
    for (const char *parent : {"Packages", "Library/PackageCache"}) {
        for (const QFileInfo &entry : QDir(top + '/' + parent).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
            folders.append(entry.filePath());
    }
    const auto found = std::ranges::find_if(std::as_const(folders), [&](const QString &folder) {
        return QFileInfo(folder).fileName().section('@', 0, 0) == package
               || QJsonDocument::fromJson(
                      readBytes(folder + "/package.json", maxTextFileBytes).value_or(QByteArray()))["name"]
                      == package;
    });
    return found == folders.cend() ? top : *found;
}

std::unexpected<Problem> outside(const QString &name)
{
    return failure({}, QString("\"%1\" lies outside the shader's project, where Glint does not read").arg(name));
}

class Gatherer
{
public:
    Gatherer(UnityCode code, Project &project)
        : m_code(std::move(code)), m_project(project), m_pending{m_code.file}
    {
    }

    UnityCode gather()
    {
        static const QRegularExpression commentOrInclude(
            R"re(//[^\r\n]*+|/\*[\s\S]*?(?:\*/|\z)|"[^"\r\n]*+"|#\h*include\w*\h*["<]([^">\r\n]+)[">]?)re");
        while (!m_pending.isEmpty()) {
            const QString holder = m_pending.takeFirst();
            const QString text = m_code.texts[holder];
            for (const QRegularExpressionMatch &match : commentOrInclude.globalMatch(text)) {
                if (match.hasCaptured(1))
                    addInclude(holder, match.captured(1));
            }
            if (holder == m_code.file || m_code.shaders.values().contains(holder))
                addShadersNamedBy(holder, text);
        }
        return m_code;
    }

private:
    Result<QString> add(const QString &file, const QString &name)
    {
        if (!isWithin(realPath(file), realPath(m_project.top())))
            return outside(name);
        if (QDir(realPath(m_project.top())).relativeFilePath(realPath(file)).prepend('/').contains("/."))
            return failure(
                {}, QString("\"%1\" is hidden, so Unity does not count it as part of the project").arg(name));
        if (m_code.texts.contains(file))
            return file;
        if (m_code.texts.size() >= maxCodeFiles)
            return failure({}, QString("the shader includes more files than the limit of %1").arg(maxCodeFiles));
        const Result<QString> text = readSourceText(file);
        if (!text)
            return failure({}, text.error().text());
        m_code.texts.insert(file, *text);
        return m_pending.emplaceBack(file);
    }

    void addInclude(const QString &holder, const QString &written)
    {
        const QString name = QString(written).replace('\\', '/');
        const bool isPackaged = name.startsWith("Packages/");
        // URP's own files need the whole of URP around them.
        if (m_code.includes.contains({holder, written}) || (isPackaged && !libraryFileFor(name).isEmpty()))
            return;
        const QString &top = m_project.top();
        QList<std::pair<QString, QString>> places{
            {QFileInfo(holder).path(), name}, {QFileInfo(m_code.file).path(), name}, {top, name}};
        if (isPackaged)
            places.append({packageFolder(top, name.section('/', 1, 1)), name.section('/', 2)});
        // A download may be the contents of Assets, or of one of its folders.
        for (int skipped = 1;
             name.startsWith("Assets/") && m_project.root().isEmpty() && skipped <= name.count('/'); ++skipped)
            places.append({top, name.section('/', skipped)});
        for (const auto &[folder, path] : std::as_const(places)) {
            const QString plain = QDir::cleanPath(QDir(folder).filePath(path));
            if (const QString file = isWithin(plain, top) ? fileAt(folder, path) : QString();
                QFileInfo(file).isFile()) {
                m_code.includes.insert({holder, written}, add(file, written));
                return;
            }
        }
        if (!isWithin(QDir::cleanPath(QFileInfo(holder).dir().filePath(name)), top))
            m_code.includes.insert({holder, written}, outside(written));
    }

    void addShadersNamedBy(const QString &holder, const QString &text)
    {
        const auto names = attempt([&] { return shadersNamedBy(shaderlab::parse(holder, text)); });
        for (const QString &name : names.value_or(QStringList())) {
            if (m_code.shaders.contains(name))
                continue;
            if (const QString file = m_project.shaderNamed(name); !file.isEmpty() && add(file, name))
                m_code.shaders.insert(name, file);
        }
    }

    UnityCode m_code;
    Project &m_project;
    QStringList m_pending;
};

} // namespace

SharedUnityCode sealedCode(UnityCode code)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const auto &[file, text] : std::as_const(code.texts).asKeyValueRange())
        hash.addData((file + QChar::Null + text + QChar::Null).toUtf8());
    code.digest = hash.result();
    return {std::make_shared<const UnityCode>(std::move(code))};
}

SharedUnityCode gatherCode(const QString &file, const QByteArray &bytes, const QString &text, Project &project)
{
    return sealedCode(Gatherer({file, bytes, {{file, text}}}, project).gather());
}

SharedUnityCode editedCode(const UnityCode &code, const QString &text)
{
    UnityCode edited = code;
    edited.texts[code.file] = text;
    if (code.bytes.isEmpty())
        return sealedCode(std::move(edited));
    edited.includes.removeIf([](const auto &include) { return !include.value(); });
    Project project(code.file);
    return sealedCode(Gatherer(std::move(edited), project).gather());
}

SharedUnityCode loneCode(const QString &file, const QString &text)
{
    return sealedCode({file, {}, {{file, text}}});
}

} // namespace glint::unity
