#include "core/documents/documents.h"
#include "core/shading/effects.h"
#include "render/gpu/baker.h"
#include "render/gpu/framebuffer.h"
#include "render/offscreen.h"
#include "render/renderer.h"
#include "render/scene/surfaces.h"
#include "render/scene/viewport_technique.h"
#include "tests/benchmarks/benchmarks.h"
#include "ui/code/draft.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>

#include <print>

namespace glint::benchmark {
namespace {

constexpr QSize fullHd(1920, 1080);
constexpr int rounds = 9;

/// A wall that fills the picture, under eight lights.
Scene litWall()
{
    Scene scene;
    const Id paint = scene.addMaterial({.name = "Paint", .look = defaultLook()});
    scene.addNode({.rotation = {90, 0, 0}, .scale = {2.7, 1, 1.5}, .mesh = "builtin:plane", .material = paint});
    for (int i = 0; i < 8; ++i)
        scene.addNode({.position = {2 * std::cos(i), std::sin(i), 1}, .light = Light{.intensity = 0.3}});
    return scene;
}

/// The least that a frame could cost: the material's own fragment shader on one triangle, straight into eight
/// bits.
class BareTriangle
{
public:
    BareTriangle(QRhi &rhi, Assets &assets, const Scene &scene, int samples)
        : m_gpu(rhi), m_assets(assets), m_scene(scene),
          m_target(rhi, {Framebuffer::Use::Picture, fullHd, QRhiTexture::RGBA8, samples})
    {
        ProgramKey key = keyFor(scene.materials.first().look, scene, groupLights(placeLights(scene)), assets);
        key.output = Output::Picture;
        m_pass = viewportTechnique(key).mainPass();
        const QByteArray vertex = R"(#version 440
            layout(location = 0) out vec3 vPosition;
            layout(location = 1) out vec3 vNormal;
            void main() {
                gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0.0, 1.0);
                vPosition = vec3(2.6, 1.46, 0.0) * gl_Position.xyz;
                vNormal = vec3(0.0, 0.0, 1.0);
            })";
        m_program = std::make_shared<GpuProgram>(
            rhi, "bare", bakeShader(vertex, QShader::VertexStage, rhi.backend(), "bare"),
            bakeShader(m_pass.code.pixel.toUtf8(), QShader::FragmentStage, rhi.backend(), "bare"), VertexLayout());
    }

    /// As the renderer's frames are timed: until the pixels have arrived.
    double milliseconds()
    {
        QElapsedTimer timer;
        timer.start();
        QRhi &rhi = m_gpu.rhi();
        QRhiCommandBuffer *commands = nullptr;
        if (rhi.beginOffscreenFrame(&commands) != QRhi::FrameOpSuccess)
            reject({}, "the graphics device stopped working");
        m_gpu.beginFrame(*commands);
        UniformValues shared = sceneUniforms(m_scene, placeLights(m_scene), 0);
        shared.insert({{"clipFromWorld", {}}, {"pictureUp", {1}}});
        Surfaces surfaces(m_gpu, m_assets, m_scene.colorSpace, shared);
        const Draw draw{&m_program->pipeline(RenderState::covering(false), PassFormat(*m_target.target)),
                        surfaces.bind(m_pass, m_program, m_scene.materials.first().look),
                        viewportFor({{}, fullHd}, fullHd)};
        m_gpu.submitUniforms();
        FrameStats unused;
        RenderPass{.name = "Bare", .target = m_target.target.get(), .draws = {draw}}.record(*commands, unused);
        QRhiReadbackResult pixels;
        QRhiResourceUpdateBatch *reading = rhi.nextResourceUpdateBatch();
        reading->readBackTexture({m_target.texture.get()}, &pixels);
        commands->resourceUpdate(reading);
        rhi.endOffscreenFrame();
        return double(timer.nsecsElapsed()) / 1e6;
    }

private:
    Gpu m_gpu;
    Assets &m_assets;
    Scene m_scene;
    Framebuffer m_target;
    Pass m_pass;
    std::shared_ptr<GpuProgram> m_program;
};

/// The physical material with each lobe that an opaque surface can have.
Look fullMaterial()
{
    Look look{builtinEffect("ggx")};
    for (const QString lobe : {"Specular", "Clearcoat", "Sheen", "Anisotropy", "Iridescence"}) {
        if (!look.effect.property("_Use" + lobe))
            reject({.path = lobe}, "there is no such lobe");
        look.values["_Use" + lobe] = 1.0;
    }
    return look;
}

QList<View> sweepOf(Scene scene, int side, const QString &property = "_SpecPower", double step = 1)
{
    QList<View> views;
    const QSize cell = fullHd / side;
    for (int i = 0; i < side * side; ++i) {
        scene.materials.first().look.values[property] = step * (8 + i);
        views.append({scene, {{i % side * cell.width(), i / side * cell.height()}, cell}});
    }
    return views;
}

/// Times have a target only on a real GPU.
std::optional<double> limitOnGpu(const QRhi &rhi, double milliseconds)
{
    return rhi.driverInfo().deviceType == QRhiDriverInfo::CpuDevice ? std::nullopt : std::optional(milliseconds);
}

