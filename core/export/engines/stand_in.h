#pragma once

#include "core/export/target.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

/// What the stand-ins for the engines share. They read an export as its engine would, and reject what that would.
namespace glint::engines {

/// A pattern whose ^ and $ match at every line.
QRegularExpression linePattern(const QString &pattern);

/// An exported file, with Windows' line ends undone.
struct ExportedText
{
    ExportedText(const ExportedFiles &files, QString file);

    bool has(const QString &pattern) const { return linePattern(pattern).match(text).hasMatch(); }
    /// The first match. Without one it rejects the file, which lacks `what`.
    QRegularExpressionMatch find(const QString &pattern, const QString &what) const;
    QList<QRegularExpressionMatch> findAll(const QString &pattern) const;
    /// Takes out each match but for its group `kept`, if it has one. Every line keeps its number.
    void blank(const QString &pattern);

    /// `{member, value}` for each member of a struct whose semantic, or else name, has a value in `sources`. It
    /// rejects any other semantic.
    QJsonArray inputsOf(const QString &structure, const QMap<QString, QString> &sources) const;

    QString name;
    QString text;
};

/// The numbers in a stretch of source text, without the digits of its names.
language::Numbers numbersIn(const QString &text);

/// The uniforms `standInLightPosition` (w is the radius, or 0 for a directional light), `standInLightDirection`,
/// `standInLightColor`, `standInLightCone`, `standInAmbient` and `standInHorizon`, in a world that `mirror`
/// scales.
UniformValues lightUniforms(const Scene &scene, const QList<PlacedLight> &lights, const glm::dvec3 &mirror);

/// A directional light that gives nothing.
PlacedLight darkness();

/// A pass of one HLSL text, with the entries `standInVertex` and `standInPixel`.
TrialPass hlslPass(const QString &file, const QString &standIn, const QJsonObject &data, const PassState &state);

} // namespace glint::engines
