#include "tests/render/support/studio.h"

#include "core/documents/documents.h"
#include "core/editing/settings.h"
#include "core/shading/effects.h"
#include "tests/support/panoramas.h"

#include <QDir>
#include <QRandomGenerator>

#include <numbers>

namespace glint::test {
namespace {

template<class T>
T checked(Result<T> result)
{
    if (!result)
        throw std::runtime_error(result.error().text().toStdString());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// `colorAt` takes a texel's centre, from 0 to 1 with V up.
void paint(const QString &file, QSize size, const std::function<glm::dvec4(double u, double v)> &colorAt)
{
    QImage image(size, QImage::Format_ARGB32);
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            const glm::ivec4 color =
                glm::round(255.0 * colorAt((x + 0.5) / size.width(), 1 - (y + 0.5) / size.height()));
            image.setPixel(x, y, qRgba(color.r, color.g, color.b, color.a));
        }
    }
    if (!image.save(file))
        qFatal("cannot write %s", qPrintable(file));
}

double wave(double turns)
{
    return 0.5 + 0.5 * std::sin(2 * std::numbers::pi * turns);
}

/// None is its own mirror image, and all are small enough to be magnified.
void paintTextures(const Folder &folder)
{
    paint(folder.path("color.png"), {8, 4},
          [](double u, double v) { return glm::dvec4(0.3 + 0.7 * u, 0.3 + 0.7 * v, wave(u + v), wave(u - v)); });
    paint(folder.path("mask.png"), {4, 4},
          [](double u, double v) { return 0.3 + 0.7 * glm::dvec4(wave(u + 0.1), v, 1 - u * v, wave(v + 0.3)); });
    paint(folder.path("normal.png"), {4, 4}, [](double u, double v) {
        return glm::dvec4(0.5 + 0.5 * glm::normalize(glm::dvec3(0.7 * wave(u) - 0.2, 0.8 * v - 0.25, 1)), 1);
    });
    // Single black and white texels, which only a mipmap that was averaged in the working space gets right.
    paint(folder.path("checker.png"), {256, 256}, [](double u, double v) {
        const double fine = (int(u * 256) + int(v * 256)) % 2;
        return glm::dvec4(fine, 0.4 + 0.3 * u, 0.5 * fine + 0.2 * wave(v), 1);
    });
}

class Dice
{
public:
    explicit Dice(quint32 seed) : m_random(seed) {}

    double number(double from, double to) { return from + (to - from) * m_random.generateDouble(); }
    int below(int count) { return m_random.bounded(count); }
    bool oneIn(int count) { return below(count) == 0; }
    QString oneOf(const QStringList &words) { return words[below(int(words.size()))]; }
    glm::dvec3 vector(double from, double to) { return {number(from, to), number(from, to), number(from, to)}; }
    Color color(double from, double to) { return {vector(from, to), 1}; }

private:
    QRandomGenerator m_random;
};

Look randomLook(Dice &dice, const Folder &folder)
{
    Look look{.effect = builtinEffect(dice.oneOf({"lambert", "phong", "blinn-phong", "phong-untinted",
                                                  "unity-blinn", "blinn-tutorial", "xna-classic", "ggx"})),
              .shading = dice.oneIn(3) ? ShadingRate::Vertex : ShadingRate::Pixel,
              .alphaMode = dice.oneIn(4) ? AlphaMode::Cutout : AlphaMode::Opaque,
              .twoSided = dice.oneIn(2),
              .clampLighting = dice.oneIn(3)};
    look.values = {{"_Color", dice.color(0.3, 1)},         {"_SpecColor", dice.color(0.2, 0.7)},
                   {"_EmissionColor", dice.color(0, 0.1)}, {"_SpecPower", std::exp(dice.number(0, 5))},
                   {"_Smoothness", dice.number(0, 0.7)},   {"_Metallic", dice.number(0, 1)},
                   {"_BumpScale", dice.number(-1, 1)},     {"_Cutoff", dice.number(0.2, 0.5)}};
    for (const auto &[name, file] : {std::pair("_MainTex", "color.png"), std::pair("_SpecMap", "mask.png"),
                                     std::pair("_BumpMap", "normal.png"), std::pair("_EmissionMap", "mask.png")}) {
        if (dice.oneIn(2))
            look.values[name] = Texture{{folder.path(file)}, dice.vector(0.5, 1.2), dice.vector(-1, 1)};
    }
    return look;
}

Node randomShape(Dice &dice, int index)
{
    Node node{.name = "Shape",
              .position = dice.vector(-0.3, 0.3) + glm::dvec3(index - 1, index % 2 - 0.5, 0),
              .rotation = dice.vector(-180, 180),
              .scale = dice.vector(0.45, 0.8),
              .mesh = "builtin:" + dice.oneOf({"sphere", "cube", "cylinder"})};
    node.segments = node.mesh == "builtin:cube" ? 3 : 32;
    if (dice.oneIn(3))
        node.scale[dice.below(3)] *= -1;
    return node;
}

Node randomLight(Dice &dice)
{
    const glm::dvec3 position = dice.vector(-2, 2) + glm::dvec3(0, 0, 2.5);
    return {.name = "Light",
            .position = position,
            .rotation = dice.vector(-10, 10),
            .light = Light{LightType(dice.below(3)), dice.color(0.2, 1), dice.number(0.2, 0.8), dice.number(3, 8),
                           Falloff(dice.below(7)), dice.vector(0.3, 2), -position, dice.number(0, 15),
                           dice.number(15, 40)}};
}

} // namespace

Studio::Studio()
{
    for (const QFileInfo &file : QDir(sourcePath("tests/render/scenes")).entryInfoList(QDir::Files))
        m_folder.write(file.fileName(), checked(readBytes(file.filePath(), maxTextFileBytes)));
    paintTextures(m_folder);
    m_folder.write("mottled.hdr", radianceFileOf(paintPanorama(64, mottledSky)));
}

