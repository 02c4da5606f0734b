#include "render/gpu/gpu.h"

#include "core/images/cube_faces.h"
#include "render/gpu/created.h"

#include <QFloat16>
#include <glm/gtc/type_ptr.hpp>

namespace glint {
namespace {

template<class Item>
QByteArray borrowedBytes(const std::vector<Item> &items)
{
    return QByteArray::fromRawData(reinterpret_cast<const char *>(items.data()), items.size() * sizeof(Item));
}

QByteArray edgesOf(const std::vector<quint32> &triangles)
{
    QByteArray bytes(qsizetype(2 * triangles.size() * sizeof(quint32)), Qt::Uninitialized);
    char *next = bytes.data();
    for (size_t i = 0; i < triangles.size(); ++i) {
        const std::array edge{triangles[i], triangles[i % 3 == 2 ? i - 2 : i + 1]};
        next = std::copy_n(reinterpret_cast<const char *>(edge.data()), sizeof edge, next);
    }
    return bytes;
}

QByteArray secondUvsOf(const Model &model)
{
    if (!model.secondUvs.empty())
        return borrowedBytes(model.secondUvs);
    QByteArray bytes;
    bytes.reserve(qsizetype(model.vertices.size()) * qsizetype(sizeof(glm::vec2)));
    for (const Vertex &vertex : model.vertices)
        bytes.append(reinterpret_cast<const char *>(&vertex.uv), sizeof vertex.uv);
    return bytes;
}

QByteArray decodedVerticesOf(const Model &model)
{
    QByteArray bytes(qsizetype(model.vertices.size() * sizeof(Vertex)), Qt::Uninitialized);
    for (size_t i = 0; i < model.vertices.size(); ++i)
        reinterpret_cast<Vertex *>(bytes.data())[i] = model.vertexIn(ColorSpace::Linear, i);
    return bytes;
}

/// QRhi has no format of 16-bit whole numbers. Floats hold them all; halves, for large images, keep 11 bits.
QImage::Format uploadFormatOf(const QImage &image)
{
    constexpr qint64 mostFloatTexels = qint64(2048) * 2048;
    if (image.format() != QImage::Format_RGBA64)
        return QImage::Format_RGBA8888;
    return qint64(image.width()) * image.height() <= mostFloatTexels ? QImage::Format_RGBA32FPx4
                                                                     : QImage::Format_RGBA16FPx4;
}

/// The images that a texture is made of: its one, or a cube's six.
QList<QImage> layersOf(const TextureRequest &request, int longestSide)
{
    QList<QImage> layers{request.image};
    if (request.kind == TextureKind::Cube) {
        const std::array<QImage, 6> faces = require(cubeFaces(request.image, {}));
        layers.assign(faces.begin(), faces.end());
    }
    for (QImage &layer : layers)
        layer = layer.scaled(layer.size().boundedTo({longestSide, longestSide}), Qt::IgnoreAspectRatio,
                             Qt::SmoothTransformation);
    return layers;
}

QByteArray decodedHalves(const QImage &pixels)
{
    std::array<qfloat16, 256> color{};
    std::array<qfloat16, 256> alpha{};
    for (int i = 0; i < 256; ++i) {
        color[i] = qfloat16(decodeSrgb(Color(i / 255.0)).r);
        alpha[i] = qfloat16(i / 255.0);
    }
    QByteArray bytes(2 * pixels.sizeInBytes(), Qt::Uninitialized);
    const uchar *from = pixels.constBits();
    auto *to = reinterpret_cast<qfloat16 *>(bytes.data());
    for (qsizetype i = 0; i < pixels.sizeInBytes(); ++i)
        to[i] = (i % 4 == 3 ? alpha : color)[from[i]];
    return bytes;
}

} // namespace

glm::dmat4 Gpu::deviceFromClip() const
{
    return glm::make_mat4(m_rhi.clipSpaceCorrMatrix().constData());
}

void Gpu::beginFrame(QRhiCommandBuffer &commands)
{
    m_commands = &commands;
    m_bytesUploaded = 0;
    m_bytesPending = 0;
    m_uniforms.resize(0);
}

void Gpu::submitUniforms()
{
    if (m_uniforms.isEmpty())
        return;
    QRhiResourceUpdateBatch *batch = m_rhi.nextResourceUpdateBatch();
    batch->updateDynamicBuffer(m_uniformBuffer.get(), 0, m_uniforms.size(), m_uniforms.constData());
    m_commands->resourceUpdate(batch);
}

void Gpu::endFrame(bool keepsSpares)
{
    m_bindings.endFrame(keepsSpares ? 32 : 0);
    m_textures.endFrame(keepsSpares ? 16 : 0);
    m_meshes.endFrame(keepsSpares ? 8 : 0);
}

template<class Resource>
std::unique_ptr<Resource> Gpu::filled(std::unique_ptr<Resource> resource, QRhiResourceUpdateBatch *upload,
                                      qint64 bytes)
{
    // Each upload holds a copy of its bytes until the device has taken them. Waiting for that frees the copies.
    constexpr qint64 mostPending = 16 << 20;
    bool hasArrived = recordUploads(*m_commands, upload);
    m_bytesUploaded += bytes;
    m_bytesPending += bytes;
    if (m_bytesPending >= mostPending) {
        m_bytesPending = 0;
        hasArrived = m_rhi.finish() == QRhi::FrameOpSuccess && !openGlRanOutOfMemory(m_rhi) && hasArrived;
    }
    if (hasArrived)
        return resource;
    const QString what = QString::fromUtf8(resource->name());
    resource.release()->deleteLater(); // recorded commands still name it
    rejectForMemory(what);
}

std::unique_ptr<QRhiBuffer> Gpu::upload(QRhiBuffer::UsageFlags usage, QByteArray bytes, const QString &what)
{
    if (bytes.size() > std::numeric_limits<quint32>::max())
        reject({}, what + " would need more than the 4 GB that a buffer can hold");
    auto buffer = created(m_rhi.newBuffer(QRhiBuffer::Immutable, usage, quint32(bytes.size())), what);
    const qint64 size = bytes.size();
    QRhiResourceUpdateBatch *batch = m_rhi.nextResourceUpdateBatch();
    batch->uploadStaticBuffer(buffer.get(), std::move(bytes));
    return filled(std::move(buffer), batch, size);
}

const GpuMesh &Gpu::mesh(const std::shared_ptr<const Model> &model, MeshNeeds needs)
{
    // The entry comes first, so that a buffer with an upload pending has an owner if the next one fails.
    GpuMesh &mesh = *m_meshes.get(model.get(), [&] { return std::make_shared<GpuMesh>(GpuMesh{model}); });
    if (!mesh.decodedVertices && needs.decodedColors)
        mesh.decodedVertices = upload(QRhiBuffer::VertexBuffer, decodedVerticesOf(*model), "a mesh's vertices");
    if (!mesh.vertices && !needs.decodedColors)
        mesh.vertices = upload(QRhiBuffer::VertexBuffer, borrowedBytes(model->vertices), "a mesh's vertices");
    if (!mesh.triangles)
        mesh.triangles = upload(QRhiBuffer::IndexBuffer, borrowedBytes(model->indices), "a mesh's triangles");
    if (!mesh.edges && needs.edges)
        mesh.edges = upload(QRhiBuffer::IndexBuffer, edgesOf(model->indices), "a mesh's edges");
    if (!mesh.secondUvs && needs.secondUvs)
        mesh.secondUvs = upload(QRhiBuffer::VertexBuffer, secondUvsOf(*model), "a mesh's second UVs");
    return mesh;
}

QRhiSampler *Gpu::samplerFor(const Sampler &sampler)
{
    static constexpr std::array wraps{QRhiSampler::Repeat, QRhiSampler::ClampToEdge, QRhiSampler::Mirror};
    std::unique_ptr<QRhiSampler> &made = m_samplers[{sampler.wrap.u, sampler.wrap.v, sampler.filter}];
    const QRhiSampler::Filter filter =
        sampler.filter == Filter::Linear ? QRhiSampler::Linear : QRhiSampler::Nearest;
    if (!made)
        made = created(
            m_rhi.newSampler(filter, filter, filter, wraps[size_t(sampler.wrap.u)], wraps[size_t(sampler.wrap.v)]),
            "a sampler");
    return made.get();
}

Sampled Gpu::drawn(const std::shared_ptr<QRhiTexture> &texture)
{
    if (texture->flags().testFlag(QRhiTexture::MipMapped))
        return {texture, samplerFor({.wrap = {Wrap::Clamp, Wrap::Clamp}})};
    // To OpenGL, a texture that lacks the mipmaps that its sampler would read is black.
    if (!m_unmipped) {
        m_unmipped = created(m_rhi.newSampler(QRhiSampler::Linear, QRhiSampler::Linear, QRhiSampler::None,
                                              QRhiSampler::ClampToEdge, QRhiSampler::ClampToEdge),
                             "a sampler");
    }
    return {texture, m_unmipped.get()};
}

std::shared_ptr<QRhiTexture> Gpu::makeFloatTexture(const QImage &image)
{
    const QString what = QString("a sky of %1x%2").arg(image.width()).arg(image.height());
    QByteArray rows;
    rows.reserve(image.sizeInBytes());
    for (int y = image.height() - 1; y >= 0; --y)
        rows.append(reinterpret_cast<const char *>(image.constScanLine(y)), image.bytesPerLine());
    auto texture = created(m_rhi.newTexture(QRhiTexture::RGBA16F, image.size()), what);
    QRhiResourceUpdateBatch *batch = m_rhi.nextResourceUpdateBatch();
    batch->uploadTexture(texture.get(),
                         QRhiTextureUploadEntry(0, 0, QRhiTextureSubresourceUploadDescription(rows)));
    return filled(std::move(texture), batch, rows.size());
}

Sampled Gpu::texture(const TextureRequest &request)
{
    if (request.image.format() == QImage::Format_RGBX16FPx4)
        return drawn(
            m_textures.get({request.image.cacheKey(), {}}, [&] { return makeFloatTexture(request.image); }));
    Sampler sampler = request.sampler;
    if (request.kind == TextureKind::Cube)
        sampler.wrap = {Wrap::Clamp, Wrap::Clamp};
    return {m_textures.get({request.image.cacheKey(), {request.isSrgb, request.kind}},
                           [&] { return makeTexture(request); }),
            samplerFor(sampler)};
}

std::shared_ptr<QRhiTexture> Gpu::makeTexture(const TextureRequest &request)
{
    const QList<QImage> layers = layersOf(request, m_rhi.resourceLimit(QRhi::TextureSizeMax));
    const QString what = QString("a texture of %1x%2").arg(request.image.width()).arg(request.image.height());
    if (std::ranges::any_of(layers, &QImage::isNull))
        rejectForMemory(what);

    // QRhi's OpenGL backend ignores the sRGB flag, so it gets texels that are decoded already.
    const QImage::Format texels = uploadFormatOf(request.image);
    const bool isDeep = texels != QImage::Format_RGBA8888;
    const bool isSrgb = request.isSrgb && !isDeep;
    const bool decodes = isSrgb && m_rhi.backend() == QRhi::OpenGLES2;

    QRhiTexture::Flags flags = QRhiTexture::MipMapped | QRhiTexture::UsedWithGenerateMips;
    flags.setFlag(QRhiTexture::sRGB, isSrgb && !decodes);
    flags.setFlag(QRhiTexture::CubeMap, request.kind == TextureKind::Cube);
    const QRhiTexture::Format format = texels == QImage::Format_RGBA32FPx4 ? QRhiTexture::RGBA32F
                                       : decodes || isDeep                 ? QRhiTexture::RGBA16F
                                                                           : QRhiTexture::RGBA8;
    const QSize size = layers[0].size();
    auto texture = created(m_rhi.newTexture(format, size, 1, flags), what);

    // A large image goes up in strips, so that no second copy of all of it is ever made.
    constexpr int texelsInStrip = 1 << 19;
    const int stripHeight = std::max(texelsInStrip / size.width(), 1);
    const bool flips = request.kind == TextureKind::Flat;
    for (int layer = 0; layer < layers.size(); ++layer) {
        for (int top = 0; top < size.height(); top += stripHeight) {
            const int height = std::min(stripHeight, size.height() - top);
            QImage strip = layers[layer].copy(0, flips ? size.height() - top - height : top, size.width(), height);
            strip.convertTo(texels);
            if (strip.isNull()) {
                texture.release()->deleteLater(); // recorded commands may name it
                rejectForMemory(what);
            }
            if (flips)
                strip.flip();
            using Level = QRhiTextureSubresourceUploadDescription;
            Level level = decodes  ? Level(decodedHalves(strip))
                          : isDeep ? Level(strip.constBits(), quint32(strip.sizeInBytes()))
                                   : Level(strip);
            level.setSourceSize(strip.size());
            level.setDestinationTopLeft({0, top});
            QRhiResourceUpdateBatch *batch = m_rhi.nextResourceUpdateBatch();
            batch->uploadTexture(texture.get(), QRhiTextureUploadEntry(layer, 0, level));
            texture = filled(std::move(texture), batch, strip.sizeInBytes() * (decodes ? 2 : 1));
        }
    }
    QRhiResourceUpdateBatch *batch = m_rhi.nextResourceUpdateBatch();
    batch->generateMips(texture.get());
    return filled(std::move(texture), batch, 0);
}

/// Bindings notice by themselves that the buffer has been made anew.
void Gpu::reserveUniforms(qsizetype size)
{
    constexpr quint32 smallest = 64 << 10;
    if (!m_uniformBuffer)
        m_uniformBuffer =
            created(m_rhi.newBuffer(QRhiBuffer::Dynamic, QRhiBuffer::UniformBuffer, smallest), "uniforms");
    if (size <= m_uniformBuffer->size())
        return;
    m_uniformBuffer->setName({}); // see created()
    m_uniformBuffer->setSize(qNextPowerOfTwo(quint32(size)));
    if (!m_uniformBuffer->create() || openGlRanOutOfMemory(m_rhi)) {
        m_uniformBuffer->setSize(0); // so that the next frame tries again
        rejectForMemory("the frame's uniforms");
    }
}

Bound Gpu::bind(const std::shared_ptr<GpuProgram> &program, const QList<QByteArray> &blocks,
                const QList<Sampled> &textures)
{
    Bound bound;
    for (qsizetype i = 0; i < blocks.size(); ++i) {
        bound.offsets.append({program->blocks()[i].binding(), quint32(m_uniforms.size())});
        m_uniforms.append(blocks[i]);
        m_uniforms.resize(m_rhi.ubufAligned(int(m_uniforms.size())), 0);
    }
    reserveUniforms(m_uniforms.size());
    const auto make = [&]() -> std::shared_ptr<QRhiShaderResourceBindings> {
        QList<QRhiShaderResourceBinding::TextureAndSampler> pairs;
        for (const Sampled &sampled : textures)
            pairs.append({sampled.texture.get(), sampled.sampler});
        return program->makeBindings(m_uniformBuffer.get(), pairs);
    };
    bound.bindings = m_bindings.get({program, textures}, make).get();
    return bound;
}

} // namespace glint
