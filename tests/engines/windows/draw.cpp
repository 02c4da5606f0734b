// Draws a mesh with Direct3D 11, as the opening comment of an `hlsl` export says to. Each request is one step; the
// answer is "done", or what went wrong.

#include "common.h"

#include <d3d11.h>
#include <d3dcompiler.h>
#include <wincodec.h>

#include <array>
#include <map>

namespace {

constexpr UINT pictureSide = 256;
constexpr UINT vertexBytes = 64;

using Words = std::vector<std::string>;

void require(HRESULT status, const std::string &what)
{
    if (FAILED(status))
        throw std::runtime_error(what + " failed");
}

struct Image
{
    UINT width = 0;
    UINT height = 0;
    std::vector<BYTE> texels;
};

Image readImage(const std::string &file)
{
    ComPtr<IWICImagingFactory> factory;
    ComPtr<IWICBitmapDecoder> decoder;
    ComPtr<IWICBitmapFrameDecode> frame;
    ComPtr<IWICBitmapSource> converted;
    require(CoCreateInstance(CLSID_WICImagingFactory, nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&factory)),
            "WIC");
    require(factory->CreateDecoderFromFilename(pathOf(file).c_str(), nullptr, GENERIC_READ,
                                               WICDecodeMetadataCacheOnDemand, &decoder),
            "opening " + file);
    require(decoder->GetFrame(0, &frame), "reading " + file);
    require(WICConvertBitmapSource(GUID_WICPixelFormat32bppRGBA, frame.Get(), &converted), "converting " + file);
    Image image;
    converted->GetSize(&image.width, &image.height);
    image.texels.resize(size_t(4) * image.width * image.height);
    converted->CopyPixels(nullptr, 4 * image.width, UINT(image.texels.size()), image.texels.data());
    return image;
}

