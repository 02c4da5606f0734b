#include "core/shaderlab/preprocessing.h"

#include "core/base/files.h"
#include "core/language/syntax.h"
#include "core/shading/templates.h"

#include <QMutex>
#include <QRegularExpression>
#include <QScopedValueRollback>

namespace glint::unity {
namespace {

using language::Position;
using language::Token;

constexpr int maxIncludeDepth = 40;
const QString libraryFolder = "preset:shaders/unity/";
const QString generatedFile = "preset:generated";

QString libraryText(const QString &file)
{
    static QMutex mutex;
    static QHash<QString, QString> texts;
    const QMutexLocker lock(&mutex);
    QString &text = texts[file];
    return text.isEmpty() ? text = presetText(file.section(':', 1)) : text;
}

bool castsShadow(const LightGroup &light)
{
    return light.casterCount > 0;
}

} // namespace

QString libraryFileFor(const QString &includedName)
{
    static const QList<std::pair<QRegularExpression, QString>> table = [] {
        QList<std::pair<QRegularExpression, QString>> rows;
        for (QString line : presetText("shaders/unity/includes.txt").split('\n', Qt::SkipEmptyParts)) {
            line.replace("URP/", R"(Packages/com\.unity\.render-pipelines\.(universal|lightweight)/)");
            if (!line.startsWith('#'))
                rows.append({QRegularExpression(QRegularExpression::anchoredPattern(line.section(' ', 0, 0)),
                                                QRegularExpression::CaseInsensitiveOption),
                             libraryFolder + line.section(' ', -1).trimmed()});
        }
        return rows;
    }();
    const QString name = QString(includedName).replace('\\', '/');
    const auto found = std::ranges::find_if(table, [&](const auto &row) { return name.contains(row.first); });
    return found == table.end() ? QString() : found->second;
}

PassText::PassText(const ProgramKey &key, const ShaderPasses &shader, const CodePass &pass, LightType light,
                   const QString &given)
    : m_key(key),
      m_preprocessor(key.code->file, language::Flavor::Hlsl, {},
                     {.include = [this](const QString &name, const Position &at) { include(name, at); },
                      .pragma =
                          [this](const QString &text, const Position &at) {
                              if (text == "once")
                                  m_readOnce.insert(at.file);
                          }})
{
    defineForScene();
    defineForPass(shader, pass, light);
    const QJsonObject surroundings{{"skyIsImage", key.sky == SkyKind::Image},
                                   {"sky", key.sky != SkyKind::None},
                                   {"perVertex", false},
                                   {"calls", QJsonObject{{"reflection", true}}},
                                   {"seesBehind", key.seesBehind}};
    for (const QString &file : {libraryFolder + "hlsl.hlsl", QString("preset:shaders/scene_maths.hlsl")})
        read(file, libraryText(file));
    const QString givenFile = libraryFolder + "given.hlsl";
    read(givenFile, given.isEmpty()
                        ? fillTemplate("shaders/surroundings.hlsl.in", surroundings) + libraryText(givenFile)
                        : given);
    read(libraryFolder + "engine.hlsl", libraryText(libraryFolder + "engine.hlsl"));
    // Code may test a keyword with a plain if.
    for (const QString &keyword : pass.pragmas.keywords()) {
        if (!m_preprocessor.macros().contains(keyword) && !isEngineKeyword(keyword))
            read(libraryFolder, QString("static const bool %1 = false;").arg(keyword));
    }
    const Position inLibrary{.file = libraryFolder};
    if (pass.isCg)
        include("HLSLSupport.cginc", inLibrary);
    for (const char *name : {"Lighting.cginc", "AutoLight.cginc"}) {
        if (pass.pragmas.find("surface"))
            include(name, inLibrary);
    }
    for (const Excerpt &code : pass.code)
        m_preprocessor.read({code.start.file, code.text, code.start});
}

void PassText::defineForScene()
{
    const auto defineIf = [&](bool holds, const char *name) {
        if (holds)
            m_preprocessor.define(name);
    };
    m_preprocessor.define("GLINT_LIGHT_COUNT", QString::number(m_key.lights.size()));
    m_preprocessor.define(
        "GLINT_DIRECTIONAL_COUNT",
        QString::number(std::ranges::count(m_key.lights, LightType::Directional, &LightGroup::type)));
    defineIf(m_key.hasShadows(), "GLINT_HAS_SHADOWS");
    defineIf(m_key.sky != SkyKind::None, "GLINT_HAS_SKY");
    defineIf(m_key.seesBehind, "GLINT_SEES_BEHIND");
    defineIf(m_key.seesDepth, "GLINT_SEES_DEPTH");
    defineIf(m_key.colorSpace == ColorSpace::Gamma, "UNITY_COLORSPACE_GAMMA");
}

void PassText::defineForPass(const ShaderPasses &shader, const CodePass &pass, LightType light)
{
    static const QHash<QString, QString> byLightMode{
        {"forwardbase", "UNITY_PASS_FORWARDBASE DIRECTIONAL LIGHTPROBE_SH"},
        {"forwardadd", "UNITY_PASS_FORWARDADD"},
        {"shadowcaster", "UNITY_PASS_SHADOWCASTER SHADOWS_DEPTH"},
        {"vertex", "GLINT_PASS_VERTEX"}};
    const Pragmas &pragmas = pass.pragmas;
    const Pragma *surface = pragmas.find("surface");
    QStringList enabled = m_key.keywords + QStringList{"_ADDITIONAL_LIGHTS", "_SHADOWS_SOFT"};
    QStringList names = byLightMode.value(pass.lightMode).split(' ', Qt::SkipEmptyParts);
    const auto addIf = [&](bool holds, const char *name) { names += holds ? QStringList{name} : QStringList(); };

    const bool isAdded = pass.kind == CodePass::Kind::PerLight;
    if (isAdded)
        enabled += names.emplaceBack(light == LightType::Directional ? "DIRECTIONAL"
                                     : light == LightType::Spot      ? "SPOT"
                                                                     : "POINT");
    if (castsShadow(m_key.lights[0]) && (shader.isUrp || (m_key.isOpaque && !isAdded)))
        enabled += {"_MAIN_LIGHT_SHADOWS", "SHADOWS_SCREEN"};
    if (std::ranges::any_of(m_key.lights.sliced(1), castsShadow))
        enabled += "_ADDITIONAL_LIGHT_SHADOWS";
    const bool asksForShadows =
        isAdded ? pragmas.hasOption("fullforwardshadows") || pragmas.find("multi_compile_fwdadd_fullshadows")
                : surface || pragmas.hasAnyStartingWith("multi_compile_fwdbase")
                      || pragmas.keywords().contains("SHADOWS_SCREEN");
    const bool receives = asksForShadows && m_key.isOpaque && m_key.hasShadows() && !pragmas.hasOption("noshadow");
    addIf(receives, "GLINT_RECEIVES_SHADOWS");
    addIf(receives && enabled.contains("SHADOWS_SCREEN"), "SHADOWS_SCREEN");

    const bool hasFog =
        pass.code.isEmpty() || pragmas.find("multi_compile_fog") || (surface && !pragmas.hasOption("nofog"));
    if (m_key.fog != FogMode::Off && pass.kind != CodePass::Kind::Shadow)
        (hasFog ? names : enabled) += QStringList{"FOG_LINEAR", "FOG_EXP", "FOG_EXP2"}[int(m_key.fog) - 1];

    const QString alpha = pragmas.alphaOption();
    addIf(!alpha.isEmpty(), alpha == "premul" ? "_ALPHAPREMULTIPLY_ON" : "_ALPHABLEND_ON");
    addIf(pragmas.hasOption("noambient"), "GLINT_NO_AMBIENT");
    for (const QString &name : names + pragmas.variantFor(enabled))
        m_preprocessor.define(name);
    const Pragma *target = pragmas.find("target");
    m_preprocessor.define(
        "SHADER_TARGET",
        QString::number(target ? qRound(10 * std::clamp(target->words.value(0).toDouble(), 2.0, 5.0)) : 25));
}

void PassText::read(const QString &file, const QString &text)
{
    m_preprocessor.read({file, text, {.file = file}});
}

void PassText::include(const QString &name, const Position &at)
{
    const QScopedValueRollback deeper(m_depth, m_depth + 1);
    const Place place = language::placeOf({}, at);
    if (m_depth > maxIncludeDepth)
        reject(place, QString("\"%1\" ends up including itself").arg(name));
    const bool isOwn = language::isInLibrary(at) && name.startsWith("urp/");
    const Result<QString> file =
        m_key.code->includes.value({at.file, name}, isOwn ? libraryFolder + name : libraryFileFor(name));
    if (!file || file->isEmpty())
        reject(place, file
                          ? QString("the project has no file \"%1\", and Glint has nothing in its place").arg(name)
                          : file.error().cause);
    if (!m_readOnce.contains(*file))
        read(*file, m_key.code->texts.contains(*file) ? m_key.code->texts[*file] : libraryText(*file));
}

void PassText::addGenerated(const QString &text, const Position &cause)
{
    m_cause = cause;
    read(generatedFile, text);
}

QList<Token> PassText::tokens() const
{
    QList<Token> all = m_preprocessor.tokens();
    for (Token &token : all) {
        if (token.at.file == generatedFile)
            token.at = m_cause;
        // The preprocessor has had the number itself, since #if cannot test a uniform.
        else if (token.at.offset == m_key.tunedNumber && token.at.file == m_key.code->file)
            token = {Token::Kind::Name, "glintTunedNumber", token.at};
    }
    return all;
}

} // namespace glint::unity
