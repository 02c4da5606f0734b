#pragma once

#include "core/fitting/fit.h"
#include "core/fitting/samples.h"
#include "core/scene/pose.h"

namespace glint::fitting {

/// The reference at one size, from each side that it is seen from, and how a scene differs from it there.
class Shots
{
public:
    /// Each of these throws a Rejection if drawing fails.
    Shots(const FitRequest &request, QSize size, Finish finish, const glm::dvec3 &pivot, const DrawPicture &draw);

    Eigen::VectorXf residualsOf(const Scene &scene, Finish finish) const;
    Finish finish() const { return m_finish; }
    Eigen::VectorXf plainWeights() const { return m_samples.plainWeights().replicate(m_shots.size(), 1); }
    /// Of the residuals, for scenes that are near this one.
    Eigen::VectorXf weightsNear(const Scene &scene) const;
    double pixelCount() const { return m_samples.pixelCount() * double(m_shots.size()); }
    double meanDifferenceOf(const Scene &scene) const;

private:
    struct Shot
    {
        Pose pose;
        QImage picture;
        Eigen::VectorXf samples;
    };

    QImage drawn(const Scene &scene, const Pose &pose, Finish finish) const;

    const DrawPicture &m_draw;
    QSize m_size;
    Finish m_finish;
    Samples m_samples;
    QList<Shot> m_shots;
};

} // namespace glint::fitting
