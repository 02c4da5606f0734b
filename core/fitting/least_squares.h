#pragma once

#include "core/fitting/unknowns.h"

#include <Eigen/Core>

namespace glint::fitting {

/// A position for each unknown.
using Point = Eigen::VectorXd;

/// The distance along the unknown which differs most.
inline double distanceBetween(const Point &first, const Point &second)
{
    return (first - second).lpNorm<Eigen::Infinity>();
}

struct Solution
{
    Point point;
    double cost = 0;
};

/// Why the residuals do not decide an unknown.
struct Doubt
{
    int unknown = 0;
    std::optional<int> tradesWith; ///< Another that can make up for it. With none, it hardly shows at all.
};

/// Minimises a weighted sum of residuals, which are in steps of 1/255.
///
/// A large residual counts less than its square (Huber, "Robust Estimation of a Location Parameter", 1964), so
/// that an edge out of place or a game's HUD does not pull the result. A faint pull towards the start keeps an
/// unknown there if nothing else decides it.
class LeastSquares
{
public:
    using Residuals = std::function<Eigen::VectorXf(const Point &)>;

    /// `weights` says how many of the `pixelCount` pixels each residual stands for. `sketch`, if there is one,
    /// gives residuals more cheaply that change in the same way.
    LeastSquares(const QList<Unknown> &unknowns, Residuals residuals, Residuals sketch,
                 const Eigen::VectorXf &weights, double pixelCount);

    const Point &start() const { return m_start; }
    Solution at(const Point &point) const;

    /// Goes downhill by the method of Levenberg and Marquardt, until its steps are shorter than `tolerance`. It
    /// tells `goesOn` of each gain, and stops if that says no.
    Solution descend(const Point &from, double tolerance,
                     const std::function<bool(const Solution &)> &goesOn) const;

    /// With `isNoisy`, the residuals count as noise. Otherwise they are only what the unknowns cannot reach.
    QList<Doubt> doubtsAt(const Point &point, bool isNoisy) const;

private:
    double costOf(const Point &point, const Eigen::VectorXf &residuals) const;
    /// By one step from the point, whose residuals are `here`.
    Eigen::MatrixXf slopesAt(const Point &point, const Eigen::VectorXf &here) const;
    /// By a wider step to each side, which is more exact and takes twice as long.
    Eigen::MatrixXf slopesAround(const Point &point) const;
    /// The curvature of the cost and its gradient.
    std::pair<Eigen::MatrixXd, Point> equationsAt(const Point &point, const Eigen::VectorXf &residuals,
                                                  const Eigen::MatrixXf &slopes) const;
    Point clamped(const Point &point) const { return point.cwiseMax(m_low).cwiseMin(m_high); }

    Residuals m_residuals;
    Residuals m_sketch;
    Eigen::VectorXf m_weights;
    double m_pixelCount;
    Point m_start;
    Point m_low;
    Point m_high;
    Point m_steps;
};

} // namespace glint::fitting
