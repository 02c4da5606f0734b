#pragma once

#include "core/scene/pose.h"

#include <QElapsedTimer>
#include <QTimer>

namespace glint {

class Document;

/// The clock behind the turntable, the light orbit and `_Time`. While none of them runs, it has no timer.
class Animator : public QObject
{
    Q_OBJECT

public:
    struct Running
    {
        bool turntable = false;
        bool lightOrbit = false;
        bool time = false;
    };

    Animator(const Document &document, QObject *parent);

    /// What is switched off goes back to where the document has it.
    void run(const Running &running);
    /// Keeps things still under the pointer during a drag.
    void setHeld(bool isHeld) { m_isHeld = isHeld; }

    const Pose &pose() const { return m_pose; }
    double time() const { return m_time; }

signals:
    void moved();

private:
    void advance();

    const Document &m_document;
    Running m_running;
    bool m_isHeld = false;
    Pose m_pose;
    double m_time = 0;
    QTimer m_timer;
    QElapsedTimer m_clock;
};

} // namespace glint
