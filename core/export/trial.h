#pragma once

#include "core/shading/technique.h"
#include "core/shading/uniforms.h"

#include <QImage>

namespace glint {

/// Of the square picture that a trial is drawn in.
constexpr int trialSide = 256;

/// How far a check goes.
enum class Proof {
    Drawn,    ///< The exported text as it is.
    StandIn,  ///< Inside Glint's own model of an engine's interface.
    Compiled, ///< No picture was made.
};

enum class ShaderLanguage {
    Glsl,  ///< With its #version. Uniforms are plain ones.
    Hlsl,  ///< Texture2D and SamplerState. A sampler is what its texture's TrialTexture says.
    Hlsl9, ///< sampler2D and tex2D. The position must still be SV_Position.
};

struct ShaderSource
{
    QString file; ///< What a compiler's message names.
    QString text;
    QString entry = "main";
};

struct TrialTexture
{
    QImage image;             ///< From ExportedFiles::image().
    bool isSrgb = false;      ///< Decoded when it is sampled.
    bool startsAtTop = false; ///< V is 0 at the image's top, as in Direct3D.
    Sampler sampler;
    TextureKind kind = TextureKind::Flat; ///< A cube's image has a layout that cubeFaces() takes.

    bool operator==(const TrialTexture &) const = default;
};

/// Where one part of the mesh is drawn.
struct Placing
{
    glm::dmat4 worldFromPart{1};
    /// From the clip space of ExportJob::clipFromWorld into that of the GPU in use: put it before whichever matrix
    /// gives the vertex's position.
    glm::dmat4 deviceFromClip{1};
};

struct TrialPass
{
    ShaderSource vertex;
    ShaderSource pixel;
    PassState state;        ///< As the export's files set it.
    UniformValues uniforms; ///< In place of the trial's.
};

/// An exported program, ready to be compiled and drawn in a square picture.
/// A trial's vertex inputs are named as in attributeKinds() (in HLSL, also as members of a struct), and
/// hold a Vertex as it is.
struct Trial
{
    QString variant; ///< Tells a target's trials apart; may be empty.
    Proof proof = Proof::Drawn;
    ShaderLanguage language = ShaderLanguage::Glsl;
    QList<TrialPass> passes;  ///< In the order in which they are drawn.
    std::optional<int> queue; ///< For the passes of a Unity shader.
    /// A Unity export, which is run as any Unity material is. Its `passes` then have only a file and a state.
    std::optional<Look> look;

    /// By name, an array by its bare name. A matrix goes by column, so HLSL's mul(v, M) needs Glint's transposed.
    /// A uniform that the program reads and that is not here fails the check.
    std::function<UniformValues(const Placing &)> uniforms;
    QMap<QString, TrialTexture> textures;
    bool writesSrgb = false;      ///< It writes Output::Picture.
    bool windowRunsUp = false;    ///< The code expects Y to grow up the picture, as OpenGL has it.
    bool undoesMirroring = false; ///< It tells a mirrored mesh's front from its back by itself.

    QStringList altered;   ///< What was done to the text before it was compiled.
    QStringList unchecked; ///< What this trial says nothing about.
    /// If set, takes out of the scene what the engine draws but the stand-in does not.
    std::function<void(Scene &)> narrow;

    QString file() const { return passes.first().pixel.file; }
    bool blends() const
    {
        return std::ranges::any_of(passes, [](const TrialPass &pass) { return pass.state.blend != Blend::Off; });
    }
};

} // namespace glint
