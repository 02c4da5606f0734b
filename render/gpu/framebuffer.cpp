#include "render/gpu/framebuffer.h"

#include "render/gpu/created.h"

namespace glint {
namespace {

using Use = Framebuffer::Use;

QRhiTexture::Flags textureFlagsFor(Use use)
{
    QRhiTexture::Flags flags = QRhiTexture::RenderTarget;
    if (use == Use::Color)
        flags |= QRhiTexture::UsedAsTransferSource;
    if (use == Use::Picture)
        flags |= QRhiTexture::MipMapped | QRhiTexture::UsedWithGenerateMips;
    return flags;
}

} // namespace

Framebuffer::Framebuffer(QRhi &rhi, const Kind &kind) : kind(kind)
{
    const auto [use, size, format, sampleCount] = kind;
    const QString what = QString("a picture of %1x%2").arg(size.width()).arg(size.height());
    texture =
        created(rhi.newTexture(format, size, use == Use::Canvas ? sampleCount : 1, textureFlagsFor(use)), what);

    QRhiColorAttachment color(texture.get());
    if (use == Use::Picture && sampleCount > 1) {
        samples = created(rhi.newRenderBuffer(QRhiRenderBuffer::Color, size, sampleCount, {}, format), what);
        color = QRhiColorAttachment(samples.get());
        color.setResolveTexture(texture.get());
    }
    if (use == Use::Canvas || use == Use::Picture)
        depth = created(rhi.newRenderBuffer(QRhiRenderBuffer::DepthStencil, size, sampleCount), what);

    QRhiTextureRenderTargetDescription attachments;
    if (use == Use::Depth)
        attachments.setDepthTexture(texture.get());
    else
        attachments = {color, depth.get()};
    std::unique_ptr<QRhiTextureRenderTarget> made(rhi.newTextureRenderTarget(attachments));
    pass.reset(made->newCompatibleRenderPassDescriptor());
    made->setRenderPassDescriptor(pass.get());
    target = created(std::move(made), what);
}

const Framebuffer &Framebuffers::take(const Framebuffer::Kind &kind)
{
    if (const auto found = std::ranges::find(m_idle, kind, &Framebuffer::kind); found != m_idle.end())
        m_taken.splice(m_taken.end(), m_idle, found);
    else
        m_taken.emplace_back(m_rhi, kind);
    return m_taken.back();
}

bool Framebuffers::endFrame()
{
    return !std::exchange(m_idle, std::exchange(m_taken, {})).empty();
}

} // namespace glint
