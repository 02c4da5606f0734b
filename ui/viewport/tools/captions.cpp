#include "ui/viewport/tools/captions.h"

#include "core/scene/unity_link.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/viewport/tools/strokes.h"
#include "ui/viewport/viewport.h"

#include <QFileInfo>
#include <QKeySequence>
#include <QLocale>
#include <QPainter>

namespace glint {

Captions::Captions(Viewport &viewport) : m_viewport(viewport)
{
    QObject::connect(&viewport, &Viewport::frameDrawn, &viewport, [&viewport] {
        if (viewport.options().showsStatistics)
            viewport.refreshOverlay();
    });
}

QString Captions::nameOf(ViewMode mode)
{
    const QStringList names{tr("Shaded"),  tr("Diffuse only"), tr("Specular only"), tr("Normals"),
                            tr("UVs"),     tr("Attenuation"),  tr("Fog"),           tr("Wireframe"),
                            tr("Albedo"),  tr("Roughness"),    tr("Metallic"),      tr("Occlusion"),
                            tr("Emission")};
    return names[qsizetype(mode)];
}

void Captions::paint(QPainter &painter)
{
    const QRectF area = QRectF(m_viewport.rect()).adjusted(8, 8, -8, -8);
    if (const std::optional<Problem> &trouble = m_viewport.trouble()) {
        painter.fillRect(m_viewport.rect(), colors::well);
        painter.setPen(colors::text);
        painter.drawText(area.adjusted(32, 0, -32, 0), Qt::AlignCenter | Qt::TextWordWrap, trouble->text());
        return;
    }
    if (const QString text = state(); !text.isEmpty())
        drawLabel(painter, area, Qt::AlignTop | Qt::AlignLeft, text);
    if (m_viewport.options().showsStatistics)
        drawLabel(painter, area, Qt::AlignTop | Qt::AlignRight, statistics());
    if (const QString text = standIn(); !text.isEmpty()) {
        const Qt::Alignment wrapped =
            Qt::Alignment::fromInt(Qt::AlignBottom | Qt::AlignHCenter | Qt::TextWordWrap);
        drawLabel(painter, area.adjusted(0, 0, 0, -1.5 * painter.fontMetrics().height()), wrapped, text);
    }
    if (const QString text = hint(); painter.fontMetrics().horizontalAdvance(text) < area.width()) {
        painter.setPen(faded(colors::text, 0.55));
        painter.drawText(area, Qt::AlignBottom | Qt::AlignHCenter, text);
    }
}

bool Captions::handle(QEvent &event)
{
    if (event.type() == QEvent::MouseButtonPress && !std::exchange(m_wasClicked, true))
        m_viewport.refreshOverlay();
    return false;
}

QString Captions::state() const
{
    QStringList parts;
    if (m_viewport.options().mode != ViewMode::Shaded)
        parts.append(nameOf(m_viewport.options().mode));
    if (const Node *solo = m_viewport.document().scene().node(m_viewport.soloLight()))
        parts.append(tr("Solo: %1").arg(solo->name));
    if (m_viewport.isHeldUp())
        parts.append(tr("Compiling shaders…"));
    return parts.join(u"  ·  ");
}

QString Captions::standIn() const
{
    const Document &document = m_viewport.document();
    const ViewMode mode = m_viewport.options().mode;
    QStringList reasons;
    for (const Material &material : document.scene().materials) {
        const UnityLink *link = material.look.unity.get();
        if (!link || !link->facts || link->prefersEffect)
            continue;
        std::optional<Problem> obstacle = link->facts->obstacle;
        if (!obstacle && (mode == ViewMode::Shaded || mode == ViewMode::Wireframe))
            continue;
        if (obstacle)
            obstacle =
                Problem{{QFileInfo(obstacle->place.file).fileName(), obstacle->place.line}, obstacle->cause};
        const QString reason =
            obstacle ? obstacle->text() : tr("A shader's own code gives only its finished colour.");
        reasons.insert(material.id == document.selection().material ? 0 : reasons.size(),
                       tr("The picture of %1 is a stand-in.\n%2").arg(material.name, reason));
    }
    return reasons.size() > 1 ? reasons[0] + tr("\nOther stand-ins: %1").arg(reasons.size() - 1)
                              : reasons.value(0);
}

QString Captions::statistics() const
{
    const FrameStats &frame = m_viewport.statistics();
    QStringList lines{tr("Triangles: %L1").arg(frame.triangles), tr("Draw calls: %L1").arg(frame.drawCalls),
                      tr("Pipeline switches: %L1").arg(frame.pipelineSwitches),
                      tr("Uploaded: %1").arg(QLocale().formattedDataSize(frame.bytesUploaded, 1)),
                      tr("CPU: %L1 ms").arg(frame.cpuMs, 0, 'f', 2)};
    if (frame.gpuMs > 0)
        lines.append(tr("GPU: %L1 ms").arg(frame.gpuMs, 0, 'f', 2));
    return lines.join('\n');
}

QString Captions::hint() const
{
    if (!m_viewport.gizmoPane())
        return {};
    if (m_viewport.options().pointer == PointerMode::Highlight)
        return tr("Click or drag on a surface to put the light's highlight there");
    const QString control = QKeySequence(Qt::ControlModifier).toString(QKeySequence::NativeText);
    return m_wasClicked ? QString()
                        : tr("Drag to orbit  ·  Scroll to zoom  ·  %1click to place the highlight").arg(control);
}

} // namespace glint
