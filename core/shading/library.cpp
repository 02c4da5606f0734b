#include "core/shading/library.h"

#include "core/base/files.h"

namespace glint {
namespace {

struct CheckedLibrary
{
    language::Module prelude = language::parse("prelude.hlsl", presetText("shaders/prelude.hlsl"));
    language::Module helpers = language::parse("helpers.hlsl", presetText("shaders/helpers.hlsl"));
    language::Module sceneMaths = language::parse("scene_maths.hlsl", presetText("shaders/scene_maths.hlsl"));
    language::Module surroundings = language::parse("surroundings.hlsl", presetText("shaders/surroundings.hlsl"));
    ShaderLibrary library;

    CheckedLibrary()
    {
        for (const language::DeclaredProperty &declared : std::as_const(prelude.properties))
            library.surfaceProperties.append(declared.property);
        library.prelude = language::check(prelude, {.isOurs = true});
        library.helpers = language::check(helpers, {.prelude = &library.prelude, .isOurs = true});
        library.sceneMaths = language::check(sceneMaths, {.prelude = &library.prelude, .isOurs = true});
        library.surroundings = language::check(surroundings, {.prelude = &library.prelude, .isOurs = true});
        for (const auto &function : surroundings.declarations)
            function->readsInputs = true; // so that no call is worked out from the body that stands in here
    }
};

} // namespace

const ShaderLibrary &shaderLibrary()
{
    static const CheckedLibrary checked;
    return checked.library;
}

} // namespace glint
