#include "ui/compare/panels/plot.h"

#include "core/base/text.h"
#include "render/sheet_labels.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace glint {
namespace {

constexpr double titleHeight = 24;
constexpr QColor gridColor(255, 255, 255, 20);
constexpr QColor axisColor(255, 255, 255, 70);

QColor translucent(QColor color, double opacity)
{
    color.setAlphaF(float(opacity));
    return color;
}

void drawTick(QPainter &painter, QPointF anchor, Qt::Alignment alignment, const QString &text)
{
    painter.setPen(colors::dimText);
    painter.drawText(QRectF(anchor, QSizeF()), int(alignment) | Qt::TextDontClip, text);
}

/// On the middle of a pixel, so that it is sharp.
double crisp(double coordinate)
{
    return std::floor(coordinate) + 0.5;
}

} // namespace

double roundedUp(double least, std::initializer_list<double> factors)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : factors) {
        if (factor * power >= least)
            return factor * power;
    }
    return 10 * power;
}

Plot::Plot(const QString &name)
{
    setObjectName(name);
    setMinimumSize(110, 90);
}

void Plot::setTraces(const QList<Trace> &traces, const QString &emptyText)
{
    m_traces = traces;
    m_traces.removeIf([](const Trace &trace) { return trace.curve.points.isEmpty(); });
    m_emptyText = emptyText;
    update();
}

void Plot::setTitle(const QString &title, const QString &remark)
{
    m_title = title;
    m_remark = remark;
    setAccessibleName(title);
    update();
}

void Plot::emphasise(int cell)
{
    m_emphasised = cell;
    update();
}

QRectF Plot::body() const
{
    return rect().toRectF().adjusted(0, titleHeight, 0, 0);
}

void Plot::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintBox(painter, rect(), colors::well);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF heading(8, 0, width() - 14, titleHeight);
    painter.setFont(labelFont(12, QFont::DemiBold));
    painter.setPen(colors::text);
    painter.drawText(heading, Qt::AlignVCenter, m_title);
    heading.setLeft(heading.left() + painter.fontMetrics().horizontalAdvance(m_title) + 6);
    painter.setFont(labelFont(11));
    const QString pointed = readout();
    painter.setPen(pointed.isEmpty() ? colors::dimText : colors::text);
    painter.drawText(heading, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(pointed.isEmpty() ? m_remark : pointed, Qt::ElideRight,
                                                      int(heading.width())));
    if (m_traces.isEmpty()) {
        painter.drawText(body().adjusted(8, 0, -8, -12), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
        return;
    }
    painter.setFont(labelFont(10));
    paintFrame(painter);

    painter.setClipRect(curveArea());
    const auto emphasised =
        std::ranges::find_if(m_traces, [&](const Trace &trace) { return trace.cells.contains(m_emphasised); });
    const bool hasEmphasis = emphasised != m_traces.end();
    for (const Trace &trace : std::as_const(m_traces))
        paintTrace(painter, trace, hasEmphasis ? 0.55 : 1, m_traces.size() == 1 && !hasEmphasis);
    if (hasEmphasis)
        paintTrace(painter, *emphasised, 1, true);
}

