#pragma once

#include "app/cli/command.h"

namespace glint {

// Each command has a file of its own in this folder, and is listed in main().
Command editorCommand();
Command renderCommand();
Command compareCommand();
Command fitCommand();
Command exportCommand();
Command verifyCommand();
Command inspectCommand();
Command saveCommand();
Command meshCommand();
Command collectCommand();

} // namespace glint
