#pragma once

#include "core/base/problem.h"
#include "core/scene/property.h"

#include <QSet>

#include <memory>

namespace glint {

/// A Unity shader's text with all that it may include, so that drawing it reads no file.
struct UnityCode
{
    QString file;
    QByteArray bytes;             ///< What that file held when it was read. Its text may have been edited since.
    QMap<QString, QString> texts; ///< By file: the shader, its includes, and the shaders whose passes it uses.
    /// By the including file and the name that it gives: the file that is meant, or why that cannot be read.
    /// A name that stands for a file of Glint's library is not among them.
    QMap<std::pair<QString, QString>, Result<QString>> includes;
    QMap<QString, QString> shaders; ///< The files of the project's shaders that it names.
    QByteArray digest;              ///< Of all the texts.

    QString text() const { return texts.value(file); }
};

/// Shared between copies, but compared by its texts.
struct SharedUnityCode : std::shared_ptr<const UnityCode>
{
    bool operator==(const SharedUnityCode &other) const
    {
        return get() == other.get() || (*this && other && get()->digest == other->digest);
    }
};

/// What shapes a shader's shadow.
enum class Caster { None, Mesh, Code };

/// Unity draws queues up to this one as opaque, and sorts the meshes of the later ones by distance.
constexpr int lastOpaqueQueue = 2500;
constexpr int geometryQueue = 2000;
constexpr int transparentQueue = 3000;

/// The exponent of the code's highlight: factor * property ^ power, or a number in the shader's own text.
struct CodeExponent
{
    QString property;
    double factor = 1; ///< 0 where the exponent follows the property in another way.
    int power = 1;
    double number = 0;
    qsizetype from = -1; ///< Where that number is spelt.
    qsizetype to = -1;
    int line = 0;

    bool isPropertyTimes(double wanted) const { return !property.isEmpty() && factor == wanted && power == 1; }
};

/// What compiling a shader's code with a material's keywords has shown.
struct CodeFacts
{
    std::optional<Problem> obstacle; ///< Why it cannot run.
    Problems notes;                  ///< Where it runs otherwise than in Unity.
    QSet<QString> usedProperties;
    QList<Property> scriptValues; ///< For the uniforms that no property sets.
    QStringList keywords;         ///< Those that its passes declare, but for the engine's own.
    std::optional<CodeExponent> exponent;
    int queue = geometryQueue;
    Caster caster = Caster::None;
    bool isAnimated = false;
    bool looksBehind = false;
    bool readsDepth = false;
    bool reflectsSky = false;
    bool hasOtherLights = false; ///< Lights beside the main one can reach it.
    bool isLit = false;
};

} // namespace glint
