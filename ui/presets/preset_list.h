#pragma once

#include "ui/presets/preset_library.h"

#include <QListWidget>
#include <QTimer>

namespace glint {

/// Presets as thumbnails to click or drag. Only those in view are drawn, one at a time, while the user is idle.
class PresetList : public QListWidget
{
    Q_OBJECT

public:
    explicit PresetList(Workbench &workbench);

    /// Reads the folders again.
    void reload();
    /// One kind, or with a search, what matches it of any kind.
    void showOnly(PresetKind kind, const QString &group, const QString &search);
    /// Of the materials.
    QStringList groups() const;
    std::optional<Preset> currentPreset() const;
    void setCurrentFile(const QString &file);

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void startDrag(Qt::DropActions actions) override;

private:
    void applyCurrent();
    void drawNext();
    QSize thumbnailPixels() const;

    Workbench &m_workbench;
    QList<Preset> m_presets; ///< By row.
    QTimer m_drawing;
    bool m_isDrawing = false;
};

} // namespace glint
