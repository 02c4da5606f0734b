#include "core/shading/program.h"

#include "core/language/mirroring.h"
#include "core/language/printer.h"
#include "core/scene/fields.h"
#include "core/shading/effects.h"
#include "core/shading/library.h"
#include "core/shading/templates.h"

#include "core/language/lowering/lowering.h"
#include "core/language/vertex_variants.h"
#include <QJsonArray>

namespace glint {
namespace {

using namespace language;

using DeclarationList = QList<const Declaration *>;

template<class Owner, class Enum>
QString choiceName(const QString &field, Enum value)
{
    return fieldOf<Owner>(field)->property.choices[int(value)].name;
}

QJsonArray toJson(const QList<Uniform> &uniforms)
{
    QJsonArray all;
    for (const Uniform &uniform : uniforms) {
        const QString suffix = uniform.type.length > 0 ? QString("[%1]").arg(uniform.type.length) : QString();
        all.append(QJsonObject{{"name", uniform.name},
                               {"source", uniform.source},
                               {"declaration", uniform.typeName + ' ' + uniform.name + suffix},
                               {"comment", uniform.comment.isEmpty() ? QString() : " // " + uniform.comment},
                               {"isProperty", uniform.property.has_value()},
                               {"inVertex", uniform.isInVertex},
                               {"inPixel", uniform.isInPixel}});
    }
    return all;
}

bool hooksDependOnAxes(const Hooks &hooks)
{
    static const QStringList vectorNames{"position", "normal", "view", "tangent", "bitangent", "direction"};
    QSet<const Declaration *> worldVectors;
    for (const char *structure : {"Surface", "Light"}) {
        for (const auto &member : shaderLibrary().prelude[structure][0]->parts) {
            if (vectorNames.contains(member->name))
                worldVectors.insert(member.get());
        }
    }
    DeclarationList functions{hooks.surface, hooks.lighting, hooks.environment};
    functions.removeAll(nullptr);
    return dependsOnAxes(functions, worldVectors);
}

class Builder
{
public:
    Builder(const ProgramKey &key, const ProgramStyle &style)
        : m_key(key), m_style(style), m_effect(key.effectName, key.effectText, key.colorSpace, key.textures),
          m_litHooks(litHooks()), m_unit(shaderLibrary().prelude), m_names(style.dialect)
    {
    }

    Program build()
    {
        Program program{.data = switches()};
        m_host = parse(m_style.host, fillTemplate(m_style.host, program.data));
        m_hostScope = check(m_host, {hostImports(), &shaderLibrary().prelude, true});

        const DeclarationList vertexRoots = roots(m_style.vertexEntries);
        const DeclarationList pixelRoots = roots(m_style.pixelEntries);
        lower(m_unit, m_style.dialect, {m_key.effectName, fixedValues(), colors()});
        const Usage inVertex(vertexRoots);
        const Usage inPixel(pixelRoots);
        const Usage inBoth(vertexRoots + pixelRoots);
        addUniforms(program, inVertex, inPixel);
        for (const Declaration *declared : inBoth.globals()) {
            if (declared->isExternal)
                m_names.addExact(*declared);
            m_names.addGlobal(*declared);
        }

        const LineMarks marks = m_style.marksLines ? LineMarks::Effect : LineMarks::None;
        program.vertexCode = m_style.isOneFile ? QString() : print(inVertex, m_names, marks);
        program.pixelCode = print(m_style.isOneFile ? inBoth : inPixel, m_names, marks);
        program.discards = inPixel.discards();
        program.data["vertexCode"] = program.vertexCode.trimmed();
        program.data["pixelCode"] = program.pixelCode.trimmed();
        program.data["uniforms"] = toJson(program.uniforms);
        program.data["textures"] = toJson(program.textures);
        program.data["varyings"] = varyings();
        program.data["surface"] = surfaceMembers(inBoth);
        program.data["hasNormalMap"] = std::ranges::any_of(
            program.textures, [](const Uniform &texture) { return texture.property.value().has("Normal"); });
        program.data["usesTime"] = inBoth.has(*m_effect.uniforms()["_Time"][0]);
        program.data["discards"] = program.discards;
        program.data["dependsOnAxes"] = hooksDependOnAxes(m_effect.hooks());
        return program;
    }

private:
    bool isPerVertex() const { return m_key.shading == ShadingRate::Vertex; }

