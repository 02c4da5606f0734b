#pragma once

#include "core/language/properties_block.h"

#include <optional>

/// The syntax of ShaderLab, the language of Unity's .shader files. Its keywords match in any case.
namespace glint::unity::shaderlab {

using language::Position;
using language::Span;

/// One property of a Properties block.
struct Declaration : language::DeclaredProperty
{
    Span span; ///< From its first attribute to whatever follows it, white space and comments included.
};

/// `"Queue" = "Transparent"`
struct Tag
{
    QString name;
    QString value;
    Position at;
};

/// `Cull Off`, `Blend One [_DstBlend], One Zero`, `Stencil { Ref 1 }` or `Fallback "Diffuse"`.
struct Command
{
    QString name;
    Position at;
    QStringList arguments;  ///< As written, with any quotation marks or square brackets. A comma is one too.
    QList<Command> members; ///< The commands between its braces.
};

/// The code between CGPROGRAM and ENDCG, or a like pair of words.
struct Program
{
    enum class Language { Cg, Hlsl, Glsl };

    Language language = Language::Cg;
    bool isInclude = false; ///< CGINCLUDE: Unity puts this code before each program of the scope.
    Position at;            ///< Of the opening word.
    Span code;              ///< It starts on the line of the opening word.
};

/// What stands directly in a Shader, a SubShader or a Pass, in the order of the text.
struct Scope
{
    Position at;
    QList<Tag> tags;
    QList<Command> commands;
    QList<Program> programs;
};

/// What a Category states comes first in each of its SubShaders. GrabPass and UsePass are among the commands.
struct SubShader : Scope
{
    QList<Scope> passes;
};

struct File : Scope
{
    QString name;
    QList<Declaration> properties;
    std::optional<Span> propertiesBlock; ///< The first one, from the word Properties to its closing brace.
    QList<SubShader> subShaders;
    std::optional<Position> unclosedAt; ///< The end of the text, if a closing brace is missing.

    /// The file itself, then each SubShader followed by its passes.
    QList<const Scope *> scopes() const;
    /// The programs of all scopes, each once, in the order of the text.
    QList<Program> allPrograms() const;
};

bool isWord(const QString &word, const char *keyword);

// These throw a Rejection at bad input. They do not check the commands' arguments, or the programs.

/// Reads `Shader "Name" { ... }`.
File parse(const QString &file, const QString &text);

/// Reads a Properties block, or only what stands between its braces.
QList<Declaration> parseProperties(const QString &file, const QString &text);

/// Reads no further than the shader's name.
QString parseName(const QString &file, const QString &text);

/// Whether the text starts with the word Shader.
bool isWholeShader(const QString &file, const QString &text);

} // namespace glint::unity::shaderlab
