#include "app/cli/console.h"
#include "app/cli/input.h"
#include "app/commands/commands.h"
#include "core/documents/json/inspection.h"

namespace glint {

Command inspectCommand()
{
    return {.name = "inspect", .summary = "Print what was read from FILE, as JSON", .run = [](const Call &call) {
                Input input(call);
                printOutput(printJson(inspect(input.scene, input.assets)));
                return Success;
            }};
}

} // namespace glint
