#include "core/shaderlab/checked_pass.h"

#include "core/language/hlsl_globals.h"
#include "core/scene/fields.h"
#include "core/shaderlab/fixed_function.h"
#include "core/shaderlab/pass_state.h"
#include "core/shaderlab/surface_pass.h"
#include "core/shading/templates.h"

namespace glint::unity {
namespace {

using language::Position;
using language::Reach;
using language::Token;

void refuseOtherStages(const Pragmas &pragmas)
{
    for (const char *stage : {"geometry", "hull", "domain"}) {
        if (const Pragma *pragma = pragmas.find(stage))
            reject(language::placeOf({}, pragma->at),
                   QString("Glint cannot run %1")
                       .arg(pragma->name == "geometry" ? "a geometry shader" : "tessellation"));
    }
    if (!pragmas.option("tessellate").isEmpty())
        reject(language::placeOf({}, pragmas.find("surface")->at), "Glint cannot run tessellation");
}

/// No macro of the user's touches them.
QList<Token> entryTokens(QJsonObject data, const ProgramKey &key, const CodePass &pass, const Position &cause)
{
    const bool isPicture = key.output == Output::Picture;
    data["hasShadows"] = key.hasShadows();
    data["masksByAlpha"] = masksByAlpha(pass.commands);
    data["encodes"] = isPicture && key.colorSpace == ColorSpace::Linear;
    data["toneMap"] = fieldOf<Display>("toneMap")->property.choices[isPicture ? int(key.toneMap) : 0].name;
    language::Preprocessor plain({}, language::Flavor::Hlsl, {}, {});
    plain.read({{}, fillTemplate("shaders/unity/entries.hlsl.in", data)});
    QList<Token> tokens = plain.tokens();
    for (Token &token : tokens)
        token.at = cause;
    return tokens;
}

} // namespace

Stages<QString> completePass(PassText &text, const ShaderPasses &shader, const CodePass &pass, Position &cause)
{
    if (const Pragma *surface = pass.pragmas.find("surface")) {
        cause = surface->at;
        text.addGenerated(
            fillTemplate("shaders/unity/surface.hlsl.in", surfacePassData(Reach(text.tokens()), pass)), cause);
        return {"glintSurfaceVertex", "glintSurfacePixel"};
    }
    if (pass.code.isEmpty()) {
        text.addGenerated(fixedFunctionCode(pass, shader.properties), cause);
        return {"glintFixedVertex", "glintFixedPixel"};
    }
    const Pragma *vertex = pass.pragmas.find("vertex");
    const Pragma *pixel = pass.pragmas.find("fragment");
    if (!vertex || !pixel)
        reject(language::placeOf({}, pass.code.last().start),
               "this program needs #pragma vertex and #pragma fragment");
    cause = pixel->at;
    return {vertex->words.value(0), pixel->words.value(0)};
}

CheckedPass::CheckedPass(const ProgramKey &key, const ShaderPasses &shader, const CodePass &pass, LightType light,
                         const Observer &observer)
    : m_uniforms(key, shader)
{
    refuseOtherStages(pass.pragmas);
    PassText text(key, shader, pass, light);
    Position cause = pass.at;
    const Stages<QString> functions = completePass(text, shader, pass, cause);
    Reach code(text.tokens());
    m_entries = connectEntries(code, functions, cause);
    code.append(entryTokens(m_entries.data, key, pass, cause));

    const QStringList roots{"glintVertex", "glintPixel"};
    m_module = language::parseHlsl(pass.at.file, code.from(roots + m_uniforms.readersOf(code.from(roots))));
    if (observer)
        observer(m_module.declarations);
    m_globals = language::check(m_module, m_uniforms.checkOptions());
    language::initializeStatics(m_module, {&entry("glintVertex"), &entry("glintPixel")});
}

} // namespace glint::unity
