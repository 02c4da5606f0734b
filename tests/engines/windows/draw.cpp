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
constexpr UINT uvBytes = 8;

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

    /// texture NAME IS_SRGB FILE...: six files make a cube.
    void setTexture(const Words &words)
    {
        std::vector<ComPtr<ID3D11Texture2D>> faces;
        for (size_t i = 3; i < words.size(); ++i)
            faces.push_back(withMipmaps(readImage(words[i]), words[2] == "true"));
        m_textures[words[1]] = viewOf(faces.size() == 1 ? faces[0] : cubeOf(faces));
    }

    /// floats NAME WIDTH HEIGHT FILE: four for each texel.
    void setFloats(const Words &words)
    {
        const UINT width = std::stoul(words.at(2));
        const ComPtr<ID3D11Texture2D> made =
            texture(CD3D11_TEXTURE2D_DESC(DXGI_FORMAT_R32G32B32A32_FLOAT, width, std::stoul(words.at(3)), 1, 1));
        m_context->UpdateSubresource(made.Get(), 0, nullptr, readAll(words.at(4)).data(), 16 * width, 0);
        m_textures[words[1]] = viewOf(made);
    }

    ComPtr<ID3D11Texture2D> withMipmaps(const Image &image, bool isSrgb) const
    {
        CD3D11_TEXTURE2D_DESC shape(isSrgb ? DXGI_FORMAT_R8G8B8A8_UNORM_SRGB : DXGI_FORMAT_R8G8B8A8_UNORM,
                                    image.width, image.height, 1, 0,
                                    D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET);
        shape.MiscFlags = D3D11_RESOURCE_MISC_GENERATE_MIPS;
        ComPtr<ID3D11Texture2D> made = texture(shape);
        m_context->UpdateSubresource(made.Get(), 0, nullptr, image.texels.data(), 4 * image.width, 0);
        m_context->GenerateMips(viewOf(made).Get());
        return made;
    }

    /// The faces bring their mipmaps, since GenerateMips leaves a cube's black under Wine 8.
    ComPtr<ID3D11Texture2D> cubeOf(const std::vector<ComPtr<ID3D11Texture2D>> &faces) const
    {
        D3D11_TEXTURE2D_DESC shape{};
        faces.at(0)->GetDesc(&shape);
        shape.ArraySize = UINT(faces.size());
        shape.MiscFlags = D3D11_RESOURCE_MISC_TEXTURECUBE;
        ComPtr<ID3D11Texture2D> cube = texture(shape);
        for (UINT face = 0; face < shape.ArraySize; ++face) {
            for (UINT level = 0; level < shape.MipLevels; ++level) {
                m_context->CopySubresourceRegion(cube.Get(), face * shape.MipLevels + level, 0, 0, 0,
                                                 faces[face].Get(), level, nullptr);
            }
        }
        return cube;
    }

    ComPtr<ID3D11ShaderResourceView> viewOf(const ComPtr<ID3D11Texture2D> &image) const
    {
        ComPtr<ID3D11ShaderResourceView> view;
        require(m_device->CreateShaderResourceView(image.Get(), nullptr, &view), "making a texture's view");
        return view;
    }

    /// state BLEND DEPTH_TEST WRITES_DEPTH WRITES_COLOR, in the words of an export's JSON.
    void setState(const Words &words)
    {
        static const std::map<std::string, std::pair<D3D11_BLEND, D3D11_BLEND>> factors{
            {"false", {D3D11_BLEND_ONE, D3D11_BLEND_ZERO}},
            {"true", {D3D11_BLEND_SRC_ALPHA, D3D11_BLEND_INV_SRC_ALPHA}},
            {"premultiplied", {D3D11_BLEND_ONE, D3D11_BLEND_INV_SRC_ALPHA}},
            {"additive", {D3D11_BLEND_SRC_ALPHA, D3D11_BLEND_ONE}},
            {"multiply", {D3D11_BLEND_DEST_COLOR, D3D11_BLEND_ZERO}}};
        static const std::map<std::string, D3D11_COMPARISON_FUNC> tests{{"lequal", D3D11_COMPARISON_LESS_EQUAL},
                                                                        {"always", D3D11_COMPARISON_ALWAYS}};
        CD3D11_BLEND_DESC blending{CD3D11_DEFAULT()};
        D3D11_RENDER_TARGET_BLEND_DESC &target = blending.RenderTarget[0];
        target.BlendEnable = BOOL(words.at(1) != "false");
        std::tie(target.SrcBlend, target.DestBlend) = factors.at(words[1]);
        target.RenderTargetWriteMask = words.at(4) == "true" ? D3D11_COLOR_WRITE_ENABLE_ALL : 0;
        CD3D11_DEPTH_STENCIL_DESC depth{CD3D11_DEFAULT()};
        depth.DepthFunc = tests.at(words[2]);
        depth.DepthWriteMask = words[3] == "true" ? D3D11_DEPTH_WRITE_MASK_ALL : D3D11_DEPTH_WRITE_MASK_ZERO;
        ComPtr<ID3D11BlendState> blendState;
        ComPtr<ID3D11DepthStencilState> depthState;
        require(m_device->CreateBlendState(&blending, &blendState), "setting the blending");
        require(m_device->CreateDepthStencilState(&depth, &depthState), "setting the depth test");
        m_context->OMSetBlendState(blendState.Get(), nullptr, ~0U);
        m_context->OMSetDepthStencilState(depthState.Get(), 0);
    }

    /// program VERTEX_CODE PIXEL_CODE: takes up the uniforms and textures that were set.
    void setProgram(const Words &words)
    {
        static const std::array<D3D11_INPUT_ELEMENT_DESC, 6> inputs{
            {{"POSITION", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, 0},
             {"NORMAL", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, 12},
             {"TEXCOORD", 0, DXGI_FORMAT_R32G32_FLOAT, 0, 24},
             {"TEXCOORD", 1, DXGI_FORMAT_R32G32_FLOAT, 1, 0},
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
        bindResources(vertexCode, true);
        bindResources(pixelCode, false);
        m_uniforms.clear();
        m_textures.clear();
    }

    /// clear RED GREEN BLUE: begins a picture.
    void clear(const Words &words)
    {
        m_color = target(DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_USAGE_DEFAULT, D3D11_BIND_RENDER_TARGET, 0);
        const auto depth = target(DXGI_FORMAT_D32_FLOAT, D3D11_USAGE_DEFAULT, D3D11_BIND_DEPTH_STENCIL, 0);
        ComPtr<ID3D11RenderTargetView> colorView;
        ComPtr<ID3D11DepthStencilView> depthView;
        require(m_device->CreateRenderTargetView(m_color.Get(), nullptr, &colorView), "making the target");
        require(m_device->CreateDepthStencilView(depth.Get(), nullptr, &depthView), "making the depth buffer");
        const std::array background{std::stof(words.at(1)), std::stof(words.at(2)), std::stof(words.at(3)), 1.0F};
        const D3D11_VIEWPORT viewport{0, 0, pictureSide, pictureSide, 0, 1};
        m_context->ClearRenderTargetView(colorView.Get(), background.data());
        m_context->ClearDepthStencilView(depthView.Get(), D3D11_CLEAR_DEPTH, 1, 0);
        m_context->OMSetRenderTargets(1, colorView.GetAddressOf(), depthView.Get());
        m_context->RSSetViewports(1, &viewport);
    }

    /// draw VERTICES SECOND_UVS INDICES CULL...: draws once for each CULL.
    void draw(const Words &words)
    {
        for (size_t i = 4; i < words.size(); ++i) {
            setCulling(words[i]);
            drawMesh(readAll(words[1]), readAll(words[2]), readAll(words[3]));
        }
    }

    /// save OUTPUT: ends the picture, and writes its rows of RGBA.
    void save(const Words &words)
    {
        const auto copy = target(DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ);
        D3D11_MAPPED_SUBRESOURCE mapped{};
        m_context->CopyResource(copy.Get(), m_color.Get());
        require(m_context->Map(copy.Get(), 0, D3D11_MAP_READ, 0, &mapped), "reading the picture");
        writeAll(words.at(1), mapped.pData, size_t(mapped.RowPitch) * pictureSide);
        m_context->Unmap(copy.Get(), 0);
        m_context->ClearState();
    }

private:
    ComPtr<ID3D11Texture2D> target(DXGI_FORMAT format, D3D11_USAGE usage, UINT binding, UINT access) const
    {
        return texture({pictureSide, pictureSide, 1, 1, format, {1, 0}, usage, binding, access});
    }

    /// By a name such as "linearRepeat" or "nearestMirrorClamp". Any other repeats and is trilinear.
    ComPtr<ID3D11SamplerState> sampler(const std::string &name) const
    {
        const auto modeAt = [&](size_t at) {
            const std::string word = at < name.size() ? name.substr(at) : std::string();
            return word.starts_with("Clamp")    ? D3D11_TEXTURE_ADDRESS_CLAMP
                   : word.starts_with("Mirror") ? D3D11_TEXTURE_ADDRESS_MIRROR
                                                : D3D11_TEXTURE_ADDRESS_WRAP;
        };
        const D3D11_SAMPLER_DESC sampling{name.starts_with("nearest") ? D3D11_FILTER_MIN_MAG_MIP_POINT
                                                                      : D3D11_FILTER_MIN_MAG_MIP_LINEAR,
                                          modeAt(name.find_first_of("RCM")),
                                          modeAt(name.find_last_of("RCM")),
                                          D3D11_TEXTURE_ADDRESS_WRAP,
                                          0,
                                          1,
                                          D3D11_COMPARISON_NEVER,
                                          {},
                                          0,
                                          D3D11_FLOAT32_MAX};
        ComPtr<ID3D11SamplerState> made;
        require(m_device->CreateSamplerState(&sampling, &made), "making a sampler");
        return made;
    }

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

    void drawMesh(const std::string &vertexData, const std::string &secondUvData,
                  const std::string &indexData) const
    {
        const auto vertices = buffer(vertexData.data(), vertexData.size(), D3D11_BIND_VERTEX_BUFFER);
        const auto indices = buffer(indexData.data(), indexData.size(), D3D11_BIND_INDEX_BUFFER);
        const UINT offset = 0;
        m_context->IASetVertexBuffers(0, 1, vertices.GetAddressOf(), &vertexBytes, &offset);
        const auto secondUvs = buffer(secondUvData.data(), secondUvData.size(), D3D11_BIND_VERTEX_BUFFER);
        m_context->IASetVertexBuffers(1, 1, secondUvs.GetAddressOf(), &uvBytes, &offset);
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

    void bindResources(const std::string &code, bool isVertex) const
    {
        ComPtr<ID3D11ShaderReflection> shader;
        require(D3DReflect(code.data(), code.size(), IID_ID3D11ShaderReflection, &shader), "reflection");
        D3D11_SHADER_INPUT_BIND_DESC resource{.ReturnType = D3D_RETURN_TYPE_FLOAT};
        for (UINT i = 0; SUCCEEDED(shader->GetResourceBindingDesc(i, &resource)); ++i) {
            if (resource.Type == D3D_SIT_TEXTURE) {
                (m_context.Get()
                     ->*(isVertex ? &ID3D11DeviceContext::VSSetShaderResources
                                  : &ID3D11DeviceContext::PSSetShaderResources))(
                    resource.BindPoint, 1, m_textures.at(resource.Name).GetAddressOf());
            } else if (resource.Type == D3D_SIT_SAMPLER) {
                (m_context.Get()
                     ->*(isVertex ? &ID3D11DeviceContext::VSSetSamplers : &ID3D11DeviceContext::PSSetSamplers))(
                    resource.BindPoint, 1, sampler(resource.Name).GetAddressOf());
            } else if (resource.Type == D3D_SIT_CBUFFER) {
                const auto filled = constants(*shader->GetConstantBufferByName(resource.Name));
                m_context->VSSetConstantBuffers(resource.BindPoint, 1, filled.GetAddressOf());
                m_context->PSSetConstantBuffers(resource.BindPoint, 1, filled.GetAddressOf());
            }
        }
    }

    ComPtr<ID3D11Device> m_device;
    ComPtr<ID3D11DeviceContext> m_context;
    ComPtr<ID3D11Texture2D> m_color;
    std::map<std::string, std::vector<float>> m_uniforms;
    std::map<std::string, ComPtr<ID3D11ShaderResourceView>> m_textures;
};

} // namespace

int main()
{
    CoInitializeEx(nullptr, COINIT_MULTITHREADED);
    serveLines([](const Words &words) -> std::string {
        static const std::map<std::string, void (Painter::*)(const Words &)> steps{
            {"uniform", &Painter::setUniform}, {"texture", &Painter::setTexture}, {"floats", &Painter::setFloats},
            {"state", &Painter::setState},     {"program", &Painter::setProgram}, {"clear", &Painter::clear},
            {"draw", &Painter::draw},          {"save", &Painter::save}};
        try {
            static Painter painter;
            (painter.*steps.at(words.at(0)))(words);
            return "done";
        } catch (const std::exception &error) {
            return error.what();
        }
    });
}
