#include "core/fitting/shots.h"

#include "core/compare/line_up.h"

#include <QPainter>

namespace glint::fitting {
namespace {

QImage placed(const ReferencePicture &reference, QSize size)
{
    QImage picture = placedPicture(reference.picture, reference.lineUp, size);
    if (picture.isNull())
        throw std::bad_alloc();
    return picture;
}

/// What lies beside the picture, or is clear in it, does not count.
QImage weightsOf(const Reference &reference, QSize size)
{
    const auto *file = std::get_if<ReferencePicture>(&reference);
    QImage weights = placedMask(file ? file->picture.size() : size, file ? file->lineUp : LineUp(), size);
    if (!file)
        return weights;
    const QImage picture = placed(*file, size);
    for (int y = 0; y < size.height(); ++y) {
        uchar *line = weights.scanLine(y);
        for (int x = 0; x < size.width(); ++x)
            line[x] = uchar(line[x] * picture.constScanLine(y)[(4 * x) + 3] / 255);
    }
    return weights;
}

QImage overBackground(const QImage &picture, const Color &background)
{
    QImage whole(picture.size(), QImage::Format_RGBX8888);
    whole.fill(QColor(hexText(background)));
    QPainter(&whole).drawImage(0, 0, picture);
    return whole;
}

} // namespace

Shots::Shots(const FitRequest &request, QSize size, Finish finish, const glm::dvec3 &pivot,
             const DrawPicture &draw)
    : m_draw(draw), m_size(size), m_finish(finish), m_samples(weightsOf(request.reference, size))
{
    if (const auto *file = std::get_if<ReferencePicture>(&request.reference)) {
        m_shots = {{{}, overBackground(placed(*file, size), request.scene.background)}};
    } else {
        Scene scene = std::get<Scene>(request.reference);
        if (!std::ranges::any_of(request.keys, [](const QString &key) { return key.startsWith("camera."); }))
            scene.camera = request.scene.camera;
        // As it stands, lit from either side, and lit from behind, where lighting models differ most.
        for (const Pose &pose : {Pose(), Pose{pivot, 30, -75}, Pose{pivot, -30, 45}, Pose{pivot, 0, 100}})
            m_shots.append({pose, drawn(scene, pose, finish)});
    }
    for (Shot &shot : m_shots)
        shot.samples = m_samples.of(shot.picture);
}

QImage Shots::drawn(const Scene &scene, const Pose &pose, Finish finish) const
{
    return require(m_draw(pose.applied(scene), m_size, finish));
}

Eigen::VectorXf Shots::residualsOf(const Scene &scene, Finish finish) const
{
    const Eigen::Index each = m_shots.first().samples.size();
    Eigen::VectorXf residuals(each * m_shots.size());
    for (qsizetype i = 0; i < m_shots.size(); ++i)
        residuals.segment(i * each, each) =
            m_samples.of(drawn(scene, m_shots[i].pose, finish)) - m_shots[i].samples;
    return residuals;
}

Eigen::VectorXf Shots::weightsNear(const Scene &scene) const
{
    const Eigen::Index each = m_shots.first().samples.size();
    Eigen::VectorXf weights(each * m_shots.size());
    for (qsizetype i = 0; i < m_shots.size(); ++i)
        weights.segment(i * each, each) =
            m_samples.weightsFor(m_shots[i].samples, drawn(scene, m_shots[i].pose, Finish::Sketch));
    return weights;
}

double Shots::meanDifferenceOf(const Scene &scene) const
{
    double sum = 0;
    for (const Shot &shot : m_shots)
        sum += m_samples.meanDifference(drawn(scene, shot.pose, m_finish), shot.picture);
    return sum / double(m_shots.size());
}

} // namespace glint::fitting
