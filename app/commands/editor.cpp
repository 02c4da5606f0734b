#include "ui/window/editor.h"
#include "app/cli/logging.h"
#include "app/commands/commands.h"

#include <QCoreApplication>
#include <QVariant>

namespace glint {

Command editorCommand()
{
    return {.summary = "Glint, a material and shader editor. With no command it opens the editor.",
            .needs = Needs::Window,
            .run = [](const Call &call) {
                QCoreApplication::instance()->setProperty("logFile", startLogFile());
                return runEditor(call.file, call.overrides);
            }};
}

} // namespace glint
