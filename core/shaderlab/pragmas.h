#pragma once

#include "core/shaderlab/shaderlab.h"

namespace glint::unity {

/// The code of one CGPROGRAM or CGINCLUDE, or of a whole file.
struct Excerpt
{
    QString text;             ///< Of the file, up to the code's end.
    language::Position start; ///< With the file.

    static Excerpt of(const QString &file, const QString &text, const shaderlab::Program &program);
};

/// `#pragma vertex vert`
struct Pragma
{
    QString name;
    QStringList words;
    language::Position at;
};

/// Unity reads these before it preprocesses, so an `#if` around one counts for nothing.
class Pragmas
{
public:
    void add(const Excerpt &code);

    /// The last of that name; null if there is none.
    const Pragma *find(const QString &name) const;
    bool hasAnyStartingWith(const QString &start) const;
    /// What follows `key:` among the options of `#pragma surface`; empty if it is not there.
    QString option(const QString &key) const;
    bool hasOption(const QString &word) const;
    /// How a surface shader blends by its alpha: "fade", "blend", "premul", or not at all.
    QString alphaOption() const;

    /// The keywords of every `shader_feature` and `multi_compile`.
    QStringList keywords() const;
    /// One of each such set, as Unity picks it where these are switched on.
    QStringList variantFor(const QStringList &enabled) const;

private:
    QList<QStringList> keywordSets() const;

    QList<Pragma> m_all;
};

/// Whether Unity itself switches a keyword, for its lights, shadows, lightmaps and platforms.
bool isEngineKeyword(const QString &keyword);

} // namespace glint::unity
