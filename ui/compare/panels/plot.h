#pragma once

#include "core/compare/curves.h"

#include <QWidget>

namespace glint {

/// The smallest power of ten, times one of the ascending factors, that reaches a positive number.
double roundedUp(double least, std::initializer_list<double> factors);

/// A curve, and the cells that share it.
struct Trace
{
    Curve curve;
    QColor color;
    QList<int> cells;
};

/// Curves on a titled ground.
class Plot : public QWidget
{
    Q_OBJECT

public:
    explicit Plot(const QString &name);

    const QList<Trace> &traces() const { return m_traces; }
    /// `emptyText` is shown if no trace has a point.
    void setTraces(const QList<Trace> &traces, const QString &emptyText);
    void setTitle(const QString &title, const QString &remark);
    /// The curve of this cell stands out; -1 for none.
    void emphasise(int cell);

protected:
    void paintEvent(QPaintEvent *event) override;
    /// Under the title.
    QRectF body() const;
    virtual void paintFrame(QPainter &painter) = 0;
    virtual QPointF placeOf(QPointF point) const = 0;
    /// Where a curve's shading closes, below its point at `x`.
    virtual QPointF footOf(double x) const = 0;
    virtual QRectF curveArea() const = 0;
    virtual QString readout() const { return {}; }

private:
    void paintTrace(QPainter &painter, const Trace &trace, double opacity, bool isFilled) const;

    QList<Trace> m_traces;
    QString m_title;
    QString m_remark;
    QString m_emptyText;
    int m_emphasised = -1;
};

/// Values from 0 to 1, over an angle or a distance.
class LinePlot : public Plot
{
    Q_OBJECT

public:
    struct Abscissa
    {
        Interval span;
        bool isLogarithmic = false;
        QString unit;
        std::optional<Interval> subject; ///< Where the meshes are, shaded.
    };

    explicit LinePlot(const QString &name);
    void setAbscissa(const Abscissa &abscissa);

protected:
    void paintFrame(QPainter &painter) override;
    QPointF placeOf(QPointF point) const override;
    QPointF footOf(double x) const override { return placeOf({x, 0}); }
    QRectF curveArea() const override;
    QString readout() const override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    QRectF frame() const;
    QList<double> ticks() const;

    Abscissa m_abscissa;
    std::optional<QPointF> m_pointer;
};

/// Brightness by direction over a surface, which is lit from an angle that can be dragged.
class PolarPlot : public Plot
{
    Q_OBJECT

public:
    explicit PolarPlot(const QString &name);
    double lightAngle() const { return m_lightAngle; }

signals:
    void lightMoved();

protected:
    void paintFrame(QPainter &painter) override;
    QPointF placeOf(QPointF point) const override;
    QPointF footOf(double) const override { return origin(); }
    QRectF curveArea() const override { return body(); }
    void mousePressEvent(QMouseEvent *event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent *event) override;

private:
    QPointF origin() const;
    double radius() const;

    double m_lightAngle = 30;
};

} // namespace glint
