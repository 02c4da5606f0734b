#pragma once

#include "app/cli/command.h"

namespace glint {

struct Invocation
{
    Command command;
    Call call;
    bool isVerbose = false;
};

/// The first command is the one that needs no name. Where there is nothing to run (`--help`, a wrong call), this
/// prints what there is to say and gives the exit status.
std::expected<Invocation, ExitStatus> parseArguments(int argc, char **argv, const QList<Command> &commands);

} // namespace glint
