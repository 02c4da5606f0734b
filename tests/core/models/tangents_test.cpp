#include "core/base/files.h"
#include "tests/core/models/model_fixture.h"

using namespace glint;
using namespace glint::test;

class TangentsTest : public QObject
{
    Q_OBJECT

    ModelFiles m_files;

private slots:
    void theyAreThoseThatBlenderExports()
    {
        QByteArray bytes = require(readBytes(sourcePath("tests/models/baked-cube.glb"), 1 << 20));
        LOAD_MODEL(blenders, m_files.load("own.glb", bytes));
        LOAD_MODEL(made, m_files.load("made.glb", bytes.replace("\"TANGENT\"", "\"_UNUSED\"")));
        QCOMPARE(made.indices.size(), 36U);
        for (size_t corner = 0; corner < made.indices.size(); ++corner)
            QCOMPARE_LT(glm::distance(made.vertices[made.indices[corner]].tangent,
                                      blenders.vertices[blenders.indices[corner]].tangent),
                        1e-3F);
    }

    void aMirroredSideHasItsOwn()
    {
        LOAD_MODEL(
            model,
            m_files.load(
                "a.obj",
                "v 0 0 0\nv 0 1 0\nv 1 0 0\nv -1 0 0\nvt 0 0\nvt 0 1\nvt 1 0\nf 1/1 3/3 2/2\nf 1/1 2/2 4/3\n"));
        for (size_t corner = 0; corner < 6; ++corner)
            QVERIFY(model.vertices[model.indices[corner]].tangent
                    == (corner < 3 ? glm::vec4(1, 0, 0, 1) : glm::vec4(-1, 0, 0, -1)));
    }

    void theyAreSharedAcrossAnEdgeButNotAPoint()
    {
        // U runs along X in the first triangle and along Y in the second, and along X + Y in the third.
        const QByteArray fan =
            "v 0 0 0\nv 1 0 0\nv 0 1 0\nv -1 0 0\nv 0 -1 0\nvt 0 0\nvt 1 0\nvt 0 1\nvt 0 -1\nvt -1 0\nvt -1 1\nf 1/1 2/2 3/3\nusemtl other\n";
        LOAD_MODEL(apart, m_files.load("apart.obj", fan + "f 1/1 4/3 5/5\n"));
        QVERIFY(isNear(glm::vec3(apart.vertices[apart.indices[0]].tangent), {1, 0, 0}));
        QVERIFY(isNear(glm::vec3(apart.vertices[apart.indices[3]].tangent), {0, 1, 0}));
        LOAD_MODEL(joined, m_files.load("joined.obj", fan + "f 1/1 3/3 4/6\n"));
        const double half = glm::radians(22.5);
        for (const size_t corner : {0, 3})
            QVERIFY(isNear(glm::vec3(joined.vertices[joined.indices[corner]].tangent),
                           {std::cos(half), std::sin(half), 0}));
    }
};

GLINT_TEST(TangentsTest)
#include "tangents_test.moc"
