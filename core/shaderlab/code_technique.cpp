#include "core/shaderlab/code_technique.h"

#include "core/language/hlsl_globals.h"
#include "core/language/lowering/lowering.h"
#include "core/language/printer.h"
#include "core/language/vertex_variants.h"
#include "core/shaderlab/checked_pass.h"
#include "core/shaderlab/engine_values.h"
#include "core/shaderlab/pass_state.h"
#include "core/shading/library.h"

#include <QJsonArray>

namespace glint::unity {
namespace {

using language::Base;
using language::Declaration;
using language::Dialect;
using language::Numbers;
using language::Usage;

/// Lowers and prints one pass.
class CodePrinter
{
public:
    CodePrinter(const ProgramKey &key, const CheckedPass &checked, const Dialect &dialect)
        : m_key(key), m_checked(checked), m_unit(shaderLibrary().prelude), m_names(dialect)
    {
    }

    Pass print(bool isOneFile)
    {
        const Declaration &carried = m_checked.entry("GlintCarried");
        const QList<const Declaration *> vertexRoots{
            &m_checked.entry("GlintMesh"), &carried,
            m_unit.include(&m_atVertices.of(m_checked.entry("glintVertex")))};
        const QList<const Declaration *> pixelRoots{&carried, m_unit.include(&m_checked.entry("glintPixel"))};
        lower(m_unit, m_names.dialect(), {m_key.code->file});
        for (const Declaration *root : vertexRoots + pixelRoots)
            m_names.addExact(*root);
        const Usage inVertex(vertexRoots);
        const Usage inPixel(pixelRoots);
        const Usage inBoth(vertexRoots + pixelRoots);
        // The engine's uniforms come first, and so keep their names.
        for (const bool isOfUser : {false, true}) {
            for (const Declaration *declared : inBoth.globals()) {
                if (declared->isExternal)
                    m_names.addExact(*declared);
                else if (declared->kind == Declaration::Kind::Uniform && declared->isOfEffect == isOfUser)
                    addUniform(*declared, inVertex.has(*declared), inPixel.has(*declared));
            }
        }
        // Direct3D would pack a number into the end of an array of short vectors, where no other API does.
        std::ranges::stable_partition(m_pass.uniforms,
                                      [](const Uniform &uniform) { return uniform.type.length == 0; });
        for (const Declaration *declared : inBoth.globals())
            m_names.addGlobal(*declared);
        m_pass.code = {isOneFile ? QString() : language::print(inVertex, m_names),
                       language::print(isOneFile ? inBoth : inPixel, m_names)};
        m_pass.traits.entries = {vertexRoots.last()->name, pixelRoots.last()->name};
        m_pass.traits.discards = inBoth.discards();
        describe(carried);
        return m_pass;
    }

private:
    void addUniform(const Declaration &declared, bool isInVertex, bool isInPixel)
    {
        m_names.addGlobal(declared);
        const CodeUniforms::Source source = m_checked.uniforms().sourceOf(declared);
        QString ownName = source.property ? source.property->name : writtenName(declared);
        if (source.source == UniformSource::Frame && ownName.endsWith("_TexelSize"))
            ownName = "glintScreenTexel";
        const Uniform uniform{m_names.of(declared),
                              ownName,
                              source.source,
                              declared.type,
                              m_names.of(declared.type),
                              language::commentText(declared.remarks.after),
                              source.property,
                              isInVertex,
                              isInPixel};
        if (!source.constant.isEmpty())
            m_constants.insert(uniform.name, source.constant);
        m_pass.traits.usesTime |= ownName == "_Time";
        if (declared.type.isTexture())
            m_pass.resources.append({uniform,
                                     declared.type.base == Base::Cube ? TextureKind::Cube : TextureKind::Flat,
                                     source.sampler, m_key.textures.value(ownName).isSrgb});
        else
            m_pass.uniforms.append(uniform);
    }

    void describe(const Declaration &carried)
    {
        const Entries &entries = m_checked.entries();
        m_pass.role = m_key.role;
        m_pass.traits.key = m_key;
        m_pass.traits.writesDepth = entries.writesDepth;
        for (const auto &member : carried.parts)
            m_pass.traits.varyings.append(
                {m_names.of(*member), m_names.of(member->type), entries.flatVaryings.contains(member->name)});
        for (const AttributeKind &kind : attributeKinds()) {
            if (entries.attributes.contains(kind.attribute))
                m_pass.inputs.append({kind.name, kind.attribute, m_names.of(language::floatType(kind.size))});
        }
        m_pass.givenValues = [constants = m_constants](const Placement &placement) {
            UniformValues values = objectUniforms(placement.worldFromPart);
            values.insert(constants);
            return values;
        };
    }

