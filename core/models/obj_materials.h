#pragma once

#include "core/models/mtl.h"

#include <QHash>

namespace glint {

/// Matches an OBJ file's `usemtl` lines with the libraries that it names, before or after them.
class ObjMaterials
{
public:
    explicit ObjMaterials(Import &import) : m_import(import) {}

    void addLibrary(const QString &written, const Place &place);
    /// The number of a material, from 1. Faces before any `usemtl` have number 0.
    int use(const QString &name, const Place &place);
    QString nameOf(int number) const { return m_used.value(number - 1).first; }
    SourceMaterial describe(int number);

private:
    bool load(const QString &written);
    bool loadNamesake();

    Import &m_import;
    QStringList m_libraries;
    QList<MtlMaterial> m_defined;
    QList<std::pair<QString, Place>> m_used;
    QHash<QString, int> m_numbers;
    bool m_lacksLibrary = false;
};

} // namespace glint
