// Runs Glint's own code for Windows. Requests:
//   fxc FILE PROFILE   writes FILE.code and FILE.log
//   stamp FILE         the file's change time
//   console            the console's code page before, during and after a Utf8Console
//   device             whether a new Direct3D 11 device counts as lost
#include "app/windows/utf8_console.h"
#include "common.h"
#include "core/windows/change_time.h"
#include "render/windows/direct3d.h"

#include <d3d11.h>

namespace {

std::string compile(const std::string &file, const std::string &profile)
{
    const glint::FxcOutput output = glint::compileWithFxc(readAll(file), profile.c_str());
    writeAll(file + ".code", output.bytecode.data(), output.bytecode.size());
    writeAll(file + ".log", output.log.data(), output.log.size());
    return "done";
}

std::string codePages()
{
    FreeConsole();
    AllocConsole();
    SetConsoleOutputCP(437);
    const auto current = [] { return std::to_string(GetConsoleOutputCP()); };
    std::string pages = current();
    {
        const glint::Utf8Console console;
        pages += ' ' + current();
    }
    return pages + ' ' + current();
}

std::string deviceState()
{
    ComPtr<ID3D11Device> device;
    if (FAILED(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION,
                                 &device, nullptr, nullptr)))
        return "none";
    return glint::isDirect3dDeviceLost(device.Get()) ? "lost" : "sound";
}

} // namespace

int main()
{
    serveLines([](const std::vector<std::string> &words) {
        if (words[0] == "fxc")
            return compile(words[1], words[2]);
        if (words[0] == "stamp")
            return std::to_string(glint::windowsChangeTime(pathOf(words[1]).c_str()));
        return words[0] == "console" ? codePages() : deviceState();
    });
}
