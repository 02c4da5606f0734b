#include "core/motion/moved_bounds.h"
#include "core/motion/ray_caster.h"
#include "core/shading/effects.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

using namespace glint;

namespace {

class MotionTest : public QObject
{
    Q_OBJECT

    Assets m_assets;

    static Scene ballWith(const QString &effect, const QMap<QString, Value> &values = {}, int segments = 32)
    {
        Scene scene;
        const Id material =
            scene.addMaterial({.look = {.effect = require(parseEffect("x", effect)), .values = values}});
        scene.addNode({.scale = {2, -2, 2}, .mesh = "builtin:sphere", .segments = segments, .material = material});
        return scene;
    }

    /// Where a ray that comes down the Z axis from (x, 0, 20) stops.
    std::optional<double> depthAt(const Scene &scene, double x, double time = 0)
    {
        RayCaster caster(scene, placeMeshes(scene, m_assets.modelSource()), m_assets, time);
        return caster.nearestHit({{x, 0, 20}, {0, 0, -1}}).transform([](const Hit &hit) {
            return std::round(10 * hit.position.z) / 10;
        });
    }

private slots:
    void aRayMeetsTheMovedSurface()
    {
        for (const int segments : {32, 256}) {
            const Scene swollen =
                ballWith("[Vertex] void f(inout Vertex v) { v.position += v.normal * 0.5; }", {}, segments);
            QCOMPARE(depthAt(swollen, 0), 3.0);
            QVERIFY(depthAt(swollen, 2.8) && !depthAt(swollen, 3.1));
        }
        const Scene travelling = ballWith("[Vertex] void f(inout Vertex v) { v.offset.x = _Time.y; }");
        QCOMPARE(depthAt(travelling, 5, 5), 2.0);
        QVERIFY(!depthAt(travelling, 0, 5));
    }

    void aRayPassesCulledFaces()
    {
        QCOMPARE(depthAt(ballWith("Pass { Cull Back }"), 0), 2.0);
        QCOMPARE(depthAt(ballWith("Pass { Cull Front }"), 0), -2.0);
    }

    void aHookReadsItsTextureAsTheMaterialSetsIt()
    {
        const test::Folder folder;
        QImage image(2, 1, QImage::Format_RGBA8888);
        image.setPixelColor(0, 0, Qt::black);
        image.setPixelColor(1, 0, QColor(188, 188, 188));
        QVERIFY(image.save(folder.path("heights.png")));
        const auto liftWith = [&](Texture texture) {
            texture.image = {folder.path("heights.png")};
            return depthAt(ballWith(R"(Properties { _H ("", 2D) = "black" {} }
                [Vertex] void f(inout Vertex v) { v.offset.z = tex2D(_H, float2(1.25, 0.5)).r; })",
                                    {{"_H", texture}}),
                           0);
        };
        QCOMPARE(liftWith({}), 2.0);
        QCOMPARE(liftWith({.wrap = WrapPair{Wrap::Clamp}}), 2.5);
        QCOMPARE(liftWith({.wrap = WrapPair{Wrap::Mirror}, .isSrgb = false}), 2.7);
        QCOMPARE(liftWith({.offset = {0.5, 0}}), 2.5);
    }

    void boundsFollowEveryPass()
    {
        const Scene scene = ballWith("[Vertex] void f(inout Vertex v) { v.offset.y = 10; } Pass Shell {}"
                                     "[Vertex(Shell)] void g(inout Vertex v) { v.offset += v.worldNormal; }");
        const Box box = movedBounds(scene, placeMeshes(scene, m_assets.modelSource()).instances, m_assets, 0);
        QCOMPARE_LT(glm::distance(box.min, glm::dvec3(-3, 7, -3)), 0.1);
        QCOMPARE_LT(glm::distance(box.max, glm::dvec3(3, 13, 3)), 0.1);
    }

    void verticesThatGoNowhereLeaveTheBoundsAlone()
    {
        const Scene scene = ballWith("[Vertex] void f(inout Vertex v) { v.position /= _Time.y; }");
        const PlacedMeshes meshes = placeMeshes(scene, m_assets.modelSource());
        QCOMPARE(movedBounds(scene, meshes.instances, m_assets, 0).radius(), meshes.bounds.radius());
    }
};

} // namespace

GLINT_TEST(MotionTest)
#include "motion_test.moc"
