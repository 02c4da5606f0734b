#include "core/conversion/effect_properties.h"

#include "core/language/building.h"
#include "core/language/conversions.h"
#include "core/language/hlsl_globals.h"
#include "core/language/tiling.h"
#include "core/shading/library.h"
#include "core/unity/attributes.h"
#include "core/unity/running.h"
#include "core/unity/writing.h"

namespace glint::unity {
namespace {

using language::Declaration;
using language::Expression;
using Kind = Expression::Kind;

constexpr QLatin1StringView tilingEnding("_Tiling");

/// The read under whatever is done to each texel.
const Expression *readUnder(const Expression &e)
{
    const bool isFinisher = e.kind == Kind::Call && e.declaration->name == "glintImportedNormal";
    return isFinisher ? e.operands.data() : e.kind == Kind::Sample ? &e : nullptr;
}

/// For code that Glint generates, which passes every value through a float4.
void dropPadding(Expression &e)
{
    const auto isPadding = [](const Expression &call) {
        return call.kind == Kind::Call && call.declaration->name == "glintPadded";
    };
    const bool cuts = e.kind == Kind::Cast || (e.kind == Kind::Swizzle && QString("xyzw").startsWith(e.text));
    if (cuts && isPadding(e.operands[0]) && e.operands[0].operands[0].type == e.type)
        e = Expression(e.operands[0].operands[0]);
    else if (isPadding(e) && e.operands[0].type == e.type)
        e = Expression(e.operands[0]);
}

} // namespace

EffectProperties::EffectProperties(const UnityLink &link, ColorSpace space)
    : m_link(link), m_values(valuesForCode(link, space))
{
    m_hasTilingRows = std::ranges::any_of(m_values.effect.properties, [&](const Property &slot) {
        const Texture texture = m_values.texture(slot.name);
        return texture.scale != glm::dvec2(1) || texture.offset != glm::dvec2(0);
    });
}

const Declaration &EffectProperties::uniformNamed(const QString &name, const language::Type &type)
{
    if (const auto known = std::ranges::find(m_uniforms, name, &Declaration::name); known != m_uniforms.end())
        return *known;
    Declaration &uniform = m_uniforms.emplace_back(Declaration::Kind::Uniform, name);
    uniform.type = type;
    return uniform;
}

bool EffectProperties::isRead(const QString &name) const
{
    return std::ranges::contains(m_uniforms, name, &Declaration::name);
}

void EffectProperties::rebind(language::Module &module, const CodeUniforms &uniforms)
{
    for (const auto &tiling : module.declarations) {
        if (m_hasTilingRows || tiling->kind != Declaration::Kind::Uniform
            || uniforms.sourceOf(*tiling).source != UniformSource::Tiling)
            continue;
        for (const auto &declared : module.declarations)
            editEach(*declared, [&](Expression &e) { e = withoutTiling(std::move(e), *tiling); });
    }
    const auto edit = [&](Expression &e) {
        dropPadding(e);
        if (e.kind == Kind::Name && e.declaration->kind == Declaration::Kind::Uniform) {
            rebindValue(e, uniforms.sourceOf(*e.declaration));
        } else if (e.kind == Kind::Sample) {
            if (const std::optional<Property> property = uniforms.sourceOf(*e.declaration).property)
                e.declaration = &uniformNamed(property->name, e.declaration->type);
        } else if (e.kind == Kind::Call && e.declaration->name.contains("Unpack")
                   && e.declaration->name.contains("Normal")) {
            if (const Expression *read = e.operands.empty() ? nullptr : readUnder(e.operands[0]))
                m_normalMaps.insert(read->declaration->name);
        }
    };
    for (const auto &declared : module.declarations)
        editEach(*declared, edit);
}

void EffectProperties::rebindValue(Expression &name, const CodeUniforms::Source &source)
{
    const language::Type type = name.type;
    const QString written = language::writtenName(*name.declaration);
    const auto become = [&](Expression value) {
        const language::Position at = name.at;
        name = converted(std::move(value), type);
        name.at = at;
    };
    const auto uniform = [&](const QString &called, int size = 4) {
        return nameOf(uniformNamed(called, language::floatType(size)));
    };
    if (written == "_Time") {
        become(uniform(written));
    } else if (written == "glintTunedNumber") {
        become(literal(language::floatType(), {std::get<double>(m_values.values[written])}));
    } else if (!type.isPlain()) {
        reject(language::placeOf({}, name.at),
               QString("only a script sets %1, and an effect has no property of that type").arg(written));
    } else if (source.source == UniformSource::Given && source.constant.size() == 4) {
        become(literal(language::floatType(4), source.constant));
    } else if (source.source == UniformSource::Tiling) {
        become(m_hasTilingRows ? uniform(source.property->name + tilingEnding)
                               : literal(language::floatType(4), {1, 1, 0, 0}));
    } else if (source.source == UniformSource::TexelSize) {
        uniformNamed(source.property->name, {language::Base::Texture});
        become(uniform(source.property->name + "_TexelSize"));
    } else if (source.property) {
        become(uniform(
            written, std::holds_alternative<double>(m_values.values.value(written, source.property->defaultValue))
                         ? 1
                         : 4));
    }
}

Property EffectProperties::declared(const Property &row) const
{
    static const QStringList kept{"HDR",           "IntRange",        "PowerSlider", "Logarithmic",
                                  "NoScaleOffset", "HideInInspector", "Header",      "Space"};
    Property property = row;
    property.attributes.removeIf([](const Attribute &attribute) { return !kept.contains(attribute.name); });
    const auto addIf = [&](bool holds, const Attribute &attribute) {
        if (holds && !property.has(attribute.name))
            property.attributes.append(attribute);
    };
    addIf(row.has("Toggle") && row.type != PropertyType::Texture, {"Toggle"});
    if (const auto *texture = std::get_if<Texture>(&m_values.values.find(row.name).value())) {
        const Property *slot = m_values.effect.property(row.name);
        const bool isNormalMap = texture->isSet() ? slot && slot->has("Normal")
                                                  : row.unsetColor == Color(0.5, 0.5, 1, 1) || row.has("Normal")
                                                        || m_normalMaps.contains(row.name);
        property.textureKind = declaredType(row, {}) == "Cube" ? TextureKind::Cube : TextureKind::Flat;
        addIf(isNormalMap, {"Normal"});
        addIf(m_hasTilingRows, {"NoScaleOffset"});
        return property;
    }
    property.defaultValue = m_values.values[row.name];
    if (const std::optional<CodeExponent> &exponent = m_link.facts->exponent;
        exponent && exponent->property == row.name) {
        addIf(exponent->isPropertyTimes(1), {"Role", {"Exponent"}});
        addIf(exponent->isPropertyTimes(128), {"Role", {"Shininess"}});
    }
    // A name such as _Glossiness says what a value means only if that runs from 0 to 1.
    const bool isShare = row.type == PropertyType::Range && row.slider.max <= 1;
    addIf(!isShare && QList{Role::Smoothness, Role::Roughness, Role::Shininess}.contains(roleOf(property)),
          {"Role", {"None"}});
    return property;
}

QString EffectProperties::block(const QList<Role> &working) const
{
    QList<Property> rows;
    for (const Property &row : m_link.properties) {
        if (isRead(row.name))
            rows.append(declared(row));
        if (isRead(row.name + tilingEnding)) {
            const Texture texture = m_values.texture(row.name);
            rows.append({.name = row.name + tilingEnding,
                         .label = row.label + ": tiling and offset",
                         .type = PropertyType::Vector,
                         .defaultValue = glm::dvec4(texture.scale, texture.offset)});
        }
    }
    // An effect that is opened by itself has only lamps around it.
    if (isRead(lampSwitchName))
        rows.append({.name = lampSwitchName,
                     .label = "Lit by lamps too",
                     .defaultValue = 1.0,
                     .attributes = {{"Toggle"}}});
    for (const Property &usual : shaderLibrary().surfaceProperties) {
        if (isRead(usual.name) || working.contains(roleOf(usual)))
            continue;
        rows.append(usual);
        rows.last().attributes.removeIf([](const Attribute &attribute) { return !attribute.arguments.isEmpty(); });
        rows.last().attributes.append({"HideInInspector"});
    }
    QString text = "Properties {\n";
    for (const Property &row : std::as_const(rows))
        text += "    " + plainDeclaration(row) + '\n';
    return text + "}\n";
}

QMap<QString, Value> EffectProperties::values() const
{
    QMap<QString, Value> values;
    if (isRead(lampSwitchName))
        values.insert(lampSwitchName, 0.0);
    for (const Property &slot : m_values.effect.properties) {
        Texture texture = m_values.texture(slot.name);
        texture.scale = glm::dvec2(1);
        texture.offset = glm::dvec2(0);
        if (isRead(slot.name) && texture.isSet())
            values.insert(slot.name, texture);
    }
    return values;
}

} // namespace glint::unity
