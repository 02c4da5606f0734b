#pragma once

#include <QList>
#include <QString>

#include <expected>
#include <vector>

namespace glint {

/// Where in a user's input something is. Every part is optional.
struct Place
{
    QString file;
    int line = 0;
    int column = 0;
    QString path; ///< A JSON path, or the key of a setting.

    bool operator==(const Place &) const = default;
};

enum class Severity { Error, Warning };

struct Problem
{
    Place place;
    QString cause;
    Severity severity = Severity::Error;
    std::vector<Problem> more; ///< The later mistakes in the same text.

    /// "file:line:column: path: cause", without the parts that are unknown.
    QString text() const;
    bool operator==(const Problem &) const = default;
};

using Problems = QList<Problem>;

template<class T>
using Result = std::expected<T, Problem>;

inline std::unexpected<Problem> failure(Place place, QString cause)
{
    return std::unexpected(Problem{std::move(place), std::move(cause)});
}

inline Problem warning(Place place, QString cause)
{
    return {std::move(place), std::move(cause), Severity::Warning};
}

/// Leaves a deeply nested reader at once. It never crosses a public interface: attempt() makes it a Result.
struct Rejection
{
    Problem problem;
};

[[noreturn]] void reject(Place place, QString cause);

template<class T>
T require(Result<T> result)
{
    if (!result)
        throw Rejection{std::move(result.error())};
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

template<class Work>
Result<std::invoke_result_t<Work>> attempt(const Work &work)
{
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Rejection &rejection) {
        return std::unexpected(rejection.problem);
    }
}

} // namespace glint