class Painter
{
public:
    Painter()
    {
        require(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION,
                                  &m_device, nullptr, &m_context),
                "making a device");
    }

    /// uniform NAME NUMBER...
    void setUniform(const Words &words)
    {
        std::vector<float> &numbers = m_uniforms[words.at(1)];
        for (size_t i = 2; i < words.size(); ++i)
            numbers.push_back(std::stof(words[i]));
    }

    /// texture NAME FILE IS_SRGB
    void setTexture(const Words &words)
    {
        const Image image = readImage(words.at(2));
        const DXGI_FORMAT format =
            words.at(3) == "true" ? DXGI_FORMAT_R8G8B8A8_UNORM_SRGB : DXGI_FORMAT_R8G8B8A8_UNORM;
        const auto made = texture({image.width,
                                   image.height,
                                   0,
                                   1,
                                   format,
                                   {1, 0},
                                   D3D11_USAGE_DEFAULT,
                                   D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET,
                                   0,
                                   D3D11_RESOURCE_MISC_GENERATE_MIPS});
        m_context->UpdateSubresource(made.Get(), 0, nullptr, image.texels.data(), 4 * image.width, 0);
        ComPtr<ID3D11ShaderResourceView> &view = m_textures[words[1]];
        require(m_device->CreateShaderResourceView(made.Get(), nullptr, &view), "making a texture's view");
        m_context->GenerateMips(view.Get());
    }

    /// state BLENDS
    void setState(const Words &words)
    {
        const BOOL blends = BOOL(words.at(1) == "true");
        CD3D11_BLEND_DESC blending{CD3D11_DEFAULT()};
        blending.RenderTarget[0].BlendEnable = blends;
        blending.RenderTarget[0].SrcBlend = D3D11_BLEND_SRC_ALPHA;
        blending.RenderTarget[0].DestBlend = D3D11_BLEND_INV_SRC_ALPHA;
        CD3D11_DEPTH_STENCIL_DESC depth{CD3D11_DEFAULT()};
        depth.DepthWriteMask = blends ? D3D11_DEPTH_WRITE_MASK_ZERO : D3D11_DEPTH_WRITE_MASK_ALL;
        const D3D11_SAMPLER_DESC sampling{D3D11_FILTER_MIN_MAG_MIP_LINEAR,
                                          D3D11_TEXTURE_ADDRESS_WRAP,
                                          D3D11_TEXTURE_ADDRESS_WRAP,
                                          D3D11_TEXTURE_ADDRESS_WRAP,
                                          0,
                                          1,
                                          D3D11_COMPARISON_NEVER,
                                          {},
                                          0,
                                          D3D11_FLOAT32_MAX};
        ComPtr<ID3D11BlendState> blendState;
        ComPtr<ID3D11DepthStencilState> depthState;
        ComPtr<ID3D11SamplerState> sampler;
        require(m_device->CreateBlendState(&blending, &blendState), "setting the blending");
        require(m_device->CreateDepthStencilState(&depth, &depthState), "setting the depth test");
        require(m_device->CreateSamplerState(&sampling, &sampler), "making a sampler");
        m_context->OMSetBlendState(blendState.Get(), nullptr, ~0U);
        m_context->OMSetDepthStencilState(depthState.Get(), 0);
        m_context->PSSetSamplers(0, 1, sampler.GetAddressOf());
    }

    /// program VERTEX_CODE PIXEL_CODE: takes up the uniforms and textures that were set.
    void setProgram(const Words &words)
    {
        static const std::array<D3D11_INPUT_ELEMENT_DESC, 5> inputs{
            {{"POSITION", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, 0},
             {"NORMAL", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, 12},
             {"TEXCOORD", 0, DXGI_FORMAT_R32G32_FLOAT, 0, 24},
             {"TANGENT", 0, DXGI_FORMAT_R32G32B32A32_FLOAT, 0, 32},
             {"COLOR", 0, DXGI_FORMAT_R32G32B32A32_FLOAT, 0, 48}}};
        const std::string vertexCode = readAll(words.at(1));
        const std::string pixelCode = readAll(words.at(2));
        ComPtr<ID3D11VertexShader> vertex;
        ComPtr<ID3D11PixelShader> pixel;
        ComPtr<ID3D11InputLayout> layout;
        require(m_device->CreateVertexShader(vertexCode.data(), vertexCode.size(), nullptr, &vertex),
                "the vertex shader");
        require(m_device->CreatePixelShader(pixelCode.data(), pixelCode.size(), nullptr, &pixel),
                "the pixel shader");
        require(m_device->CreateInputLayout(inputs.data(), inputs.size(), vertexCode.data(), vertexCode.size(),
                                            &layout),
                "the vertex layout");
        m_context->VSSetShader(vertex.Get(), nullptr, 0);
        m_context->PSSetShader(pixel.Get(), nullptr, 0);
        m_context->IASetInputLayout(layout.Get());
        bindResources(vertexCode);
        bindResources(pixelCode);
        m_uniforms.clear();
        m_textures.clear();
    }

    /// draw VERTICES INDICES OUTPUT RED GREEN BLUE CULL...: draws once for each CULL, and writes rows of RGBA.
    void draw(const Words &words)
    {
        const auto target = [&](DXGI_FORMAT format, D3D11_USAGE usage, UINT binding, UINT access) {
            return texture({pictureSide, pictureSide, 1, 1, format, {1, 0}, usage, binding, access});
        };
        const auto color = target(DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_USAGE_DEFAULT, D3D11_BIND_RENDER_TARGET, 0);
        const auto depth = target(DXGI_FORMAT_D32_FLOAT, D3D11_USAGE_DEFAULT, D3D11_BIND_DEPTH_STENCIL, 0);
        const auto copy = target(DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ);
        ComPtr<ID3D11RenderTargetView> colorView;
        ComPtr<ID3D11DepthStencilView> depthView;
        require(m_device->CreateRenderTargetView(color.Get(), nullptr, &colorView), "making the target");
        require(m_device->CreateDepthStencilView(depth.Get(), nullptr, &depthView), "making the depth buffer");
        const std::array background{std::stof(words.at(4)), std::stof(words.at(5)), std::stof(words.at(6)), 1.0F};
        const D3D11_VIEWPORT viewport{0, 0, pictureSide, pictureSide, 0, 1};
        m_context->ClearRenderTargetView(colorView.Get(), background.data());
        m_context->ClearDepthStencilView(depthView.Get(), D3D11_CLEAR_DEPTH, 1, 0);
        m_context->OMSetRenderTargets(1, colorView.GetAddressOf(), depthView.Get());
        m_context->RSSetViewports(1, &viewport);
        for (size_t i = 7; i < words.size(); ++i) {
            setCulling(words[i]);
            drawMesh(readAll(words[1]), readAll(words[2]));
        }

        D3D11_MAPPED_SUBRESOURCE mapped{};
        m_context->CopyResource(copy.Get(), color.Get());
        require(m_context->Map(copy.Get(), 0, D3D11_MAP_READ, 0, &mapped), "reading the picture");
        writeAll(words[3], mapped.pData, size_t(mapped.RowPitch) * pictureSide);
        m_context->Unmap(copy.Get(), 0);
        m_context->ClearState();
    }