Scene Studio::open(const QString &recipe)
{
    QStringList words = recipe.split(' ', Qt::SkipEmptyParts);
    Problems warnings;
    Scene scene = checked(openFile(m_folder.path(words.takeFirst() + ".glint"), m_assets, warnings));
    if (!warnings.isEmpty())
        throw std::runtime_error(warnings.first().text().toStdString());
    QList<Override> overrides;
    for (const QString &word : words)
        overrides.append({word.section('=', 0, 0), word.section('=', 1)});
    checked(applyOverrides(scene, overrides));
    return scene;
}

Scene Studio::randomScene(quint32 seed)
{
    Dice dice(seed);
    Scene scene{
        .colorSpace = ColorSpace(dice.below(2)),
        .background = dice.color(0, 1),
        .ambient = dice.color(0.1, 0.4),
        .fog = {FogMode(dice.below(4)), dice.color(0, 1), dice.number(1, 4), dice.number(7, 12),
                dice.number(0.02, 0.15)},
        .camera = {dice.vector(-1.5, 1.5) + glm::dvec3(0, 0, 4.5), dice.vector(-0.2, 0.2), dice.number(30, 50)}};
    for (int index = 0; index < 3; ++index) {
        Node shape = randomShape(dice, index);
        shape.material = scene.addMaterial({.name = "Look", .look = randomLook(dice, m_folder)});
        scene.addNode(shape);
    }
    for (int index = 0; index < 4; ++index)
        scene.addNode(randomLight(dice));
    return scene;
}

Scene Studio::manyLights(int count)
{
    Scene scene = open("wall");
    scene.nodes.removeIf([](const Node &node) { return node.light.has_value(); });
    Dice dice(1);
    const int columns = int(std::ceil(std::sqrt(count)));
    const double spacing = 2.6 / columns;
    for (int index = 0; index < count; ++index) {
        const glm::ivec2 cell(index % columns, index / columns);
        scene.addNode({.name = "Light",
                       .position = {(glm::dvec2(cell) + 0.5) * spacing - 1.3, 0.4 * spacing},
                       .light = Light{.type = index % 3 == 0 ? LightType::Spot : LightType::Point,
                                      .color = dice.color(0.4, 1),
                                      .radius = spacing,
                                      .falloff = index % 2 == 0 ? Falloff::Linear : Falloff::Unity,
                                      .outerAngle = 60}});
    }
    return scene;
}

const QStringList &featureRecipes()
{
    static const QStringList recipes{
        "effects",
        "effects _SpecPower=1 _Smoothness=0 _Metallic=0",
        "effects _SpecPower=1000 _Smoothness=0.85 _Metallic=1",
        "effects _SpecPower=0",
        "effects colorSpace=gamma shading=vertex fog.mode=exp",
        "falloffs",
        "falloffs colorSpace=gamma effect=unity-blinn shading=vertex",
        "fog",
        "fog fog.mode=exp",
        "fog fog.mode=exp2 colorSpace=gamma",
        "fog fog.start=5 fog.end=5",
        "fog fog.start=6 fog.end=3",
        "fog shading=vertex",
        "maps",
        "maps colorSpace=gamma",
        "maps shading=vertex",
        "mipmaps",
        "mipmaps colorSpace=gamma",
        "sides",
        "sides shading=vertex colorSpace=gamma",
        "blending",
        "blending colorSpace=gamma",
        "effects sky.enabled=true",
        "effects sky.enabled=true sky.intensity=1.3 _Smoothness=0.9 _Metallic=1",
        "effects sky.enabled=true effect=ggx colorSpace=gamma shading=vertex",
        "maps sky.enabled=true",
        "shadows",
        "shadows shadows.softness=0.3",
        "shadows Key.position=0.7,0.5,1.6",
        "shadows Dark.intensity=1 Dark.color=#000000",
        "shadows Sun.shadows=true",
        "shadows Sun.shadows=false",
        "shadows Key.shadows=false",
        "shadows Dark.shadows=true Key.shadows=true Sun.shadows=true",
        "shadows Key.shadows=true Sun.shadows=true Dark.intensity=1 Dark.shadows=true Dark.position=-0.5,0.3,1.5",
        "sky",
        "sky sky.rotation=90 sky.visible=true Metal._Smoothness=1",
        "sky sky.rotation=-200 sky.visible=true sky.blur=0.55 display.toneMap=agx shading=vertex",
        "sky colorSpace=gamma sky.intensity=0.7 display.toneMap=neutral fog.mode=exp fog.background=0.4",
        "sky sky.image=gradient sky.visible=true sky.blur=0.3 display.exposure=0.6",
        "effects display.toneMap=aces display.exposure=1.5",
        "effects display.toneMap=neutral intensity=6",
        "effects display.toneMap=agx display.exposure=-1 intensity=30",
        "blending display.toneMap=aces intensity=4",
        "blends display.toneMap=neutral display.exposure=1",
        "fog display.exposure=-1 fog.background=1",
        "moved",
        "moved shadows.enabled=true shadows.softness=0 fog.mode=exp",
        "blends",
        "blends fog.mode=linear colorSpace=gamma",
        "samplers",
        "nodes",
        "wall intensity=9 clampLighting=true",
        "wall intensity=9 clampLighting=true shading=vertex Wall.segments=4",
        "wall Key.enabled=false",
        "wall _SpecPower=10000 Wall.mesh=builtin:sphere Wall.segments=128 Wall.scale=4,0.5,4",
        "degenerate",
        "degenerate shading=vertex",
        "degenerate effect=ggx",
    };
    return recipes;
}

} // namespace glint::test
