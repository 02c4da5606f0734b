#include "core/shaderlab/entries.h"

#include "core/shaderlab/parsed_code.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace glint::unity {
namespace {

using language::Declaration;
using language::Interpolation;
using language::Passing;

constexpr qsizetype maxVaryings = 28;
constexpr qsizetype maxLeaves = 256;

/// A number or a vector among a function's parameters and its result.
struct Leaf
{
    QString path;     ///< "glintIn0.uv"
    QString inStruct; ///< "v2f.uv"
    QString name;
    QString semantic; ///< Without its index.
    int index = 0;
    language::Type type;
    Interpolation interpolation = Interpolation::Perspective;

    bool is(std::initializer_list<const char *> semantics) const
    {
        return index == 0 && std::ranges::contains(semantics, semantic);
    }
};

/// One entry point, taken apart.
class Signature
{
public:
    Signature(const ParsedCode &code, const Declaration &function, const QString &prefix) : m_code(code)
    {
        QStringList arguments;
        for (const auto &parameter : function.parts) {
            const QString &name = arguments.emplaceBack(prefix + QString::number(arguments.size()));
            const QString size = parameter->isArray ? QString("[%1]").arg(lengthOf(*parameter)) : QString();
            declarations.append(parameter->typeName + ' ' + name + size);
            if (parameter->passing != Passing::Out)
                add(inputs, *parameter, {.path = name});
            if (parameter->passing != Passing::In)
                add(outputs, *parameter, {.path = name});
        }
        call = function.name + '(' + arguments.join(", ") + ')';
        if (function.typeName == "void")
            return;
        call.prepend(QString("%1 %2Result = ").arg(function.typeName, prefix));
        QList<Leaf> returned;
        add(returned, function, {.path = prefix + "Result"});
        outputs = returned + outputs;
    }

    QStringList declarations;
    QString call;
    QList<Leaf> inputs;
    QList<Leaf> outputs;

private:
    static int lengthOf(const Declaration &array)
    {
        if (!array.length || array.length->kind != language::Expression::Kind::Number)
            reject(language::placeOf({}, array.at), "Glint needs a plain number for this array's length");
        return int(std::min<double>(array.length->number, maxLeaves + 1));
    }

    /// `leaf` has what the enclosing structs say.
    void add(QList<Leaf> &leaves, const Declaration &declared, Leaf leaf, int depth = 0) const
    {
        static const QRegularExpression numbered(R"(^(.*?)(\d{0,4})$)");
        if (!declared.semantic.isEmpty()) {
            const QRegularExpressionMatch parts = numbered.match(declared.semantic);
            leaf.semantic = parts.captured(1);
            leaf.index = parts.captured(2).toInt();
        }
        leaf.name = declared.name;
        leaf.interpolation = std::max(leaf.interpolation, declared.interpolation);
        const std::optional<language::Type> type = language::hlslType(declared.typeName);
        const Declaration *structure = m_code.structure(declared.typeName);
        for (int i = 0; i < (declared.isArray ? lengthOf(declared) : 1); ++i) {
            if (leaves.size() > maxLeaves || depth > 8)
                reject(language::placeOf({}, declared.at), "this is too much to pass between a shader's stages");
            const Leaf element = declared.isArray ? partOf(leaf, QString("[%1]").arg(i), i) : leaf;
            if (structure)
                addMembers(leaves, *structure, element, depth);
            else if (type && !type->isTexture())
                addRows(leaves, *type, element);
        }
    }

    static Leaf partOf(Leaf whole, const QString &selector, int step)
    {
        whole.path += selector;
        whole.inStruct += selector;
        whole.index += step;
        return whole;
    }

    void addMembers(QList<Leaf> &leaves, const Declaration &structure, Leaf whole, int depth) const
    {
        if (whole.inStruct.isEmpty())
            whole.inStruct = structure.name;
        const qsizetype first = leaves.size();
        for (const auto &member : structure.parts)
            add(leaves, *member, partOf(whole, '.' + member->name, int(leaves.size() - first)), depth + 1);
    }

    static void addRows(QList<Leaf> &leaves, const language::Type &type, Leaf whole)
    {
        whole.type = {type.base, type.width()};
        if (type.base != language::Base::Float)
            whole.interpolation = Interpolation::None;
        for (int row = 0; row < (type.isMatrix ? type.size : 1); ++row)
            leaves.append(type.isMatrix ? partOf(whole, QString("[%1]").arg(row), row) : whole);
    }