    const ProgramKey &m_key;
    const CheckedPass &m_checked;
    language::VertexVariants m_atVertices{language::VertexVariants::Use::Shader};
    language::Unit m_unit;
    language::Names m_names;
    UniformValues m_constants;
    Pass m_pass;
};

Pass forLight(Pass pass, qsizetype light)
{
    pass.addsLight = true;
    // Two programs need not agree on a depth to its last bit.
    pass.stateFor = [stated = pass.stateFor](const Look &look) {
        PassState state = stated(look);
        state.offset.steps -= state.depthTest == DepthTest::LessOrEqual ? 2 : 0;
        return state;
    };
    pass.givenValues = [others = pass.givenValues, light](const Placement &placement) {
        UniformValues values = others(placement);
        values["glintAddedLight"] = {double(light)};
        return values;
    };
    return pass;
}

} // namespace

Result<Technique> buildCodeTechnique(const ProgramKey &key, const Dialect &dialect, bool isOneFile)
{
    return attempt([&] {
        const ShaderPasses shader = passesOf(*key.code);
        Technique technique{key.code->file};
        for (const CodePass &source : shader.passes) {
            const auto build = [&](LightType light) {
                Pass pass = CodePrinter(key, CheckedPass(key, shader, source, light), dialect).print(isOneFile);
                pass.name =
                    technique.passes.isEmpty() ? QString() : QString("Pass%1").arg(technique.passes.size() + 1);
                pass.stateFor = [commands = source.commands, file = source.at.file](const Look &look) {
                    return stateSetBy(commands, file, look.values);
                };
                return pass;
            };
            if (source.kind == (key.role == PassRole::Color ? CodePass::Kind::Main : CodePass::Kind::Shadow))
                technique.passes.append(build(LightType::Directional));
            QMap<LightType, Pass> byLight;
            for (qsizetype i = 1;
                 source.kind == CodePass::Kind::PerLight && key.role == PassRole::Color && i < key.lights.size();
                 ++i) {
                const LightType type = key.lights[i].type;
                technique.passes.append(
                    forLight(byLight.contains(type) ? byLight[type] : byLight[type] = build(type), i));
            }
        }
        return technique;
    });
}

QJsonObject codeTemplateData(const Pass &pass)
{
    const auto declared = [](const Uniform &uniform) {
        const QString length = uniform.type.length > 0 ? QString("[%1]").arg(uniform.type.length) : QString();
        return QJsonObject{
            {"name", uniform.name},         {"declaration", uniform.typeName + ' ' + uniform.name + length},
            {"comment", uniform.comment},   {"inVertex", uniform.isInVertex},
            {"inPixel", uniform.isInPixel}, {"isCube", uniform.type.base == Base::Cube}};
    };
    QJsonArray uniforms;
    QJsonArray textures;
    QJsonArray inputs;
    QJsonArray varyings;
    std::ranges::transform(pass.uniforms, std::back_inserter(uniforms), declared);
    std::ranges::transform(pass.resources, std::back_inserter(textures), declared);
    for (const VertexInput &input : pass.inputs) {
        const AttributeKind &kind = attributeKinds()[int(input.attribute)];
        inputs.append(QJsonObject{
            {"name", input.name}, {"type", input.typeName}, {"member", kind.name}, {"semantic", kind.semantic}});
    }
    for (const PrintedMember &varying : pass.traits.varyings) {
        varyings.append(QJsonObject{{"name", varying.name},
                                    {"type", varying.typeName},
                                    {"isFlat", varying.isFlat},
                                    {"between", "glintBetween" + QString::number(varyings.size())}});
    }
    return {{"uniforms", uniforms},
            {"textures", textures},
            {"inputs", inputs},
            {"varyings", varyings},
            {"vertexCode", pass.code.vertex},
            {"pixelCode", pass.code.pixel},
            {"vertexEntry", pass.traits.entries[0]},
            {"pixelEntry", pass.traits.entries[1]},
            {"writesDepth", pass.traits.writesDepth},
            {"casts", pass.role == PassRole::Shadow}};
}

Numbers outputUniform(const PassState &state, double exposure, double brightest)
{
    using enum BlendFactor;
    const BlendEquation equation = state.blending();
    // What multiplies the picture is no light, so it is not exposed.
    const bool multiplies =
        equation.source == DstColor || (equation.source == Zero && equation.destination != Zero);
    return {multiplies ? 1 : exposure, brightest, state.blend == Blend::Off ? 1.0 : 0.0, 0};
}

} // namespace glint::unity
