#include "core/shading/technique.h"

namespace glint {

const QList<AttributeKind> &attributeKinds()
{
    using enum VertexAttribute;
    static const QList<AttributeKind> kinds{
        {Position, "position", 3, "POSITION"}, {Normal, "normal", 3, "NORMAL"},    {Uv, "uv", 2, "TEXCOORD0"},
        {Uv2, "uv2", 2, "TEXCOORD1"},          {Tangent, "tangent", 4, "TANGENT"}, {Color, "color", 4, "COLOR0"}};
    return kinds;
}

bool Pass::reads(VertexAttribute attribute) const
{
    return std::ranges::contains(inputs, attribute, &VertexInput::attribute);
}

const Pass &Technique::mainPass() const
{
    return *std::ranges::find(passes, QString(), &Pass::name);
}

qsizetype Technique::solidPassCount() const
{
    return std::ranges::find_if_not(passes, &PassState::isSolid, &Pass::state) - passes.begin();
}

} // namespace glint
