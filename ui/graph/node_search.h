#pragma once

#include <QList>
#include <QString>

#include <functional>
#include <optional>

class QPoint;
class QWidget;

namespace glint {

struct SearchEntry
{
    QString title;
    QString group;
    QString help;
    QString code; ///< It is searched too, so that "lerp" finds Mix.
    std::function<void()> choose;
    bool isDimmed = false;
};

/// An entry for what has been typed, such as a number; nothing if that is only a search.
using TypedEntry = std::function<std::optional<SearchEntry>(const QString &)>;

/// Opens a list that narrows as one types, at a point of a widget.
QWidget &searchAmong(QWidget &widget, QPoint point, const QString &prompt, const QList<SearchEntry> &entries,
                     const TypedEntry &typed = {});

} // namespace glint
