#include "tests/app/program.h"
#include "tests/support/suite.h"

#include <QImageReader>
#include <QJsonArray>

using namespace glint::test;

namespace {

constexpr auto boxScene = R"({"glint": 1, "ambient": [0.4, 0.4, 0.4],
    "materials": {"Paint": {"properties": {"_Color": [0.8, 0.3, 0.1], "_SpecPower": 40}}},
    "nodes": [{"name": "Box", "mesh": "builtin:cube", "material": "Paint", "scale": [1, 0.4, 0.2]},
              {"name": "Key", "position": [1, 1, 3], "light": {}}]})";

int largestStep(const QImage &first, const QImage &second)
{
    int largest = first.size() == second.size() && !first.isNull() ? 0 : 255;
    for (int y = 0; largest < 255 && y < first.height(); ++y) {
        for (int x = 0; x < first.width(); ++x) {
            const QRgb a = first.pixel(x, y);
            const QRgb b = second.pixel(x, y);
            largest = std::max({largest, std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)),
                                std::abs(qBlue(a) - qBlue(b)), std::abs(qAlpha(a) - qAlpha(b))});
        }
    }
    return largest;
}

QList<QImage> framesOf(const QString &file)
{
    QImageReader reader(file);
    QList<QImage> frames;
    for (int frame = 0; frame < reader.imageCount(); ++frame)
        frames.append(reader.read());
    return frames;
}

/// `glint fit`, and what `render` and `compare` hand over besides a plain picture.
class HandOverTest : public QObject
{
    Q_OBJECT

    QImage rendered(const QString &options)
    {
        const Outcome outcome = m_place->runLine("render box.glint -o one.png --size 64x48 " + options);
        return outcome.status == 0 && outcome.errors.isEmpty() ? QImage(m_place->path("one.png")) : QImage();
    }

    std::unique_ptr<Workplace> m_place;

private slots:
    void init()
    {
        m_place = std::make_unique<Workplace>();
        m_place->write("box.glint", boxScene);
    }

    void fitsAPictureOfAnotherShape()
    {
        const QString ball = " --set mesh=builtin:sphere --set Box.scale=1,1,1";
        VERIFY_RUNS(m_place->runLine(
            "render box.glint -o shot.png --size 240x90 --set _SpecPower=12 --set _Color=0.2,0.4,0.6" + ball));
        for (const char *size : {"", " --size 90x120"}) {
            const Outcome fit = m_place->runLine(
                "fit box.glint --to shot.png --vary _SpecPower --vary Paint._Color -o out.glint" + ball + size);
            QVERIFY2(fit.status == 0 && fit.errors.isEmpty(), qPrintable(fit.errors));
            const QJsonObject json = fit.json();
            QCOMPARE_LT(std::abs(json["values"]["_SpecPower"].toDouble() - 12), 0.6);
            QCOMPARE_LT(std::abs(json["values"]["Paint._Color"][2].toDouble() - 0.6), 0.01);
            QVERIFY(json["errorBefore"].toDouble() > 4 && json["errorAfter"].toDouble() < 0.6);
            QCOMPARE(
                m_place->runLine("inspect out.glint").at("materials/Paint/properties/_SpecPower/value").toDouble(),
                json["values"]["_SpecPower"].toDouble());
        }
    }

