#pragma once

#include <string>
#include <string_view>

// What Glint asks of Direct3D 11 without QRhi. The functions exist only on Windows. They use no Qt, so that
// tests/engines can run them under Wine.

namespace glint {

struct FxcOutput
{
    std::string bytecode; ///< Empty if the shader was refused.
    std::string log;
};

/// Compiles the function `main` with the flags that QRhi would use. Any thread may call it.
FxcOutput compileWithFxc(std::string_view hlsl, const char *profile);

/// Whether an ID3D11Device has been reset or removed.
bool isDirect3dDeviceLost(void *device);

} // namespace glint
