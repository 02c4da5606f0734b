#include "core/export/engines/godot/render_mode.h"

namespace glint::engines {
namespace {

// Each in the order of its enumeration.
const QStringList cullModes{"", "cull_front", "cull_disabled"};
const QStringList blendModes{"", "", "blend_premul_alpha", "blend_add", "blend_mul"};

QString depthTestMode(const Pass &pass)
{
    const PassState &state = pass.state;
    const Place place{pass.traits.key.effectName, pass.traits.line};
    if (state.depthTest == DepthTest::Always && state.writesDepth)
        reject(place, "Godot writes no depth where it tests none; add ZWrite Off to this pass");
    if (state.depthTest == DepthTest::Always)
        return "depth_test_disabled";
    if (state.depthTest == DepthTest::Greater)
        return "depth_test_inverted";
    if (state.depthTest != DepthTest::LessOrEqual)
        reject(place, "Godot's depth test can only be LEqual, Greater or Always");
    return {};
}

} // namespace

QStringList renderModesOf(const Pass &pass, bool isLate)
{
    const PassState &state = pass.state;
    QStringList modes{pass.traits.isLit() ? "" : "unshaded", cullModes[int(state.cull)],
                      blendModes[int(state.blend)], depthTestMode(pass)};
    if (state.writesDepth && isLate)
        modes.append("depth_draw_always");
    if (!state.writesDepth && state.blend == Blend::Off)
        modes.append("depth_draw_never");
    if (state.blend > Blend::Alpha)
        modes.append("fog_disabled"); // Godot would add or multiply the fog's colour
    modes.removeAll(QString(""));
    return modes;
}

PassState godotStateOf(const ExportedText &shader)
{
    const QStringList modes =
        linePattern("^render_mode (.*);").match(shader.text).captured(1).split(", ", Qt::SkipEmptyParts);
    const auto indexAmong = [&](const QStringList &names) {
        return std::ranges::find_first_of(names, modes) == names.end()
                   ? 0
                   : std::ranges::find_first_of(names, modes) - names.begin();
    };
    PassState state{.cull = Cull(indexAmong(cullModes)),
                    .blend = Blend(indexAmong(blendModes)),
                    .writesColor = !shader.has(R"(^\s*ALPHA = 0\.0;)")};
    if (state.blend == Blend::Off && shader.has(R"(^\s*ALPHA = (?![01]\.0;))")
        && !shader.has(R"(^\s*ALPHA_SCISSOR_THRESHOLD = )"))
        state.blend = Blend::Alpha;
    if (modes.contains("depth_test_disabled"))
        state.depthTest = DepthTest::Always;
    else if (modes.contains("depth_test_inverted"))
        state.depthTest = DepthTest::Greater;
    state.writesDepth =
        modes.contains("depth_draw_always") || (state.blend == Blend::Off && !modes.contains("depth_draw_never"));
    return state;
}

} // namespace glint::engines
