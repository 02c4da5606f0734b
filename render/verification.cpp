#include "render/verification.h"

#include "core/export/compiler.h"
#include "core/export/standalone/code_setup.h"
#include "core/export/target.h"
#include "core/shading/specialized_effect.h"
#include "render/offscreen.h"

namespace glint {
namespace {

/// A mesh that covers fewer pixels proves too little.
constexpr int leastCoverage = trialSide * trialSide / 200;
/// Of the pixels that the mesh covers, one in this many may show an edge that has moved.
constexpr int coveredPerEdgePixel = 500;

/// Shows a material on its parts of a node; with no node, on a sphere.
View specimenView(Scene scene, MaterialOnNode shown, bool keepsShadows)
{
    scene.ground.enabled = false;
    scene.sky.visible = false;
    scene.fog.background = 0;
    scene.shadows.enabled = scene.shadows.enabled && keepsShadows;
    if (!scene.shadows.enabled || shown.node == Id::None) {
        editEachNode(scene.nodes, [&](Node &each) {
            if (each.id != shown.node)
                each.mesh.clear();
        });
    }
    if (shown.node == Id::None) {
        shown.node = scene.addNode({.name = "Sphere",
                                    .position = scene.camera.target,
                                    .scale = glm::dvec3(0.35 * scene.camera.heightAt(scene.camera.target)),
                                    .mesh = "builtin:sphere",
                                    .material = shown.material});
    }
    return {.scene = std::move(scene), .rect = {0, 0, trialSide, trialSide}, .only = shown};
}

int coverage(const QImage &picture, const QImage &empty)
{
    int covered = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x)
            covered += picture.pixel(x, y) != empty.pixel(x, y) ? 1 : 0;
    }
    return covered;
}

glm::ivec3 colorAt(const QImage &picture, int x, int y)
{
    const QRgb pixel =
        picture.pixel(std::clamp(x, 0, picture.width() - 1), std::clamp(y, 0, picture.height() - 1));
    return {qRed(pixel), qGreen(pixel), qBlue(pixel)};
}

/// Whether a colour lies among those of the picture's pixels up to `reach` away.
bool isFoundNear(const glm::ivec3 &color, const QImage &picture, QPoint at, int reach)
{
    glm::ivec3 low(255);
    glm::ivec3 high(0);
    for (int y = at.y() - reach; y <= at.y() + reach; ++y) {
        for (int x = at.x() - reach; x <= at.x() + reach; ++x) {
            low = glm::min(low, colorAt(picture, x, y));
            high = glm::max(high, colorAt(picture, x, y));
        }
    }
    return glm::clamp(color, low - allowedDifference, high + allowedDifference) == color;
}

void judge(Verdict &verdict, int covered)
{
    verdict.difference = differenceOf(verdict.preview, verdict.exported, defaultGain);
    if (verdict.difference.largest <= allowedDifference)
        return;
    int different = 0;
    bool areAllOnEdges = true;
    for (int y = 0; y < trialSide; ++y) {
        for (int x = 0; x < trialSide; ++x) {
            const glm::ivec3 color = colorAt(verdict.exported, x, y);
            if (!isFoundNear(color, verdict.preview, {x, y}, 0)) {
                ++different;
                areAllOnEdges = areAllOnEdges && isFoundNear(color, verdict.preview, {x, y}, 1);
            }
        }
    }
    if (areAllOnEdges && different <= covered / coveredPerEdgePixel) {
        verdict.edgePixels = different;
        return;
    }
    reject({}, QString("it differs from the preview by up to %1/255, in %2 pixels")
                   .arg(verdict.difference.largest)
                   .arg(different));
}

QList<PassState> statesOf(const ExportJob &job)
{
    QList<PassState> states;
    if (job.key.code) {
        for (const Pass &pass : codeTechnique(job, language::glslDialect()).passes)
            states.append(pass.state);
        return states;
    }
    for (const SpecializedEffect effect(job.key); const EffectPass &pass : effect.passes())
        states.append(pass.state);
    return states;
}

