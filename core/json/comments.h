#pragma once

#include "core/json/json.h"

namespace glint {

/// A comment as it stands in a JSON text.
struct CommentToken
{
    qsizetype offset = 0;
    QString text;
    bool trails = false; ///< It ends a line that has something else on it, or precedes a comma or a bracket there.
};

/// In the order of the text. A comment that never ends is left to the parser.
QList<CommentToken> findComments(QByteArrayView text);

/// The comments of a value and of all inside it, with their paths. The items of the members named in `owners` keep
/// their own: all of a list entry's are left out, and those inside an object's member.
Comments gatherComments(const Json &json, const QStringList &owners = {});

/// Gives comments back to the values on their paths. One whose value is gone goes to the end of what held it.
void placeComments(Json &json, const Comments &comments);

} // namespace glint
