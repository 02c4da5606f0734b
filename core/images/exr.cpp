#include "core/images/exr.h"

#include "core/images/image_size.h"

#include <ImfChannelList.h>
#include <ImfChromaticities.h>
#include <ImfContextInit.h>
#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfThreading.h>
#include <QThread>
#include <glm/gtc/type_ptr.hpp>

#include <mutex>

namespace glint {
namespace {

/// A multiple of every compression's block.
constexpr int rowsAtOnce = 256;

class ExrBytes : public Imf::IStream
{
public:
    explicit ExrBytes(QByteArrayView bytes) : Imf::IStream("sky"), m_bytes(bytes) {}

    bool read(char *to, int count) override
    {
        if (read(to, count, m_position) != count)
            throw std::out_of_range("the file ends early");
        m_position += count;
        return std::cmp_less(m_position, m_bytes.size());
    }
    int64_t read(void *to, uint64_t count, uint64_t offset) override
    {
        const QByteArrayView rest = m_bytes.sliced(qsizetype(std::min<uint64_t>(offset, m_bytes.size())));
        const auto taken = qsizetype(std::min<uint64_t>(count, rest.size()));
        std::copy_n(rest.data(), taken, static_cast<char *>(to));
        return taken;
    }
    bool isStatelessRead() const override { return true; }
    uint64_t tellg() override { return m_position; }
    void seekg(uint64_t position) override { m_position = position; }
    int64_t size() override { return m_bytes.size(); }

private:
    QByteArrayView m_bytes;
    uint64_t m_position = 0;
};

/// The library would print its errors as well as throw them.
Imf::ContextInitializer quietly(Imf::IStream &stream)
{
    return Imf::ContextInitializer().setInputStream(&stream).setErrorHandler(
        [](exr_const_context_t, exr_result_t, const char *) {});
}

/// The channels that hold red, green and blue: the plain ones, a grey one, or those of the picture's main layer.
QStringList colorChannels(const Imf::ChannelList &channels)
{
    std::set<std::string> names;
    channels.layers(names);
    QStringList prefixes;
    for (const std::string &name : names)
        prefixes.insert(name.ends_with("Combined") ? 0 : prefixes.size(), QString::fromStdString(name) + '.');
    const auto has = [&](const QString &name) { return channels.findChannel(name.toStdString()) != nullptr; };
    for (const QString &prefix : QStringList(QString()) + prefixes) {
        for (const char *three : {"RGB", "rgb", "XYZ", "xyz"}) {
            if (const QStringList found{prefix + three[0], prefix + three[1], prefix + three[2]};
                std::ranges::all_of(found, has))
                return found;
        }
    }
    return has("Y") ? QStringList{"Y"} : QStringList();
}

/// From the file's primaries, with its white staying white.
glm::mat3 rec709From(const Imf::Header &header)
{
    if (!Imf::hasChromaticities(header))
        return {1};
    const Imath::M44f matrix = Imf::RGBtoXYZ(Imf::chromaticities(header), 1) * Imf::XYZtoRGB({}, 1);
    glm::mat3 converted(glm::make_mat4(matrix.getValue()));
    const glm::vec3 white = converted * glm::vec3(1);
    for (int column = 0; column < 3; ++column)
        converted[column] /= white;
    return converted;
}

/// Fills `texels` with the rows that `window` spans.
using ExrRows = std::function<void(const Imath::Box2i &window, std::vector<glm::vec3> &texels)>;

PanoramaBuilder buildFromRows(const Imf::Header &header, const Place &place, const ExrRows &readRows)
{
    const Imath::Box2i &whole = header.dataWindow();
    const qint64 width = qint64(whole.max.x) - whole.min.x + 1;
    const qint64 height = qint64(whole.max.y) - whole.min.y + 1;
    PanoramaBuilder builder(width, height, place);
    const glm::mat3 conversion = rec709From(header);
    std::vector<glm::vec3> texels;
    for (int top = 0; top < height; top += rowsAtOnce) {
        const int rows = std::min(rowsAtOnce, int(height) - top);
        texels.resize(width * rows);
        readRows({{whole.min.x, whole.min.y + top}, {whole.max.x, whole.min.y + top + rows - 1}}, texels);
        if (conversion != glm::mat3(1))
            std::ranges::transform(texels, texels.begin(),
                                   [&](const glm::vec3 &texel) { return conversion * texel; });
        for (int y = 0; y < rows; ++y)
            builder.addRow(top + y, std::span(texels).subspan(y * width, width));
    }
    return builder;
}

/// Only this interface of the library rebuilds colours from luminance and chroma. It gives half floats.
PanoramaBuilder readLuminanceAndChroma(QByteArrayView bytes, const Place &place)
{
    ExrBytes stream(bytes);
    Imf::RgbaInputFile file(stream);
    return buildFromRows(file.header(), place, [&](const Imath::Box2i &window, std::vector<glm::vec3> &texels) {
        std::vector<Imf::Rgba> halves(texels.size());
        file.setFrameBuffer(Imf::ComputeBasePointer(halves.data(), window), 1, window.size().x + 1);
        file.readPixels(window.min.y, window.max.y);
        std::ranges::transform(halves, texels.begin(), [](const Imf::Rgba &texel) {
            return glm::vec3(float(texel.r), float(texel.g), float(texel.b));
        });
    });
}

PanoramaBuilder readChannels(QByteArrayView bytes, const Place &place)
{
    ExrBytes stream(bytes);
    Imf::InputFile file("sky", quietly(stream));
    const Imf::Header &header = file.header();
    if (Imf::hasEnvmap(header) && Imf::envmap(header) == Imf::ENVMAP_CUBE)
        reject(place, "this is a cube map; a sky must be a panorama by longitude and latitude");
    const QStringList channels = colorChannels(header.channels());
    if (channels.isEmpty())
        reject(place, "the image has no channels R, G and B, and no Y");
    if (channels.size() == 1)
        return readLuminanceAndChroma(bytes, place);
    return buildFromRows(header, place, [&](const Imath::Box2i &window, std::vector<glm::vec3> &texels) {
        Imf::FrameBuffer buffer;
        for (int i = 0; i < 3; ++i)
            buffer.insert(channels[i].toStdString(),
                          Imf::Slice::Make(Imf::FLOAT, &texels[0][i], window, sizeof(glm::vec3)));
        file.setFrameBuffer(buffer);
        file.readPixels(window.min.y, window.max.y);
    });
}

QImage readTextureChannels(QByteArrayView bytes, const Place &place)
{
    ExrBytes stream(bytes);
    Imf::InputFile file("texture", quietly(stream));
    const Imf::ChannelList &stored = file.header().channels();
    QStringList names = colorChannels(stored);
    if (names.isEmpty() && stored.findChannel("R") && stored.findChannel("G"))
        names = {"R", "G", "B"};
    if (names.isEmpty()) {
        for (auto channel = stored.begin(); channel != stored.end(); ++channel)
            names.append(channel.name());
        if (names.size() > 1)
            names.removeOne("A");
        names.resize(names.size() == 1 ? 1 : 0);
    }
    if (names.isEmpty() || stored.findChannel("RY"))
        reject(place, "the image has neither the channels R, G and B nor one of grey");

    const Imath::Box2i &window = file.header().dataWindow();
    QImage image = newImage(qint64(window.max.x) - window.min.x + 1, qint64(window.max.y) - window.min.y + 1,
                            QImage::Format_RGBA32FPx4, place);
    const std::span texels = texelsOf<glm::vec4>(image);
    Imf::FrameBuffer buffer;
    const auto insert = [&](const QString &name, int channel, double otherwise) {
        buffer.insert(name.toStdString(), Imf::Slice::Make(Imf::FLOAT, &texels[0][channel], window,
                                                           sizeof(glm::vec4), 0, 1, 1, otherwise));
    };
    for (int i = 0; i < names.size(); ++i)
        insert(names[i], i, 0);
    if (names != QStringList{"A"})
        insert(names.first().left(names.first().lastIndexOf('.') + 1) + (stored.findChannel("a") ? 'a' : 'A'), 3,
               1);
    file.setFrameBuffer(buffer);
    file.readPixels(window.min.y, window.max.y);
    for (glm::vec4 &texel : texels) {
        if (names.size() == 1)
            texel = {glm::vec3(texel.r), names.first() == "A" ? 1 : texel.a};
        if (texel.a > 0 && texel.a < 1) // OpenEXR's colours are multiplied by their alpha
            texel /= glm::vec4(glm::vec3(texel.a), 1);
    }
    // A cropped file stores only a part of its picture.
    const Imath::Box2i &shown = file.header().displayWindow();
    if (shown == window)
        return image;
    checkImageSize(qint64(shown.max.x) - shown.min.x + 1, qint64(shown.max.y) - shown.min.y + 1, place);
    if (!shown.intersects(window))
        reject(place, "the image's data lies outside its picture");
    return image.copy(shown.min.x - window.min.x, shown.min.y - window.min.y, shown.size().x + 1,
                      shown.size().y + 1);
}

void startExrThreads()
{
    static std::once_flag hasThreads;
    std::call_once(hasThreads, [] { Imf::setGlobalThreadCount(QThread::idealThreadCount()); });
}

template<class Read>
auto withExrErrors(const Place &place, const Read &read)
try {
    startExrThreads();
    return read();
} catch (const std::bad_alloc &) {
    throw;
} catch (const std::system_error &) {
    reject(place, "a thread to read the image cannot be started");
} catch (const std::exception &) {
    reject(place, "this OpenEXR image is damaged or cut short");
}

} // namespace

bool isExr(QByteArrayView bytes)
{
    return bytes.startsWith("\x76\x2f\x31\x01");
}

PanoramaBuilder readExr(QByteArrayView bytes, const Place &place)
{
    return withExrErrors(place, [&] { return readChannels(bytes, place); });
}

QImage readExrTexture(QByteArrayView bytes, const Place &place)
{
    return withExrErrors(place, [&] { return readTextureChannels(bytes, place); });
}

} // namespace glint
