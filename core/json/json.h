#pragma once

#include "core/base/comment.h"
#include "core/base/problem.h"

#include <QByteArray>

#include <vector>

namespace glint {

constexpr int maxJsonDepth = 512;
constexpr int maxJsonValues = 8'000'000;

/// A JSON value that remembers its line, its comments, the order of its keys and how its numbers were spelt.
struct Json
{
    enum class Type { Null, Switch, Number, String, Array, Object };

    Type type = Type::Null;
    int line = 0;
    QString key;  ///< Within the object that holds it.
    QString text; ///< A string's content, or the spelling of a number, true or false.
    std::vector<Json> items;
    Comments comments; ///< Those of this very value: their paths are empty.

    static Json boolean(bool on);
    static Json number(double number);
    static Json string(const QString &text);
    static Json array(std::vector<Json> items = {});
    static Json object();

    const Json *find(const QString &wanted) const;
    Json *find(const QString &wanted);
    /// Appends a member to an object.
    void add(const QString &name, Json value);
};

/// Comments are allowed. A key that an object has twice gets a warning, and its last value.
Result<Json> parseJson(const QString &text, const QString &file, Problems &warnings);

/// Indented, with short lists on one line, and a newline at the end. It is strict JSON, with no comments.
QByteArray printJson(const Json &json);
/// Like printJson(), but with the comments, for Glint's own files.
QByteArray printCommentedJson(const Json &json);

} // namespace glint
