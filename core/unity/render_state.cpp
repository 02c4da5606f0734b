#include "core/unity/render_state.h"

#include <algorithm>

namespace glint::unity {
namespace {

/// A program that is in no pass is a surface shader, from which Unity generates the passes.
const shaderlab::Program *surfaceProgramOf(const shaderlab::Scope &scope)
{
    const auto found = std::ranges::find(scope.programs, false, &shaderlab::Program::isInclude);
    return found == scope.programs.end() ? nullptr : &*found;
}

/// The last Cull command counts, but one that follows a surface program does not replace one that precedes it.
const shaderlab::Command *cullOf(const shaderlab::Scope &scope, const shaderlab::Program *surface = nullptr)
{
    const shaderlab::Command *cull = nullptr;
    for (const shaderlab::Command &command : scope.commands) {
        const bool isTooLate = cull && surface && command.at.offset > surface->at.offset;
        if (shaderlab::isWord(command.name, "Cull") && !isTooLate)
            cull = &command;
    }
    return cull;
}

const shaderlab::Command *cullOfSurface(const shaderlab::File &shader)
{
    for (const shaderlab::SubShader &subShader : shader.subShaders) {
        if (const shaderlab::Program *surface = surfaceProgramOf(subShader))
            return cullOf(subShader, surface);
    }
    if (shader.subShaders.isEmpty())
        return cullOf(shader, surfaceProgramOf(shader));
    const shaderlab::SubShader &first = shader.subShaders.first();
    const shaderlab::Command *own = first.passes.isEmpty() ? nullptr : cullOf(first.passes.first());
    return own ? own : cullOf(first);
}

} // namespace

bool isTwoSided(const shaderlab::File &shader)
{
    const shaderlab::Command *cull = cullOfSurface(shader);
    return cull && shaderlab::isWord(cull->arguments.value(0), "Off");
}

AlphaMode alphaModeOf(const shaderlab::File &shader)
{
    AlphaMode mode = AlphaMode::Opaque;
    for (const shaderlab::Scope *scope : shader.scopes()) {
        for (const shaderlab::Tag &tag : scope->tags) {
            const QString queue = shaderlab::isWord(tag.name, "Queue") ? tag.value.toLower() : QString();
            if (shaderlab::isWord(tag.value, "TransparentCutout") || queue.startsWith("alphatest"))
                return AlphaMode::Cutout;
            if (queue.startsWith("transparent"))
                mode = AlphaMode::Blend;
        }
    }
    return mode;
}

} // namespace glint::unity
