#pragma once

#include "core/graph/pictures/node_pictures.h"
#include "core/scene/color.h"

#include <QFuture>
#include <QTimer>

#include <atomic>

namespace glint {

class GraphState;

/// Keeps the pictures of the canvas's nodes. It draws them on another thread, when their code or a value has
/// changed.
class PictureMaker : public QObject
{
    Q_OBJECT

public:
    PictureMaker(GraphState &state, QObject *parent);
    ~PictureMaker() override;
    Q_DISABLE_COPY_MOVE(PictureMaker)

    /// A node keeps its last one until there is a new one.
    const graph::Pictures &pictures() const { return m_pictures; }

signals:
    void drawn();

private:
    /// All that the pictures depend on.
    struct Subject
    {
        QString code;
        QString function;
        QList<bool> pictured;
        QMap<QString, Value> values;
        ColorSpace space = ColorSpace::Linear;
        quint64 assetsRevision = 0;

        bool operator==(const Subject &) const = default;
    };

    void follow(const graph::Canvas *earlier);
    void drawSoon();
    void drawIfChanged();
    /// Takes pictures of an earlier canvas.
    void adopt(const graph::Pictures &pictures, const graph::Canvas &earlier);

    GraphState &m_state;
    graph::Pictures m_pictures;
    Subject m_subject;
    QFuture<graph::Pictures> m_work;
    QTimer m_pause;
    bool m_isWorking = false;
    std::atomic<bool> m_isWanted = true;
};

} // namespace glint
