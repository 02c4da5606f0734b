#include "ui/graph/canvas/canvas_painter.h"

#include "core/base/text.h"
#include "core/graph/shapes.h"
#include "ui/graph/canvas/hits.h"
#include "ui/theme/theme.h"
#include "ui/viewport/tools/strokes.h"
#include "ui/widgets/color_format.h"

#include <QFontDatabase>
#include <QPainter>

namespace glint {
namespace {

using NodeKind = graph::Node::Kind;

constexpr double cornerRadius = 5;
constexpr double smallestZoomWithText = 0.38;
constexpr QColor nodeColor(0x35, 0x35, 0x35);

QColor headerColorOf(const graph::Node &node)
{
    static const QHash<QString, QColor> groups{{"Maths", {0x3b, 0x52, 0x6b}},
                                               {"Logic", {0x54, 0x4a, 0x70}},
                                               {"Vectors", {0x45, 0x4c, 0x78}},
                                               {"UVs", {0x36, 0x62, 0x4f}},
                                               {"Textures", {0x7a, 0x4c, 0x30}},
                                               {"Noise and patterns", {0x2f, 0x63, 0x66}},
                                               {"Colour and blending", {0x6d, 0x66, 0x30}},
                                               {"Normals", {0x5a, 0x45, 0x7c}},
                                               {"Lighting terms", {0x7d, 0x5c, 0x24}},
                                               {"Functions", {0x4a, 0x66, 0x38}}};
    static const QMap<NodeKind, QColor> kinds{{NodeKind::Input, {0x70, 0x3c, 0x46}},
                                              {NodeKind::Property, {0x62, 0x40, 0x6e}},
                                              {NodeKind::Constant, {0x4a, 0x4a, 0x4a}},
                                              {NodeKind::Swizzle, {0x4a, 0x4a, 0x4a}},
                                              {NodeKind::Output, {0x86, 0x3a, 0x32}}};
    return kinds.value(node.kind, groups.value(node.group, QColor(0x50, 0x50, 0x50)));
}

QFont sizedFont(QFont font, int pixels)
{
    font.setPixelSize(pixels);
    font.setHintingPreference(QFont::PreferNoHinting); // so that text keeps its width at every zoom
    return font;
}

class CanvasPainter
{
public:
    CanvasPainter(QPainter &painter, const graph::Canvas &canvas, const CanvasMarks &marks)
        : m_painter(painter), m_canvas(canvas), m_marks(marks), m_zoom(painter.worldTransform().m11()),
          m_font(sizedFont(painter.font(), 11)), m_small(sizedFont(painter.font(), 10)),
          m_code(sizedFont(QFontDatabase::systemFont(QFontDatabase::FixedFont), 10))
    {
    }

    void paintFrames()
    {
        for (qsizetype i = 0; i < m_canvas.frames.size(); ++i) {
            const graph::Frame &frame = m_canvas.frames[i];
            m_painter.setPen(m_marks.selectedFrame == i ? colors::accent : colors::control);
            m_painter.setBrush(QColor(255, 255, 255, 10));
            m_painter.drawRoundedRect(frame.rect, cornerRadius, cornerRadius);
            m_painter.fillRect(titleBarOf(frame), QColor(255, 255, 255, 14));
            m_painter.setPen(colors::faintText);
            m_painter.drawLine(frame.rect.bottomRight() - QPoint(10, 2), frame.rect.bottomRight() - QPoint(2, 10));
            write(titleBarOf(frame).adjusted(8, 0, -8, 0), frame.title, sizedFont(m_font, 14), colors::text);
        }
    }

