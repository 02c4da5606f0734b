#pragma once

#include "core/base/problem.h"

#include <QStringList>
#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <optional>

namespace glint::gltf {

/// A place in a glTF's JSON, where there may be nothing. Whatever is asked of nothing is nothing again.
class Element
{
public:
    /// The top of a text. It throws a Rejection, with the line, at one that is no JSON object.
    static Element parse(QByteArray text, const QString &file);

    explicit operator bool() const { return m_json != nullptr; }
    const nlohmann::json &json() const { return *m_json; }
    Element operator[](const char *key) const;
    Element extension(const char *name) const { return (*this)["extensions"][name]; }
    bool isObject() const;
    QStringList keys() const;
    /// Of a list; 0 for nothing. It throws a Rejection at anything else.
    int size() const;
    Element at(qint64 index) const;
    QList<Element> elements() const;
    /// The names in each "extensions" at or below it, but for those inside "extras".
    QStringList extensionsWithin() const;

    // These give nothing for a value of another type.
    QString text() const;
    std::optional<bool> asSwitch() const;
    /// From 0 up.
    std::optional<qint64> asWhole() const;
    /// One that a float can hold.
    std::optional<double> asFloat() const;
    std::optional<QList<double>> asFloats(qsizetype count) const;

    // These throw a Rejection at a value of another type, or at none unless they have a default.
    qint64 whole() const;
    qint64 whole(qint64 byDefault) const { return *this ? whole() : byDefault; }
    double number(double byDefault) const;
    QList<double> numbers(const QList<double> &byDefault) const;

    /// The entry of one of the top-level lists whose number this is; nothing if there is none.
    Element find(const char *list) const;
    /// The element of a list that this index names. It throws a Rejection if there is none.
    Element in(const char *list) const;

    /// "meshes[2].primitives"
    QString path() const;
    [[noreturn]] void fail(const QString &cause) const;

private:
    struct Text;

    std::shared_ptr<const Text> m_text;
    const nlohmann::json *m_json = nullptr;
    /// For nothing: the nearest value that there is, and the key that it lacks.
    const nlohmann::json *m_holder = nullptr;
    const char *m_missingKey = nullptr;
};

} // namespace glint::gltf
