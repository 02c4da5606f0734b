#pragma once

#include "core/json/json.h"
#include "core/scene/fields.h"

namespace glint {

/// Paths are spelt as the file `holder` should spell them.
Json valueJson(const Value &value, const QString &holder);

/// A list of its lines.
Json linesJson(const QString &text);

/// Builds an object in the order that its file had, with its comments and the keys that Glint does not know.
class ObjectWriter
{
public:
    explicit ObjectWriter(Extras extras) : m_extras(std::move(extras)) {}

    bool had(const QString &key) const { return m_extras.keyOrder.contains(key); }
    /// A default is left out unless the file had it.
    void add(const QString &key, Json value, bool isDefault = false);
    void addUnlessEmpty(const QString &key, Json value);
    /// Makes it the top of a file.
    void addVersion();

    template<class Owner>
    void addFields(const Owner &owner, const Owner &defaults = {}, const QString &holder = {})
    {
        for (const Field<Owner> &field : fieldsOf<Owner>()) {
            const Value value = field.get(owner);
            if (field.isStated ? field.isStated(owner) : value != field.get(defaults) || had(field.property.name))
                addField(field.property, value, holder);
        }
    }

    Json finish();

private:
    void addField(const Property &property, const Value &value, const QString &holder);

    Extras m_extras;
    Json m_object = Json::object();
};

/// A whole file, which says the lowest format version that holds it. It throws a Rejection at one that would be
/// too large to open again.
QByteArray fileBytes(Json file, const QString &path);

template<class Owner>
Json fieldsJson(const Owner &owner, const QString &holder = {})
{
    ObjectWriter object(owner.extras);
    object.addFields(owner, {}, holder);
    return object.finish();
}

} // namespace glint
