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

/// What the lines begin with that tell the graph where its nodes are.
constexpr QLatin1StringView layoutTag("// @graph");

/// The text up to the layout lines at its end, so that moving a node compiles nothing.
QString withoutLayout(const QString &effectText);

} // namespace glint
