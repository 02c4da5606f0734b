#pragma once

#include "core/scene/model.h"
#include "render/gpu/gpu_program.h"
#include "render/gpu/recent_cache.h"
#include "render/gpu/render_pass.h"

#include <map>

namespace glint {

struct GpuMesh
{
    std::shared_ptr<const Model> model;
    std::unique_ptr<QRhiBuffer> vertices;
    std::unique_ptr<QRhiBuffer> triangles;
    std::unique_ptr<QRhiBuffer> edges;     ///< Two indices for each of `triangles`. Made when first asked for.
    std::unique_ptr<QRhiBuffer> secondUvs; ///< Likewise.
    std::unique_ptr<QRhiBuffer> decodedVertices; ///< With their colours decoded from sRGB, in place of `vertices`.
};

/// The buffers that a draw needs beside a mesh's vertices and triangles.
struct MeshNeeds
{
    bool edges = false;
    bool secondUvs = false;
    bool decodedColors = false;
};

/// An image, and how a shader reads it.
struct TextureRequest
{
    QImage image; ///< A flat one is read with V upwards. One of half floats gets no mipmaps.
    bool isSrgb = false;
    TextureKind kind = TextureKind::Flat;
    Sampler sampler;
};

struct Sampled
{
    std::shared_ptr<QRhiTexture> texture;
    QRhiSampler *sampler = nullptr;

    bool operator==(const Sampled &) const = default;
};

/// What is kept on a device from frame to frame, and the uploads of the frame in hand. It throws a Rejection on
/// failure.
class Gpu
{
public:
    explicit Gpu(QRhi &rhi) : m_rhi(rhi) {}

    QRhi &rhi() const { return m_rhi; }
    /// From OpenGL's clip space into the device's.
    glm::dmat4 deviceFromClip() const;
    /// 1 where the device's window coordinates run up the picture, and -1 where they run down.
    double pictureUp() const { return m_rhi.isYUpInFramebuffer() ? 1 : -1; }

    /// Uploads are recorded into `commands` as they are asked for, so no pass may be open until submitUniforms().
    void beginFrame(QRhiCommandBuffer &commands);
    /// Uploads the uniforms of all that bind() has been given.
    void submitUniforms();
    /// Frees what has not been used for a while; with `keepsSpares` false, all that this frame has not used.
    void endFrame(bool keepsSpares);
    qint64 bytesUploaded() const { return m_bytesUploaded; }

    /// The bytes must stay until the frame ends.
    std::unique_ptr<QRhiBuffer> upload(QRhiBuffer::UsageFlags usage, QByteArray bytes, const QString &what);
    const GpuMesh &mesh(const std::shared_ptr<const Model> &model, MeshNeeds needs);
    Sampled texture(const TextureRequest &request);
    QRhiSampler *samplerFor(const Sampler &sampler);
    /// A texture that was drawn into, to be read with filtering and without repeating.
    Sampled drawn(const std::shared_ptr<QRhiTexture> &texture);
    /// `blocks` and `textures` are in the order of the program's own lists.
    Bound bind(const std::shared_ptr<GpuProgram> &program, const QList<QByteArray> &blocks,
               const QList<Sampled> &textures);

private:
    struct BindingsKey
    {
        std::shared_ptr<GpuProgram> program;
        QList<Sampled> textures;

        bool operator==(const BindingsKey &) const = default;
        friend size_t qHash(const BindingsKey &key, size_t seed)
        {
            for (const Sampled &sampled : key.textures)
                seed = ::qHash(sampled.texture.get(), seed);
            return ::qHash(key.program.get(), seed);
        }
    };

    std::shared_ptr<QRhiTexture> makeTexture(const TextureRequest &request);
    std::shared_ptr<QRhiTexture> makeFloatTexture(const QImage &image);
    /// Records the upload of `bytes` into a new resource, which is given back unless that fails.
    template<class Resource>
    std::unique_ptr<Resource> filled(std::unique_ptr<Resource> resource, QRhiResourceUpdateBatch *upload,
                                     qint64 bytes);
    void reserveUniforms(qsizetype size);

    QRhi &m_rhi;
    QRhiCommandBuffer *m_commands = nullptr;
    qint64 m_bytesUploaded = 0;
    qint64 m_bytesPending = 0; ///< Those of them that the device may not have taken yet.
    QByteArray m_uniforms;     ///< Of all the frame's draws.
    std::unique_ptr<QRhiBuffer> m_uniformBuffer;
    std::map<std::tuple<Wrap, Wrap, Filter>, std::unique_ptr<QRhiSampler>> m_samplers;
    std::unique_ptr<QRhiSampler> m_unmipped;
    RecentCache<const Model *, GpuMesh> m_meshes;
    RecentCache<std::pair<qint64, std::pair<bool, TextureKind>>, QRhiTexture> m_textures;
    RecentCache<BindingsKey, QRhiShaderResourceBindings> m_bindings;
};

} // namespace glint
