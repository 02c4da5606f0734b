#pragma once

#include "core/models/assembly/import.h"
#include "core/scene/model.h"

#include <QHash>
#include <QSet>

namespace glint {

/// Past this many, the rest of a model's objects share one piece.
constexpr qsizetype maxPieces = 10'000;

/// Gives texts that differ from each other, by numbering those that come again: "Bolt", "Bolt 2".
class DistinctNames
{
public:
    QString claim(const QString &wanted);
    qsizetype size() const { return m_taken.size(); }

private:
    QSet<QString> m_taken;
    QHash<QString, int> m_namesakes;
};

/// Names the pieces of one model.
class PieceNames
{
public:
    /// A piece goes by its object, and also by its material unless it is the whole of that object.
    Piece claim(const QString &object, const QString &material, bool isWhole, bool isVisible = true);

private:
    DistinctNames m_names;
};

/// Hides the pieces whose names say that an engine would not draw them, which are collision hulls and the coarser
/// levels of detail, and warns of all that are hidden. If that would leave nothing, all is shown.
void hideHelperPieces(QList<Piece> &pieces, Import &import);

} // namespace glint