void Plot::paintTrace(QPainter &painter, const Trace &trace, double opacity, bool isFilled) const
{
    QPolygonF line;
    for (const QPointF point : trace.curve.points)
        line.append(placeOf(point));
    if (isFilled) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(translucent(trace.color, 0.13));
        painter.drawPolygon(QPolygonF(line)
                            << footOf(trace.curve.points.last().x()) << footOf(trace.curve.points.first().x()));
    }
    const QColor color = translucent(trace.color, opacity);
    painter.setPen(QPen(color, isFilled ? 2 : 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(line);
    if (const std::optional<QPointF> &mark = trace.curve.mark) {
        painter.setPen(QPen(translucent(trace.color, opacity * 0.6), 1, Qt::DotLine));
        if (isFilled || m_traces.size() <= 8)
            painter.drawLine(placeOf(*mark), footOf(mark->x()));
        painter.setPen(QPen(colors::well, 1));
        painter.setBrush(color);
        painter.drawEllipse(placeOf(*mark), 3.5, 3.5);
    }
}

LinePlot::LinePlot(const QString &name) : Plot(name)
{
    setMouseTracking(true);
}

void LinePlot::setAbscissa(const Abscissa &abscissa)
{
    m_abscissa = abscissa;
    update();
}

QRectF LinePlot::frame() const
{
    return body().adjusted(26, 6, -14, -20);
}

QRectF LinePlot::curveArea() const
{
    return frame().adjusted(-1, -6, 4, 4);
}

QPointF LinePlot::placeOf(QPointF point) const
{
    const auto [min, max] = m_abscissa.span;
    const double share = m_abscissa.isLogarithmic ? std::log(point.x() / min) / std::log(max / min)
                                                  : (point.x() - min) / (max - min);
    const QRectF box = frame();
    return {box.left() + std::clamp(share, -1.0, 2.0) * box.width(),
            box.bottom() - std::min(point.y(), 4.0) * box.height()};
}

QList<double> LinePlot::ticks() const
{
    if (m_abscissa.isLogarithmic)
        return frame().width() > 200 ? QList<double>{0.1, 0.3, 1, 3, 10, 30, 90} : QList<double>{0.1, 1, 10, 90};
    const double step = roundedUp(m_abscissa.span.max * 36 / frame().width(), {1, 2, 5});
    QList<double> values;
    for (int i = 0; i * step <= m_abscissa.span.max * 1.001; ++i)
        values.append(roundToDigits(i * step, 6));
    return values;
}

void LinePlot::paintFrame(QPainter &painter)
{
    const QRectF box = frame();
    if (const std::optional<Interval> &subject = m_abscissa.subject)
        painter.fillRect(QRectF(placeOf({subject->min, 1}), placeOf({subject->max, 0})) & box,
                         QColor(255, 255, 255, 16));
    for (const double y : {0.0, 0.5, 1.0}) {
        const double height = crisp(placeOf({m_abscissa.span.max, y}).y());
        painter.setPen(y == 0 ? axisColor : gridColor);
        painter.drawLine(QLineF(box.left(), height, box.right(), height));
        drawTick(painter, {box.left() - 5, height}, Qt::AlignRight | Qt::AlignVCenter, numberText(y));
    }
    for (const double x : ticks()) {
        const double across = crisp(placeOf({x, 0}).x());
        painter.setPen(gridColor);
        painter.drawLine(QLineF(across, box.top(), across, box.bottom()));
        drawTick(painter, {across, box.bottom() + 3}, Qt::AlignHCenter | Qt::AlignTop,
                 numberText(x) + m_abscissa.unit);
    }
    if (m_pointer) {
        painter.setPen(axisColor);
        painter.drawLine(QLineF(crisp(m_pointer->x()), box.top(), crisp(m_pointer->x()), box.bottom()));
    }
}

/// The value, under the pointer, of the curve that is nearest to it.
QString LinePlot::readout() const
{
    if (!m_pointer || traces().isEmpty())
        return {};
    const auto [min, max] = m_abscissa.span;
    const double share = (m_pointer->x() - frame().left()) / frame().width();
    const double x = m_abscissa.isLogarithmic ? min * std::pow(max / min, share) : std::lerp(min, max, share);
    QList<double> values;
    for (const Trace &trace : traces()) {
        const QList<QPointF> &points = trace.curve.points;
        const auto after = std::ranges::upper_bound(points.begin() + 1, points.end() - 1, x, {}, &QPointF::x);
        const QPointF before = after[-1];
        values.append(
            std::lerp(before.y(), after->y(), (x - before.x()) / std::max(after->x() - before.x(), 1e-30)));
    }
    const double nearest =
        std::ranges::min(values, {}, [&](double y) { return std::abs(placeOf({x, y}).y() - m_pointer->y()); });
    return tr("%1 at %2%3")
        .arg(QString::number(nearest, 'f', 2), numberText(roundToDigits(x, 3)), m_abscissa.unit);
}

void LinePlot::mouseMoveEvent(QMouseEvent *event)
{
    m_pointer = frame().contains(event->position()) ? std::optional(event->position()) : std::nullopt;
    update();
}

void LinePlot::leaveEvent(QEvent *)
{
    m_pointer.reset();
    update();
}

PolarPlot::PolarPlot(const QString &name) : Plot(name)
{
    setCursor(Qt::SizeHorCursor);
}

double PolarPlot::radius() const
{
    return std::min(body().width() / 2 - 8, body().height() - 30);
}

QPointF PolarPlot::origin() const
{
    return {crisp(body().center().x()), crisp(body().center().y() + radius() / 2 - 4)};
}

QPointF PolarPlot::placeOf(QPointF point) const
{
    const double angle = glm::radians(point.x());
    return origin() + QPointF(std::sin(angle), -std::cos(angle)) * point.y() * radius();
}

void PolarPlot::paintFrame(QPainter &painter)
{
    painter.setPen(gridColor);
    for (const double share : {0.5, 1.0}) {
        const QPointF corner = QPointF(1, 1) * share * radius();
        painter.drawArc(QRectF(origin() - corner, origin() + corner), 0, 180 * 16);
    }
    for (int angle = -60; angle <= 60; angle += 30)
        painter.drawLine(origin(), placeOf({double(angle), 1}));
    painter.setPen(axisColor);
    painter.drawLine(placeOf({-90, 1}), placeOf({90, 1}));
    drawTick(painter, placeOf({-90, 1}) + QPointF(0, 3), Qt::AlignLeft | Qt::AlignTop, "−90°");
    drawTick(painter, origin() + QPointF(0, 3), Qt::AlignHCenter | Qt::AlignTop, "0°");
    drawTick(painter, placeOf({90, 1}) + QPointF(0, 3), Qt::AlignRight | Qt::AlignTop, "90°");

    const QPointF sun = placeOf({-m_lightAngle, 1});
    painter.setPen(QPen(translucent(colors::text, 0.6), 1, Qt::DashLine));
    painter.drawLine(placeOf({-m_lightAngle, 1 - 8 / radius()}), origin());
    icon("sun").paint(&painter, QRectF(sun - QPointF(7, 7), QSizeF(14, 14)).toRect());
}

void PolarPlot::mouseMoveEvent(QMouseEvent *event)
{
    const QPointF towards = event->position() - origin();
    const double angle = std::min(std::round(std::abs(glm::degrees(std::atan2(towards.x(), -towards.y())))), 85.0);
    if (std::exchange(m_lightAngle, angle) != angle)
        emit lightMoved();
}

} // namespace glint
