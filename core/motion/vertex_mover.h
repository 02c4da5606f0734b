#pragma once

#include "core/motion/look_inputs.h"
#include "core/shading/specialized_effect.h"

namespace glint {

/// Runs a look's [Vertex] hooks on the CPU, from the same code that the GPU gets.
class VertexMover
{
public:
    /// Null for a look that moves nothing, or that does not compile.
    static std::unique_ptr<VertexMover> of(const Look &look, ColorSpace space, Assets &assets);

    struct Moved
    {
        glm::dvec3 position; ///< In world space, as the normal is.
        glm::dvec3 normal;
    };

    qsizetype passCount() const { return m_effect->passes().size(); }
    /// Roughly, the operations that move one vertex in the main pass.
    double cost() const;
    /// One of the vertices of the instance's model, as the main pass has it unless `pass` says another.
    Moved move(const Instance &instance, quint32 index, double time, std::optional<qsizetype> pass = {}) const;

private:
    VertexMover(const Look &look, const ProgramKey &key, Assets &assets);

    std::shared_ptr<const SpecializedEffect> m_effect;
    ColorSpace m_space;
    LookInputs m_inputs;
};

} // namespace glint
