#include "ui/window/features.h"

#include "ui/code/code_panel.h"
#include "ui/compare/compare.h"
#include "ui/export/export_panel.h"
#include "ui/graph/graph_panel.h"
#include "ui/inspector/inspector.h"
#include "ui/presets/preset_browser.h"
#include "ui/problems/advice.h"
#include "ui/problems/problems_panel.h"
#include "ui/scene_tree/scene_panel.h"
#include "ui/unity/unity_files.h"
#include "ui/viewport/tools/commands.h"
#include "ui/viewport/tools/standard_tools.h"
#include "ui/workbench/workbench.h"

namespace glint {

void installFeatures(Workbench &workbench)
{
    Navigation &navigation = addStandardTools(workbench.viewport());
    installScenePanel(workbench);
    installInspector(workbench);
    installPresetBrowser(workbench);
    const PictureTaker takePicture = installCompare(workbench);
    installCodePanel(workbench);
    installGraphPanel(workbench);
    installViewportCommands(workbench, navigation);
    installExport(workbench);
    installProblemsPanel(workbench);
    installAdvice(workbench);
    installUnityCommands(workbench);
    installDrops(workbench, takePicture);
    installFileWatcher(workbench);
    installFocusKeys(workbench);
    installCommandList(workbench);
    installManual(workbench);
    installHelp(workbench);
}

} // namespace glint
