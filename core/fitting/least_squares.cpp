#include "core/fitting/least_squares.h"

#include <Eigen/Cholesky>

namespace glint::fitting {
namespace {

constexpr float outlier = 10; ///< The residual beyond which the cost grows in a straight line.
constexpr double pull = 0.004;

/// JᵀWJ. It is summed in doubles, since doubtsAt() inverts it where it is nearly singular.
Eigen::MatrixXd curvatureOf(const Eigen::MatrixXf &slopes, const Eigen::VectorXf &weights)
{
    Eigen::MatrixXd curvature(slopes.cols(), slopes.cols());
    for (Eigen::Index i = 0; i < slopes.cols(); ++i) {
        const Eigen::VectorXd weighted = slopes.col(i).cwiseProduct(weights).cast<double>();
        for (Eigen::Index j = 0; j <= i; ++j)
            curvature(i, j) = curvature(j, i) = weighted.dot(slopes.col(j).cast<double>());
    }
    return curvature;
}

} // namespace

LeastSquares::LeastSquares(const QList<Unknown> &unknowns, Residuals residuals, Residuals sketch,
                           const Eigen::VectorXf &weights, double pixelCount)
    : m_residuals(std::move(residuals)), m_sketch(std::move(sketch)), m_weights(weights / float(pixelCount)),
      m_pixelCount(pixelCount), m_start(unknowns.size()), m_low(unknowns.size()), m_high(unknowns.size()),
      m_steps(unknowns.size())
{
    for (qsizetype i = 0; i < unknowns.size(); ++i) {
        m_start[i] = unknowns[i].start;
        m_low[i] = unknowns[i].bounds.min;
        m_high[i] = unknowns[i].bounds.max;
        m_steps[i] = unknowns[i].step;
    }
}

double LeastSquares::costOf(const Point &point, const Eigen::VectorXf &residuals) const
{
    const Eigen::ArrayXf size = residuals.array().abs();
    const Eigen::ArrayXf inner = size.min(outlier);
    return (m_weights.array() * inner * (size - (inner / 2))).cast<double>().sum()
           + (pull * (point - m_start).squaredNorm() / 2);
}

Solution LeastSquares::at(const Point &point) const
{
    return {clamped(point), costOf(clamped(point), m_residuals(clamped(point)))};
}

Eigen::MatrixXf LeastSquares::slopesAt(const Point &point, const Eigen::VectorXf &here) const
{
    const Residuals &draw = m_sketch ? m_sketch : m_residuals;
    const Eigen::VectorXf base = m_sketch ? m_sketch(point) : here;
    Eigen::MatrixXf slopes = Eigen::MatrixXf::Zero(m_weights.size(), point.size());
    for (Eigen::Index i = 0; i < point.size(); ++i) {
        const double step = point[i] + m_steps[i] > m_high[i] ? -m_steps[i] : m_steps[i];
        if (const Point to = clamped(point + (Point::Unit(point.size(), i) * step)); to[i] != point[i])
            slopes.col(i) = (draw(to) - base) / float(to[i] - point[i]);
    }
    return slopes;
}

Eigen::MatrixXf LeastSquares::slopesAround(const Point &point) const
{
    const Residuals &draw = m_sketch ? m_sketch : m_residuals;
    Eigen::MatrixXf slopes = Eigen::MatrixXf::Zero(m_weights.size(), point.size());
    for (Eigen::Index i = 0; i < point.size(); ++i) {
        const Point step = Point::Unit(point.size(), i) * 2 * m_steps[i];
        const Point from = clamped(point - step);
        if (const Point to = clamped(point + step); to[i] != from[i])
            slopes.col(i) = (draw(to) - draw(from)) / float(to[i] - from[i]);
    }
    return slopes;
}

std::pair<Eigen::MatrixXd, Point> LeastSquares::equationsAt(const Point &point, const Eigen::VectorXf &residuals,
                                                            const Eigen::MatrixXf &slopes) const
{
    const Eigen::VectorXf weights = m_weights.array() * outlier / residuals.array().abs().max(outlier);
    Eigen::MatrixXd curvature = curvatureOf(slopes, weights);
    curvature.diagonal().array() += pull;
    Point gradient = pull * (point - m_start);
    for (Eigen::Index i = 0; i < gradient.size(); ++i) {
        gradient[i] += slopes.col(i).cwiseProduct(weights).cwiseProduct(residuals).cast<double>().sum();
        // An unknown that presses against its bound sits this round out.
        if (point[i] == (gradient[i] > 0 ? m_low[i] : m_high[i])) {
            curvature.row(i).setZero();
            curvature.col(i).setZero();
            curvature(i, i) = 1;
            gradient[i] = 0;
        }
    }
    return {curvature, gradient};
}

Solution LeastSquares::descend(const Point &from, double tolerance,
                               const std::function<bool(const Solution &)> &goesOn) const
{
    constexpr double longestStep = 0.25;
    constexpr double slopesHoldWithin = 0.03; // They take a picture for each unknown, and a step takes one.
    constexpr int mostSteps = 40;
    Eigen::VectorXf residuals = m_residuals(clamped(from));
    Solution best{clamped(from), costOf(clamped(from), residuals)};
    Point measuredAt = best.point;
    Eigen::MatrixXf slopes = slopesAt(best.point, residuals);
    double damping = 1e-4;
    for (int steps = 0; steps < mostSteps && damping < 1e3; ++steps) {
        auto [curvature, gradient] = equationsAt(best.point, residuals, slopes);
        curvature.diagonal() *= 1 + damping;
        const Point step = -curvature.ldlt().solve(gradient);
        const Point next = clamped(best.point + step.cwiseMax(-longestStep).cwiseMin(longestStep));
        if (distanceBetween(next, best.point) < tolerance)
            break;
        Eigen::VectorXf nextResiduals = m_residuals(next);
        const double cost = costOf(next, nextResiduals);
        if (!(cost < best.cost)) {
            damping = std::max(damping * 10, 1e-3);
            continue;
        }
        best = {next, cost};
        residuals = std::move(nextResiduals);
        damping = std::max(damping / 10, 1e-6);
        if (!goesOn(best))
            break;
        if (distanceBetween(next, measuredAt) > slopesHoldWithin)
            slopes = slopesAt(measuredAt = next, residuals);
    }
    return best;
}

QList<Doubt> LeastSquares::doubtsAt(const Point &point, bool isNoisy) const
{
    // An unknown is decided if the picture's noise leaves it less uncertain than this, as a share of its slider,
    constexpr double mostUncertainty = 0.008;
    // and if the others cannot imitate all but this share of what it does, which is the slopes' own error.
    constexpr double leastOwnShare = 3e-4;

    // A block's error is shared by all of its pixels, and so does not average out among them.
    const Eigen::ArrayXf squares = m_residuals(point).array().abs().min(outlier).square() * m_weights.array()
                                   * float(isNoisy ? m_pixelCount : 0);
    const Eigen::MatrixXf slopes = slopesAround(point);
    Eigen::MatrixXd curvature = curvatureOf(slopes, m_weights) * m_pixelCount;
    curvature.diagonal().array() += 1;
    const Eigen::MatrixXd spread = curvature.ldlt().solve(Eigen::MatrixXd::Identity(point.size(), point.size()));

    QList<Doubt> doubts;
    for (Eigen::Index i = 0; i < point.size(); ++i) {
        // The noise counts where this unknown shows, and is never less than rounding leaves.
        const double noise = 1
                             + ((m_weights.array() * slopes.col(i).array().square() * squares).cast<double>().sum()
                                * m_pixelCount / curvature(i, i));
        const double allowed = mostUncertainty * mostUncertainty / noise;
        if (1 / curvature(i, i) > allowed) {
            doubts.append(Doubt{int(i)});
        } else if (spread(i, i) > allowed || spread(i, i) * curvature(i, i) * leastOwnShare > 1) {
            Point ties = spread.col(i).cwiseAbs().cwiseQuotient(spread.diagonal().cwiseSqrt());
            ties[i] = 0;
            doubts.append({int(i), int(std::ranges::max_element(ties) - ties.begin())});
        }
    }
    return doubts;
}

} // namespace glint::fitting
