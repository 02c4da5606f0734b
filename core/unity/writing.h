#pragma once

#include "core/unity/shader_file.h"

namespace glint::unity {

/// The shortest spelling that Unity reads as the same float. Never in exponent form, which ShaderLab lacks.
QString numberSpelling(double number);

/// Text that can stand between ShaderLab's quotation marks, which have no escapes.
QString quotable(const QString &text);

/// "Properties { ... }" over several lines, each beginning with `indent`, with the look's values as the defaults.
/// Of the attributes, only those that Unity knows are kept. Its inspector is one flat list, so the row of a
/// property that [Needs] a map is labelled with that map's label too.
QString propertiesBlock(const QList<Property> &properties, const Look &look, const QString &indent = {});

/// Whether ShaderLab can spell this as a property's name.
bool isDeclarable(const QString &name);

/// One line with the property's attributes and its default as they are.
QString plainDeclaration(const Property &property);

/// One line that is read back as a link's property, with Glint's attributes too.
QString ownDeclaration(const Property &shown);

/// A Unity file's own properties again, with all their attributes and with `values` as the defaults.
QString ownPropertiesBlock(const QList<Property> &properties, const QMap<QString, Value> &values);

/// Comment lines for the end of the shader `shaderFile`, by which Glint draws it again as `look`. The look's
/// textures should name the copies that go with the shader.
QString lookComment(const Look &look, const QString &shaderFile, const Translation &translation = {});

/// What lookComment() wrote in a shader's text, if anything. It throws a Rejection if that is damaged.
std::optional<Look> commentedLook(const QString &text, const QString &shaderFile, Translation &translation);

struct NewMaterial
{
    QString name;
    QString shaderGuid;
    QList<Property> properties;
    QMap<QString, Value> values;         ///< A property that has none gets its default.
    QMap<QString, QString> textureGuids; ///< By the property's name, for those that have an image.
    QStringList keywords;
    qint64 shaderId = 4800000; ///< Another for a shader that is built into Unity.
    int renderQueue = -1;      ///< -1 leaves it to the shader.
    bool isEmissive = false;   ///< Its glow is baked into lightmaps.
};

/// The text of a .mat.
QByteArray materialText(const NewMaterial &material);

/// "{fileID: 2800000, guid: ..., type: 3}", or the reference to nothing for an empty GUID.
QString textureReference(const Property &property, const QString &guid);

/// The list in m_SavedProperties that holds such a property: "m_Floats".
QString sectionOf(const Property &property);

/// The lines of a property's value in a .mat: three for a texture, else one.
QStringList valueLines(const Property &property, const Value &value, const QString &textureGuid);

} // namespace glint::unity
