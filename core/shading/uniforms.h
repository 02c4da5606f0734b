#pragma once

#include "core/language/syntax.h"
#include "core/scene/placing.h"
#include "core/shading/effect_uniforms.h"

#include <QHash>
#include <QSize>

namespace glint {

/// Lights that run the same code. A program has one set of arrays for each.
struct LightGroup
{
    LightType type = LightType::Point;
    Falloff falloff = Falloff::None;
    int count = 0;
    int casterCount = 0; ///< How many of the first cast shadows.

    /// What its uniforms' names begin with: "softPoint", "sun".
    QString name() const;
    bool operator==(const LightGroup &) const = default;
};

/// In the order in which they first appear, so that the first light stays the first.
/// The first `casterCount` lights cast shadows.
QList<LightGroup> groupLights(const QList<PlacedLight> &lights, qsizetype casterCount = 0);

/// Moves the lights that cast the scene's shadows to the front, in the order in which programs number their shadow
/// maps. Gives how many there are.
qsizetype putCastersFirst(QList<PlacedLight> &lights, const Scene &scene);

/// The numbers to upload, by the uniform's name in Glint's own shader code. Matrices go by column.
using UniformValues = QHash<QString, language::Numbers>;

/// The camera, lights, sky, fog and exposure, in the working colour space.
UniformValues sceneUniforms(const Scene &scene, const QList<PlacedLight> &lights, double time);

/// A property's uniform, in the working colour space. A texture gives its `_ST`.
language::Numbers propertyUniform(const Look &look, const Property &property, ColorSpace space);

/// Any of the uniforms that a property becomes. A texture whose `imageSize` is empty counts as one texel.
language::Numbers uniformValue(const Look &look, const Property &property, UniformSource source, ColorSpace space,
                               QSize imageSize = {});

/// `_Time`
language::Numbers timeUniform(double seconds);

template<glm::length_t Size>
language::Numbers numbersOf(const glm::vec<Size, double> &vector)
{
    return {&vector[0], &vector[0] + Size};
}

template<glm::length_t Size>
language::Numbers numbersOf(const glm::mat<Size, Size, double> &matrix)
{
    language::Numbers numbers;
    for (glm::length_t column = 0; column < Size; ++column)
        numbers.append(&matrix[column][0], Size);
    return numbers;
}

} // namespace glint