    /// Over the nodes, a long wire is drawn again faintly, or it would seem to end at one that it passes behind.
    void paintWiresInto(graph::NodeId id, const QRectF &visible, bool isOverNodes)
    {
        for (qsizetype i = 0; i < m_canvas.nodes[id].inputs.size(); ++i) {
            const graph::Input &input = m_canvas.input({id, i});
            if (!input.source || m_marks.liftedWire == graph::Port{id, i})
                continue;
            const QList<QPoint> points = wirePoints(m_canvas, {id, i});
            if (!QRectF(QPolygon(points).boundingRect()).adjusted(-70, -6, 70, 6).intersects(visible))
                continue;
            const bool isLit = m_marks.selection.contains(id) || m_marks.selection.contains(input.source->node);
            const bool isShown = m_marks.shownWire == input.source;
            const QColor color = colorOfType(m_canvas.output(*input.source).type);
            if (isOverNodes && (points.last() - points.first()).x() > 130 && m_zoom >= smallestZoomWithText)
                paintWire(m_painter, points, faded(color, isLit ? 0.7 : 0.35), 1);
            else if (!isOverNodes)
                paintWire(m_painter, points,
                          isShown ? colors::accent
                          : isLit ? color
                                  : color.darker(140),
                          isShown ? 3
                          : isLit ? 2
                                  : 1.5);
        }
    }

    void paintNode(graph::NodeId id, const QImage &picture)
    {
        const graph::Node &node = m_canvas.nodes[id];
        paintBox(node, m_marks.selection.contains(id));
        if (node.showsPicture()) {
            m_painter.fillRect(graph::pictureOf(node), colors::well);
            m_painter.drawImage(graph::pictureOf(node), picture);
        }
        if (m_zoom < smallestZoomWithText) { // names stay, as landmarks
            const QSize size = QSize(80, 13) / std::max(m_zoom, 0.2);
            write({node.position - QPoint(0, size.height()), size}, m_zoom < 0.2 ? QString() : node.name,
                  sizedFont(m_font, size.height() * 5 / 6), colors::accent);
            return;
        }
        paintWords(node);
        for (qsizetype i = 0; i < node.inputs.size(); ++i)
            paintInput(node, {id, i});
        for (qsizetype i = 0; i < node.outputs.size(); ++i) {
            const QPoint point = graph::outputPoint(node, i);
            write({node.position.x() + 6, point.y() - graph::rowHeight / 2, point.x() - node.position.x() - 15,
                   graph::rowHeight},
                  node.outputs[i].label, m_small, colors::text, Qt::AlignRight);
            paintSocket(point, node.outputs[i].type, true, takes({id, i}, false));
            if (m_marks.shownWire == graph::Port{id, i})
                icon("eye", colors::accent).paint(&m_painter, QRect(point + QPoint(4, -20), QSize(16, 16)));
        }
    }

private:
    bool takes(graph::Port port, bool isInput) const
    {
        return !m_marks.takesWire || m_marks.takesWire(port, isInput);
    }

    void write(const QRect &rect, const QString &text, const QFont &font, const QColor &color,
               Qt::Alignment side = Qt::AlignLeft)
    {
        if (text.isEmpty())
            return;
        m_painter.setFont(font);
        m_painter.setPen(color);
        const QFontMetricsF metrics(font);
        const QString fitting = metrics.horizontalAdvance(text) <= rect.width()
                                    ? text
                                    : metrics.elidedText(text, Qt::ElideRight, rect.width());
        const double spare = side == Qt::AlignLeft ? 0
                                                   : (rect.width() - metrics.horizontalAdvance(fitting))
                                                         / (side == Qt::AlignRight ? 1 : 2);
        m_painter.drawText(QPointF(rect.left() + spare, rect.top() + (rect.height() + metrics.capHeight()) / 2),
                           fitting);
    }

    void paintBox(const graph::Node &node, bool isSelected)
    {
        const QRectF box = graph::boxOf(node);
        const double radius = graph::isPill(node) ? box.height() / 2 : cornerRadius;
        const bool isMarked = isSelected || !node.mistake.isEmpty();
        if (m_zoom < smallestZoomWithText) {
            m_painter.fillRect(box, isSelected ? colors::accent : isMarked ? colors::error : headerColorOf(node));
            return;
        }
        m_painter.setPen(Qt::NoPen);
        if (isMarked) {
            m_painter.setBrush(node.mistake.isEmpty() ? colors::accent : colors::error);
            const double edge = (isSelected && !node.mistake.isEmpty() ? 3 : 1.6) / std::min(m_zoom, 1.0);
            m_painter.drawRoundedRect(box.adjusted(-edge, -edge, edge, edge), radius + edge, radius + edge);
        }
        QLinearGradient fill(box.topLeft(), box.topLeft() + QPointF(0, 2 * graph::headerHeight));
        fill.setStops({{0.49, headerColorOf(node)}, {0.5, nodeColor}});
        m_painter.setBrush(fill);
        m_painter.drawRoundedRect(box, radius, radius);
    }

