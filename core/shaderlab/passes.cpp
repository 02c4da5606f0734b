#include "core/shaderlab/passes.h"

#include "core/base/files.h"
#include "core/shaderlab/pass_state.h"

#include <QRegularExpression>

namespace glint::unity {
namespace {

using language::Position;
using shaderlab::Command;
using shaderlab::File;
using shaderlab::isWord;
using shaderlab::Program;
using shaderlab::SubShader;
using PassKind = CodePass::Kind;

constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
constexpr qsizetype maxCodePasses = 64;
constexpr int maxBorrowingDepth = 8;
/// Each UsePass reads another shader, which may have as many.
constexpr int maxShadersRead = 256;

QString tagOf(const shaderlab::Scope &scope, const char *name)
{
    const auto found =
        std::ranges::find_last_if(scope.tags, [&](const shaderlab::Tag &tag) { return isWord(tag.name, name); });
    return found.empty() ? QString() : found.front().value.trimmed();
}

QString quotedArgument(const Command *command)
{
    const QString argument = command ? command->arguments.value(0) : QString();
    return argument.startsWith('"') ? QString(argument).remove('"') : QString();
}

bool isUnitysOwn(const QString &shader)
{
    static const QRegularExpression names(
        "^((Legacy Shaders|Mobile|Universal Render Pipeline|Lightweight ?(Render )?Pipeline|Transparent|Reflective|"
        "Self-Illumin|Particles|Sprites|UI|Nature|Hidden/(Universal|Internal|Shader Graph|Core)[^/]*)(/.*)?|"
        "(Bumped |Parallax )?(Diffuse|Specular)|VertexLit|Standard( \\(.*)?|Unlit/(Texture|Color|Transparent.*))$",
        anyCase);
    return shader.contains(names);
}

int queueOf(const QString &tag)
{
    static const QRegularExpression parts(R"(^([a-z]*)\s*([-+]?)\s*(\d*))");
    static const QHash<QString, int> named{{"background", 1000},
                                           {"geometry", geometryQueue},
                                           {"alphatest", 2450},
                                           {"geometrylast", lastOpaqueQueue},
                                           {"transparent", transparentQueue},
                                           {"overlay", 4000}};
    const QRegularExpressionMatch match = parts.match(tag.toLower());
    const int shift = std::min(match.captured(3).toInt(), 5000) * (match.captured(2) == "-" ? -1 : 1);
    return shift + (match.captured(1).isEmpty() && shift > 0 ? 0 : named.value(match.captured(1), geometryQueue));
}

PassKind kindOf(const QString &lightMode)
{
    static const QStringList drawn{"",
                                   "always",
                                   "forwardbase",
                                   "vertex",
                                   "srpdefaultunlit",
                                   "universalforward",
                                   "universalforwardonly",
                                   "lightweightforward"};
    if (lightMode == "forwardadd" || lightMode == "shadowcaster")
        return lightMode == "forwardadd" ? PassKind::PerLight : PassKind::Shadow;
    return drawn.contains(lightMode) ? PassKind::Main : PassKind::Unused;
}

/// The state that a surface shader's options give its passes.
QList<Command> surfaceCommands(const Pragmas &pragmas, PassKind kind)
{
    const QString alpha = pragmas.alphaOption();
    const QString decal = pragmas.option("decal");
    const bool fades = alpha == "fade" || alpha == "blend" || decal == "blend";
    if (alpha.isEmpty() && decal.isEmpty() && kind != PassKind::PerLight)
        return {};
    const bool adds = kind == PassKind::PerLight || decal == "add";
    return {{.name = "Blend", .arguments = {fades ? "SrcAlpha" : "One", adds ? "One" : "OneMinusSrcAlpha"}},
            {.name = "ZWrite", .arguments = {"Off"}}};
}

class PassReader
{
public:
    PassReader(const UnityCode &code, QString file, int depth, int &shadersRead)
        : m_code(code), m_file(std::move(file)), m_depth(depth), m_shadersRead(shadersRead),
          m_text(m_file.startsWith("preset:") ? presetText(m_file.section(':', 1)) : code.texts.value(m_file)),
          m_tree(shaderlab::parse(m_file, m_text))
    {
    }