    const ParsedCode &m_code;
};

/// What the mesh has for a leaf, as Unity's importer leaves it; empty for nothing.
QString meshValue(const Leaf &leaf, QSet<VertexAttribute> &used)
{
    using enum VertexAttribute;
    static const QMap<QString, std::pair<VertexAttribute, QString>> values{
        {"POSITION", {Position, "glintMirrored(glintMesh.position)"}},
        {"NORMAL", {Normal, "glintMirrored(glintMesh.normal)"}},
        {"TANGENT", {Tangent, "glintMesh.tangent * float4(-1.0, 1.0, 1.0, -1.0)"}},
        {"COLOR", {Color, "glintMesh.color"}},
        {"TEXCOORD", {Uv, "glintMesh.uv"}},
        {"TEXCOORD1", {Uv2, "glintMesh.uv2"}},
        {"VERTEXID", {Position, "glintMesh.index"}}};
    // Cg went by the name where a member had no semantic.
    QString key = leaf.semantic.isEmpty() ? leaf.name.toUpper() : QString(leaf.semantic).remove("SV_");
    if (key == "VERTEX" || (key == "TEXCOORD" && leaf.index > 0))
        key = key == "VERTEX" ? "POSITION" : "TEXCOORD1";
    if (!values.contains(key))
        return {};
    used.insert(values[key].first);
    return values[key].second;
}

QString assignment(const Leaf &target, const QString &value)
{
    return QString("%1 = (%2)glintPadded(%3)").arg(target.path, target.type.name(), value);
}

const Leaf *findLeaf(const QList<Leaf> &leaves, const std::function<bool(const Leaf &)> &isWanted)
{
    const auto found = std::ranges::find_if(leaves, isWanted);
    return found == leaves.end() ? nullptr : &*found;
}

const Leaf *withSemantic(const QList<Leaf> &leaves, std::initializer_list<const char *> semantics)
{
    return findLeaf(leaves, [&](const Leaf &leaf) { return leaf.is(semantics); });
}

/// The output of the vertex stage that an input of the pixel stage gets.
const Leaf *sourceOf(const Leaf &input, const QList<Leaf> &outputs)
{
    if (const Leaf *same = findLeaf(
            outputs, [&](const Leaf &one) { return !one.inStruct.isEmpty() && one.inStruct == input.inStruct; }))
        return same;
    return findLeaf(outputs, [&](const Leaf &one) {
        return input.semantic.isEmpty() ? one.name == input.name
                                        : one.semantic == input.semantic && one.index == input.index;
    });
}

} // namespace

Entries connectEntries(const language::Reach &code, const Stages<QString> &functions,
                       const language::Position &cause)
{
    const Stages<ParsedCode> parsed{{code, {functions.vertex}}, {code, {functions.pixel}}};
    const Declaration &vertexFunction = parsed.vertex.function(functions.vertex, cause);
    const Signature vertex(parsed.vertex, vertexFunction, "glintAtVertex");
    const Signature pixel(parsed.pixel, parsed.pixel.function(functions.pixel, cause), "glintAtPixel");
    const Leaf *position = withSemantic(vertex.outputs, {"SV_POSITION"});
    position = position ? position : withSemantic(vertex.outputs, {"POSITION"});
    if (!position)
        reject(language::placeOf({}, vertexFunction.at), "this function gives no SV_POSITION");

    Entries entries{.attributes = {VertexAttribute::Position, VertexAttribute::Normal}};
    Stages<QStringList> lines{vertex.declarations, pixel.declarations};
    for (const Leaf &input : vertex.inputs) {
        if (const QString value = meshValue(input, entries.attributes); !value.isEmpty())
            lines.vertex.append(assignment(input, value));
    }
    QJsonArray varyings;
    for (const Leaf &input : pixel.inputs) {
        const Leaf *source = sourceOf(input, vertex.outputs);
        if (input.is({"VFACE", "FACE", "SV_ISFRONTFACE"})) {
            lines.pixel.append(input.path
                               + (input.is({"SV_ISFRONTFACE"}) ? " = glintFacing > 0.0" : " = glintFacing"));
        } else if (source == position || input.is({"SV_POSITION", "VPOS", "WPOS"})
                   || (!source && input.is({"POSITION"}))) {
            lines.pixel.append(assignment(input, "glintWindow"));
        } else if (source && (input.inStruct.isEmpty() || parsed.pixel.mentionsMember(input.name))) {
            const QString name = "value" + QString::number(varyings.size());
            const Interpolation interpolation = std::max(input.interpolation, source->interpolation);
            // Times W, a value's perspective cancels out.
            const bool isOnScreen = interpolation == Interpolation::OnScreen;
            varyings.append(
                QJsonObject{{"name", name},
                            {"type", language::floatType(source->type.size).name()},
                            {"source", source->path + (isOnScreen ? " * glintCarried.clipPosition.w" : "")}});
            lines.pixel.append(assignment(input, "glintCarried." + name + (isOnScreen ? " / glintClip.w" : "")));
            if (interpolation == Interpolation::None)
                entries.flatVaryings.insert(name);
        }
    }
    if (varyings.size() > maxVaryings)
        reject(language::placeOf({}, vertexFunction.at),
               QString("Glint passes at most %1 vectors between the stages").arg(maxVaryings));

    const Leaf *color = withSemantic(pixel.outputs, {"SV_TARGET", "COLOR", ""});
    const Leaf *depth = findLeaf(pixel.outputs, [](const Leaf &leaf) { return leaf.semantic.contains("DEPTH"); });
    entries.writesDepth = depth != nullptr;
    entries.data = {{"vertexLines", QJsonArray::fromStringList(lines.vertex << vertex.call)},
                    {"pixelLines", QJsonArray::fromStringList(lines.pixel << pixel.call)},
                    {"varyings", varyings},
                    {"clipPosition", "glintPadded(" + position->path + ')'},
                    {"color", color ? "glintPadded(" + color->path + ')' : "0.0"},
                    {"depth", depth ? depth->path : "glintWindow.z"}};
    return entries;
}

} // namespace glint::unity
