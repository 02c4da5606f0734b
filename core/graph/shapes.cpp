#include "core/graph/shapes.h"

namespace glint::graph {
namespace {

constexpr int letterWidth = 6; // roughly, since this layer has no fonts
constexpr int margin = 4;

int widthOfText(qsizetype letters)
{
    return int(std::min<qsizetype>(letters, 200)) * letterWidth;
}

/// An output with no label sits in the header.
int outputRows(const Node &node)
{
    return int(std::ranges::count_if(node.outputs, [](const Output &output) { return !output.label.isEmpty(); }));
}

int valueWidth(const Input &input)
{
    return input.constant.isEmpty()                      ? 0
           : input.isColor || input.constant.size() == 1 ? 42
                                                         : 24 + 14 * int(input.constant.size());
}

int rowsWidth(const Node &node)
{
    int width = 56;
    for (const Input &input : node.inputs)
        width = std::max(width, 20 + widthOfText(input.label.size()) + valueWidth(input));
    return std::min(width, 190);
}

QSize codeSize(const Node &node)
{
    if (node.kind != Node::Kind::Code)
        return {0, 0};
    const QStringList lines = node.operation.split('\n').mid(0, mostCodeLines);
    return {std::min(widthOfText(std::ranges::max(lines, {}, &QString::size).size()) + 20, 400),
            int(lines.size()) * lineHeight + 2 * margin};
}

int rowsTop(const Node &node)
{
    return node.position.y() + headerHeight + codeSize(node).height() + outputRows(node) * rowHeight + 2;
}

} // namespace

bool isPill(const Node &node)
{
    return node.kind != Node::Kind::Operation && node.kind != Node::Kind::Code && node.kind != Node::Kind::Output
           && node.inputs.size() <= 1 && outputRows(node) == 0;
}

QRect boxOf(const Node &node)
{
    const int title = widthOfText(node.title.size()) + 30;
    if (isPill(node))
        return {node.position, QSize(std::min(title, 200) + valueWidth(node.inputs.value(0)), headerHeight - 2)};
    int width =
        std::max({rowsWidth(node) + (node.showsPicture() ? pictureSide + margin : 0), std::min(title + 14, 220),
                  codeSize(node).width(), node.kind == Node::Kind::Output ? 124 : 0});
    for (const Output &output : node.outputs)
        width = std::max(width, std::min(widthOfText(output.label.size()) + 24, 220));
    const int rows = std::max(int(node.inputs.size()) * rowHeight, node.showsPicture() ? pictureSide + 2 : 0);
    return {node.position, QSize(width, rowsTop(node) - node.position.y() + rows + margin)};
}

QRect noteOf(const Node &node)
{
    const int text = widthOfText(node.comments.join(' ').size());
    const int width =
        std::max({boxOf(node).width(), std::min(text, 170), std::min(widthOfText(node.name.size()) + 8, 170)});
    const int lines = int(!node.name.isEmpty()) + std::min((text + width - 1) / width, 4);
    return {node.position - QPoint(0, lines * lineHeight + 1), QSize(lines > 0 ? width : 0, lines * lineHeight)};
}

QRect boundsOf(const Node &node)
{
    return boxOf(node) | noteOf(node);
}

QRect pictureOf(const Node &node)
{
    return {boxOf(node).right() + 1 - margin - pictureSide, rowsTop(node) + 2, pictureSide, pictureSide};
}

QRect codeOf(const Node &node)
{
    return {node.position + QPoint(0, headerHeight), QSize(boxOf(node).width(), codeSize(node).height())};
}

QRect rowOf(const Node &node, qsizetype input)
{
    const QRect box = boxOf(node);
    if (isPill(node))
        return box.adjusted(0, 1, -6, -1);
    return {box.left(), rowsTop(node) + int(input) * rowHeight,
            box.width() - (node.showsPicture() ? pictureSide + margin : 0), rowHeight};
}

QRect valueOf(const Node &node, qsizetype input)
{
    const QRect row = rowOf(node, input);
    const int width = valueWidth(node.inputs[input]);
    return {row.right() - 3 - width, row.top() + 1, width, row.height() - 2};
}

QPoint inputPoint(const Node &node, qsizetype input)
{
    return {node.position.x(), isPill(node) ? node.position.y() + headerHeight / 2 - 1
                                            : rowsTop(node) + int(input) * rowHeight + rowHeight / 2};
}

QPoint outputPoint(const Node &node, qsizetype output)
{
    const int right = node.position.x() + boxOf(node).width();
    if (node.outputs[output].label.isEmpty())
        return {right, node.position.y() + headerHeight / 2 - 1};
    return {right, rowsTop(node) - 2 - int(node.outputs.size() - output) * rowHeight + rowHeight / 2};
}

} // namespace glint::graph