    /// All of its passes, whether or not they are drawn.
    ShaderPasses read()
    {
        for (const shaderlab::Declaration &declared : std::as_const(m_tree.properties))
            m_result.properties.append(declared.property);
        const auto isOurs = [](const SubShader &one) { return !tagOf(one, "RenderPipeline").contains("HD"); };
        const auto chosen = std::ranges::find_if(std::as_const(m_tree.subShaders), isOurs);
        if (chosen == m_tree.subShaders.cend())
            fail(m_tree.subShaders.isEmpty() ? m_tree.at : m_tree.subShaders[0].at,
                 m_tree.subShaders.isEmpty() ? "the shader has no SubShader"
                                             : "Glint cannot run shaders for HDRP");
        addPassesOf(*chosen);
        if (!hasShadow())
            takeShadowOf(quotedArgument(findCommand(m_tree.commands + chosen->commands, "Fallback")));
        return m_result;
    }

private:
    Position located(Position at) const
    {
        at.file = m_file;
        return at;
    }

    [[noreturn]] void fail(const Position &at, const QString &cause) const { reject(placeOf(m_file, at), cause); }

    bool hasShadow() const
    {
        return m_result.hasPlainShadow
               || std::ranges::contains(m_result.passes, PassKind::Shadow, &CodePass::kind);
    }

    ShaderPasses borrowed(const QString &file, const Position &at) const
    {
        if (m_depth == maxBorrowingDepth || ++m_shadersRead > maxShadersRead)
            fail(at, "these shaders use each other's passes in a circle");
        return PassReader(m_code, file, m_depth + 1, m_shadersRead).read();
    }

    void addPassesOf(const SubShader &subShader)
    {
        const QString pipeline = tagOf(subShader, "RenderPipeline");
        m_result.isUrp = pipeline.startsWith("Universal") || pipeline.startsWith("Lightweight");
        m_result.queue = queueOf(tagOf(subShader, "Queue"));
        std::multimap<qsizetype, std::function<void()>> inOrder;
        for (const shaderlab::Scope &pass : subShader.passes)
            inOrder.emplace(pass.at.offset, [&] { add(passOf(subShader, pass)); });
        for (const Program &program : subShader.programs) {
            if (!program.isInclude)
                inOrder.emplace(program.at.offset, [&] { addSurface(subShader, program); });
        }
        for (const Command &command : subShader.commands) {
            if (isWord(command.name, "UsePass"))
                inOrder.emplace(command.at.offset, [&] { usePass(command); });
            else if (isWord(command.name, "GrabPass"))
                m_result.grabTextures.append(grabbedName(command));
        }
        for (const auto &[offset, addIt] : inOrder)
            addIt();
    }

    static QString grabbedName(const Command &grab)
    {
        const bool isNamed = !grab.members.isEmpty() && grab.members[0].name.startsWith('"');
        return isNamed ? QString(grab.members[0].name).remove('"') : "_GrabTexture";
    }

    void add(const CodePass &pass)
    {
        if (m_result.passes.size() == maxCodePasses)
            fail(pass.at, QString("there are more passes than the limit of %1").arg(maxCodePasses));
        m_result.isUrp |= pass.lightMode.startsWith("universalforward") || pass.lightMode == "lightweightforward";
        if (pass.kind != PassKind::Shadow || !hasShadow())
            m_result.passes.append(pass);
    }

    CodePass passOf(const SubShader &subShader, const shaderlab::Scope &scope) const
    {
        shaderlab::Scope tags{.tags = subShader.tags + scope.tags};
        CodePass pass{.name = quotedArgument(findCommand(scope.commands, "Name")).toUpper(),
                      .lightMode = tagOf(tags, "LightMode").toLower(),
                      .at = located(scope.at),
                      .commands = subShader.commands};
        pass.kind = kindOf(pass.lightMode);
        // What a SubShader states holds for the passes below it.
        pass.commands.removeIf([&](const Command &command) { return command.at.offset > scope.at.offset; });
        pass.commands += scope.commands;
        const auto program = std::ranges::find(scope.programs, false, &Program::isInclude);
        if (program == scope.programs.end())
            return pass;
        if (program->language == Program::Language::Glsl && pass.kind != PassKind::Unused)
            fail(program->at, "Glint cannot run a GLSLPROGRAM");
        pass.isCg = program->language == Program::Language::Cg;
        for (const Program &shared : m_tree.programs + subShader.programs + scope.programs) {
            if (shared.isInclude && shared.language != Program::Language::Glsl)
                pass.code.append(Excerpt::of(m_file, m_text, shared));
        }
        pass.code.append(Excerpt::of(m_file, m_text, *program));
        for (const Excerpt &code : std::as_const(pass.code))
            addPragmas(pass.pragmas, code);
        return pass;
    }

