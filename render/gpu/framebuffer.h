#pragma once

#include <rhi/qrhi.h>

#include <list>

namespace glint {

/// A texture to draw into, with all that its pass needs.
struct Framebuffer
{
    enum class Use {
        Color,   ///< Colour alone, to be sampled or read back.
        Canvas,  ///< With a depth buffer. The texture keeps each sample.
        Picture, ///< With a depth buffer. The samples are resolved into a texture that has mipmaps.
        Depth,
    };

    struct Kind
    {
        Use use = Use::Color;
        QSize size;
        QRhiTexture::Format format = QRhiTexture::RGBA16F;
        int samples = 1;

        bool operator==(const Kind &) const = default;
    };

    Framebuffer() = default;
    /// It throws a Rejection on failure.
    Framebuffer(QRhi &rhi, const Kind &kind);

    Kind kind;
    std::shared_ptr<QRhiTexture> texture;
    std::unique_ptr<QRhiRenderBuffer> samples;
    std::unique_ptr<QRhiRenderBuffer> depth;
    std::unique_ptr<QRhiRenderPassDescriptor> pass;
    std::unique_ptr<QRhiTextureRenderTarget> target;
};

/// The framebuffers that one frame draws into. A frame that asks for the same kinds as the last gets the same
/// ones.
class Framebuffers
{
public:
    explicit Framebuffers(QRhi &rhi) : m_rhi(rhi) {}

    const Framebuffer &take(const Framebuffer::Kind &kind);
    /// Frees those that the frame did not take, and says whether there were any.
    bool endFrame();

private:
    QRhi &m_rhi;
    std::list<Framebuffer> m_taken;
    std::list<Framebuffer> m_idle;
};

} // namespace glint