    void paintWords(const graph::Node &node)
    {
        const QRect box = graph::boxOf(node);
        const int right = node.canHavePicture                             ? foldButtonOf(node).left()
                          : graph::isPill(node) && !node.inputs.isEmpty() ? graph::valueOf(node, 0).left()
                                                                          : box.right() - 6;
        write({box.left() + 10, box.top(), right - box.left() - 8, graph::headerHeight - 2}, node.title, m_font,
              Qt::white);
        if (node.canHavePicture) {
            const QPointF middle = QRectF(foldButtonOf(node)).center();
            const double turn = node.isFolded ? -2 : 2;
            m_painter.setPen(QPen(QColor(255, 255, 255, 130), 1.2));
            m_painter.drawPolyline(
                QPolygonF{{middle + QPointF(-3.5, turn), middle - QPointF(0, turn), middle + QPointF(3.5, turn)}});
        }
        QRect note = graph::noteOf(node);
        if (!node.name.isEmpty()) {
            write({note.left() + 2, note.top(), note.width(), graph::lineHeight}, node.name, m_font,
                  colors::accent.lighter(115));
            note.setTop(note.top() + graph::lineHeight);
        }
        paintParagraph(note, node.comments.join(' '), QColor(0x8f, 0xb0, 0x88));
        if (!node.mistake.isEmpty())
            paintParagraph({box.left(), box.bottom() + 5, std::max(box.width(), 200), 3 * graph::lineHeight},
                           node.mistake, colors::error);
        if (node.kind == NodeKind::Code)
            paintCode(node);
    }

    /// Its last line is shortened if there is more.
    void paintParagraph(QRect rect, const QString &text, const QColor &color)
    {
        const QFontMetricsF metrics(m_small);
        for (QStringList words = text.simplified().split(' ', Qt::SkipEmptyParts);
             !words.isEmpty() && rect.height() >= graph::lineHeight; rect.setTop(rect.top() + graph::lineHeight)) {
            QString line = words.takeFirst();
            while (!words.isEmpty()
                   && (rect.height() < 2 * graph::lineHeight
                       || metrics.horizontalAdvance(line + ' ' + words.first()) <= rect.width()))
                line += ' ' + words.takeFirst();
            write({rect.topLeft(), QSize(rect.width(), graph::lineHeight)}, line, m_small, color);
        }
    }

    void paintCode(const graph::Node &node)
    {
        const QRect area = graph::codeOf(node);
        m_painter.fillRect(area, QColor(0x26, 0x26, 0x26));
        QStringList lines = node.operation.split('\n');
        if (lines.size() > graph::mostCodeLines)
            lines = lines.first(graph::mostCodeLines - 1) << QString(u'…');
        for (int i = 0; i < lines.size(); ++i)
            write({area.left() + 8, area.top() + 4 + i * graph::lineHeight, area.width() - 12, graph::lineHeight},
                  lines[i].replace('\t', "    "), m_code, colors::dimText.lighter(125));
    }

