#pragma once

#include "app/cli/command.h"
#include "render/backend.h"

#include <QCoreApplication>

#include <memory>

namespace glint {

/// The least of Qt that serves. Only Needs::Window takes a display: without one it fails, or exits with BadInput.
Result<std::unique_ptr<QCoreApplication>> makeApplication(Needs needs, int &argc, char **argv,
                                                          std::optional<Backend> backend = {});

} // namespace glint