    void fitsAPictureAsTheSceneHasMaskedIt()
    {
        QImage shot = rendered("--set _Color=0.2,0.4,0.6");
        for (int at = 0; at < 38 * 48; ++at)
            shot.setPixel(at % 38, at / 38, qRgb(255, 255, 0));
        QVERIFY(shot.save(m_place->path("shot.png")));
        m_place->write("masked.glint", QByteArray(boxScene).chopped(1) + R"(, "snapshots": [{"picture": "shot.png",
            "lineUp": {"mask": [{"radius": 0.45, "erase": [0.38, 0, 0.38, 1]}]}}]})");
        const Outcome fit = m_place->runLine("fit masked.glint --to shot.png --vary _Color");
        QCOMPARE_LT(std::abs(fit.json().value("values")["_Color"][0].toDouble() - 0.2), 0.02);
    }

    void fitsAnotherMaterial()
    {
        m_place->write(
            "phong.gmaterial",
            R"({"glint": 1, "effect": "phong", "properties": {"_Color": [0.8, 0.3, 0.1], "_SpecPower": 25}})");
        const Outcome fit =
            m_place->runLine("fit box.glint --set mesh=builtin:sphere --set Box.scale=1,1,1 --size 120x90 "
                             "--to phong.gmaterial --vary _SpecPower --vary fog.end");
        VERIFY_RUNS(fit);
        // Blinn's exponent is about four times Phong's.
        QCOMPARE_LT(std::abs(fit.json().value("values")["_SpecPower"].toDouble() - 100), 20);
        QCOMPARE(fit.json()["undecided"].toArray(), QJsonArray{"fog.end"});
    }

    void fitRefusesWhatItCannotDo()
    {
        QVERIFY(!rendered({}).isNull());
        m_place->write("broken.png", "no picture");
        const auto before = m_place->contents();
        for (const char *key : {"effect", "_MainTex", "twoSided", "_UseVertexColor"})
            VERIFY_FAILS(m_place->runLine(QString("fit box.glint --to one.png -o o.glint --vary ") + key), 1,
                         "no number");
        VERIFY_FAILS(m_place->runLine("fit box.glint --to one.png --vary _SpecPowr"), 1, "_SpecPower");
        VERIFY_FAILS(m_place->runLine("fit box.glint --to broken.png --vary _Color -o o.glint"), 1, "broken.png");
        VERIFY_FAILS(m_place->runLine("fit box.glint --to gone.gmaterial --vary _Color"), 1, "gone.gmaterial");
        VERIFY_FAILS(m_place->runLine("fit box.glint --to one.png --vary _Color --vary Paint._Color.r"), 1,
                     "earlier key");
        VERIFY_FAILS(m_place->runLine("fit box.glint --to one.png"), 2, "--vary");
        QCOMPARE(m_place->contents(), before);
    }

    void aTransparentPictureHasStraightAlpha_data()
    {
        QTest::addColumn<QString>("options");
        QTest::newRow("plain") << "";
        QTest::newRow("gamma") << "--set colorSpace=gamma";
        QTest::newRow("a curve, a sky and fog")
            << "--set display.toneMap=aces --set sky.enabled=true --set sky.visible=true --set fog.mode=exp --set fog.background=1";
        QTest::newRow("a ground") << "--set ground.enabled=true --set camera.position=0,0.2,4";
        QTest::newRow("refined") << "--refine";
    }

    void aTransparentPictureHasStraightAlpha()
    {
        QFETCH(QString, options);
        options += " --set _SpecColor=0,0,0 --set Box.rotation=0,0,20";
        const QImage plain = rendered(options);
        const QImage clear = rendered(options + " --transparent");
        const QRect middle(30, 22, 4, 4);
        QCOMPARE_LE(largestStep(plain.copy(middle), clear.copy(middle)), 1);
        QVERIFY(clear.pixel(0, 0) == 0 && clear.pixel(0, 47) == 0);
        // An edge has the surface's colour, and nothing of a background.
        int edges = 0;
        for (int y = 0; y < 48; ++y) {
            const QColor color = clear.pixelColor(32, y);
            edges += color.alpha() > 0 && color.alpha() < 255;
            QVERIFY(color.alpha() < 30 || std::abs(color.red() - clear.pixelColor(32, 24).red()) < 25);
        }
        QCOMPARE_GT(edges, 0);

        const QColor half =
            rendered(options + " --transparent --set alphaMode=blend --set _Color.a=0.5").pixelColor(32, 24);
        QCOMPARE_LE(std::abs(half.alpha() - 128), 1);
        QCOMPARE_LE(std::abs(half.red() - plain.pixelColor(32, 24).red()), 1);
    }

    void aBrightGlowKeepsItsHue()
    {
        const QImage glow = rendered(
            "--transparent --set display.bloom=1 --set _Color=0,0,0 --set _SpecColor=0,0,0 --set _EmissionColor=20,0,0");
        int halo = 0;
        for (int y = 0; y < 48; ++y) {
            halo += glow.pixelColor(32, y).alpha() > 128 && glow.pixelColor(32, y).alpha() < 255;
            QCOMPARE_LT(glow.pixelColor(32, y).green() * glow.pixelColor(32, y).alphaF(), 8);
        }
        QCOMPARE_GT(halo, 0);
    }

    void aTurntableGoesOnceRound()
    {
        VERIFY_RUNS(m_place->runLine("render box.glint -o spin.png --size 64x48 --turntable 8"));
        VERIFY_RUNS(m_place->runLine("render box.glint -o spin.webp --size 64x48 --turntable 8"));
        QVERIFY(!m_place->contents().contains("spin.png") && !m_place->contents().contains("spin-0009.png"));
        const QList<QImage> frames = framesOf(m_place->path("spin.webp"));
        QCOMPARE(frames.size(), 8);
        QCOMPARE(largestStep(frames[0], rendered({})), 0);
        QCOMPARE_LE(largestStep(frames[1], rendered("--set Box.rotation=0,45,0")), 2);
        for (int frame = 0; frame < 8; ++frame)
            QCOMPARE(largestStep(frames[frame], m_place->picture(QString("spin-000%1.png").arg(frame + 1))), 0);
        QVERIFY(m_place->runLine("render box.glint -o spin.png --size 64x48 --turntable 2")
                    .errors.contains("spin-0003.png"));

        // Frames that look the same stay frames.
        VERIFY_RUNS(m_place->runLine("render box.glint -o still.webp --size 64x48 --play 3 --transparent"));
        QCOMPARE(framesOf(m_place->path("still.webp")).size(), 3);
        QCOMPARE(largestStep(framesOf(m_place->path("still.webp"))[2], rendered("--transparent")), 0);
    }

    void timeLightsAndValuesMove()
    {
        m_place->write("pulse.geffect", "void surface(inout Surface s) { s.emission = 0.2 * _Time.y; }");
        const auto second = [&](const QString &options) {
            const Outcome outcome = m_place->runLine("render box.glint -o a.webp --size 64x48 " + options);
            return outcome.status == 0 ? framesOf(m_place->path("a.webp")).value(1) : QImage();
        };
        const QImage later = rendered("--set effect=pulse.geffect --time 1.5");
        QCOMPARE_GT(largestStep(later, rendered("--set effect=pulse.geffect")), 50);
        QCOMPARE(largestStep(second("--set effect=pulse.geffect --time 1 --play 2 --fps 2"), later), 0);
        QCOMPARE_LE(largestStep(second("--light-orbit 4"), rendered("--set Key.position=3,1,-1")), 1);
        QCOMPARE(
            largestStep(second("--sweep _SpecPower=1,100 --frames 3 --bare"), rendered("--set _SpecPower=10")), 0);

        VERIFY_RUNS(m_place->runLine(
            "compare box.glint -o b.webp --size 64x48 --bare --sweep _SpecPower=5,40 --turntable 8"));
        QCOMPARE(
            largestStep(framesOf(m_place->path("b.webp")).value(1).copy(64, 0, 64, 48), second("--turntable 8")),
            0);
    }

    void aRenderThatFailsLeavesNoFile()
    {
        m_place->write("spin-0001.png", "the last render");
        m_place->write("spin-0003.png/in the way", "");
        const auto before = m_place->contents();
        VERIFY_FAILS(m_place->runLine("render box.glint -o spin.png --size 8x8 --turntable 4"), 1,
                     "spin-0003.png");
        VERIFY_FAILS(m_place->runLine("render box.glint -o a.webp --sweep _SpecPower=1,high"), 1, "high");
        VERIFY_FAILS(m_place->runLine("render box.glint -o a.jpg --transparent"), 2, "png");
        VERIFY_FAILS(m_place->runLine("render box.glint -o a.webp --turntable 0"), 2, "whole number");
        VERIFY_FAILS(m_place->runLine("render box.glint -o a.webp --turntable 2 --play 2"), 2, "only one");
        VERIFY_FAILS(m_place->runLine("render box.glint -o a.png --camera Side"), 1, "none has been saved");
        QCOMPARE(m_place->contents(), before);
    }
};

} // namespace

GLINT_TEST(HandOverTest)
#include "hand_over_test.moc"
