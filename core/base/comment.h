#pragma once

#include <QStringList>

namespace glint {

/// A comment in a JSON file, and where it stands in relation to a value.
struct Comment
{
    enum class Spot {
        Before,  ///< Above the value or its key.
        Opening, ///< On the line of the value's opening bracket.
        Closing, ///< Above its closing bracket.
        After,   ///< At the end of its last line.
    };

    Spot spot = Spot::Before;
    QString text;     ///< With its slashes.
    QStringList path; ///< The keys and indices that lead to the value from whatever holds the comment.

    bool standsAround() const { return spot == Spot::Before || spot == Spot::After; }
    bool operator==(const Comment &) const = default;
};

using Comments = QList<Comment>;

} // namespace glint
