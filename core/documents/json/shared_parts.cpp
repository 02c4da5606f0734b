#include "core/documents/json/shared_parts.h"

#include "core/materials/material_json.h"
#include "core/scene/limits.h"

#include <QCryptographicHash>

namespace glint {
namespace {

/// Whether a node of either scene's file would get the same material by the same words.
bool isNamedAlike(const Material &a, const Material &b)
{
    return a.isListed() ? b.isListed() && a.name == b.name : a.home == b.home && a.file == b.file;
}

/// By what the file would hold, so that opening a scene and saving it again shares the same.
bool isWrittenAlike(const Look &pinned, Look base, const QString &holder)
{
    base.extras.comments.clear(); // a snapshot does not take them over
    return pinned == base
           || printCommentedJson(lookJson(pinned, holder)) == printCommentedJson(lookJson(base, holder));
}

qsizetype countIn(const JsonAt &at)
{
    const double number = at.number();
    if (number < 0 || number > maxNodes || number != std::floor(number))
        at.refuse(QString("a whole number from 0 to %1").arg(maxNodes));
    return qsizetype(number);
}

void addItemsToDigest(QCryptographicHash &digest, const Json &json)
{
    QList<const Json *> items;
    for (const Json &item : json.items)
        items.append(&item);
    std::ranges::stable_sort(items, {}, &Json::key);
    for (const Json *item : std::as_const(items)) {
        const bool isNumber = item->type == Json::Type::Number;
        const QString text = isNumber ? QString::number(item->text.toDouble(), 'g', 17) : item->text;
        digest.addData((item->key + ':' + text + '[').toUtf8());
        addItemsToDigest(digest, *item);
        digest.addData("]");
    }
}

} // namespace

QString tooManySharedNodes()
{
    return QString("the snapshots together have more nodes than the limit of %1; delete some of them")
        .arg(maxSharedNodes);
}

SharedParts::SharedParts(const Scene &pinned, const Scene &base, const QString &holder)
{
    QSet<Id> usable;
    for (const Material &material : pinned.materials) {
        if (const Material *same = base.material(material.id); same && isNamedAlike(material, *same))
            usable.insert(material.id);
        const Material *namesake = material.home == Home::Scene ? base.material(material.name) : nullptr;
        if (namesake && namesake->home == Home::Scene && isWrittenAlike(material.look, namesake->look, holder)) {
            m_materials.insert(material.id);
            m_saving += material.look.values.size();
            m_saving += material.look.carriesEffect ? material.look.effect.text.count('\n') : 0;
        }
    }
    index(base.nodes, Id::None);
    findShared(pinned.nodes, usable);
}

void SharedParts::index(const NodeList &nodes, Id parent)
{
    qsizetype row = 0;
    for (const Node &node : nodes) {
        m_places.insert(node.id, {&node, parent, row++});
        if (!node.entity) // its children lie in another file, which may change
            index(node.children, node.id);
    }
}

void SharedParts::findShared(const NodeList &nodes, const QSet<Id> &usable)
{
    constexpr int linesOfNode = 5;
    const auto isUsable = [&](Id material) { return usable.contains(material); };
    const auto isShared = [&](const Node &child) { return m_nodes.contains(child.id); };
    for (const Node &node : nodes) {
        findShared(node.children, usable);
        const Node *other = m_places.value(node.id).node;
        if (other && (other == &node || *other == node) && std::ranges::all_of(node.namedMaterials(), isUsable)
            && std::ranges::all_of(node.children, isShared)) {
            m_nodes.insert(node.id);
            m_saving += linesOfNode;
        }
    }
}

Json SharedParts::runJson(const Place &first, qsizetype count) const
{
    Json rows = Json::array();
    for (Place step = first; step.node; step = m_places.value(step.parent))
        rows.items.insert(rows.items.begin(), Json::number(double(step.row)));
    Json run = Json::object();
    run.add("same", std::move(rows));
    run.add("count", Json::number(double(count)));
    return run;
}

Json SharedParts::nodesJson(const NodeList &nodes, const std::function<Json(const Node &)> &spell) const
{
    Json list = Json::array();
    for (auto node = nodes.begin(); node != nodes.end();) {
        if (!m_nodes.contains(node->id)) {
            list.items.push_back(spell(*node++));
            continue;
        }
        const Place first = m_places.value(node->id);
        qsizetype count = 0;
        for (; node != nodes.end() && m_nodes.contains(node->id); ++node, ++count) {
            if (const Place place = m_places.value(node->id);
                place.parent != first.parent || place.row != first.row + count)
                break;
        }
        list.items.push_back(runJson(first, count));
    }
    return list;
}

Json SharedParts::materialJson()
{
    Json json = Json::object();
    json.add("same", Json::boolean(true));
    return json;
}

bool refersToBase(const JsonAt &at)
{
    const Json *same = at.json->find("same");
    return same && at.json->items.size() == (at.json->find("count") ? 2U : 1U);
}

NodeList nodesReferredTo(const JsonAt &at, const Scene &base)
{
    Problems none;
    ObjectReader object(at, none);
    QList<JsonAt> rows = object.takeList("same");
    const std::optional<JsonAt> count = object.take("count");
    if (rows.isEmpty() || !count)
        at.refuse(R"(a "same" with the rows that lead to a node, and a "count")");
    const qsizetype first = countIn(rows.takeLast());
    const NodeList *siblings = &base.nodes;
    for (const JsonAt &row : std::as_const(rows)) {
        if (countIn(row) >= siblings->size())
            return {};
        siblings = &(*siblings)[countIn(row)].children;
    }
    return siblings->mid(first, countIn(*count));
}

QString digestOfParts(const Json *materials, const Json *nodes)
{
    QCryptographicHash digest(QCryptographicHash::Sha256);
    for (const Json *part : {materials, nodes}) {
        if (part)
            addItemsToDigest(digest, *part);
    }
    return QString::fromLatin1(digest.result().first(8).toHex());
}

} // namespace glint
