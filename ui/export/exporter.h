#pragma once

#include "core/export/export.h"
#include "core/scene/export_settings.h"

#include <QCoreApplication>

namespace glint {

class Workbench;

/// What the Export menu and panel do, by the settings that the scene remembers.
class Exporter
{
    Q_DECLARE_TR_FUNCTIONS(Exporter)

public:
    explicit Exporter(Workbench &workbench) : m_workbench(workbench) {}

    /// With the first target, where the scene names none.
    ExportSettings settings() const;
    ExportRequest request() const;

    /// One undo step.
    void change(const std::function<void(ExportSettings &)> &change) const;
    void chooseTarget(const QString &target) const;
    /// False if the user cancelled.
    bool chooseFolder() const;
    void setExportsOnSave(bool isOn) const;

    /// Writes the files. It asks for a folder the first time, and before it replaces anybody's work.
    void exportNow() const;
    /// If the scene asks for it. Rather than ask about replacing anybody's work, it stops and says so.
    void exportAfterSave() const;
    /// Changes the scene to the nearest that the target draws, as one undo step.
    void previewAsTarget() const;

private:
    std::optional<Export> make() const;

    Workbench &m_workbench;
};

} // namespace glint
