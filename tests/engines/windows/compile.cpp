// Compiles shaders with Microsoft's compilers. A request is: fxc or dxc, the source's file, the stem of the files
// to write, the entry, the profile, and FXC's flags. The answer is: 1 or 0 for success, and the processor's
// seconds.

#include "common.h"

#include <d3dcompiler.h>

namespace {

struct Request
{
    std::string file;
    std::string stem;
    std::string entry;
    std::string profile;
    UINT flags = 0;
};

// The little of DXC's interface that is needed, which mingw-w64 has no header for.
constexpr GUID dxcCompilerClass{0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
constexpr GUID dxcCompiler3Id{0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
constexpr GUID dxcResultId{0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};

struct DxcText
{
    const void *bytes;
    SIZE_T size;
    UINT encoding;
};

} // namespace

// Outside the unnamed namespace, where the optimiser would take it that nothing implements them.
struct DxcResult : IUnknown
{
    virtual HRESULT WINAPI status(HRESULT *status) = 0;
    virtual HRESULT WINAPI code(ID3DBlob **code) = 0;
    virtual HRESULT WINAPI messages(ID3DBlob **messages) = 0;
};

struct DxcCompiler : IUnknown
{
    virtual HRESULT WINAPI compile(const void *text, const wchar_t *const *arguments, UINT32 count,
                                   IUnknown *includes, REFIID id, DxcResult **result) = 0;
};

namespace {

void writeBlob(const std::string &path, ID3DBlob *blob)
{
    writeAll(path, blob ? blob->GetBufferPointer() : "", blob ? blob->GetBufferSize() : 0);
}

bool compileWithFxc(const Request &request)
{
    ComPtr<ID3DBlob> code;
    ComPtr<ID3DBlob> messages;
    ComPtr<ID3DBlob> listing;
    const HRESULT status =
        D3DCompileFromFile(pathOf(request.file).c_str(), nullptr, D3D_COMPILE_STANDARD_FILE_INCLUDE,
                           request.entry.empty() ? nullptr : request.entry.c_str(), request.profile.c_str(),
                           request.flags, 0, &code, &messages);
    if (code)
        D3DDisassemble(code->GetBufferPointer(), code->GetBufferSize(), 0, nullptr, &listing);
    writeBlob(request.stem + ".messages", messages.Get());
    writeBlob(request.stem + ".code", code.Get());
    writeBlob(request.stem + ".listing", listing.Get());
    return SUCCEEDED(status);
}

bool compileWithDxc(const Request &request)
{
    using Create = HRESULT(WINAPI *)(REFCLSID, REFIID, DxcCompiler **);
    static const auto create =
        reinterpret_cast<Create>(GetProcAddress(LoadLibraryA("dxcompiler.dll"), "DxcCreateInstance"));
    const std::string source = readAll(request.file);
    const DxcText text{source.data(), source.size(), CP_UTF8};
    const std::wstring entry = pathOf(request.entry);
    const std::wstring profile = pathOf(request.profile);
    const std::vector<const wchar_t *> arguments{L"-E", entry.c_str(), L"-T", profile.c_str()};

    ComPtr<DxcCompiler> compiler;
    ComPtr<DxcResult> result;
    ComPtr<ID3DBlob> messages;
    HRESULT status = E_FAIL;
    if (create && SUCCEEDED(create(dxcCompilerClass, dxcCompiler3Id, &compiler))
        && SUCCEEDED(
            compiler->compile(&text, arguments.data(), UINT32(arguments.size()), nullptr, dxcResultId, &result))) {
        result->status(&status);
        result->messages(&messages);
    }
    writeBlob(request.stem + ".messages", messages.Get());
    writeBlob(request.stem + ".listing", nullptr);
    return SUCCEEDED(status);
}

/// Unlike the clock's time, this does not grow when the machine is busy.
double processorSeconds()
{
    FILETIME unused{};
    FILETIME user{};
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &unused, &user);
    return double(std::bit_cast<ULONGLONG>(user)) * 1e-7;
}

} // namespace

int main()
{
    serveLines([](const std::vector<std::string> &words) {
        const Request request{words.at(1), words.at(2), words.at(3), words.at(4), UINT(std::stoul(words.at(5)))};
        const double start = processorSeconds();
        const bool isCompiled = words[0] == "dxc" ? compileWithDxc(request) : compileWithFxc(request);
        return std::to_string(int(isCompiled)) + '\t' + std::to_string(processorSeconds() - start);
    });
}
