#include "core/scene/pose.h"
#include "tests/support/suite.h"
#include "ui/viewport/drag_maths.h"
#include "ui/viewport/placement.h"
#include "ui/viewport/projection.h"

#include <QRandomGenerator>

using namespace glint;

namespace {

bool isNear(const glm::dvec3 &a, const glm::dvec3 &b)
{
    return glm::distance(a, b) < 1e-6;
}

Ray rayBetween(const glm::dvec3 &from, const glm::dvec3 &to)
{
    return {from, glm::normalize(to - from)};
}

glm::dvec3 randomVector(QRandomGenerator &random, double size)
{
    return (glm::dvec3{random.generateDouble(), random.generateDouble(), random.generateDouble()} * 2.0 - 1.0)
           * size;
}

} // namespace

class PlacementTest : public QObject
{
    Q_OBJECT

private slots:
    void slidesAlongAnAxis()
    {
        QCOMPARE(*distanceAlong({1, 0, 0}, {1, 0, 0}, rayBetween({0, 2, 5}, {4, 0, 0})), 3.0);
        QVERIFY(!distanceAlong({0, 0, 0}, {0, 0, 1}, rayBetween({1, 0, 5}, {1, 0, 0})));
        QVERIFY(
            !distanceAlong({0, 0, 0}, {0, 0, 1}, rayBetween({1, 0, 5}, {2, 0, 0}))); // past its vanishing point
    }

    void turnsARing()
    {
        QCOMPARE(*degreesAround({0, 0, 0}, {0, 0, 1}, {1, 0, 0}, rayBetween({0, 0, 5}, {0, 3, 0})), 90.0);
        QCOMPARE(*degreesAround({0, 0, 0}, {0, 0, 1}, {1, 0, 0}, rayBetween({0, 0, -5}, {2, -2, 0})), -45.0);
        // Edge on, rolling it by its own radius is one radian.
        QCOMPARE(*degreesAround({0, 0, 0}, {0, 1, 0}, {0, 0, 2}, rayBetween({0, 0, 9}, {2, 0, 2})),
                 glm::degrees(1.0));
    }

    void findsEachSideOfASphere()
    {
        const Ray ray{{0.6, 0, 5}, {0, 0, -1}};
        QVERIFY(isNear(directionOnSphere({0, 0, 0}, 1, ray, false), {0.6, 0, 0.8}));
        QVERIFY(isNear(directionOnSphere({0, 0, 0}, 1, ray, true), {0.6, 0, -0.8}));
        QVERIFY(isNear(directionOnSphere({0, 0, 0}, 0.5, ray, false), {1, 0, 0}));
    }

    void aPlacedLightKeepsItsDistance()
    {
        QVERIFY(isNear(mirrorDirection({0, 0, 0}, {0, 1, 0}, {3, 4, 0}), {-0.6, 0.8, 0}));
        const Box ball{glm::dvec3(-1), glm::dvec3(1)};
        QCOMPARE(lightDistance({{0, 1, 0}, {0, 1, 0}}, ball, {3, 0, 4}), 4.0);
        QVERIFY(lightDistance({{0, 1, 0}, {0, 1, 0}}, ball, {0, 0, 0}) > 0.1);
    }

    void placesUnderAnyParent()
    {
        QRandomGenerator random(7);
        for (int round = 0; round < 100; ++round) {
            const Node parent{.position = randomVector(random, 5),
                              .rotation = randomVector(random, 180),
                              .scale = glm::exp(randomVector(random, 1)) * (round % 2 == 0 ? 1.0 : -1.0)};
            Node node{.rotation = randomVector(random, 180), .light = Light()};
            const glm::dvec3 position = randomVector(random, 9);
            const glm::dvec3 direction = glm::normalize(randomVector(random, 1));
            moveTo(node, parent.parentFromNode(), position);
            aim(node, parent.parentFromNode(), direction);

            Scene scene;
            scene.addNode(node, scene.addNode(parent));
            QVERIFY(isNear(placeLights(scene).first().position, position));
            QVERIFY(isNear(placeLights(scene).first().direction, direction));
        }
    }

