#include "core/authoring/surface_shader.h"

#include "core/base/problem.h"
#include "core/unity/render_state.h"

#include <QRegularExpression>

#include <ranges>

namespace glint::authoring {
namespace {

namespace shaderlab = unity::shaderlab;

constexpr qsizetype maxTextLength = 1 << 18;

QRegularExpression pattern(const QString &text)
{
    return QRegularExpression(text, QRegularExpression::MultilineOption);
}

void blank(QString &text, qsizetype from, qsizetype to)
{
    std::replace_if(text.begin() + from, text.begin() + to, [](QChar one) { return one != '\n'; }, ' ');
}

/// All but one stretch blanked out.
QString only(QString text, qsizetype from, qsizetype to)
{
    blank(text, 0, from);
    blank(text, to, text.size());
    return text;
}

class Reader
{
public:
    Reader(QString file, QString text)
        : m_file(std::move(file)), m_text(std::move(text)), m_bare(m_text),
          m_tree(shaderlab::parseFragment(m_file, m_text))
    {
        for (const Lexeme &lexeme : lexemesOf(m_text)) {
            if (lexeme.kind == Lexeme::Kind::Comment)
                blank(m_bare, lexeme.from, lexeme.to());
        }
    }

    SurfaceShader read()
    {
        findProgram();
        takeProperties();
        readPragma();
        for (const auto &match :
             pattern(R"(^ *# *(pragma.*|include *"(Unity\w+|Lighting|AutoLight)\.cginc"))").globalMatch(m_bare))
            blank(m_shader.code, match.capturedStart(), match.capturedEnd());
        m_code = codeOf(m_shader.code);
        m_outline = outlineOf(m_code);
        const Definition surf = readSurf();
        readLighting();
        dropUnused();
        readInputs(surf);
        dropUnusedTextures();
        markNormalMaps();
        m_shader.twoSided = unity::isTwoSided(m_tree);
        return m_shader;
    }

private:
    [[noreturn]] void fail(qsizetype offset, const QString &cause) const
    {
        reject({m_file, lineAt(m_text, offset)}, cause);
    }

    /// Takes the first program with a surface function, and the code that all programs share.
    void findProgram()
    {
        const QList<shaderlab::Program> programs = m_tree.allPrograms();
        if (programs.isEmpty()) {
            m_shader.code = m_text;
            m_pragma = surfacePragma().match(m_bare);
            return;
        }
        m_shader.code = only(m_text, 0, 0);
        for (const shaderlab::Program &program : programs) {
            const auto [from, to] = program.code;
            const QRegularExpressionMatch pragma = surfacePragma().match(only(m_bare, from, to));
            if (program.language == shaderlab::Program::Language::Glsl
                || (!program.isInclude && (m_pragma.hasMatch() || !pragma.hasMatch())))
                continue;
            if (pragma.hasMatch())
                m_pragma = pragma;
            m_shader.code.replace(from, to - from, m_text.sliced(from, to - from));
            if (!program.isInclude)
                break;
        }
        if (!m_pragma.hasMatch())
            fail(programs.first().at.offset,
                 "there is no #pragma surface; a vertex and fragment shader must be rewritten by hand");
    }

    static QRegularExpression surfacePragma() { return pattern(R"(# *pragma +surface +(\w+) +(\w+)(.*))"); }

    void takeProperties()
    {
        if (!m_tree.propertiesBlock)
            return;
        const shaderlab::Span block = *m_tree.propertiesBlock;
        const QString keyword = "Properties"; // ShaderLab takes it in any case, and an effect only in this one
        m_shader.properties = only(m_text, block.from, block.to).replace(block.from, keyword.size(), keyword);
        blank(m_shader.code, block.from, block.to);
        for (const shaderlab::Declaration &declared : std::as_const(m_tree.properties)) {
            if (declared.property.type == PropertyType::Texture && declared.span.from < block.to)
                m_textures.append(declared);
        }
    }

    void readPragma()
    {
        m_shader.surfName = m_pragma.hasMatch() ? m_pragma.captured(1) : "surf";
        m_shader.model = m_pragma.captured(2);
        for (const auto &option : pattern(R"((\w+)(?: *: *(\w+))?)").globalMatch(m_pragma.captured(3))) {
            const QString name = option.captured(1);
            if (name == "vertex" || name == "tessellate" || name == "finalcolor") {
                fail(m_pragma.capturedStart(),
                     QString("a function that changes %1 is not converted; remove \"%2\" to convert the rest")
                         .arg(name == "finalcolor" ? "the finished colour" : "vertices", option.captured()));
            }
            m_shader.takesHalfway |= name == "halfasview";
            if (name == "alpha")
                m_shader.alphaMode = AlphaMode::Blend;
            else if (name == "alphatest")
                m_shader.alphaTest = option.captured(2);
        }
    }

    const Definition *definition(const QString &name) const
    {
        const auto found = std::ranges::find(m_outline, name, &Definition::name);
        return found == m_outline.end() ? nullptr : &*found;
    }

    Definition readSurf()
    {
        const Definition *surf = definition(m_shader.surfName);
        if (!surf)
            fail(std::max<qsizetype>(m_pragma.capturedStart(), 0),
                 QString("there is no function %1").arg(m_shader.surfName));
        const QList<Variable> parameters = declaredIn(m_code, surf->named, surf->open);
        if (parameters.size() != 2)
            fail(m_code[surf->named].from, "expected the parameters (Input IN, inout SurfaceOutput o)");
        m_shader.surfLine = lineAt(m_text, m_code[surf->named].from);
        m_shader.outputType = parameters[1].type;
        m_shader.writesNormal =
            only(m_bare, m_code[surf->open].from, m_code[surf->last].to())
                .contains(pattern(parameters[1].name + R"(\s*\.\s*Normal(\.\w+)?\s*[-+*/]?=(?!=))"));
        return *surf;
    }

