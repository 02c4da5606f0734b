#include "core/images/radiance.h"
#include "core/writing/transaction.h"
#include "packaging/textures/recipes.h"
#include "packaging/textures/softbox.h"

#include <QCoreApplication>
#include <QDebug>
#include <QDir>
#include <QImage>

#include <array>
#include <utility>

namespace glint::textures {
namespace {

/// A recipe's texels. Y is up, and both axes wrap.
class Sheet
{
public:
    explicit Sheet(const Recipe &recipe) : m_size(recipe.size)
    {
        for (int y = 0; y < m_size; ++y) {
            for (int x = 0; x < m_size; ++x)
                m_texels.push_back(recipe.texelAt((glm::dvec2(x, y) + 0.5) / double(m_size)));
        }
    }

    QImage image(Map map) const
    {
        QImage image(m_size, m_size, map == Map::Cutout ? QImage::Format_ARGB32 : QImage::Format_RGB32);
        for (int y = 0; y < m_size; ++y) {
            for (int x = 0; x < m_size; ++x) {
                const glm::ivec3 bytes(glm::round(255.0 * glm::clamp(colorAt(map, x, y), 0.0, 1.0)));
                image.setPixel(x, m_size - 1 - y, qRgba(bytes.r, bytes.g, bytes.b, qRound(255 * at(x, y).alpha)));
            }
        }
        return image;
    }

private:
    const Texel &at(int x, int y) const
    {
        return m_texels[(y + m_size) % m_size * m_size + (x + m_size) % m_size];
    }

    glm::dvec3 colorAt(Map map, int x, int y) const
    {
        switch (map) {
        case Map::Albedo:
        case Map::Cutout:
            return at(x, y).albedo;
        case Map::Normal:
            return 0.5
                   + 0.5
                         * glm::normalize(glm::dvec3(at(x - 1, y).height - at(x + 1, y).height,
                                                     at(x, y - 1).height - at(x, y + 1).height, 2.0 / m_size));
        case Map::Mask:
            return {at(x, y).metallic, at(x, y).smoothness, 0};
        case Map::Emission:
            return at(x, y).emission;
        }
        std::unreachable();
    }

    int m_size;
    std::vector<Texel> m_texels;
};

bool writeMaps(const Recipe &recipe, const QDir &folder)
{
    constexpr std::array endings{".jpg", "-normal.jpg", "-mask.jpg", "-emission.jpg", ".png"};
    const Sheet sheet(recipe);
    for (const Map map : recipe.maps) {
        // Above 90, Qt keeps colour at full resolution, which maps that hold data need.
        const int quality = map == Map::Albedo ? 88 : 93;
        const QString path = folder.filePath(QString(recipe.name) + endings[std::to_underlying(map)]);
        if (!sheet.image(map).save(path, nullptr, map == Map::Cutout ? 0 : quality)) {
            qCritical() << "Cannot write" << path;
            return false;
        }
    }
    return true;
}

} // namespace
} // namespace glint::textures

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (argc != 2) {
        qCritical() << "Usage: glint_textures PRESETS_FOLDER";
        return 2;
    }
    const QDir presets(QCoreApplication::arguments().last());
    for (const glint::textures::Recipe &recipe : glint::textures::recipes()) {
        if (!glint::textures::writeMaps(recipe, presets.filePath("textures")))
            return 1;
    }
    const auto written = glint::writeFiles(
        {{presets.filePath("skies/softbox.hdr"), glint::radianceBytes(glint::textures::softboxSky())}});
    if (!written)
        qCritical() << written.error().text();
    return written ? 0 : 1;
}
