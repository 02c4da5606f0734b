#pragma once

#include "core/scene/pass_state.h"
#include "core/shading/program_key.h"

#include <QImage>
#include <QSet>

namespace glint {

enum class VertexAttribute {
    Position,
    Normal,
    Uv,
    Uv2,
    Tangent,
    Color,
    InstanceRow, ///< A row of the matrices that place an instance.
};

struct VertexInput
{
    QString name;
    VertexAttribute attribute = VertexAttribute::Position;
    QString typeName;
    int row = 0;
};

/// What a vertex has, under the names that Glint's shader code uses: "position", "uv2".
struct AttributeKind
{
    VertexAttribute attribute;
    QString name;
    int size;
    QString semantic; ///< In HLSL.
};
const QList<AttributeKind> &attributeKinds();

struct Uniform
{
    QString name;    ///< As printed.
    QString ownName; ///< As Glint's own code calls it: its key in UniformValues, or a property's name.
    UniformSource source = UniformSource::Frame;
    language::Type type;
    QString typeName;
    QString comment;
    std::optional<Property> property; ///< For a material's value; for a `_ST`, the texture.
    bool isInVertex = false;
    bool isInPixel = false;
};

/// A texture that a pass reads.
struct Resource : Uniform
{
    TextureKind kind = TextureKind::Flat;
    Sampler sampler;
    bool isSrgb = false; ///< Its texels are colours, which a linear scene decodes.
    QImage image; ///< If it is given: as Format_RGBA8888 or half floats, top row first, with V running upwards.
};

/// A struct's member, as it is printed.
struct PrintedMember
{
    QString name;
    QString typeName;
    bool isFlat = false; ///< Of a varying: it is not blended across a triangle.
};

/// What a template must know in order to put its plumbing around a pass's code.
struct PassTraits
{
    ProgramKey key;
    int line = 0;                 ///< Of its `Pass` block; 0 for none.
    QSet<QString> hooks;          ///< By HookKind::name.
    QSet<QString> surfaceMembers; ///< The standard ones that the effect has any use for.
    QSet<QString> vertexMembers;  ///< Likewise of Vertex.
    int vertexHookCount = 0;
    QSet<QString> surroundings;         ///< The functions of surroundings.hlsl that the effect calls.
    QSet<QString> maps;                 ///< The standard ones that change anything.
    QSet<VertexAttribute> interpolated; ///< What its pixels need of the vertices, beside position and normal.
    bool isPerVertex = false;           ///< The lights are summed at the vertices.
    bool readsShadow = false;           ///< The effect applies `Light.shadow` itself.

    // These are known once the code is printed.
    bool usesTime = false;
    bool discards = false;
    bool writesDepth = false;   ///< Its pixels give their own depth.
    bool dependsOnAxes = false; ///< The effect may tell the world from its mirror image.
    QString surfaceType;        ///< What Surface is printed as.
    QStringList entries;        ///< The structs, constants and functions that kept their names for the template.
    QList<PrintedMember> varyings;
    QList<PrintedMember> surface;    ///< The members of Surface that are in use.
    QList<PrintedMember> ownMembers; ///< Those of them that the effect added.

    bool isLit() const { return hooks.contains("lighting"); }
    bool looksBehind() const { return surroundings.contains("behind"); }
    bool movesVertices() const { return vertexHookCount > 0; }
};

template<class T>
struct Stages
{
    T vertex;
    T pixel;
};

/// Where one part of a mesh is drawn.
struct Placement
{
    glm::dmat4 worldFromPart{1};
    glm::dmat4 clipFromWorld{1}; ///< Into the clip space of the device in use.
    double pictureUp = 1;        ///< -1 where the device's window coordinates run down the picture.
};

/// One drawing of a mesh.
struct Pass
{
    QString name; ///< Empty for a material's main pass.
    PassRole role = PassRole::Color;
    PassState state;
    /// In place of that, where a material's values decide it.
    std::function<PassState(const Look &)> stateFor;

    /// From buildTechnique(), the functions that a template calls; for the renderer, whole shaders in Vulkan's
    /// GLSL.
    Stages<QString> code;
    /// In place of the code. Each has the entry point "main", and no two resources share a binding.
    std::optional<Stages<QByteArray>> spirv;

    QList<VertexInput> inputs;
    QList<Uniform> uniforms; ///< Those in use: the material's in the order of its panel, then the scene's.
    QList<Resource> resources;
    /// The uniforms that are UniformSource::Given. A pass that has them draws one instance at a time.
    std::function<UniformValues(const Placement &)> givenValues;
    /// Counter-clockwise stays the front of a two-sided mesh even where it is mirrored: the code sees to that.
    bool undoesMirroring = false;
    bool addsLight = false; ///< It adds one more light to the pass before it.

    PassTraits traits;

    bool reads(VertexAttribute attribute) const;
};

/// A drawable material: the one description that the renderer and every target consume.
struct Technique
{
    QString name;             ///< For messages.
    QList<Pass> passes;       ///< In the order in which they are drawn.
    std::optional<int> queue; ///< Where they are a Unity shader's, read back from an export.

    const Pass &mainPass() const;
    /// How many of the first passes are drawn with the opaque meshes. The rest follow, from the back.
    qsizetype solidPassCount() const;
};

} // namespace glint
