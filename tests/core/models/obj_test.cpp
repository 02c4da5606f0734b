#include "core/documents/documents.h"
#include "core/models/statements.h"
#include "tests/core/models/model_fixture.h"

#include <QRandomGenerator>
#include <QStringEncoder>

#include <numbers>

using namespace glint;
using namespace glint::test;

namespace {

const QByteArray cubeObj = "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
                           "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

Result<Model> withMaterial(ModelFiles &files, const QByteArray &lines)
{
    files.write("a.mtl", "newmtl Wall\n" + lines + '\n');
    return files.load("a.obj", "mtllib a.mtl\nusemtl Wall\n" + squareObj);
}

glm::dvec3 cornerOf(const Model &model, size_t corner)
{
    return model.vertices[model.indices[corner]].position;
}

class ObjTest : public QObject
{
    Q_OBJECT

private slots:
    void shortNumbersAreReadToTheLastBit()
    {
        QRandomGenerator random(21);
        for (int round = 0; round < 2000; ++round) {
            const double number = (random.generateDouble() - 0.5) * std::pow(10.0, random.bounded(9));
            const QByteArray text = QByteArray::number(number, 'f', random.bounded(12));
            QVERIFY2(wordAsNumber(text.toStdString()) == text.toDouble(), text);
        }
        QVERIFY(!wordAsNumber("1.2.3") && !wordAsNumber("-.") && !wordAsNumber("--1.0"));
    }

    void readsEverySpelling_data()
    {
        const QByteArray clean = "v 0.5 0 0\nv 2 0 0\nv 0 -1.5 0\nf 1 2 3\n";
        const auto with = [&](const char *before, const char *after) {
            return QByteArray(clean).replace(before, after);
        };
        const auto encoded = [&](QStringEncoder::Encoding encoding) -> QByteArray {
            return QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(QString(clean));
        };
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("clean") << clean;
        QTest::newRow("no leading zero") << with("0.5", ".5");
        QTest::newRow("signs and exponents") << with("2 0 0", "+.2E+1 -0. 0e0");
        QTest::newRow("decimal comma") << with(".", ",");
        QTest::newRow("CR LF") << with("\n", "\r\n");
        QTest::newRow("CR") << with("\n", "\r");
        QTest::newRow("tabs") << with(" ", " \t ");
        QTest::newRow("comments") << with("\n", " # in C:\\\n\n  ");
        QTest::newRow("Latin-1 comments") << with("\n", " # caf\xe9\n");
        QTest::newRow("no last line break") << clean.chopped(1);
        QTest::newRow("continued") << with("f 1 2", "f 1 \\\n2");
        QTest::newRow("weight") << with("2 0 0", "2 0 0 1");
        QTest::newRow("from the end") << with("1 2 3", "-3 -2 -1");
        QTest::newRow("face first") << "f 1 2 3\n" + with("f 1 2 3", "");
        QTest::newRow("UVs never written") << with("1 2 3", "1/1/1 2/2/2 3/3/3");
        QTest::newRow("UTF-8 mark") << encoded(QStringEncoder::Utf8);
        QTest::newRow("UTF-16 LE") << encoded(QStringEncoder::Utf16LE);
        QTest::newRow("UTF-16 BE") << encoded(QStringEncoder::Utf16BE);
        QTest::newRow("across two reads") << "#" + QByteArray((1 << 20) - 6, '-') + '\n' + clean;
    }

    void readsEverySpelling()
    {
        QFETCH(QByteArray, text);
        ModelFiles files;
        LOAD_MODEL(model, files.load("模型 1.OBJ", text));
        QCOMPARE(files.warnings, "");
        QCOMPARE(model.triangleCount(), 1);
        QCOMPARE(cornerOf(model, 0), glm::dvec3(0.5, 0, 0));
        QCOMPARE(cornerOf(model, 1), glm::dvec3(2, 0, 0));
        QCOMPARE(cornerOf(model, 2), glm::dvec3(0, -1.5, 0));
    }

