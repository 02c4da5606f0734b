#pragma once

#include "core/json/json.h"
#include "core/scene/fields.h"

namespace glint {

// These throw a Rejection at bad input: callers wrap them in attempt().

/// The newest version of the file formats, which the key "glint" holds.
constexpr int formatVersion = 2;

/// A value with its place in its file.
struct JsonAt
{
    const Json *json;
    QString file;
    QString path;

    bool is(Json::Type type) const { return json->type == type; }
    Place place() const { return {file, json->line, 0, path}; }
    [[noreturn]] void refuse(const QString &wanted) const;

    bool boolean() const;
    double number() const;
    QString string() const;
    /// A string that names a file, made absolute.
    QString filePath() const;
    QList<JsonAt> elements() const;
    QList<JsonAt> members() const;
    /// Rejects with a problem that came from the file that this value names.
    [[noreturn]] void rejectFor(const Problem &problem) const;
};

/// Parses a scene, material or entity file, and checks its version.
Json parseVersionedJson(const QString &text, const QString &file, Problems &warnings);

Value readValue(const JsonAt &at, const Property &property, Problems &warnings);

/// Hands out an object's members, and keeps those that nobody asked for.
class ObjectReader
{
public:
    ObjectReader(const JsonAt &at, Problems &warnings);

    std::optional<JsonAt> take(const QString &key);
    QList<JsonAt> takeList(const QString &key);
    QString takeString(const QString &key);

    template<class Owner>
    void takeFields(Owner &owner)
    {
        for (const Field<Owner> &field : fieldsOf<Owner>()) {
            if (const std::optional<JsonAt> member = take(field.property.name))
                field.set(owner, readValue(*member, field.property, m_warnings));
        }
    }

    /// Warns of each unknown key. The comments stay with whatever holds the object.
    Extras finish();
    /// Like finish(), but with the comments, for an object that can move. See gatherComments() for `owners`.
    Extras finishWithComments(const QStringList &owners = {});

private:
    const Json &m_object;
    QList<JsonAt> m_members;
    Problems &m_warnings;
    QStringList m_known;
};

/// An object that has nothing but described fields.
template<class Owner>
Owner readFields(const JsonAt &at, Problems &warnings)
{
    Owner owner;
    ObjectReader object(at, warnings);
    object.takeFields(owner);
    owner.extras = object.finish();
    return owner;
}

/// readFields(), but beside an image the intensity has another default.
Sky readSky(const JsonAt &at, Problems &warnings);

} // namespace glint
