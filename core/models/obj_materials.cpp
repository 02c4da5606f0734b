#include "core/models/obj_materials.h"

#include "core/base/files.h"
#include "core/models/assembly/file_search.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace glint {

bool ObjMaterials::load(const QString &written)
{
    const QString file = findNamedFile(resolvePath(written, m_import.file), m_import.file);
    m_import.dependOn(file);
    if (!QFileInfo(file).isFile())
        return false;
    if (!m_libraries.contains(file)) {
        m_libraries.append(file);
        m_defined.append(readMtl(file, m_import));
    }
    return true;
}

/// People rename a model and its library together, and the name inside stays as it was.
bool ObjMaterials::loadNamesake()
{
    return load(QFileInfo(m_import.file).completeBaseName() + ".mtl");
}

void ObjMaterials::addLibrary(const QString &written, const Place &place)
{
    if (written.isEmpty() || load(written))
        return;
    // The line may name several libraries, or one whose name has spaces.
    static const QRegularExpression name(R"re("?([^"\s].*?\.mtl)("|\s|$))re",
                                         QRegularExpression::CaseInsensitiveOption);
    QStringList names;
    for (const QRegularExpressionMatch &match : name.globalMatch(written))
        names.append(match.captured(1));
    for (const QString &library : names.isEmpty() ? QStringList(written) : names) {
        if (load(library))
            continue;
        const bool hasNamesake = m_libraries.isEmpty() && loadNamesake();
        m_import.warn(
            QString("the material library \"%1\" is missing").arg(library)
                + (hasNamesake ? QString("; %1 is used").arg(QFileInfo(m_libraries.last()).fileName()) : ""),
            place);
        m_lacksLibrary |= !hasNamesake;
    }
}

int ObjMaterials::use(const QString &name, const Place &place)
{
    int &number = m_numbers[name];
    if (number == 0) {
        m_used.append({name, place});
        number = int(m_used.size());
        m_import.checkLimit(m_used.size(), maxModelMaterials, "materials");
    }
    return number;
}

SourceMaterial ObjMaterials::describe(int number)
{
    if (number == 0)
        return standInMaterial();
    if (m_libraries.isEmpty())
        loadNamesake();
    const auto &[name, place] = m_used[number - 1];
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        const auto found = std::ranges::find_if(m_defined, [&](const MtlMaterial &material) {
            return material.stated.name.compare(name, sensitivity) == 0;
        });
        if (found == m_defined.end())
            continue;
        for (const auto &[what, line] : found->unused)
            warnOfUnused(what, found->stated.name, m_import, line);
        return convertMaterial(found->stated, m_import);
    }
    // What exporters write for faces that have no material.
    static const QStringList placeholders{"", "(null)", "none", "default"};
    if (placeholders.contains(name, Qt::CaseInsensitive))
        return standInMaterial();
    if (!m_lacksLibrary)
        m_import.warn(QString("no material library defines \"%1\"").arg(name), place);
    return standInMaterial(name);
}

} // namespace glint
