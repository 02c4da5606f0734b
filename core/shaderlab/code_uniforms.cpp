#include "core/shaderlab/code_uniforms.h"

#include "core/language/hlsl_globals.h"
#include "core/shading/library.h"

namespace glint::unity {
namespace {

using language::Declaration;
using language::Numbers;

bool isEngines(const Declaration &uniform)
{
    return uniform.name.startsWith("glint") || uniform.at.file.endsWith("shaders/unity/engine.hlsl")
           || (language::isInLibrary(uniform.at) && uniform.at.file.endsWith("/given.hlsl"));
}

Property scriptValue(const QString &name, const language::Type &type, Numbers start)
{
    Property property{.name = name, .label = name};
    if (type.size == 1) {
        property.defaultValue = start.isEmpty() ? 0 : start[0];
        return property;
    }
    const bool isColor = type.size > 2 && name.contains("Col", Qt::CaseInsensitive) && start.isEmpty();
    start.resize(4, 0);
    property.type = isColor ? PropertyType::Color : PropertyType::Vector;
    property.defaultValue = glm::dvec4(start[0], start[1], start[2], start[3]);
    return property;
}

/// Unity reads a sampler's state from words in its name: "my_point_clamp_sampler".
std::optional<Sampler> samplerSpeltBy(const QString &name)
{
    const QString words = name.toLower();
    if (!words.contains("point") && !words.contains("linear"))
        return std::nullopt;
    const Wrap wrap = words.contains("clamp")    ? Wrap::Clamp
                      : words.contains("mirror") ? Wrap::Mirror
                                                 : Wrap::Repeat;
    return Sampler{{wrap, wrap}, words.contains("point") ? Filter::Nearest : Filter::Linear};
}

} // namespace

QString CodeUniforms::readerOf(const QString &texture) const
{
    static const QHash<QString, QString> readers{
        {"unity_SpecCube0", "glintProbe"},           {"unity_SpecCube1", "glintProbe"},
        {"_CameraDepthTexture", "glintDepth"},       {"_LastCameraDepthTexture", "glintDepth"},
        {"_CameraOpaqueTexture", "glintBehind"},     {"_CameraColorTexture", "glintBehind"},
        {"_LightTexture0", "glintLightTexture"},     {"_LightTextureB0", "glintFalloffTexture"},
        {"_ShadowMapTexture", "glintShadowTexture"}, {"unity_Lightmap", "glintNothing"},
        {"unity_LightmapInd", "glintNothing"},       {"unity_ShadowMask", "glintNothing"}};
    return m_shader.grabTextures.contains(texture) ? "glintBehind" : readers.value(texture);
}

QStringList CodeUniforms::readersOf(const QList<language::Token> &code) const
{
    QStringList names{"glintImportedNormal"};
    for (const language::Token &token : code) {
        if (const QString reader = token.kind == language::Token::Kind::Name ? readerOf(token.text) : QString();
            !reader.isEmpty())
            names.append(reader);
    }
    return names;
}

language::CheckOptions CodeUniforms::checkOptions(language::Scope imports)
{
    return {.imports = std::move(imports),
            .prelude = &shaderLibrary().prelude,
            .describe = std::bind_front(&CodeUniforms::describe, this),
            .withSampler = std::bind_front(&CodeUniforms::withSampler, this),
            .texelSizeOf = std::bind_front(&CodeUniforms::texelSizeOf, this)};
}

const Property *CodeUniforms::propertyNamed(const QString &name) const
{
    const auto found = std::ranges::find(m_shader.properties, name, &Property::name);
    return found == m_shader.properties.end() ? nullptr : &*found;
}

void CodeUniforms::describe(Declaration &uniform, const Numbers &start)
{
    if (uniform.type.isTexture()) {
        describeTexture(uniform);
        return;
    }
    const Source source = sourceOfValue(uniform, start);
    if (source.source == UniformSource::Value && source.property->type == PropertyType::Range)
        uniform.slider = std::minmax(source.property->slider.min, source.property->slider.max);
    m_sources.insert(&uniform, source);
}

void CodeUniforms::describeTexture(Declaration &texture)
{
    language::Sampling &sampling = texture.sampling;
    sampling = {.sampler = "linearClamp", .isBound = true, .reader = readerOf(texture.name)};
    if (isEngines(texture) || !sampling.reader.isEmpty() || texture.type.base == language::Base::Sampler) {
        m_sources.insert(&texture, {.sampler = {.wrap = {Wrap::Clamp, Wrap::Clamp}}});
        return;
    }
    const Property *declared = propertyNamed(texture.name);
    const bool isOfScript = !declared || declared->type != PropertyType::Texture;
    Property property = isOfScript ? Property{.name = texture.name,
                                              .label = texture.name,
                                              .type = PropertyType::Texture,
                                              .defaultValue = Texture(),
                                              .unsetColor = Color(0.5)}
                                   : *declared;
    property.textureKind = texture.type.base == language::Base::Cube ? TextureKind::Cube : TextureKind::Flat;
    if (isOfScript)
        m_scriptTextures.insert(property.name, property);
    const bool isBump = property.unsetColor == Color(0.5, 0.5, 1, 1);
    const Color unset = isBump ? property.unsetColor : workingColor(property.unsetColor, m_key.colorSpace);
    const BoundTexture bound = m_key.textures.value(texture.name);
    sampling = {.sampler = samplerName(bound.sampler),
                .isBound = m_key.textures.contains(texture.name),
                .flipsGreen = bound.flipsGreen,
                .unset = {unset.r, unset.g, unset.b, unset.a},
                .finisher = bound.isImportedNormal ? "glintImportedNormal" : ""};
    m_sources.insert(&texture, {UniformSource::Value, property, isOfScript, {}, bound.sampler});
}

CodeUniforms::Source CodeUniforms::sourceOfValue(const Declaration &uniform, const Numbers &start) const
{
    static const QStringList ofDraw{"unity_ObjectToWorld", "unity_WorldToObject", "unity_WorldTransformParams",
                                    "glintAddedLight", "glintOutput"};
    const QString name = language::writtenName(uniform);
    if (name == "glintTunedNumber")
        return {UniformSource::Value, Property{.name = name, .defaultValue = 0.0}};
    if (isEngines(uniform))
        return {ofDraw.contains(name) ? UniformSource::Given : UniformSource::Frame};
    if (const Property *property = propertyNamed(name); property && property->type != PropertyType::Texture)
        return {UniformSource::Value, *property};

    const QString owner = name.section('_', 0, -2);
    const QString part = name.section('_', -1);
    const Property *texture =
        m_scriptTextures.contains(owner) ? &*m_scriptTextures.find(owner) : propertyNamed(owner);
    if (texture && texture->type == PropertyType::Texture && (part == "ST" || part == "TexelSize"))
        return {part == "ST" ? UniformSource::Tiling : UniformSource::TexelSize, *texture};
    if (part == "TexelSize" && !readerOf(owner).isEmpty())
        return {UniformSource::Frame}; // of the screen
    if (part == "ST" || part == "HDR" || part == "TexelSize")
        return {.source = UniformSource::Given,
                .constant = part == "TexelSize" ? Numbers{1, 1, 1, 1} : Numbers{1, 1, 0, 0}};
    if (uniform.type.isPlain())
        return {UniformSource::Value, scriptValue(name, uniform.type, start), true};

    Numbers identity(uniform.type.numberCount(), 0);
    for (int i = 0; uniform.type.isOneMatrix() && i < std::min(uniform.type.size, uniform.type.width()); ++i)
        identity[(i * uniform.type.size) + i] = 1;
    return {.source = UniformSource::Given, .isOfScript = true, .constant = identity};
}

const Declaration &CodeUniforms::withSampler(const Declaration &texture, const QString &sampler)
{
    Source source = sourceOf(texture);
    const QString owner = sampler.startsWith("sampler") ? sampler.sliced(7) : QString();
    const Sampler wanted = propertyNamed(owner) || owner == texture.name
                               ? m_key.textures.value(owner).sampler
                               : samplerSpeltBy(sampler).value_or(source.sampler);
    if (!source.property || wanted == source.sampler)
        return texture; // NOLINT(bugprone-return-const-ref-from-parameter): the module holds it
    const QString name = texture.name + '_' + samplerName(wanted);
    if (const auto known = std::ranges::find(m_made, name, &Declaration::name); known != m_made.end())
        return *known;
    Declaration &paired = m_made.emplace_back(Declaration::Kind::Uniform, name);
    paired.type = texture.type;
    paired.sampling = texture.sampling;
    paired.sampling.sampler = samplerName(wanted);
    source.sampler = wanted;
    m_sources.insert(&paired, source);
    return paired;
}

const Declaration &CodeUniforms::texelSizeOf(const Declaration &texture)
{
    const QString name = '$' + texture.name + "_TexelSize";
    if (const auto known = std::ranges::find(m_made, name, &Declaration::name); known != m_made.end())
        return *known;
    Declaration &size = m_made.emplace_back(Declaration::Kind::Uniform, name);
    size.type = language::floatType(4);
    describe(size, {});
    return size;
}

} // namespace glint::unity