/// The export must have the material's passes, each with its state. Their order is for the picture to judge.
void checkPasses(const Trial &trial, const QList<PassState> &states)
{
    if (trial.passes.size() != states.size())
        reject({trial.file()},
               QString("it has %1 passes, and the material %2").arg(trial.passes.size()).arg(states.size()));
    if (std::ranges::is_permutation(trial.passes | std::views::transform(&TrialPass::state), states))
        return;
    for (qsizetype i = 0; i < trial.passes.size(); ++i) {
        const PassState &exported = trial.passes[i].state;
        const PassState &wanted = states[i];
        if (exported.cull != wanted.cull)
            reject({trial.file()}, "it does not cull back faces as the material does");
        if (exported.blend != wanted.blend)
            reject({trial.file()}, "it does not blend as the material does");
        if (exported != wanted)
            reject({trial.file()}, "it does not test and write depth or colour as the material does");
    }
}

/// The check of one trial.
class Examination
{
public:
    Examination(const ExportJob &job, const Scene &original, const Trial &trial, Offscreen &offscreen)
        : m_job(job), m_original(original), m_trial(trial), m_offscreen(offscreen)
    {
    }

    void run(Verdict &verdict)
    {
        const auto technique =
            m_trial.look ? nullptr
                         : std::make_shared<const Technique>(require(compileTrial(m_trial, m_job.clipFromWorld)));
        if (m_trial.proof == Proof::Compiled)
            return;
        checkPasses(m_trial, statesOf(m_job));

        if (blendsEncodedColors())
            verdict.altered.append("the preview was blended in sRGB, as a plain 8-bit target blends");
        if (blendsInUnitysOrder()) {
            verdict.unchecked.append("transparent layers behind the nearest, which Unity blends in another order");
            verdict.altered.append(
                "both pictures were tone-mapped, since Unity does not cut a transparent surface's light off at white");
        }
        const Specimen specimen = chooseSpecimen(verdict);
        verdict.preview = specimen.preview;
        View view = viewOf(m_job.scene, specimen.node);
        if (m_trial.look) {
            view.scene.editMaterial(m_job.material.id)->look = *m_trial.look;
            view.images = m_trial.textures;
        } else {
            view.techniques = {{m_job.material.id, technique}};
        }
        view.shadersEncode = m_trial.writesSrgb;
        verdict.exported = require(m_offscreen.render({view}, view.rect.size(), {.samples = 1}));

        if (!m_job.reductions.isEmpty() || blendsEncodedColors()) {
            // Shadows that the target keeps are its engine's, which no stand-in draws.
            const View own = viewOf(m_original, specimen.node, !m_job.scene.shadows.enabled);
            verdict.original = draw(own);
            verdict.isUnderPlainLight = own.scene.sky.showsImage() != m_original.sky.showsImage()
                                        || own.scene.display != m_original.display;
            verdict.distance = differenceOf(verdict.original, verdict.exported, defaultGain).largest;
        }
        judge(verdict, specimen.covered);
    }

private:
    /// What the material is shown on.
    struct Specimen
    {
        Id node = Id::None; ///< None for a sphere.
        QImage preview;
        int covered = 0; ///< The pixels that differ from the background.
    };

    bool blendsEncodedColors() const
    {
        return m_trial.blends() && m_trial.writesSrgb
               && (m_job.scene.colorSpace == ColorSpace::Linear || m_job.scene.display.toneMap != ToneMap::None);
    }

    /// Unity draws a mesh's triangles as they come, and all of them again for each further light.
    bool blendsInUnitysOrder() const { return m_trial.look && m_trial.blends(); }

    View viewOf(const Scene &scene, Id node, bool keepsShadows = false) const
    {
        View view = specimenView(scene, {node, m_job.material.id}, keepsShadows);
        view.blendsNearestOnly = blendsInUnitysOrder();
        if (m_trial.narrow)
            m_trial.narrow(view.scene);
        if (blendsInUnitysOrder() && view.scene.display.toneMap == ToneMap::None)
            view.scene.display.toneMap = ToneMap::Neutral;
        return view;
    }

