#pragma once

#include <QSet>
#include <QStringList>

namespace glint {

/// The files and folders that a document may write to without asking. A scene can name any path, and may come from
/// anybody, so these are its own folder and what this user has chosen or agreed to.
class TrustedPlaces
{
public:
    TrustedPlaces() = default;
    /// The document's folder, and what was remembered for it.
    explicit TrustedPlaces(const QString &document);

    void add(const QString &place);
    bool contains(const QString &path) const;

    /// Keeps those of `named` that are trusted for the next time that this document is opened. They are kept with
    /// the user's data, never in the document.
    void remember(const QString &document, const QStringList &named) const;

private:
    QSet<QString> m_places; ///< Real paths.
};

} // namespace glint
