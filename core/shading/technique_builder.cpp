#include "core/shading/technique_builder.h"

#include "core/base/text.h"
#include "core/language/conversions.h"
#include "core/language/mirroring.h"
#include "core/language/printer.h"
#include "core/language/vertex_variants.h"
#include "core/language/writes.h"
#include "core/shading/library.h"
#include "core/shading/pass_outline.h"
#include "core/shading/template_data.h"
#include "core/shading/templates.h"

namespace glint {
namespace {

using namespace language;
using DeclarationList = QList<const Declaration *>;

Dialect dialectFor(const EffectPass &pass, const ProgramStyle &style)
{
    Dialect dialect = style.dialect;
    if (style.joinsPasses && !pass.name.isEmpty())
        dialect.prefix += pass.name + '_';
    return dialect;
}

/// Prints one pass: checks the host around the effect's hooks, lowers a copy of both, and names what is left.
class PassBuilder
{
public:
    PassBuilder(const SpecializedEffect &effect, const EffectPass &pass, const ProgramKey &key,
                const ProgramStyle &style)
        : m_effect(effect), m_code(effect.code()), m_source(pass), m_key(key), m_style(style),
          m_pass(outlinePass(effect, pass, key)), m_unit(shaderLibrary().prelude), m_names(dialectFor(pass, style))
    {
    }

    Pass build()
    {
        m_host = parse(m_style.host, fillTemplate(m_style.host, templateData(m_pass)));
        m_hostScope = check(m_host, {hostImports(), &shaderLibrary().prelude, true});
        for (const QString &name : std::as_const(m_pass.traits.surroundings)) {
            if (const Declaration *own = m_hostScope.value("host" + capitalized(name)).value(0))
                m_unit.replace(*shaderLibrary().surroundings[name][0], *own);
        }

        const DeclarationList vertexRoots = roots(QStringList{"VertexData", "moveVertex"} + m_style.vertexEntries);
        const DeclarationList pixelRoots = roots(m_style.pixelEntries);
        dropCallsWithoutHost();
        lower(m_unit, m_style.dialect, {m_key.effectName, m_effect.fixedValues(), colors()});
        const Usage inVertex(vertexRoots);
        const Usage inPixel(pixelRoots);
        const Usage inBoth(vertexRoots + pixelRoots);
        addUniforms(inVertex, inPixel);
        for (const Declaration *declared : inBoth.globals()) {
            if (declared->isExternal)
                m_names.addExact(*declared);
            m_names.addGlobal(*declared);
        }

        const LineMarks marks = m_style.marksLines ? LineMarks::Effect : LineMarks::None;
        m_pass.code.vertex = m_style.isOneFile ? QString() : print(inVertex, m_names, marks);
        m_pass.code.pixel = print(m_style.isOneFile ? inBoth : inPixel, m_names, marks);
        describeCode(inBoth);
        return m_pass;
    }

private:
    /// What the host does not define, such as the reflection of no sky, is black.
    void dropCallsWithoutHost()
    {
        for (Declaration *function : m_unit.declarations()) {
            editEach(*function, [](Expression &e) {
                if (e.kind != Expression::Kind::Call || e.declaration->isOfEffect
                    || !shaderLibrary().surroundings.contains(e.declaration->name))
                    return;
                bool writes = false;
                forEachExpression(e, [&](const Expression &inner) { writes |= !writesIn(inner).isEmpty(); });
                if (!writes)
                    e = fixedLiteral(e.type, {0, 0, 0});
            });
        }
    }

    QSet<const Declaration *> colors() const
    {
        QSet<const Declaration *> uniforms;
        for (const Property &property : m_code.properties()) {
            if (property.type == PropertyType::Color || holdsColors(property))
                uniforms.insert(m_code.uniforms()[property.name][0]);
        }
        return uniforms;
    }

    bool holdsColors(const Property &texture) const
    {
        return m_key.textures.contains(texture.name) ? m_key.textures[texture.name].isSrgb : texture.isSrgb();
    }

    /// Of the effect the host sees only the hooks, so none of the effect's names can capture one of its own.
    Scope hostImports()
    {
        Scope imports = shaderLibrary().prelude;
        imports.insert(shaderLibrary().sceneMaths);
        imports.insert("Surface", {&m_code.surface()});
        for (const Property &property : shaderLibrary().surfaceProperties)
            imports.insert(property.name, m_code.uniforms()[property.name]);
        for (const HookKind &kind : hookKinds()) {
            const Declaration *hook = m_source.hooks.*kind.slot;
            if (!hook || kind.slot == &Hooks::vertex)
                continue;
            imports.insert(kind.name, {hook});
            if (m_pass.traits.isPerVertex)
                imports.insert(kind.name + "AtVertex", {&m_litAtVertices.of(*hook)});
        }
        for (qsizetype i = 0; i < m_source.vertexHooks.size(); ++i)
            imports.insert(QString("vertex%1").arg(i), {&m_vertexHooks.of(*m_source.vertexHooks[i])});
        return imports;
    }

