#pragma once

#include "core/scene/unity_code.h"
#include "core/shaderlab/pragmas.h"

namespace glint::unity {

/// One Pass of a shader, or one that Unity would generate from a surface shader.
struct CodePass
{
    enum class Kind {
        Main,     ///< Drawn once, with the main light.
        PerLight, ///< ForwardAdd.
        Shadow,
        Unused, ///< For a renderer or a step that Glint does not have.
    };

    Kind kind = Kind::Main;
    QString name;
    QString lightMode;     ///< In lower case.
    language::Position at; ///< With the file.
    QList<shaderlab::Command> commands;
    QList<Excerpt> code; ///< Empty for a pass of the fixed-function pipeline.
    bool isCg = true;    ///< Unity includes the basics of the built-in pipeline by itself.
    Pragmas pragmas;
};

/// What Unity would draw of a shader: its first SubShader for the built-in pipeline or URP.
struct ShaderPasses
{
    QList<Property> properties;
    QList<CodePass> passes; ///< In the order in which they are drawn. At most one is a Shadow.
    bool isUrp = false;
    bool hasPlainShadow = false; ///< One of Unity's own shaders casts it, by the mesh alone.
    int queue = geometryQueue;
    QStringList grabTextures;
    Problems notes;
};

/// It throws a Rejection at what cannot be drawn.
ShaderPasses passesOf(const UnityCode &code);

/// The shaders that a shader's Fallback and UsePass name, but for Unity's own.
QStringList shadersNamedBy(const shaderlab::File &shader);

} // namespace glint::unity