    void addPragmas(Pragmas &pragmas, const Excerpt &code) const
    {
        static const QRegularExpression withPragmas(R"re(#\h*include_with_pragmas\h*"([^"\r\n]*)")re");
        pragmas.add(code);
        for (const QRegularExpressionMatch &match : withPragmas.globalMatch(code.text, code.start.offset)) {
            const QString file = m_code.includes.value({m_file, match.captured(1)}).value_or(QString());
            pragmas.add({m_code.texts.value(file), {.file = file}});
        }
    }

    void addSurface(const SubShader &subShader, const Program &program)
    {
        CodePass pass = passOf(subShader, {.at = program.at, .programs = {program}});
        if (!pass.pragmas.find("surface"))
            fail(program.at, "a program outside a Pass needs #pragma surface");
        const QList<Command> commands = pass.commands;
        const auto addAs = [&](PassKind kind, const QString &lightMode) {
            pass.kind = kind;
            pass.name = kind == PassKind::Shadow ? "SHADOWCASTER" : "FORWARD";
            pass.lightMode = lightMode;
            pass.commands = commands + surfaceCommands(pass.pragmas, kind);
            add(pass);
        };
        addAs(PassKind::Main, "forwardbase");
        if (!pass.pragmas.hasOption("noforwardadd"))
            addAs(PassKind::PerLight, "forwardadd");
        if (pass.pragmas.hasOption("addshadow"))
            addAs(PassKind::Shadow, "shadowcaster");
    }

    void usePass(const Command &command)
    {
        static const QRegularExpression neverDrawn(
            "^(Depth|Meta|GBuffer|Deferred|Universal2D|Motion|Prepass|ShadowCollector|Picking|Selection)",
            anyCase);
        const QString path = quotedArgument(&command);
        const QString shader = path.section('/', 0, -2);
        const QString name = path.section('/', -1).toUpper();
        if (!m_code.shaders.contains(shader)) {
            if (name.endsWith("CASTER") && isUnitysOwn(shader))
                takeShadowOf(shader);
            else if (!name.contains(neverDrawn))
                fail(command.at,
                     QString(isUnitysOwn(shader) ? "the pass \"%1\" is Unity's own, and Glint lacks its code"
                                                 : "the project has no shader with the pass \"%1\"")
                         .arg(path));
            return;
        }
        const ShaderPasses other = borrowed(m_code.shaders[shader], command.at);
        m_result.grabTextures += other.grabTextures;
        if (!std::ranges::contains(other.passes, name, &CodePass::name)
            && !(other.hasPlainShadow && name.endsWith("CASTER")))
            fail(command.at, QString("the shader \"%1\" has no pass \"%2\"").arg(shader, name));
        m_result.hasPlainShadow |= other.hasPlainShadow && name.endsWith("CASTER");
        for (const CodePass &pass : other.passes) {
            if (pass.name == name)
                add(pass);
        }
    }

    void takeShadowOf(const QString &shader)
    {
        static const QRegularExpression shadowless("Transparent|Unlit|Particles|Sprites|UI/|Hidden", anyCase);
        const bool isStock = !m_code.shaders.contains(shader) && isUnitysOwn(shader);
        const QString file = isStock && shader.contains("Cutout/", Qt::CaseInsensitive)
                                 ? "preset:shaders/unity/stock/cutout.shader"
                                 : m_code.shaders.value(shader);
        m_result.hasPlainShadow |= isStock && file.isEmpty() && !shader.contains(shadowless);
        if (file.isEmpty() || file == m_file)
            return;
        const ShaderPasses other = attempt([&] { return borrowed(file, m_tree.at); }).value_or(ShaderPasses());
        m_result.hasPlainShadow |= other.hasPlainShadow;
        if (const auto caster = std::ranges::find(other.passes, PassKind::Shadow, &CodePass::kind);
            caster != other.passes.end())
            add(*caster);
    }

    const UnityCode &m_code;
    QString m_file;
    int m_depth;
    int &m_shadersRead;
    QString m_text;
    File m_tree;
    ShaderPasses m_result;
};

/// URP draws the first pass of each of its light modes, in the order of the modes.
void keepPassesOfUrp(ShaderPasses &shader)
{
    const auto rankOf = [](const CodePass &pass) {
        static const QStringList modes{"srpdefaultunlit", "universalforward", "universalforwardonly",
                                       "lightweightforward"};
        return pass.lightMode.isEmpty() ? 0 : modes.indexOf(pass.lightMode);
    };
    std::ranges::stable_sort(shader.passes, {}, rankOf);
    qsizetype last = -1;
    for (CodePass &pass : shader.passes) {
        if (pass.kind == PassKind::Shadow || pass.kind == PassKind::Unused
            || std::exchange(last, rankOf(pass)) != rankOf(pass))
            continue;
        pass.kind = PassKind::Unused;
        shader.notes.append(
            warning(placeOf({}, pass.at),
                    "URP does not draw this pass, since it takes one pass of each of its own light modes"));
    }
}

bool includesUrp(const CodePass &pass)
{
    static const QRegularExpression path(
        R"(^\h*#\h*include\w*\h*["<]Packages/com\.unity\.render-pipelines\.(universal|lightweight))",
        QRegularExpression::MultilineOption);
    return std::ranges::any_of(
        pass.code, [](const Excerpt &code) { return path.match(code.text, code.start.offset).hasMatch(); });
}

bool isDrawn(const CodePass &pass)
{
    return pass.kind == PassKind::Main || pass.kind == PassKind::PerLight;
}

/// A LightMode of the user's own is drawn by a script or a renderer feature. Here it is only if it is an outline,
/// or if nothing else is.
void settleOwnLightModes(ShaderPasses &shader)
{
    static const QRegularExpression known(
        "^(depth(only|normals(only)?)|meta|deferred|prepass.*|.*motionvectors|universal.*|vertex.*|shadowcollector|scene.*|"
        "picking|normalsrendering|never)$");
    bool drawsAny = std::ranges::any_of(std::as_const(shader.passes), isDrawn);
    for (CodePass &pass : shader.passes) {
        if (kindOf(pass.lightMode) != PassKind::Unused || pass.lightMode.contains(known))
            continue;
        const bool isNeeded = !drawsAny || pass.lightMode.contains("outline");
        drawsAny |= !pass.lightMode.contains("outline");
        pass.kind = isNeeded ? PassKind::Main : PassKind::Unused;
        shader.notes.append(
            warning(placeOf({}, pass.at),
                    QString("in Unity only a script or a renderer feature draws this pass; here it is %1")
                        .arg(isNeeded ? "drawn as a plain one" : "left out")));
    }
}

} // namespace

ShaderPasses passesOf(const UnityCode &code)
{
    int shadersRead = 0;
    ShaderPasses shader = PassReader(code, code.file, 0, shadersRead).read();
    shader.isUrp |= std::ranges::any_of(std::as_const(shader.passes), includesUrp)
                    && !std::ranges::contains(shader.passes, "forwardbase", &CodePass::lightMode);
    if (shader.isUrp)
        keepPassesOfUrp(shader);
    settleOwnLightModes(shader);
    const bool isForward = std::ranges::contains(shader.passes, "forwardbase", &CodePass::lightMode);
    for (CodePass &pass : shader.passes) {
        if (isForward && pass.lightMode == "vertex")
            pass.kind = PassKind::Unused;
    }
    if (std::ranges::none_of(std::as_const(shader.passes), isDrawn))
        reject({code.file, shader.passes.value(0).at.line},
               "the shader has no pass that a forward renderer draws");
    return shader;
}

QStringList shadersNamedBy(const File &shader)
{
    QStringList names;
    for (const shaderlab::Scope *scope : shader.scopes()) {
        for (const Command &command : scope->commands) {
            if (isWord(command.name, "Fallback"))
                names.append(quotedArgument(&command));
            else if (isWord(command.name, "UsePass"))
                names.append(quotedArgument(&command).section('/', 0, -2));
        }
    }
    names.removeIf([](const QString &name) { return name.isEmpty() || isWord(name, "Off") || isUnitysOwn(name); });
    names.removeDuplicates();
    return names;
}

} // namespace glint::unity
