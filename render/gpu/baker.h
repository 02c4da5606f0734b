#pragma once

#include "core/shading/technique.h"

#include <rhi/qrhi.h>

namespace glint {

// Any thread may call these. They throw a Rejection that names `what`.

/// Translates Vulkan GLSL into a backend's language. The result is cached on disk.
QShader bakeShader(const QByteArray &source, QShader::Stage stage, QRhi::Implementation backend,
                   const QString &what);

/// Makes a program of Vulkan GLSL ready for a backend: Direct3D 11 gets bytecode. If its compiler refuses,
/// `withLines` is asked for the same program with the effect's lines marked.
Stages<QShader> bakeProgram(const Stages<QByteArray> &glsl, QRhi::Implementation backend, const QString &what,
                            const std::function<Stages<QByteArray>()> &withLines = {});

/// Makes SPIR-V from another compiler into a program for a backend.
Stages<QShader> adoptProgram(const Stages<QByteArray> &spirv, QRhi::Implementation backend, const QString &what);

} // namespace glint