private:
    ComPtr<ID3D11Texture2D> texture(const D3D11_TEXTURE2D_DESC &description) const
    {
        ComPtr<ID3D11Texture2D> made;
        require(m_device->CreateTexture2D(&description, nullptr, &made), "making a texture");
        return made;
    }

    ComPtr<ID3D11Buffer> buffer(const void *bytes, size_t size, UINT binding) const
    {
        const D3D11_BUFFER_DESC description{UINT(size), D3D11_USAGE_DEFAULT, binding};
        const D3D11_SUBRESOURCE_DATA data{bytes};
        ComPtr<ID3D11Buffer> made;
        require(m_device->CreateBuffer(&description, &data, &made), "making a buffer");
        return made;
    }

    void setCulling(const std::string &side) const
    {
        static const std::map<std::string, D3D11_CULL_MODE> modes{
            {"none", D3D11_CULL_NONE}, {"front", D3D11_CULL_FRONT}, {"back", D3D11_CULL_BACK}};
        const D3D11_RASTERIZER_DESC faces{D3D11_FILL_SOLID, modes.at(side), TRUE};
        ComPtr<ID3D11RasterizerState> state;
        require(m_device->CreateRasterizerState(&faces, &state), "setting the culling");
        m_context->RSSetState(state.Get());
    }

    void drawMesh(const std::string &vertexData, const std::string &indexData) const
    {
        const auto vertices = buffer(vertexData.data(), vertexData.size(), D3D11_BIND_VERTEX_BUFFER);
        const auto indices = buffer(indexData.data(), indexData.size(), D3D11_BIND_INDEX_BUFFER);
        const UINT offset = 0;
        m_context->IASetVertexBuffers(0, 1, vertices.GetAddressOf(), &vertexBytes, &offset);
        m_context->IASetIndexBuffer(indices.Get(), DXGI_FORMAT_R32_UINT, 0);
        m_context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        m_context->DrawIndexed(UINT(indexData.size() / 4), 0, 0);
    }

    /// Each element of an array, and each column of a matrix, begins a register of four floats.
    ComPtr<ID3D11Buffer> constants(ID3D11ShaderReflectionConstantBuffer &layout) const
    {
        D3D11_SHADER_BUFFER_DESC whole{};
        layout.GetDesc(&whole);
        std::vector<float> floats(whole.Size / 4);
        for (UINT i = 0; i < whole.Variables; ++i) {
            D3D11_SHADER_VARIABLE_DESC variable{};
            D3D11_SHADER_TYPE_DESC type{};
            layout.GetVariableByIndex(i)->GetDesc(&variable);
            layout.GetVariableByIndex(i)->GetType()->GetDesc(&type);
            if (!m_uniforms.contains(variable.Name))
                throw std::runtime_error(std::string("nothing gives a value to ") + variable.Name);
            const std::vector<float> &numbers = m_uniforms.at(variable.Name);
            for (size_t n = 0; n < numbers.size(); ++n)
                floats.at(variable.StartOffset / 4 + n / type.Columns * 4 + n % type.Columns) = numbers[n];
        }
        return buffer(floats.data(), whole.Size, D3D11_BIND_CONSTANT_BUFFER);
    }

    void bindResources(const std::string &code) const
    {
        ComPtr<ID3D11ShaderReflection> shader;
        require(D3DReflect(code.data(), code.size(), IID_ID3D11ShaderReflection, &shader), "reflection");
        D3D11_SHADER_INPUT_BIND_DESC resource{.ReturnType = D3D_RETURN_TYPE_FLOAT};
        for (UINT i = 0; SUCCEEDED(shader->GetResourceBindingDesc(i, &resource)); ++i) {
            if (resource.Type == D3D_SIT_TEXTURE) {
                m_context->PSSetShaderResources(resource.BindPoint, 1,
                                                m_textures.at(resource.Name).GetAddressOf());
            } else if (resource.Type == D3D_SIT_CBUFFER) {
                const auto filled = constants(*shader->GetConstantBufferByName(resource.Name));
                m_context->VSSetConstantBuffers(resource.BindPoint, 1, filled.GetAddressOf());
                m_context->PSSetConstantBuffers(resource.BindPoint, 1, filled.GetAddressOf());
            }
        }
    }

    ComPtr<ID3D11Device> m_device;
    ComPtr<ID3D11DeviceContext> m_context;
    std::map<std::string, std::vector<float>> m_uniforms;
    std::map<std::string, ComPtr<ID3D11ShaderResourceView>> m_textures;
};

} // namespace

int main()
{
    CoInitializeEx(nullptr, COINIT_MULTITHREADED);
    serveLines([](const Words &words) -> std::string {
        static const std::map<std::string, void (Painter::*)(const Words &)> steps{
            {"uniform", &Painter::setUniform},
            {"texture", &Painter::setTexture},
            {"state", &Painter::setState},
            {"program", &Painter::setProgram},
            {"draw", &Painter::draw}};
        try {
            static Painter painter;
            (painter.*steps.at(words.at(0)))(words);
            return "done";
        } catch (const std::exception &error) {
            return error.what();
        }
    });
}
