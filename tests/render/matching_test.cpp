#include "core/compare/picture_difference.h"
#include "core/documents/documents.h"
#include "core/fitting/usual_values.h"
#include "core/scene/gloss.h"
#include "render/matching.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

#include <QBuffer>
#include <QPainter>
#include <QRandomGenerator>

#include <random>

using namespace glint;
using namespace glint::test;

namespace {

constexpr QSize matchSize(320, 240);

/// Its names have no roles, and its exponent has no slider.
constexpr auto usersEffect = R"(
Properties {
    _Tint ("Tint", Color) = (1, 1, 1, 1)
    _Shine ("Shine", Color) = (1, 1, 1, 1)
    _Tightness ("Tightness", Float) = 20
}
void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {
    float3 arriving = l.color * l.attenuation * saturate(0.8 * dot(s.normal, l.direction) + 0.2);
    diffuse = _Tint.rgb * arriving;
    specular = _Shine.rgb * arriving * exp(_Tightness * (dot(s.normal, normalize(l.direction + s.view)) - 1));
})";

QImage noisyJpeg(QImage picture, quint32 seed)
{
    QRandomGenerator random(seed);
    std::normal_distribution noise(0.0, 4.0);
    for (int y = 0; y < picture.height(); ++y) {
        uchar *line = picture.scanLine(y);
        for (int at = 0; at < 4 * picture.width(); ++at)
            line[at] = at % 4 == 3 ? 255 : uchar(std::clamp(qRound(line[at] + noise(random)), 0, 255));
    }
    QBuffer file;
    picture.save(&file, "jpg", 80);
    return QImage::fromData(file.data());
}

QString listed(std::initializer_list<double> numbers)
{
    QStringList texts;
    for (const double number : numbers)
        texts.append(QString::number(number));
    return texts.join(',');
}

class MatchingTest : public QObject
{
    Q_OBJECT

    Scene ball(const QList<Override> &overrides)
    {
        Problems warnings;
        Scene scene = openFile(m_folder.path("ball.glint"), m_assets, warnings).value();
        require(applyOverrides(scene, overrides));
        return scene;
    }

    static Scene with(Scene scene, const QList<Override> &overrides)
    {
        require(applyOverrides(scene, overrides));
        return scene;
    }

    QImage photograph(const Scene &scene) { return m_offscreen->render(scene, matchSize).value(); }

    Result<Fit> match(const Scene &scene, const QStringList &keys, const Reference &reference,
                      QSize size = matchSize)
    {
        return matchReference(*m_offscreen, m_assets, {scene, keys, reference, size});
    }

    static Value valueIn(const Scene &scene, const QString &key)
    {
        return read(scene, findSettings(scene, key).value().first());
    }
    static double numberIn(const Scene &scene, const QString &key)
    {
        return std::get<double>(valueIn(scene, key));
    }
    static double colorMiss(const Scene &found, const Scene &truth, const QString &key)
    {
        const Color miss = glm::abs(std::get<Color>(valueIn(found, key)) - std::get<Color>(valueIn(truth, key)));
        return std::max({miss.r, miss.g, miss.b});
    }