    Hooks litHooks()
    {
        Hooks hooks = m_effect.hooks();
        for (const Declaration **hook : {&hooks.surface, &hooks.lighting, &hooks.environment}) {
            if (*hook && isPerVertex())
                *hook = &m_vertexVariants.of(**hook);
        }
        return hooks;
    }

    FixedValues fixedValues() const
    {
        FixedValues values;
        for (const Property &property : m_effect.properties()) {
            if (m_key.waitingValues.contains(property.name)
                && !m_key.textures.contains(property.attribute("Needs")->arguments.value(0)))
                values.insert(m_effect.uniforms()[property.name][0], m_key.waitingValues[property.name]);
        }
        return values;
    }

    QSet<const Declaration *> colors() const
    {
        QSet<const Declaration *> uniforms;
        for (const Property &property : m_effect.properties()) {
            if (property.type == PropertyType::Color || property.isSrgb())
                uniforms.insert(m_effect.uniforms()[property.name][0]);
        }
        return uniforms;
    }

    /// Which members of Surface the effect has any use for.
    QJsonObject membersRead() const
    {
        DeclarationList hooks{m_effect.hooks().surface, m_litHooks.surface, m_litHooks.lighting,
                              m_litHooks.environment};
        hooks.removeAll(nullptr);
        const Usage usage(hooks);
        QJsonObject reads;
        for (const auto &member : shaderLibrary().prelude["Surface"][0]->parts)
            reads[member->name] = usage.has(*member);
        return reads;
    }

    /// Which of the surface's maps change anything.
    QJsonObject maps(bool areBound) const
    {
        QJsonObject used;
        for (const Property &original : shaderLibrary().surfaceProperties) {
            const Property &own = *std::ranges::find(m_effect.properties(), original.name, &Property::name);
            if (own.type == PropertyType::Texture)
                used[own.name] =
                    areBound && (m_key.textures.contains(own.name) || own.unsetColor != original.unsetColor);
        }
        return used;
    }

    QJsonArray stages() const
    {
        QJsonArray all{QJsonObject{{"name", "describeSurface"},
                                   {"comment", "The surface at a pixel, before any light falls on it."},
                                   {"hook", "surface"},
                                   {"maps", maps(true)},
                                   {"cutsOut", m_key.alphaMode == AlphaMode::Cutout}}};
        if (isPerVertex()) {
            all.append(QJsonObject{{"name", "describeVertex"},
                                   {"comment", "The surface at a vertex, where no map is read."},
                                   {"hook", "vertexSurface"},
                                   {"maps", maps(false)},
                                   {"cutsOut", false}});
        }
        return all;
    }

    QJsonObject switches() const
    {
        const QJsonObject reads = membersRead();
        const QJsonObject mapsUsed = maps(true);
        const bool hasMaps =
            std::ranges::any_of(mapsUsed.keys(), [&](const QString &name) { return mapsUsed[name].toBool(); });
        QJsonArray lights;
        for (const LightGroup &group : m_key.lights) {
            lights.append(QJsonObject{{"name", group.name()},
                                      {"type", choiceName<Light>("type", group.type)},
                                      {"falloff", choiceName<Light>("falloff", group.falloff)},
                                      {"count", group.count}});
        }
        const bool needsTangent =
            mapsUsed["_BumpMap"].toBool() || reads["tangent"].toBool() || reads["bitangent"].toBool();
        return {{"effect", commentText(effectLabel(m_key.effectName))},
                {"options", m_style.options},
                {"reads", reads},
                {"maps", mapsUsed},
                {"stages", stages()},
                {"needs", QJsonObject{{"uv", hasMaps || reads["uv"].toBool() || m_key.inspects},
                                      {"tangent", needsTangent},
                                      {"color", m_key.readsVertexColor}}},
                {"hooks", QJsonObject{{"surface", m_litHooks.surface != nullptr},
                                      {"environment", m_litHooks.environment != nullptr}}},
                {"perVertex", isPerVertex()},
                {"twoSided", m_key.twoSided},
                {"clampLighting", m_key.clampLighting},
                {"blends", m_key.alphaMode == AlphaMode::Blend},
                {"lights", lights},
                {"fog", choiceName<Fog>("mode", m_key.fog)},
                {"sky", m_key.hasSky},
                {"shadows", m_key.hasShadows},
                {"inspect", m_key.inspects},
                {"clamps", m_key.clamps},
                {"encodes", m_key.encodes}};
    }

