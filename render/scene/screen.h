#pragma once

#include "render/scene/programs.h"

namespace glint {

/// One run of a fragment shader over a rectangle.
struct ScreenDraw
{
    ScreenShader shader;
    QRect rect;           ///< From the target's top left corner.
    UniformValues values; ///< It also gets `rect`, as framebufferRect() gives that.
    QList<Sampled> textures;
    bool clearsDepth = false;
};

void addScreenDraw(RenderPass &pass, const ScreenDraw &draw, Gpu &gpu, Programs &programs);

/// A rectangle's corner and size as gl_FragCoord counts them, which only in OpenGL is from the bottom.
glm::dvec4 framebufferRect(const QRect &rect, QSize target, const Gpu &gpu);

} // namespace glint
