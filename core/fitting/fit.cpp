#include "core/fitting/fit.h"

#include "core/fitting/least_squares.h"
#include "core/fitting/shots.h"

#include <algorithm>

namespace glint {
namespace fitting {
namespace {

// In pixels. The search for the right valley draws small pictures, and only the last rounds draw large ones.
constexpr double searchArea = 128 * 96;
constexpr double workArea = 360 * 270;
constexpr double polishArea = 1280 * 800;

QSize reduced(QSize size, double area)
{
    const double scale = std::min(std::sqrt(area / size.width() / size.height()), 1.0);
    return (QSizeF(size) * scale).toSize().expandedTo({1, 1});
}

std::span<const double> spanOf(const Point &point)
{
    return {point.data(), size_t(point.size())};
}

class Fitter
{
public:
    Fitter(const FitRequest &request, Assets &assets, const DrawPicture &draw, const FitWatcher &watch)
        : m_request(request), m_unknowns(request.scene, request.keys, assets), m_draw(draw), m_watch(watch),
          m_pivot(placeMeshes(request.scene, assets.modelSource()).bounds.center())
    {
    }

    Fit run()
    {
        const Shots whole = shotsAt(m_request.size);
        if (whole.pixelCount() < 1)
            reject({}, "none of the reference counts: it is clear, masked out, or outside the camera's picture");
        const double errorBefore = whole.meanDifferenceOf(m_request.scene);

        const Shots work = shotsAt(reduced(m_request.size, workArea));
        const Shots coarse = shotsAt(reduced(m_request.size, searchArea), Finish::Sketch);
        const Shots &usable = work.pixelCount() < 1 ? whole : work;
        const Point searched = search(solverFor(coarse.pixelCount() < 100 ? usable : coarse, {}));
        const LeastSquares solver = solverFor(usable, searched);
        // A small picture can miss a sharp highlight, so its answer must beat the start at a larger size too.
        const Solution found = solver.at(searched);
        const Solution unchanged = solver.at(solver.start());
        Point point = descend(solver, (found.cost < unchanged.cost ? found : unchanged).point, {0.55, 0.8});
        if (const QSize size = reduced(m_request.size, polishArea); size != reduced(m_request.size, workArea))
            point = descend(solverFor(shotsAt(size), point), point, {0.8, 0.9});

        show(point, 0.9);
        const QList<Doubt> doubts =
            solver.doubtsAt(point, std::holds_alternative<ReferencePicture>(m_request.reference));
        point = withoutIdleChanges(solver, point, doubts);
        const Scene scene = m_unknowns.sceneAt(spanOf(point));
        const double errorAfter = whole.meanDifferenceOf(scene);
        return {scene, valuesAt(point, doubts), errorBefore, errorAfter};
    }

private:
    Shots shotsAt(QSize size, Finish finish = Finish::Smooth) const
    {
        return {m_request, size, finish, m_pivot, m_draw};
    }

    /// `expected` is where the answer is expected, once that is known.
    LeastSquares solverFor(const Shots &shots, const std::optional<Point> &expected) const
    {
        const auto residuals = [&](Finish finish) -> LeastSquares::Residuals {
            return [this, shots, finish](const Point &point) {
                return shots.residualsOf(m_unknowns.sceneAt(spanOf(point)), finish);
            };
        };
        return {m_unknowns.list(), residuals(shots.finish()),
                shots.finish() == Finish::Sketch ? nullptr : residuals(Finish::Sketch),
                expected ? shots.weightsNear(m_unknowns.sceneAt(spanOf(*expected))) : shots.plainWeights(),
                std::max(shots.pixelCount(), 1.0)};
    }

    void show(const Point &point, double fraction) const
    {
        if (m_watch)
            m_watch(m_unknowns.sceneAt(spanOf(point)), fraction);
    }

    Point descend(const LeastSquares &solver, const Point &from, Interval part) const
    {
        double left = 1;
        const auto report = [&](const Solution &gain) {
            left *= 0.7;
            show(gain.point, std::lerp(part.max, part.min, left));
            return true;
        };
        return solver.descend(from, 4e-4, report).point;
    }