    DeclarationList roots(const QStringList &entries)
    {
        DeclarationList found;
        for (const QString &name : QStringList{"Varyings"} + entries) {
            for (const Declaration *entry : m_hostScope.value(name, shaderLibrary().sceneMaths.value(name)))
                found.append(m_unit.include(entry));
        }
        for (const Declaration *root : std::as_const(found)) {
            m_names.addExact(*root);
            m_pass.traits.entries.append(root->name);
        }
        return found;
    }

    void addUniforms(const Usage &inVertex, const Usage &inPixel)
    {
        const auto add = [&](const Declaration &declared, UniformSource source,
                             const std::optional<Property> &property) {
            if (!inVertex.has(declared) && !inPixel.has(declared))
                return;
            m_names.addGlobal(declared);
            const Uniform uniform{m_names.of(declared),
                                  declared.name,
                                  source,
                                  declared.type,
                                  m_names.of(declared.type),
                                  commentText(declared.remarks.after),
                                  property,
                                  inVertex.has(declared),
                                  inPixel.has(declared)};
            if (source == UniformSource::Value && property && property->type == PropertyType::Texture)
                m_pass.resources.append({uniform, property->textureKind,
                                         m_key.textures.value(property->name).sampler, holdsColors(*property)});
            else if (declared.type.isTexture())
                m_pass.resources.append({uniform, TextureKind::Flat, {.wrap = {Wrap::Clamp, Wrap::Clamp}}});
            else
                m_pass.uniforms.append(uniform);
        };
        for (const EffectUniforms::Entry &entry : m_code.uniformEntries())
            add(*entry.declaration, entry.source, entry.property);
        for (const auto &declared : m_host.declarations) {
            if (declared->kind == Declaration::Kind::Uniform)
                add(*declared, UniformSource::Frame, {});
        }
    }

    void describeCode(const Usage &usage)
    {
        const auto printed = [&](const Declaration &member) {
            return PrintedMember{m_names.of(member), m_names.of(member.type)};
        };
        PassTraits &traits = m_pass.traits;
        traits.surfaceType = m_names.of(m_code.surface());
        traits.discards = usage.discards();
        traits.usesTime = usage.has(*m_code.uniforms()["_Time"][0]);
        traits.dependsOnAxes = effectDependsOnAxes();
        for (const auto &member : m_hostScope["Varyings"][0]->parts)
            traits.varyings.append(printed(*member));
        for (const Declaration *member : usage.membersOf(m_code.surface())) {
            traits.surface.append(printed(*member));
            if (!m_code.standardMembers().contains(member))
                traits.ownMembers.append(printed(*member));
        }
        for (VertexInput &input : m_pass.inputs)
            input.typeName = m_names.of(floatType(attributeKinds()[int(input.attribute)].size));
    }

    bool effectDependsOnAxes() const
    {
        if (m_pass.traits.movesVertices() || !m_pass.traits.surroundings.isEmpty()
            || std::ranges::contains(m_pass.resources, TextureKind::Cube, &Resource::kind))
            return true;
        static const QStringList vectorNames{"position", "objectPosition", "normal",   "view",
                                             "tangent",  "bitangent",      "direction"};
        DeclarationList members = m_code.standardMembers();
        for (const auto &member : shaderLibrary().prelude["Light"][0]->parts)
            members.append(member.get());
        members.removeIf([](const Declaration *member) { return !vectorNames.contains(member->name); });
        return dependsOnAxes(m_source.hooks.ofSurface(), {members.begin(), members.end()});
    }

    const SpecializedEffect &m_effect;
    const EffectCode &m_code;
    const EffectPass &m_source;
    const ProgramKey &m_key;
    const ProgramStyle &m_style;
    Pass m_pass;
    VertexVariants m_litAtVertices;
    VertexVariants m_vertexHooks{VertexVariants::Use::Hook, m_key.effectName};
    Module m_host;
    Scope m_hostScope;
    Unit m_unit;
    Names m_names;
};

} // namespace

Result<Technique> buildTechnique(const ProgramKey &key, const ProgramStyle &style)
{
    return attempt([&] {
        const SpecializedEffect effect(key);
        Technique technique{key.effectName};
        for (const EffectPass &pass : effect.passes()) {
            const bool casts = pass.name.isEmpty() && pass.state.blend == Blend::Off && pass.state.writesColor;
            if (key.role == PassRole::Color || casts)
                technique.passes.append(PassBuilder(effect, pass, key, style).build());
        }
        return technique;
    });
}

QString sceneMathsCode(const QStringList &functions, const Dialect &dialect)
{
    Unit unit(shaderLibrary().prelude);
    Names names(dialect);
    DeclarationList roots;
    for (const QString &name : functions)
        names.addExact(*roots.emplaceBack(unit.include(shaderLibrary().sceneMaths[name][0])));
    lower(unit, dialect, {});
    const Usage usage(roots);
    for (const Declaration *declared : usage.globals())
        names.addGlobal(*declared);
    return print(usage, names, LineMarks::None);
}

} // namespace glint