    void keepsNamesApartThatAreNotUtf8()
    {
        ModelFiles files;
        files.write("a.mtl", "newmtl B\xe4r\nKd 1 0 0\nnewmtl B\xf6r\nKd 0 0 1\n");
        LOAD_MODEL(model, files.load("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                                              "usemtl B\xe4r\nf 1 2 3\nusemtl B\xf6r\nf 3 2 1\n"));
        QCOMPARE(files.warnings, "");
        QCOMPARE(model.materials.at(0).name, "Bär");
        QCOMPARE(valueOf<Color>(model, "_Color", 0), Color(1, 0, 0, 1));
        QCOMPARE(valueOf<Color>(model, "_Color", 1), Color(0, 0, 1, 1));
    }

    void refusesWithThePlace()
    {
        ModelFiles files;
        const QByteArray three = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
        VERIFY_PROBLEM(files.load("a.obj", three + "v nan 0 0\nf 1 2 4\n"),
                       "a.obj:4: a vertex needs three finite");
        VERIFY_PROBLEM(files.load("a.obj", three + "v 1e60 0 0\nf 1 2 4\n"), "a.obj:4:");
        VERIFY_PROBLEM(files.load("a.obj", three + "v 1 0\nf 1 2 4\n"), "a.obj:4:");
        VERIFY_PROBLEM(files.load("a.obj", three + "f 1 2 9\nf 1 2 3\n"), "a.obj:4: the face names vertex 9");
        VERIFY_PROBLEM(files.load("a.obj", three + "f 1 2 -4\n"), "a.obj:4:");
        VERIFY_PROBLEM(files.load("a.obj", three + "f 0 1 2\n"), "numbered from 1");
        VERIFY_PROBLEM(files.load("a.obj", three + "f 1 2 x\n"), "not \"x\"");
        VERIFY_PROBLEM(files.load("a.obj", three + "vt 0 0\nf 1/1 2/1 3/2\n"), "UV 2");
        VERIFY_PROBLEM(files.load("a.obj", three + "f 1 2 3\nf 1 2"), "cut short");
        VERIFY_PROBLEM(files.load("a.obj", squareObj.chopped(3)), "cut short");
        VERIFY_PROBLEM(files.load("a.obj", three), "only points");
        VERIFY_PROBLEM(files.load("a.obj", three + "l 1 2 3\n"), "only points or lines");
        VERIFY_PROBLEM(files.load("a.obj", QByteArray::fromHex("648602000000")), "not text");
        VERIFY_PROBLEM(files.load("a.obj", ""), "empty");
        VERIFY_OK(files.load("a.obj", three + "v 1 1 0\nf 1 2 3\n"));
        VERIFY_WARNING(files, "1 of the 4 vertices belong to no face");
    }

    void makesNormalsAndTangents()
    {
        ModelFiles files;
        LOAD_MODEL(cube, files.load("a.obj", cubeObj));
        QCOMPARE(cube.vertices.size(), 24U);
        for (const Vertex &vertex : cube.vertices)
            QCOMPARE(glm::dot(vertex.normal, vertex.position), 1.0F);
        QVERIFY(!cube.materials[0].look.twoSided);

        const QByteArray roof =
            "v 0 0 0\nv 0 1 0\nv 1 0 -0.2\nv -1 0 -0.2\nvn nan 0 0\nf 1//1 3//1 2//1\nf 1 2 4\n";
        LOAD_MODEL(smooth, files.load("a.obj", roof));
        QVERIFY(isNear(smooth.vertices[0].normal, {0, 0, 1}));
        QVERIFY(smooth.materials[0].look.twoSided);
        QCOMPARE(files.load("a.obj", "s off\n" + roof).value().vertices.size(), 6U);

        // The texture is mirrored along the shared edge.
        LOAD_MODEL(mirror, files.load("a.obj", "v 0 0 0\nv 0 1 0\nv 1 0 0\nv -1 0 0\nvt 0 0\nvt 0 1\nvt 1 0\n"
                                               "f 1/1 3/3 2/2\nf 1/1 2/2 4/3\n"));
        for (size_t corner = 0; corner < 6; ++corner) {
            QCOMPARE(mirror.vertices[mirror.indices[corner]].tangent,
                     corner < 3 ? glm::vec4(1, 0, 0, 1) : glm::vec4(-1, 0, 0, -1));
        }
    }

    /// The triangles of a star all face its way and add up to its area.
    void cutsUpConcavePolygons()
    {
        ModelFiles files;
        QRandomGenerator random(7);
        for (int count = 4; count < 40; ++count) {
            QList<glm::dvec2> points;
            QByteArray text;
            QByteArray face = "f";
            for (int i = 0; i < count; ++i) {
                const double angle = 2 * std::numbers::pi * i / count;
                points.append(
                    glm::round(glm::dvec2(std::cos(angle), std::sin(angle)) * double(random.bounded(100, 1000))));
                text += QString("v %1 0 %2\n").arg(points.last().x).arg(points.last().y).toUtf8();
                face += ' ' + QByteArray::number(i + 1);
            }
            LOAD_MODEL(model, files.load("a.obj", text + face + '\n'));
            QCOMPARE(model.triangleCount(), count - 2);
            double area = 0;
            for (int i = 0; i < count; ++i)
                area += glm::determinant(glm::dmat2(points[i], points[(i + 1) % count]));
            for (size_t i = 0; i < model.indices.size(); i += 3) {
                const glm::dvec3 first = cornerOf(model, i);
                area -= glm::length(glm::cross(cornerOf(model, i + 1) - first, cornerOf(model, i + 2) - first));
            }
            QCOMPARE(area, 0.0);
        }
    }

    void readsVertexColors()
    {
        ModelFiles files;
        for (const char *color : {"1 0.2 0", "255 51 0"}) {
            LOAD_MODEL(model,
                       files.load("a.obj", "v 0 0 0 " + QByteArray(color) + "\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
            QCOMPARE(model.vertices[0].color, glm::vec4(1, 0.2F, 0, 1));
            QCOMPARE(model.vertices[1].color, glm::vec4(1));
            QCOMPARE(valueOf<double>(model, "_UseVertexColor"), 1.0);
            QCOMPARE(valueOf<Color>(model, "_Color"), Color(1));
        }
    }

    void keepsDetailFarFromTheOrigin()
    {
        ModelFiles files;
        LOAD_MODEL(model,
                   files.load("a.obj", "v 5000000.01 0 0\nv 5000000.02 0 0\nv 5000000.01 0.01 0\nf 1 2 3\n"));
        QVERIFY(isNear(model.bounds().min, {5000000.01, 0, 0}));
        QVERIFY(isNear(model.bounds().max, {5000000.02, 0.01, 0}));
    }

    void framesAndLightsAnySize()
    {
        ModelFiles files;
        for (const auto &[size, offset] : {std::pair(1e4, 0.0), std::pair(1e-3, 0.0), std::pair(1.0, 1e6)}) {
            const QString text = QString("v %1 0 0\nv %2 0 0\nv %1 %3 0\nf 1 2 3\n")
                                     .arg(offset, 0, 'f')
                                     .arg(offset + size, 0, 'f')
                                     .arg(size);
            Problems warnings;
            files.assets.forgetAllBut({});
            const Result<Scene> scene = openFile(files.write("a.obj", text.toUtf8()), files.assets, warnings);
            VERIFY_OK(scene);
            const Box box = placeMeshes(*scene, files.assets.modelSource()).bounds;
            QVERIFY(glm::distance(scene->camera.target, box.center()) < size / 10);
            QVERIFY(scene->camera.distance() > size / 2 && scene->camera.distance() < size * 5);
            for (const PlacedLight &light : placeLights(*scene)) {
                QVERIFY(light.light.type == LightType::Directional
                        || glm::distance(light.position, box.center()) < 5 * light.light.radius);
            }
        }
    }

    void readsMaterialValues()
    {
        ModelFiles files;
        LOAD_MODEL(model,
                   withMaterial(files, "Ns 96.078431\nKd 0.5\nKS .1 .2 .3 # blue\nd 0.25\nTr 0.5\nKe 2 0 0"));
        QCOMPARE(files.warnings, "");
        const Material &material = model.materials[0];
        QCOMPARE(material.name, "Wall");
        QCOMPARE(material.home, Home::Model);
        QVERIFY(!material.isEdited());
        QCOMPARE(material.look.effect.name, "blinn-phong");
        QCOMPARE(material.look.alphaMode, AlphaMode::Blend);
        QVERIFY(valueOf<double>(model, "_SpecPower") == 96.078431);
        QCOMPARE(valueOf<Color>(model, "_Color"), Color(0.5, 0.5, 0.5, 0.25));
        QCOMPARE(valueOf<Color>(model, "_SpecColor"), Color(0.1, 0.2, 0.3, 1));
        QCOMPARE(valueOf<Color>(model, "_EmissionColor"), Color(2, 0, 0, 1));

        QCOMPARE(valueOf<Color>(withMaterial(files, "map_Kd a.png").value(), "_Color"), Color(1));
        QCOMPARE(valueOf<Color>(withMaterial(files, "Kd 0 0 0\nmap_Kd a.png").value(), "_Color"), Color(1));
        QCOMPARE(valueOf<Color>(withMaterial(files, "Ks 1 1 1\nNs 0").value(), "_SpecColor"), Color(0, 0, 0, 1));
        QCOMPARE(withMaterial(files, "map_Kd a.png\nmap_d a.png").value().materials[0].look.alphaMode,
                 AlphaMode::Cutout);
        QCOMPARE(withMaterial(files, "d 0").value().materials[0].look.alphaMode, AlphaMode::Opaque);
        VERIFY_WARNING(files, "opacity of 0");
        VERIFY_OK(withMaterial(files, "Ns high"));
        VERIFY_WARNING(files, "a.mtl:2: expected a number");
    }

    void aMaterialNamedAgainGoesOn()
    {
        ModelFiles files;
        LOAD_MODEL(model, withMaterial(files, "Ns 7\nKd 1 0 0\nnewmtl Other\nNs 8\nnewmtl Wall\nKd 0 1 0"));
        QCOMPARE(valueOf<double>(model, "_SpecPower"), 7.0);
        QCOMPARE(valueOf<Color>(model, "_Color"), Color(0, 1, 0, 1));
    }

    void findsLibraries()
    {
        ModelFiles files;
        files.write("my walls.mtl", "newmtl Material #25\nNs 7\n");
        files.write("sub/b.mtl", "newmtl B\nNs 8\nmap_Kd b.png\n");
        LOAD_MODEL(model,
                   files.load("a.obj", "usemtl Material #25\n" + squareObj + "usemtl B\nf 1/1 2/2 3/3\n"
                                           + "usemtl Material #25\nf 1 2 3\nmtllib my walls.mtl sub\\B.MTL\n"));
        QCOMPARE(files.warnings, "");
        QCOMPARE(model.parts.size(), 2);
        QCOMPARE(model.parts[0].indexCount, 9U);
        QCOMPARE(valueOf<double>(model, "_SpecPower", model.parts[0].material), 7.0);
        QCOMPARE(valueOf<Texture>(model, "_MainTex", model.parts[1].material).image.file, files.path("sub/b.png"));

        VERIFY_OK(files.load("a.obj", "mtllib gone.mtl\nusemtl A\n" + squareObj));
        VERIFY_WARNING(files, "a.obj:1: the material library \"gone.mtl\" is missing");
        QVERIFY(files.assets.companionsOf(files.path("a.obj")).contains(files.path("gone.mtl")));
        files.assets.forget(files.path("gone.mtl"));
        QVERIFY(!files.assets.isReady(files.path("a.obj")));
    }

    void findsTextures_data()
    {
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("file");
        const auto row = [](const char *written, const char *file) { QTest::newRow(written) << written << file; };
        row(R"(textures\wall.png)", "textures/wall.png");
        row(R"(.\\maps\\wall.png)", "maps/wall.png");
        row(R"(D:\work\wall.png)", "wall.png");
        row(R"(D:\work\maps\wall.png)", "maps/wall.png");
        row("/home/somebody/wall.png", "wall.png");
        row("file:///C:/my%20work/old%20wall.png", "old wall.png");
        row("wall.png", "Textures/wall.png");
        row("MAPS/Стена.PNG", "maps/стена.png");
        row("old  wall.png  ", "old  wall.png");
        row("100%25.png", "100%25.png");
        row("\"old wall.png\"", "old wall.png");
        row("-s 2 2 1.png", "1.png");
        row("-clamp on -mm 0 1 wall.png # the wall", "wall.png");
        row("'old wall.png' -bm 0.4", "old wall.png");
    }

    void findsTextures()
    {
        QFETCH(QString, written);
        QFETCH(QString, file);
        ModelFiles files;
        files.write(file, pngOf(Qt::red));
        LOAD_MODEL(model, withMaterial(files, "map_Kd " + written.toUtf8()));
        QCOMPARE(valueOf<Texture>(model, "_MainTex").image.file, files.path(file));
    }

    void findsWhatIsSuppliedLater()
    {
        ModelFiles files;
        VERIFY_OK(files.load("a.obj", "mtllib Walls.MTL\nusemtl Wall\n" + squareObj));
        const auto reopened = [&] {
            files.assets.forgetChanged();
            return valueOf<Texture>(**files.assets.model(files.path("a.obj")), "_MainTex").image.file;
        };
        files.write("walls.mtl", "newmtl Wall\nmap_Kd wall.png\n");
        QCOMPARE(reopened(), files.path("wall.png"));
        files.write("textures/wall.png", pngOf(Qt::red));
        QCOMPARE(reopened(), files.path("textures/wall.png"));
    }

    void readsMapOptions()
    {
        ModelFiles files;
        files.write("n.png", pngOf({128, 128, 255}));
        files.write("h.png", pngOf(Qt::gray));
        for (const char *line :
             {"map_Bump -bm 0.4 -s 2 3 -o 0.5 0.25 0 n.png", "bump -s 2 3 1 n.png -bm .4 -o .5 .25"}) {
            LOAD_MODEL(model, withMaterial(files, line));
            QCOMPARE(valueOf<Texture>(model, "_BumpMap"), (Texture{{files.path("n.png")}, {2, 3}, {0.5, 0.25}}));
            QCOMPARE(valueOf<double>(model, "_BumpScale"), 0.4);
        }
        const Look bumpy = withMaterial(files, "map_Bump h.png").value().materials[0].look;
        QCOMPARE(files.assets.texture(bumpy.textureImage("_BumpMap"))->pixelColor(0, 0), QColor(128, 128, 255));
    }

    void notesWhatCannotShow()
    {
        ModelFiles files;
        VERIFY_OK(withMaterial(files, R"(map_Kd D:\work\gone.png)"));
        Problems warnings;
        const Scene scene = openFile(files.path("a.obj"), files.assets, warnings).value();
        QCOMPARE(assetProblems(scene, files.assets).value(0).place.file, files.path("gone.png"));

        VERIFY_OK(files.load("cube.obj", "mtllib a.mtl\nusemtl Wall\n" + cubeObj));
        VERIFY_WARNING(files, "no UVs");

        files.write("bare.obj", cubeObj);
        files.write("a.png", pngOf(Qt::red));
        const QString file =
            files.write("a.glint", R"({"glint": 1, "nodes": [{"mesh": "bare.obj", "material": "A"}],
            "materials": {"A": {"properties": {"_MainTex": "a.png"}}}})");
        const Problems notes = assetProblems(openFile(file, files.assets, warnings).value(), files.assets);
        QVERIFY(notes.value(0).text().contains("bare.obj: the model has no UVs"));
    }
};

} // namespace

GLINT_TEST(ObjTest)
#include "obj_test.moc"
