#pragma once

#include <QMap>
#include <QString>

namespace glint {

/// The `//` comment that an effect's text begins with: prose, and tags such as `// @label Blinn-Phong`.
struct EffectHeading
{
    QString description; ///< The prose, as one line.
    QMap<QString, QString> tags;

    /// `@highlight faces-light`: the highlight lies where the surface faces the light, wherever the eye is.
    bool highlightIgnoresEye() const { return tags.value("highlight") == "faces-light"; }
};

/// It reads no further than that comment, and checks nothing.
EffectHeading headingOf(const QString &effectText);

QString withoutTags(QString effectText);

// The lines that tell the graph where its nodes are: a heading, and then each with a tag and a JSON array.
constexpr QLatin1StringView
    layoutHeading("// @graph: where the nodes are. Without these lines, Glint arranges them anew.");
constexpr QLatin1StringView layoutTag("// @graph ");
bool isLayoutLine(QStringView line);

/// The text up to the layout lines at its end, so that moving a node compiles nothing.
QString withoutLayout(const QString &effectText);

} // namespace glint
