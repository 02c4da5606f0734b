#include "render/windows/direct3d.h"

#ifdef _WIN32

#include <d3d11.h>
#include <d3dcompiler.h>
#include <wrl/client.h>

namespace glint {
namespace {

using Blob = Microsoft::WRL::ComPtr<ID3DBlob>;

std::string bytesOf(const Blob &blob)
{
    return blob ? std::string(static_cast<const char *>(blob->GetBufferPointer()), blob->GetBufferSize()) : "";
}

} // namespace

FxcOutput compileWithFxc(std::string_view hlsl, const char *profile)
{
    Blob bytecode;
    Blob messages;
    const HRESULT status = D3DCompile(hlsl.data(), hlsl.size(), "shader", nullptr, nullptr, "main", profile, 0, 0,
                                      &bytecode, &messages);
    std::string log = bytesOf(messages);
    std::erase(log, '\0');
    return {SUCCEEDED(status) ? bytesOf(bytecode) : "", log};
}

bool isDirect3dDeviceLost(void *device)
{
    return FAILED(static_cast<ID3D11Device *>(device)->GetDeviceRemovedReason());
}

} // namespace glint

#endif
