#include "core/models/assembly/pieces.h"

#include <QRegularExpression>

#include <algorithm>

namespace glint {
namespace {

/// Unreal's prefixes, and Godot's suffixes.
bool isCollisionHull(const QString &name)
{
    static const QRegularExpression hull(
        R"(^(UCX|UBX|USP|UCP|MCDCX)_|[-_$]((conv)?colonly|occonly|navmesh)($|[.: ]))");
    return hull.match(name).hasMatch();
}

/// "Rock_LOD1" gives "Rock" and 1.
std::optional<std::pair<QString, int>> levelOfDetail(const QString &name)
{
    static const QRegularExpression level(R"(^(.*?)_LOD(\d{1,2})($|[._: ]))",
                                          QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = level.match(name);
    return match.hasMatch() ? std::optional(std::pair(match.captured(1), match.captured(2).toInt()))
                            : std::nullopt;
}

void warnOfHidden(const QStringList &names, const char *reason, Import &import)
{
    constexpr qsizetype mostNamed = 5;
    if (names.isEmpty())
        return;
    const QString more =
        names.size() > mostNamed ? QString(" and %1 more").arg(names.size() - mostNamed) : QString();
    import.warn(QString("hidden %1: %2%3").arg(reason, names.mid(0, mostNamed).join(", "), more));
}

} // namespace

QString DistinctNames::claim(const QString &wanted)
{
    QString name = wanted;
    while (m_taken.contains(name))
        name = wanted + ' ' + QString::number(++m_namesakes[wanted] + 1);
    m_taken.insert(name);
    return name;
}

Piece PieceNames::claim(const QString &object, const QString &material, bool isWhole, bool isVisible)
{
    constexpr qsizetype longestName = 200;
    if (m_names.size() >= maxPieces)
        return {isVisible ? "(the rest)" : "(the hidden rest)", isVisible};
    QStringList words{object.left(longestName).simplified(), material.left(longestName).simplified()};
    words.removeAll(QString());
    return {m_names.claim(words.isEmpty() ? "Part" : isWhole ? words.first() : words.join(": ")), isVisible};
}

void hideHelperPieces(QList<Piece> &pieces, Import &import)
{
    QSet<QString> detailed;
    for (const Piece &piece : std::as_const(pieces)) {
        if (const auto level = levelOfDetail(piece.name); level && level->second == 0)
            detailed.insert(level->first);
    }
    QStringList stated;
    QStringList hulls;
    QStringList levels;
    for (Piece &piece : pieces) {
        const auto level = levelOfDetail(piece.name);
        const bool isCoarse = level && level->second > 0 && detailed.contains(level->first);
        if (piece.isVisible && !isCoarse && !isCollisionHull(piece.name))
            continue;
        (!piece.isVisible ? stated : isCoarse ? levels : hulls).append(piece.name);
        piece.isVisible = false;
    }
    if (std::ranges::none_of(pieces, &Piece::isVisible)) {
        for (Piece &piece : pieces)
            piece.isVisible = true;
        return;
    }
    warnOfHidden(stated, "as the file asks", import);
    warnOfHidden(hulls, "as collision hulls", import);
    warnOfHidden(levels, "as coarser levels of detail", import);
}

} // namespace glint
