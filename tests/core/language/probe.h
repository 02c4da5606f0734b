#pragma once

#include "core/language/interpreter.h"
#include "core/language/lowering/lowering.h"
#include "core/language/printer.h"
#include "core/shading/effect_code.h"
#include "core/shading/library.h"
#include "tests/support/effect_samples.h"

namespace glint::test {

/// An effect named "x" with a function `float4 probe(float4 a, float4 b, Surface s)`, whose body begins on line 3.
class Probe
{
public:
    explicit Probe(const QString &body, const QString &before = {}, const BoundTextures &textures = {})
        : m_code("x",
                 withLighting("", before + "\nfloat4 probe(float4 a, float4 b, Surface s) {\n" + body + "\n}"),
                 ColorSpace::Linear, textures)
    {
    }

    const language::Declaration &function() const
    {
        return **std::ranges::find(m_code.module().declarations, "probe",
                                   [](const auto &one) { return one->name; });
    }

    glm::dvec4 operator()(const glm::dvec4 &a = {}, const glm::dvec4 &b = {}) const
    {
        return run(function(), a, b);
    }

    /// Runs the probe, or a variant of it. Each of the surface's numbers is its own index.
    glm::dvec4 run(const language::Declaration &variant, const glm::dvec4 &a = {}, const glm::dvec4 &b = {}) const
    {
        QList<language::Numbers> arguments{{a.x, a.y, a.z, a.w}, {b.x, b.y, b.z, b.w}, {}};
        for (int i = 0; i < variant.parts[2]->type.numberCount(); ++i)
            arguments[2].append(i);
        const language::Inputs inputs = [&](const language::Declaration &uniform) {
            return uniforms.value(uniform.name, {1, 1, 0, 0});
        };
        const language::Numbers found = language::run(variant, arguments, inputs, texels);
        return {found[0], found[1], found[2], found[3]};
    }

    /// The probe and all that it uses, lowered for a dialect.
    QString printed(const language::Dialect &dialect) const
    {
        language::Unit unit(shaderLibrary().prelude);
        const language::Declaration *root = unit.include(&function());
        lower(unit, dialect, {"x"});
        const language::Usage usage({root});
        language::Names names(dialect);
        for (const language::Declaration *declared : usage.globals())
            names.addGlobal(*declared);
        return print(usage, names);
    }

    QHash<QString, language::Numbers> uniforms;
    /// By default a texel is its own place, then its level.
    language::Texels texels = [](const language::Declaration &, const language::Numbers &place, double level) {
        return language::Numbers{place[0], place[1], place.value(2), level};
    };

private:
    EffectCode m_code;
};

} // namespace glint::test