    void turnsUnderMirroredParentsToo()
    {
        QRandomGenerator random(8);
        for (int round = 0; round < 100; ++round) {
            const glm::dmat4 worldFromParent = Node{.position = randomVector(random, 5),
                                                    .rotation = randomVector(random, 180),
                                                    .scale = {round % 2 == 0 ? 2 : -2, 2, 2}}
                                                   .parentFromNode();
            Node node{
                .position = randomVector(random, 2), .rotation = randomVector(random, 80), .scale = {1, -2, 3}};
            const glm::dvec3 pivot = randomVector(random, 3);
            const glm::dvec3 axis = glm::normalize(randomVector(random, 1));
            const glm::dmat4 expected = rotationAround(pivot, axis, 40) * worldFromParent * node.parentFromNode();
            turn(node, worldFromParent, pivot, axis, 40);
            QVERIFY(isNear(transformPoint(worldFromParent * node.parentFromNode(), {1, 2, 3}),
                           transformPoint(expected, {1, 2, 3})));
            QVERIFY(node.scale == glm::dvec3(1, -2, 3));
        }
    }

    void aFlatParentChangesNothing()
    {
        const glm::dmat4 flat = Node{.scale = {1, 0, 1}}.parentFromNode();
        const Node before{.position = {1, 2, 3}, .light = Light()};
        Node node = before;
        moveTo(node, flat, {4, 5, 6});
        aim(node, flat, {0, 1, 0});
        turn(node, flat, {0, 0, 0}, {0, 1, 0}, 30);
        QVERIFY(node == before);
    }

    void aCroppedPaneProjectsBothWays()
    {
        const Projection projection(Camera(), Pane{.rect = {100, 50, 200, 400}, .crop = {0.5, -0.5, 0.5, 2}});
        QCOMPARE(*projection.toWidget({0, 0, 0}), QPointF(100, 250));
        const Ray ray = projection.rayAt({170, 90});
        QVERIFY(QLineF(*projection.toWidget(ray.at(3)), {170, 90}).length() < 1e-6);
        QVERIFY(projection.path({{0, 1, 5}, {0, 1, 6}}).isEmpty());
        QCOMPARE(projection.path({{0, 1, 0}, {0, 1, 6}}).elementCount(), 2);
    }

    void theTurntableSpinsMeshesUnderStillLights()
    {
        Scene scene;
        const Id mesh = scene.addNode({.mesh = "builtin:cube"});
        scene.addNode({.position = {1, 0, 0}, .light = Light()}, mesh);
        scene.addNode({.position = {2, 0, 0}, .light = Light()});
        scene.addNode({.position = {3, 0, -4}, .follow = Follow::Camera, .light = Light()});
        // The camera looks down -Z from (0, 0, 4), and a quarter turn takes +X to -Z.
        const auto check = [&](const Pose &pose, const QList<glm::dvec3> &expected) {
            const Scene posed = pose.applied(scene);
            for (qsizetype i = 0; i < expected.size(); ++i) {
                const PlacedLight light = placeLights(scene)[i];
                QVERIFY(isNear(transformPoint(posed.camera.viewFromWorld(), placeLights(posed)[i].position),
                               expected[i]));
                QVERIFY(isNear(transformPoint(pose.cameraFor(scene, light.node).viewFromWorld(), light.position),
                               expected[i]));
            }
        };
        check({.turntable = 90}, {{0, 0, -5}, {2, 0, -4}, {3, 0, -4}});
        check({.lightOrbit = 90}, {{0, 0, -5}, {0, 0, -6}, {3, 0, -4}});
        QVERIFY(Pose().applied(scene) == scene);
    }
};

GLINT_TEST(PlacementTest)
#include "placement_test.moc"