    Folder m_folder;
    Assets m_assets;
    std::unique_ptr<Offscreen> m_offscreen;

private slots:
    void initTestCase()
    {
        m_offscreen = Offscreen::create(m_assets).value();
        m_folder.write("own.geffect", usersEffect);
        m_folder.write("ball.glint", R"({"glint": 1, "camera": {"position": [0, 0, 3.4]},
            "materials": {"Paint": {"properties": {"_Color": [0.7, 0.2, 0.2], "_SpecColor": [0.6, 0.6, 0.6]}}},
            "nodes": [{"name": "Ball", "mesh": "builtin:sphere", "segments": 32, "material": "Paint"},
                      {"name": "Key", "position": [1.2, 1.2, 2], "light": {"radius": 4, "intensity": 1.4}}]})");
    }

    /// GLINT_SEEDS=50 runs more of them.
    void recoversRandomScenes_data()
    {
        QTest::addColumn<QString>("effect");
        QTest::addColumn<int>("seed");
        const int seeds = std::max(qEnvironmentVariableIntValue("GLINT_SEEDS"), 2);
        int seed = 0;
        for (int round = 0; round < seeds; ++round) {
            for (const char *effect : {"phong", "blinn-phong", "ggx", "own"}) {
                ++seed;
                QTest::addRow("%s %d", effect, seed) << QString(effect) << seed;
            }
        }
    }

    void recoversRandomScenes()
    {
        QFETCH(QString, effect);
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        const auto within = [&](double low, double high) { return low + random.bounded(high - low); };
        const auto scaled = [&](double low, double high) {
            return low * std::pow(high / low, random.bounded(1.0));
        };
        const bool isOwn = effect == "own";
        const bool isPhysical = effect == "ggx";
        const QString color = isOwn ? "_Tint" : "_Color";
        const QString shine = isOwn ? "_Shine" : "_SpecColor";
        const QString gloss = isOwn ? "_Tightness" : isPhysical ? "_Smoothness" : "_SpecPower";
        const auto glossText = [&](double exponent) {
            return listed({isPhysical ? fromBlinn(Gloss::Smoothness, exponent) : exponent});
        };

        const double exponent = scaled(8, 400);
        const double radius = scaled(2.5, 7);
        const Color paint(within(0.1, 0.8), within(0.1, 0.8), within(0.1, 0.8), 1);
        const double grey = isPhysical ? 1 : within(0.45, 0.8);
        const Scene truth =
            ball({{"effect", isOwn ? m_folder.path("own.geffect") : effect},
                  {"mesh", random.bounded(3) == 0 ? "builtin:torus" : "builtin:sphere"},
                  {"Ball.rotation", listed({within(40, 80), within(-30, 30), 0})},
                  {"Key.position", listed({within(-1.5, 1.5), within(0.3, 1.5), within(1.6, 2.4)})},
                  {"Key.radius", listed({radius})},
                  {"_Color", "1,1,1"},
                  {color, listed({paint.r, paint.g, paint.b})},
                  {shine, listed({grey, grey, grey})},
                  {gloss, glossText(exponent)}});
        const auto farFrom = [](double channel) { return channel < 0.45 ? 0.95 : 0.03; };
        const Scene start =
            with(truth, {{"Key.radius", listed({random.bounded(2) == 0 ? radius / 6 : radius * 6})},
                         {color, listed({farFrom(paint.r), farFrom(paint.g), farFrom(paint.b)})},
                         {shine, isPhysical ? "1,1,1" : "0.1,0.2,0.1"},
                         {gloss, glossText(exponent < 60 ? exponent * 30 : exponent / 30)}});
        QStringList keys{gloss, color, "Key.radius"};
        if (!isPhysical)
            keys.append(shine);

        const Result<Fit> fit = match(start, keys, ReferencePicture{noisyJpeg(photograph(truth), seed)});
        VERIFY_OK(fit);
        const double number = numberIn(fit->scene, gloss);
        const double exponentMiss =
            std::abs(((isPhysical ? toBlinn(Gloss::Smoothness, number) : number) / exponent) - 1);
        const double radiusMiss = std::abs((numberIn(fit->scene, "Key.radius") / radius) - 1);
        const double paintMiss = colorMiss(fit->scene, truth, color);
        const double shineMiss = isPhysical ? 0 : colorMiss(fit->scene, truth, shine);
        qInfo("misses: exponent %.3f, radius %.3f, colour %.4f, highlight's colour %.4f", exponentMiss, radiusMiss,
              paintMiss, shineMiss);
        QCOMPARE_LT(exponentMiss, 0.10);
        QCOMPARE_LT(radiusMiss, 0.15);
        QCOMPARE_LT(paintMiss, 0.02);
        QCOMPARE_LT(fit->errorAfter, fit->errorBefore / 2);
        for (const FittedValue &value : fit->values)
            QVERIFY2(value.isDecided || (value.key == shine), qPrintable(value.key));
        // A small highlight has too few pixels for its colour, and must then say so.
        QVERIFY(shineMiss < 0.02 || !fit->values.last().isDecided);
    }

    void goesBeyondALightsSlider()
    {
        const Scene truth = ball({{"Key.falloff", "urp"},
                                  {"Key.position", "10,10,15"},
                                  {"Key.radius", "300"},
                                  {"Key.intensity", "400"}});
        const Fit fit =
            match(with(truth, {{"Key.intensity", "1"}}), {"Key.intensity"}, ReferencePicture{photograph(truth)})
                .value();
        QCOMPARE_LT(std::abs(numberIn(fit.scene, "Key.intensity") - 400), 4);
    }

    void saysWhatDoesNotShow()
    {
        const Scene truth = ball({{"_SpecColor", "0,0,0"}, {"_SpecPower", "300"}});
        const Fit fit = match(with(truth, {{"_Color", "0.2,0.2,0.9"}, {"_SpecPower", "7"}}),
                              {"_SpecPower", "_Color"}, ReferencePicture{noisyJpeg(photograph(truth), 1)})
                            .value();
        QVERIFY(!fit.values[0].isDecided && fit.values[0].tradesWith.isEmpty());
        QVERIFY(fit.values[0].value == Value(7.0));
        QVERIFY(fit.values[1].isDecided);
        QCOMPARE_LT(colorMiss(fit.scene, truth, "_Color"), 0.02);
    }

    void saysWhatCanMakeUpForAnother()
    {
        const Scene truth = ball({{"ambient", "0,0,0"}, {"_SpecPower", "40"}, {"Key.color", "0.8,0.8,0.8"}});
        const Fit fit =
            match(with(truth, {{"Key.intensity", "4"}, {"_SpecPower", "4"}}),
                  {"Key.intensity", "display.exposure", "_SpecPower"}, ReferencePicture{photograph(truth)})
                .value();
        QCOMPARE(fit.values[0].tradesWith, "display.exposure");
        QCOMPARE(fit.values[1].tradesWith, "Key.intensity");
        QVERIFY(!fit.values[0].isDecided && !fit.values[1].isDecided && fit.values[2].isDecided);
        QCOMPARE_LT(fit.errorAfter, 0.1);
    }

    void countsOnlyWhatIsLinedUpAndPainted()
    {
        // The picture is a half-size copy in the lower right of a larger one, and its left half is another colour.
        const Scene truth = ball({});
        QImage shot = photograph(truth);
        QPainter(&shot).drawImage(0, 0, photograph(with(truth, {{"_Color", "0.1,0.9,0.1"}})), 0, 0, 180, 240);
        QImage page(2 * matchSize, QImage::Format_RGB32);
        page.fill(Qt::white);
        QPainter(&page).drawImage(320, 240, shot);
        LineUp lineUp{.zoom = 2, .offset = {-2.0 / 3, -0.5}};
        const Scene start = with(truth, {{"_Color", "0.5,0.5,0.5"}});
        const auto miss = [&] {
            return colorMiss(match(start, {"_Color"}, ReferencePicture{page, lineUp}).value().scene, truth,
                             "_Color");
        };
        QCOMPARE_GT(miss(), 0.2);
        lineUp.mask = {{0.12, false, {{1.2, 0.5}, {1.2, 1}}}};
        QCOMPARE_LT(miss(), 0.01);
        lineUp.mask = {{0.25, true, {{0.85, 0.5}, {0.85, 1}}}};
        QCOMPARE_LT(miss(), 0.01);
        lineUp.mask = {{5, true, {{1, 1}}}};
        VERIFY_PROBLEM(match(start, {"_Color"}, ReferencePicture{page, lineUp}), "none of the reference counts");
    }

    void keepsALookUnderLightsThatItNeverSaw()
    {
        const Scene before = ball({{"effect", "ggx"}, {"_Smoothness", "0.6"}, {"_SpecColor", "1,1,1"}});
        const Scene after = with(before, {{"effect", "blinn-phong"}});
        QStringList keys;
        for (const Setting &setting : settingsToKeepLook(after, before, GlossWord::Smoothness))
            keys.append(keyOf(after, setting));
        QCOMPARE(keys, QStringList({"Paint._Color", "Paint._SpecColor", "Paint._SpecPower"}));
        const Scene kept = match(after, keys, before, {160, 120}).value().scene;

        const auto miss = [&](const Scene &scene) {
            double sum = 0;
            for (const char *place : {"-1.5,-0.5,2", "0,2.4,1", "0.3,0,2.6"}) {
                const QList<Override> elsewhere{{"Key.position", place}, {"camera.position", "1,1.5,2.9"}};
                sum += differenceOf(photograph(with(scene, elsewhere)), photograph(with(before, elsewhere)), 1)
                           .rootMeanSquare;
            }
            return sum;
        };
        QCOMPARE_LT(miss(kept), miss(after) / 2);
    }

    void stopsWhenCancelled()
    {
        const Reference reference = ReferencePicture{photograph(ball({}))};
        int frames = 0;
        m_offscreen->cancelWhen([&] { return ++frames > 5; });
        VERIFY_PROBLEM(match(ball({{"_SpecPower", "3"}}), {"_SpecPower"}, reference), "cancelled");
        m_offscreen->cancelWhen({});
        QCOMPARE(frames, 6);
    }
};

} // namespace

GLINT_TEST(MatchingTest)
#include "matching_test.moc"
