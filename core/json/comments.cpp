#include "core/json/comments.h"

#include <QHash>

#include <map>

namespace glint {
namespace {

/// The offset behind the string that starts at `at`.
qsizetype endOfString(QByteArrayView text, qsizetype at)
{
    for (++at; at < text.size() && text[at] != '"'; ++at)
        at += text[at] == '\\' ? 1 : 0;
    return at + 1;
}

/// The offset behind the comment that starts at `at`, or -1 if none does.
qsizetype endOfComment(QByteArrayView text, qsizetype at)
{
    const QByteArrayView rest = text.sliced(at);
    if (rest.startsWith("//"))
        return at
               + (std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r' || c == '\0'; })
                  - rest.begin());
    const qsizetype end = rest.startsWith("/*") ? rest.indexOf("*/", 2) : -1;
    return end < 0 ? -1 : at + end + 2;
}

QString stepTo(const Json &holder, const Json &item)
{
    return holder.type == Json::Type::Object ? item.key : QString::number(&item - holder.items.data());
}

void gatherOwn(const Json &json, const QStringList &path, Comments &found)
{
    for (const Comment &comment : json.comments)
        found.append({comment.spot, comment.text, path});
}

bool hasAnyComment(const Json &json)
{
    return !json.comments.isEmpty() || std::ranges::any_of(json.items, hasAnyComment);
}

void gatherAll(const Json &json, QStringList &path, Comments &found)
{
    // Comments stay in the order of the text, also those whose value is gone.
    Comments own;
    gatherOwn(json, path, own);
    const auto later =
        std::ranges::stable_partition(own, [](const Comment &one) { return one.spot < Comment::Spot::Closing; });
    found.append(Comments(own.begin(), later.begin()));
    for (const Json &item : json.items) {
        path.append(stepTo(json, item));
        gatherAll(item, path, found);
        path.removeLast();
    }
    found.append(Comments(later.begin(), later.end()));
}

void gatherAroundItems(const Json &json, Comments &found)
{
    gatherOwn(json, {json.key}, found);
    if (json.type != Json::Type::Object)
        return;
    for (const Json &item : json.items) {
        for (const Comment &comment : item.comments) {
            if (comment.standsAround())
                found.append({comment.spot, comment.text, {json.key, item.key}});
        }
    }
}

} // namespace

QList<CommentToken> findComments(QByteArrayView text)
{
    QList<CommentToken> found;
    qsizetype firstOfRun = 0; // of the comments since the last token or line end
    bool hasToken = false;
    for (qsizetype at = 0; at < text.size();) {
        const char next = text[at];
        if (const qsizetype end = next == '/' ? endOfComment(text, at) : -1; end >= 0) {
            found.append(
                {at,
                 QString::fromUtf8(text.sliced(at, end - at)).replace("\r\n", "\n").replace('\r', '\n').trimmed(),
                 hasToken});
            at = end;
            continue;
        }
        if (next == '/')
            break;
        at = next == '"' ? endOfString(text, at) : at + 1;
        if (next == ' ' || next == '\t')
            continue;
        hasToken = next != '\n' && next != '\r';
        for (const bool startsValue = hasToken && !QByteArrayView(",]}").contains(next); firstOfRun < found.size();
             ++firstOfRun)
            found[firstOfRun].trails = found[firstOfRun].trails && !startsValue;
    }
    return found;
}

Comments gatherComments(const Json &json, const QStringList &owners)
{
    Comments found;
    gatherOwn(json, {}, found);
    for (const Json &member : json.items) {
        if (owners.contains(member.key))
            gatherAroundItems(member, found);
        else if (QStringList path{member.key}; hasAnyComment(member))
            gatherAll(member, path, found);
    }
    return found;
}

void placeComments(Json &json, const Comments &comments)
{
    std::map<const Json *, QHash<QString, Json *>> itemsByStep;
    const auto itemAt = [&](Json &holder, const QString &step) {
        const auto [items, isNew] = itemsByStep.try_emplace(&holder);
        for (size_t i = 0; isNew && i < holder.items.size(); ++i)
            items->second.insert(stepTo(holder, holder.items[i]), &holder.items[i]);
        return items->second.value(step);
    };
    for (const Comment &comment : comments) {
        Json *at = &json;
        Comment::Spot spot = comment.spot;
        for (const QString &step : comment.path) {
            if (Json *item = itemAt(*at, step)) {
                at = item;
                continue;
            }
            spot = Comment::Spot::Closing;
            break;
        }
        const bool hasBrackets = at->type == Json::Type::Object || at->type == Json::Type::Array;
        at->comments.append(
            {hasBrackets || spot == Comment::Spot::After ? spot : Comment::Spot::Before, comment.text});
    }
}

} // namespace glint