    /// Descends from the start and from other places, until two descents have ended equally low.
    Point search(const LeastSquares &solver) const
    {
        constexpr int fewestTries = 3;
        constexpr int mostTries = 7;
        Solution best = solver.at(solver.start());
        bool isConfirmed = false;
        for (int attempt = 0; attempt < mostTries && (attempt < fewestTries || !isConfirmed); ++attempt) {
            const double fraction = 0.55 * (attempt + 1) / (attempt + 2);
            const Point from = attempt == 0 ? solver.start() : freshStart(solver, best.point, attempt);
            // A descent that comes close to the best point would only end there too.
            const auto isAtBest = [&](const Solution &one) {
                return attempt > 0 && distanceBetween(one.point, best.point) < 0.08;
            };
            const Solution end = solver.descend(from, 4e-3, [&](const Solution &gain) {
                if (gain.cost < best.cost)
                    show(gain.point, fraction);
                return !isAtBest(gain);
            });
            const bool isAlike = isAtBest(end) || std::abs(end.cost - best.cost) < (0.01 * best.cost) + 0.005;
            isConfirmed = attempt > 0 && (isAlike || (isConfirmed && end.cost > best.cost));
            if (end.cost < best.cost)
                best = end;
            show(best.point, fraction);
        }
        return best.point;
    }

    /// The best of a few points that are spread over the sliders. Colours stay near their best so far, but
    /// come away from black, where nothing that they multiply could be seen.
    Point freshStart(const LeastSquares &solver, const Point &best, int attempt) const
    {
        constexpr int candidates = 4;
        std::optional<Solution> chosen;
        for (int candidate = 0; candidate < candidates; ++candidate) {
            Point point = best;
            for (Eigen::Index i = 0; i < point.size(); ++i) {
                const Unknown &unknown = m_unknowns.list()[i];
                // Steps of an irrational length for each unknown cover all sliders evenly.
                const double share = glm::fract(
                    0.5 + ((((attempt - 1) * candidates) + candidate) * std::sqrt(2.0 + (3.1 * double(i)))));
                point[i] = unknown.isOfColor ? std::lerp(best[i], 0.5, 0.4) : std::lerp(0.1, 0.9, share);
            }
            if (const Solution tried = solver.at(point); !chosen || tried.cost < chosen->cost)
                chosen = tried;
        }
        return chosen.value().point;
    }

    /// What does not show goes back to the value that the user gave it.
    static Point withoutIdleChanges(const LeastSquares &solver, const Point &point, const QList<Doubt> &doubts)
    {
        Solution kept = solver.at(point);
        for (const Doubt &doubt : doubts) {
            Point back = kept.point;
            back[doubt.unknown] = solver.start()[doubt.unknown];
            if (const Solution tried = solver.at(back); tried.cost <= kept.cost * 1.0005)
                kept = tried;
        }
        return kept.point;
    }

    QList<FittedValue> valuesAt(const Point &point, const QList<Doubt> &doubts) const
    {
        QList<FittedValue> values;
        for (const Value &value : m_unknowns.valuesAt(spanOf(point)))
            values.append({m_request.keys[values.size()], value});
        for (const Doubt &doubt : doubts) {
            FittedValue &value = values[m_unknowns.list()[doubt.unknown].key];
            value.isDecided = false;
            if (doubt.tradesWith)
                value.tradesWith = m_request.keys[m_unknowns.list()[*doubt.tradesWith].key];
        }
        return values;
    }

    const FitRequest &m_request;
    Unknowns m_unknowns;
    const DrawPicture &m_draw;
    const FitWatcher &m_watch;
    glm::dvec3 m_pivot;
};

} // namespace
} // namespace fitting

Result<Fit> fitValues(const FitRequest &request, Assets &assets, const DrawPicture &draw, const FitWatcher &watch)
{
    return attempt([&] { return fitting::Fitter(request, assets, draw, watch).run(); });
}

} // namespace glint
