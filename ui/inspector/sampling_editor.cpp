#include "ui/inspector/sampling_editor.h"

#include "core/editing/texture_parts.h"
#include "ui/theme/theme.h"

#include <QGridLayout>
#include <QLabel>

namespace glint {
namespace {

QStringList samplingParts(const Property &slot)
{
    if (slot.textureKind == TextureKind::Cube)
        return {"filter", "srgb"};
    if (slot.has("Gradient"))
        return {"wrap", "filter", "srgb"};
    return showsTiling(slot) ? QStringList{"wrap", "filter", "rotation", "uv", "srgb"}
                             : QStringList{"wrap", "filter", "uv", "srgb"};
}

QLabel *partCaption(const Property &part)
{
    auto *caption = new QLabel(part.label);
    QPalette ink = caption->palette();
    ink.setColor(QPalette::WindowText, colors::dimText);
    caption->setPalette(ink);
    caption->setToolTip(part.tooltip);
    return caption;
}

} // namespace

RowEditor makeSamplingEditor(Document &document, const Setting &setting, const Property &slot)
{
    auto *widget = new QWidget;
    auto *grid = new QGridLayout(widget);
    grid->setContentsMargins(0, 0, 0, 2);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    QList<std::pair<TexturePart, RowEditor>> rows;
    for (const QString &name : samplingParts(slot)) {
        const std::optional<TexturePart> part = texturePart(slot, {}, name);
        if (!part)
            continue;
        const RowEditor editor =
            makeEditor(document, {setting.group, setting.owner, setting.name, name}, part->property);
        editor.widget->setObjectName(name);
        editor.widget->setAccessibleName(slot.label + ": " + part->property.label);
        editor.widget->setToolTip(part->property.tooltip);
        grid->addWidget(partCaption(part->property), int(rows.size()), 0);
        grid->addWidget(editor.widget, int(rows.size()), 1);
        rows.append({*part, editor});
    }
    return {widget, [rows](const Value &value) {
                for (const auto &[part, editor] : rows)
                    editor.display(part.get(std::get<Texture>(value)));
            }};
}

bool showsTiling(const Property &slot)
{
    return slot.textureKind == TextureKind::Flat && !slot.has("NoScaleOffset") && !slot.has("Gradient");
}

} // namespace glint
