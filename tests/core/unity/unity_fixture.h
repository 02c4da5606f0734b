#pragma once

#include "core/documents/documents.h"
#include "core/editing/settings.h"
#include "core/unity/reading.h"
#include "tests/support/folder.h"
#include "tests/support/saving.h"

namespace glint::test {

inline const QByteArray builtinStandard = "{fileID: 46, guid: 0000000000000000f000000000000000, type: 0}";

inline QByteArray unityGuid(char digit)
{
    return QByteArray(32, digit);
}

inline QByteArray shaderReference(char digit)
{
    return "{fileID: 4800000, guid: " + unityGuid(digit) + ", type: 3}";
}

inline QByteArray shaderText(const QByteArray &declarations, const QByteArray &rest = {})
{
    return "Shader \"Test/One\" {\n  Properties {\n" + declarations + "\n  }\n  SubShader { " + rest + " }\n}\n";
}

/// `fields` come before the properties, and `sections` are what follows m_SavedProperties.
inline QByteArray materialText(const QByteArray &shader, const QByteArray &sections,
                               const QByteArray &fields = "  m_ShaderKeywords: \n")
{
    return "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n  serializedVersion: 6\n"
           "  m_Name: One\n  m_Shader: "
           + shader + '\n' + fields + "  m_SavedProperties:\n" + sections;
}

inline QByteArray textureEntry(const QByteArray &name, char digit, const QByteArray &scale = "1")
{
    return "    - " + name + ":\n        m_Texture: {fileID: 2800000, guid: " + unityGuid(digit)
           + ", type: 3}\n        m_Scale: {x: " + scale + ", y: 1}\n        m_Offset: {x: 0, y: 0}\n";
}

/// A Unity project in a temporary folder. What these read must be readable: otherwise the test program ends.
struct UnityProject
{
    Folder folder;
    Assets assets;
    Problems warnings;

    /// With a digit, the asset gets a .meta whose GUID is 32 of that.
    QString add(const QString &name, const QByteArray &bytes, char digit = 0,
                const QByteArray &settings = {}) const
    {
        if (digit)
            folder.write("Assets/" + name + ".meta",
                         "fileFormatVersion: 2\nguid: " + unityGuid(digit) + '\n' + settings);
        return folder.write("Assets/" + name, bytes);
    }

    QByteArray bytesOf(const QString &name) const { return folder.read("Assets/" + name); }

    template<class Type>
    static Type sure(Result<Type> result)
    {
        if (!result)
            qFatal("%s", qPrintable(result.error().text()));
        if constexpr (!std::is_void_v<Type>)
            return std::move(*result);
    }

    Scene open(const QString &file, const QList<Override> &overrides = {})
    {
        Scene scene = sure(openFile(file, assets, warnings));
        sure(applyOverrides(scene, overrides));
        return scene;
    }

    Look look(const QString &file, const QList<Override> &overrides = {})
    {
        return open(file, overrides).materials.first().look;
    }

    /// What `glint save` writes.
    QByteArray saved(const QString &file, const QList<Override> &overrides = {})
    {
        const QString name = "saved." + file.section('.', -1);
        QFile::remove(folder.path("Assets/" + name));
        sure(saveFile(open(file, overrides), folder.path("Assets/" + name), SharedFiles::Inline));
        return bytesOf(name);
    }

    /// "name type numbers" for each property that the file holds.
    QStringList declared(const QString &file)
    {
        QStringList lines;
        for (const Property &property : unity::declaredIn(look(file))) {
            const Property plain{.type =
                                     property.type == PropertyType::Color ? PropertyType::Vector : property.type};
            lines << property.name + ' ' + typeName(property.type) + ' ' + valueText(plain, property.defaultValue);
        }
        return lines;
    }
};

inline Value previewed(const Look &look, const QString &name)
{
    return look.value(*look.effect.property(name));
}

inline double previewedNumber(const Look &look, const QString &name)
{
    return std::get<double>(previewed(look, name));
}

} // namespace glint::test