    void paintInput(const graph::Node &node, graph::Port port)
    {
        const graph::Input &input = m_canvas.input(port);
        const QRect value = graph::valueOf(node, port.index);
        const QRect row = graph::rowOf(node, port.index);
        const bool isSet = input.source || !input.constant.isEmpty();
        if (!graph::isPill(node))
            write({row.left() + 10, row.top(), value.left() - row.left() - 10, row.height()}, input.label, m_small,
                  isSet ? colors::text : colors::dimText);
        if (!input.constant.isEmpty()) {
            const auto channel = [&](qsizetype i) { return input.constant[input.constant.size() == 1 ? 0 : i]; };
            const ColorFormat format{.isHdr = true, .space = m_marks.space};
            m_painter.setPen(input.isColor ? QPen(colors::faintText) : QPen(Qt::NoPen));
            m_painter.setBrush(input.isColor ? toQColor(format.tintOf({channel(0), channel(1), channel(2), 1}))
                                             : colors::well);
            m_painter.drawRoundedRect(value, 3, 3);
            if (!input.isColor)
                write(value.adjusted(1, 0, -1, 0), constantText(input), m_small, colors::text, Qt::AlignHCenter);
        }
        if (input.isOwnValue)
            return;
        const QPoint point = graph::inputPoint(node, port.index);
        paintSocket(point, input.wanted == graph::Type() ? input.type : input.wanted, input.source.has_value(),
                    takes(port, true));
        if (m_marks.numbered == port.node && port.index < 9)
            write({point - QPoint(20, 14), QSize(12, 12)}, QString::number(port.index + 1), m_small,
                  colors::accent, Qt::AlignRight);
    }

    void paintSocket(QPoint point, const graph::Type &type, bool isFilled, bool isOpen)
    {
        const QColor color = isOpen ? colorOfType(type) : colors::control;
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(color);
        m_painter.drawEllipse(QPointF(point), 4.5, 4.5);
        if (!isFilled) {
            m_painter.setBrush(colors::well);
            m_painter.drawEllipse(QPointF(point), 2.8, 2.8);
        }
    }

    QPainter &m_painter;
    const graph::Canvas &m_canvas;
    const CanvasMarks &m_marks;
    double m_zoom;
    QFont m_font;
    QFont m_small;
    QFont m_code;
};

} // namespace

void paintCanvas(QPainter &painter, const graph::Canvas &canvas, const graph::Pictures &pictures,
                 const CanvasMarks &marks, const QRectF &visible)
{
    CanvasPainter parts(painter, canvas, marks);
    parts.paintFrames();
    for (graph::NodeId id = 0; id < canvas.nodes.size(); ++id)
        parts.paintWiresInto(id, visible, false);
    for (graph::NodeId id = 0; id < canvas.nodes.size(); ++id) {
        const int spill = canvas.nodes[id].mistake.isEmpty() && canvas.nodes[id].name.isEmpty() ? 24 : 400;
        if (visible.intersects(graph::boundsOf(canvas.nodes[id]).adjusted(-24, -64, spill, 48)))
            parts.paintNode(id, pictures.value(id));
    }
    for (graph::NodeId id = 0; id < canvas.nodes.size(); ++id)
        parts.paintWiresInto(id, visible, true);
}

void paintWire(QPainter &painter, const QList<QPoint> &points, const QColor &color, double width)
{
    const bool isHairline = width * painter.worldTransform().m11() <= 1;
    painter.strokePath(wirePath(points), QPen(color, isHairline ? 0 : width));
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    for (qsizetype i = 1; i + 1 < points.size(); ++i)
        painter.drawEllipse(QPointF(points[i]), 4.5, 4.5);
}

QColor colorOfType(const graph::Type &type)
{
    static const std::array bySize{QColor(0xb4, 0xc4, 0xd0), QColor(0x7c, 0xd6, 0x8c), QColor(0xec, 0xd4, 0x62),
                                   QColor(0xec, 0x96, 0xd8)};
    if (type.isPlain())
        return type.base == graph::Base::Bool ? QColor(0xa8, 0x8c, 0xf0)
               : type.isInteger()             ? QColor(0x58, 0xc8, 0xc8)
                                              : bySize.at(type.size - 1);
    return type.isTexture()        ? QColor(0xf0, 0x8c, 0x5c)
           : type == graph::Type() ? colors::faintText
                                   : QColor(0x6c, 0xa4, 0xf0);
}

QString constantText(const graph::Input &input)
{
    QStringList numbers;
    for (const double number : input.constant)
        numbers.append(input.type.base == graph::Base::Bool
                           ? graph::spelledNumber(number, input.type.base)
                           : numberText(roundToDigits(number, input.constant.size() > 1 ? 2 : 4)));
    return numbers.join(", ");
}

} // namespace glint