    /// Of the effect the host sees only the hooks, so none of the effect's names can capture one of its own.
    Scope hostImports() const
    {
        Scope imports = shaderLibrary().prelude;
        imports.insert(shaderLibrary().sceneMaths);
        for (const Property &property : shaderLibrary().surfaceProperties)
            imports.insert(property.name, m_effect.uniforms()[property.name]);
        const QList<std::pair<QString, const Declaration *>> hooks{{"surface", m_effect.hooks().surface},
                                                                   {"vertexSurface", m_litHooks.surface},
                                                                   {"lighting", m_litHooks.lighting},
                                                                   {"environment", m_litHooks.environment}};
        for (const auto &[name, hook] : hooks) {
            if (hook)
                imports.insert(name, {hook});
        }
        return imports;
    }

    DeclarationList roots(const QStringList &entries)
    {
        DeclarationList found;
        for (const QString &name : QStringList{"Varyings"} + entries) {
            for (const Declaration *entry : m_hostScope.value(name, shaderLibrary().sceneMaths.value(name)))
                found.append(m_unit.include(entry));
        }
        for (const Declaration *root : std::as_const(found))
            m_names.addExact(*root);
        return found;
    }

    void addUniforms(Program &program, const Usage &inVertex, const Usage &inPixel)
    {
        const auto add = [&](const Declaration &declared, const std::optional<Property> &property) {
            if (!inVertex.has(declared) && !inPixel.has(declared))
                return;
            m_names.addGlobal(declared);
            (declared.type.isTexture() ? program.textures : program.uniforms)
                .append({m_names.of(declared), declared.name, declared.type, m_names.of(declared.type),
                         commentText(declared.remarks.after), property, inVertex.has(declared),
                         inPixel.has(declared)});
        };
        for (const Property &property : m_effect.properties()) {
            const Declaration &declared = *m_effect.uniforms()[property.name][0];
            add(declared, property);
            if (declared.sampling.tiling)
                add(*declared.sampling.tiling, property);
        }
        add(*m_effect.uniforms()["_Time"][0], {});
        for (const auto &declared : m_host.declarations) {
            if (declared->kind == Declaration::Kind::Uniform)
                add(*declared, {});
        }
    }

    QJsonArray varyings() const
    {
        QJsonArray all;
        for (const auto &member : m_hostScope["Varyings"][0]->parts) {
            const QString name = m_names.of(*member);
            all.append(QJsonObject{{"name", name},
                                   {"type", m_names.of(member->type)},
                                   {"between", 'v' + name.first(1).toUpper() + name.sliced(1)}});
        }
        return all;
    }

    QJsonArray surfaceMembers(const Usage &usage) const
    {
        QJsonArray all;
        for (const Declaration *member : usage.membersOf(*shaderLibrary().prelude["Surface"][0]))
            all.append(QJsonObject{{"name", member->name}, {"type", m_names.of(member->type)}});
        return all;
    }

    const ProgramKey &m_key;
    const ProgramStyle &m_style;
    EffectCode m_effect;
    VertexVariants m_vertexVariants;
    Hooks m_litHooks; ///< Those of the stage where the lights are summed.
    Module m_host;
    Scope m_hostScope;
    Unit m_unit;
    Names m_names;
};

} // namespace

Result<Program> buildProgram(const ProgramKey &key, const ProgramStyle &style)
{
    return attempt([&] { return Builder(key, style).build(); });
}

} // namespace glint