    void readLighting()
    {
        for (const Definition &function : std::as_const(m_outline)) {
            if (m_shader.model.isEmpty() && function.name.contains(pattern("^Lighting[^_]+$")))
                m_shader.model = function.name.sliced(QString("Lighting").size());
        }
        if (m_shader.model.isEmpty())
            m_shader.model = m_shader.outputType == "SurfaceOutput"
                                 ? "Lambert"
                                 : m_shader.outputType.mid(QString("SurfaceOutput").size());
        m_shader.modelLine = m_pragma.hasMatch() ? lineAt(m_text, m_pragma.capturedStart()) : m_shader.surfLine;
        const Definition *lighting = definition("Lighting" + m_shader.model);
        if (!lighting)
            return;
        m_shader.modelLine = lineAt(m_text, m_code[lighting->named].from);
        for (const Variable &parameter : declaredIn(m_code, lighting->named, lighting->open))
            m_shader.lightingTypes.append(parameter.type);
        m_shader.lightingParametersEnd = m_code[partnerOf(m_code, lighting->named + 1)].from;
        for (qsizetype index = lighting->open; index < lighting->last; ++index)
            m_shader.lightingNames.append(m_code[index].text);
    }

    void drop(const Definition &dropped)
    {
        blank(m_shader.code, m_code[dropped.first].from, m_code[dropped.last].to());
        for (qsizetype index = dropped.first; index <= dropped.last; ++index)
            m_code[index].text.fill(' ');
    }

    /// Drops the functions that nothing calls, such as those for lightmaps. A callee stands above its caller, so
    /// one pass from the end finds them all.
    void dropUnused()
    {
        const QStringList roots{m_shader.surfName, "Lighting" + m_shader.model};
        for (auto one = m_outline.crbegin(); one != m_outline.crend(); ++one) {
            if (!roots.contains(one->name) && std::ranges::count(m_code, one->name, &Lexeme::text) == 1)
                drop(*one);
        }
    }

    void readInputs(const Definition &surf)
    {
        const Variable input = declaredIn(m_code, surf.named, surf.open).first();
        if (input.type != "Input")
            fail(m_code[input.index].from, "expected the type Input");
        const Definition *declared = definition("Input");
        const QList<Variable> members =
            declared ? declaredIn(m_code, declared->open, declared->last) : QList<Variable>();
        QStringList owners;
        for (const Variable &variable : declaredIn(m_code, 0, m_code.size())) {
            if (variable.type == "Input")
                owners.append(variable.name);
        }
        for (qsizetype index = 2; index < m_code.size(); ++index) {
            const QString &name = m_code[index].text;
            if (m_code[index - 1].text != "." || !owners.contains(m_code[index - 2].text)
                || std::ranges::contains(m_shader.inputs, name, &Variable::name))
                continue;
            const auto member = std::ranges::find(members, name, &Variable::name);
            const QString type = member != members.end() ? member->type
                                 : name.startsWith("uv") ? "float2"
                                                         : "float3";
            m_shader.inputs.append({type, name, lineAt(m_text, m_code[index].from)});
        }
        if (declared)
            drop(*declared);
    }

    /// An effect cannot have a cube map or a volume, so those that the code never reads are taken out.
    void dropUnusedTextures()
    {
        for (const shaderlab::Declaration &texture : std::as_const(m_textures)) {
            if (texture.typeWord == "2D")
                continue;
            const QString &name = texture.property.name;
            const QRegularExpressionMatch sampler =
                pattern(R"((uniform +)?sampler\w+ +)" + name + " *;").match(m_shader.code);
            if (std::ranges::count(m_code, name, &Lexeme::text) > int(sampler.hasMatch()))
                continue;
            const qsizetype end = m_bare.lastIndexOf(pattern(R"(\S)"), texture.span.to - 1) + 1;
            blank(m_shader.properties, texture.span.from, std::max(end, texture.span.from));
            if (sampler.hasMatch())
                blank(m_shader.code, sampler.capturedStart(), sampler.capturedEnd());
        }
    }

    /// Unity knows a normal map by the image's import settings, and an effect by its attribute.
    void markNormalMaps()
    {
        for (const shaderlab::Declaration &texture : std::views::reverse(std::as_const(m_textures))) {
            const QRegularExpression unpacked =
                pattern(R"(Unpack\w*Normal\w*\s*\(\s*tex2D\s*\(\s*)" + texture.property.name + R"(\b)");
            if (texture.typeWord == "2D" && !texture.property.has("Normal")
                && (texture.textureDefault == "bump" || m_shader.code.contains(unpacked)))
                m_shader.properties.insert(texture.at.offset, "[Normal] ");
        }
    }

    QString m_file;
    QString m_text;
    QString m_bare; ///< The text with its comments blanked out.
    shaderlab::File m_tree;
    QList<shaderlab::Declaration> m_textures;
    QRegularExpressionMatch m_pragma;
    Lexemes m_code;
    QList<Definition> m_outline;
    SurfaceShader m_shader;
};

} // namespace

SurfaceShader readSurfaceShader(const QString &file, const QString &text)
{
    if (text.size() > maxTextLength)
        reject({file}, QString("a shader of more than %1 characters cannot be converted").arg(maxTextLength));
    return Reader(file, QString(text).replace(pattern("\r\n?"), "\n").replace('\t', "    ")).read();
}

} // namespace glint::authoring
