#pragma once

#include "core/images/ramp.h"
#include "core/scene/gradient.h"

#include <QCache>

#include <mutex>

namespace glint {

/// The images of the gradients that were asked for last. Dragging a stop makes a new gradient at each step, so
/// older ones are dropped. Any thread may call it.
class RampCache
{
public:
    static constexpr int capacity = 512;

    QImage image(const Gradient &gradient)
    {
        const QString key = gradientText(gradient);
        const std::scoped_lock lock(m_mutex);
        if (const QImage *known = m_images.object(key))
            return *known;
        QImage made = rampImage(gradient);
        m_images.insert(key, new QImage(made));
        return made;
    }

private:
    std::mutex m_mutex;
    QCache<QString, QImage> m_images{capacity};
};

} // namespace glint
