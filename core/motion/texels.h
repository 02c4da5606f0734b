#pragma once

#include "core/shading/technique.h"

namespace glint {

/// Reads an image's largest level on the CPU, as a GPU would.
class TexelReader
{
public:
    /// The image is in Format_RGBA8888, and for a cube has a layout that cubeFaces() takes.
    TexelReader(const QImage &image, TextureKind kind, Sampler sampler, bool decodes);

    /// At a UV, or in a cube's direction.
    Color read(const language::Numbers &place) const;

private:
    /// `at` runs from the image's top left corner to (1, 1).
    Color filtered(const QImage &image, glm::dvec2 at) const;

    QList<QImage> m_layers;
    Sampler m_sampler;
    bool m_decodes;
};

} // namespace glint