    Specimen specimenOn(Id node)
    {
        View view = viewOf(m_job.scene, node);
        view.shadersEncode = blendsEncodedColors();
        const View empty{.scene = {.colorSpace = view.scene.colorSpace, .background = view.scene.background},
                         .rect = view.rect,
                         .shadersEncode = view.shadersEncode};
        const QImage preview = draw(view);
        return {node, preview, coverage(preview, draw(empty))};
    }

    Specimen chooseSpecimen(Verdict &verdict)
    {
        Specimen specimen = m_job.node == Id::None ? Specimen() : specimenOn(m_job.node);
        if (specimen.covered < leastCoverage) {
            verdict.altered.append("drawn on a sphere, as the camera sees too little of the material");
            specimen = specimenOn(Id::None);
        }
        if (specimen.covered < leastCoverage)
            verdict.unchecked.append("its colours: the material can hardly be told from the background");
        return specimen;
    }

    /// Most trials and targets share their previews.
    QImage draw(const View &view) { return require(m_offscreen.renderOnce(view)); }

    const ExportJob &m_job;
    const Scene &m_original;
    const Trial &m_trial;
    Offscreen &m_offscreen;
};

} // namespace

QString Verdict::outcome() const
{
    if (failure)
        return "FAILED: " + failure->text();
    if (proof == Proof::Compiled)
        return "only compiled";
    const QString how = proof == Proof::Drawn ? "drawn" : "drawn with a stand-in";
    if (edgePixels > 0) {
        return QString("%1; within %2/255 of the preview, but for %3 %4")
            .arg(how)
            .arg(allowedDifference)
            .arg(edgePixels)
            .arg(edgePixels == 1 ? "pixel on an edge" : "pixels on edges");
    }
    return QString("%1; within %2/255 of the preview").arg(how).arg(difference.largest);
}

QStringList Verdict::notes() const
{
    QStringList lines;
    for (const QString &line : altered)
        lines.append("altered: " + line);
    if (!original.isNull())
        lines.append(QString("distance: up to %1/255 from your own scene").arg(distance)
                     + (isUnderPlainLight ? ", with its sky's image and display left out" : ""));
    for (const QString &line : unchecked)
        lines.append("unchecked: " + line);
    return lines;
}

QList<Verdict> verifyFiles(const Target &target, const ExportJob &job, const Scene &original,
                           const ExportedFiles &files, Offscreen &offscreen)
{
    const QString name = target.choice().name;
    const Result<QList<Trial>> trials = attempt([&] { return target.trials(job, files); });
    if (!trials)
        return {{.target = name, .material = job.material.name, .failure = trials.error()}};

    QList<Verdict> verdicts;
    for (const Trial &trial : *trials) {
        Verdict verdict{.target = trial.variant.isEmpty() ? name : name + " (" + trial.variant + ')',
                        .material = job.material.name,
                        .proof = trial.proof,
                        .altered = job.reductions + trial.altered,
                        .unchecked = trial.unchecked};
        const Result<void> ran = attempt([&] { Examination(job, original, trial, offscreen).run(verdict); });
        if (!ran)
            verdict.failure = ran.error();
        verdicts.append(verdict);
    }
    return verdicts;
}

Result<QList<Verdict>> verifyExport(const Scene &scene, const ExportRequest &request, Assets &assets,
                                    Offscreen &offscreen)
{
    return attempt([&] {
        const ExportPlan plan = planExport(scene, request, assets);
        const ExportedFiles files = request.folder.isEmpty()
                                        ? ExportedFiles(require(makeExport(scene, request, assets)).files)
                                        : ExportedFiles(request.folder);
        QList<Verdict> verdicts;
        for (const ExportJob &job : plan.jobs)
            verdicts += verifyFiles(*plan.target, job, scene, files, offscreen);
        return verdicts;
    });
}

} // namespace glint