/// Frames as the viewport draws them, which are not read back.
void reportShown(const QString &work, QRhi &rhi, Assets &assets, const QList<View> &views, int samples = 4)
{
    const Framebuffer target(rhi, {.size = fullHd, .format = QRhiTexture::RGBA8});
    Renderer renderer(rhi, assets);
    FrameStats last;
    const auto frame = [&] {
        QElapsedTimer timer;
        timer.start();
        QRhiCommandBuffer *commands = nullptr;
        if (rhi.beginOffscreenFrame(&commands) != QRhi::FrameOpSuccess)
            reject({}, "the graphics device stopped working");
        const Result<FrameStats> drawn = renderer.render(*commands, *target.target, views, {.samples = samples});
        rhi.endOffscreenFrame();
        last = require(drawn);
        last.gpuMs = 1000 * commands->lastCompletedGpuTime();
        return double(timer.nsecsElapsed()) / 1e6;
    };
    // A GPU that has been idle takes a while to raise its clock.
    for (const QDeadlineTimer warming(std::chrono::seconds(1)); !warming.hasExpired();)
        frame();
    const QList<double> times = medians(rounds, {frame, [&] { return last.cpuMs; }, [&] { return last.gpuMs; }});
    report(work + ", ms a frame",
           QString("%1 to record, %2 on the device").arg(times[1], 0, 'f', 2).arg(times[2], 0, 'f', 2), times[0],
           limitOnGpu(rhi, 4));
}

/// From the last key to the new picture: the panel's pause, checking, baking, the driver's compiler and a frame.
double retype(Offscreen &offscreen, Scene &scene, int attempt)
{
    QElapsedTimer timer;
    timer.start();
    const QString opening = "void surface(inout Surface s) {";
    const QString text = QString(builtinEffect("ggx").text)
                             .replace(opening, opening + QString(" s.emission += %1;").arg(0.001 * attempt));
    scene.materials.first().look.effect = require(parseEffect("typed.geffect", text));
    require(offscreen.render(scene, fullHd));
    if (offscreen.stats().programsBaked != 1)
        reject({}, "the typed text made no new program");
    return double((timer.durationElapsed() + typingPause).count()) / 1e6;
}

} // namespace

void frames(const QDir &folder)
{
    Assets assets;
    const std::unique_ptr<Offscreen> offscreen = require(Offscreen::create(assets));
    std::println("{}", offscreen->device().description().toStdString());
    const auto timeOf = [&](const QList<View> &views, int samples = 4) {
        return std::function<double()>([=, &offscreen] {
            require(offscreen->render(views, fullHd, {.samples = samples}));
            return offscreen->stats().frameMs;
        });
    };
    const auto compare = [](const QString &work, const QList<double> &times, double limit = 1.5) {
        report(work, QString("%1 against %2 ms").arg(times[0], 0, 'f', 2).arg(times[1], 0, 'f', 2),
               times[0] / times[1], limit);
    };

    const QList<View> wall = sweepOf(litWall(), 1);
    for (const int samples : {1, 4}) {
        BareTriangle bare(offscreen->device().rhi(), assets, litWall(), samples);
        compare(QString("8 lights, %1 samples, against a bare triangle").arg(samples),
                medians(rounds, {timeOf(wall, samples), [&] { return bare.milliseconds(); }}), 1.3);
    }
    Scene ball = litWall();
    ball.nodes.first() = {.position = {0, 0, -1},
                          .scale = glm::dvec3(1.5),
                          .mesh = "builtin:sphere",
                          .material = ball.materials.first().id};
    compare("a 5x5 sweep of a wall, against one view",
            medians(rounds, {timeOf(sweepOf(litWall(), 5)), timeOf(wall)}));
    compare("a 5x5 sweep of a sphere, against one view",
            medians(rounds, {timeOf(sweepOf(ball, 5)), timeOf(sweepOf(ball, 1))}));
    Scene fineBall = ball;
    fineBall.nodes.first().segments = 5 * 128;
    compare("the same, against one view of as many triangles",
            medians(rounds, {timeOf(sweepOf(ball, 5)), timeOf(sweepOf(fineBall, 1))}));

    Problems warnings;
    const Scene model = require(openFile(writeTorus(folder, 1'000'000), assets, warnings));
    QRhi &rhi = offscreen->device().rhi();
    const QList<View> empty{{Scene(), {{}, fullHd}}};
    reportShown("a cleared target", rhi, assets, {});
    reportShown("an empty scene, 1 sample", rhi, assets, empty, 1);
    reportShown("an empty scene", rhi, assets, empty);
    reportShown("8 lights", rhi, assets, wall);
    reportShown("a 5x5 sweep of a sphere", rhi, assets, sweepOf(ball, 5));
    reportShown("1M triangles", rhi, assets, {{model, {{}, fullHd}}});

    Scene starter = starterScene(assets);
    reportShown("the starter scene", rhi, assets, {{starter, {{}, fullHd}}});
    Scene full = starter;
    full.materials.first().look = fullMaterial();
    reportShown("the full material under a sky, with shadows", rhi, assets, {{full, {{}, fullHd}}});
    reportShown("a 5x5 sweep of it", rhi, assets, sweepOf(full, 5, "_Smoothness", 0.03));
    starter.sky.visible = true;
    starter.display.bloom = 0.3;
    reportShown("the same with its sky shown, and bloom", rhi, assets, {{starter, {{}, fullHd}}});

    int attempt = 0;
    report("a pause in typing to the picture, ms", {},
           medians(5, {[&] { return retype(*offscreen, ball, ++attempt); }}).first(), limitOnGpu(rhi, 200));
    require(offscreen->render(crowd(10'000), {640, 360}));
    report("10,000 entities, pipeline switches", QString("%1 draws").arg(offscreen->stats().drawCalls),
           offscreen->stats().pipelineSwitches, 4);
}

} // namespace glint::benchmark
