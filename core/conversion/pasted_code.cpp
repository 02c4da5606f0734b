#include "core/conversion/pasted_code.h"

#include "core/authoring/outline.h"
#include "core/shaderlab/shaderlab.h"
#include "core/shading/library.h"
#include "core/unity/code_files.h"
#include "core/unity/recognition.h"
#include "core/unity/running.h"
#include "core/unity/writing.h"

#include <QRegularExpression>

namespace glint::unity {
namespace {

using authoring::Definition;
using authoring::Lexeme;
using authoring::Lexemes;

/// What surface functions need around them, so far as the text lacks it.
QString shaderAroundFunctions(QString text)
{
    const Lexemes code = authoring::codeOf(text);
    const QList<Definition> outline = authoring::outlineOf(code);
    const QList<authoring::Variable> variables = authoring::declaredIn(code, 0, code.size());
    QString block;
    if (const auto own = std::ranges::find(outline, Definition::Kind::Properties, &Definition::kind);
        own != outline.end()) {
        const qsizetype from = code[own->first].from;
        block = text.sliced(from, code[own->last].to() - from);
        text.replace(from, block.size(), QString(block.count('\n'), '\n'));
    }
    QString declarations;
    QList<Property> usual;
    for (const Property &property : shaderLibrary().surfaceProperties) {
        if (!std::ranges::contains(code, property.name, &Lexeme::text))
            continue;
        usual.append(property);
        const bool isTexture = property.type == PropertyType::Texture;
        if (property.name != "_SpecColor"
            && !std::ranges::contains(variables, property.name, &authoring::Variable::name))
            declarations += QString("%1 %2;\n")
                                .arg(isTexture                              ? "sampler2D"
                                     : property.type == PropertyType::Color ? "float4"
                                                                            : "float",
                                     property.name);
    }
    if (!std::ranges::contains(outline, "Input", &Definition::name))
        declarations +=
            "struct Input { float2 uv_MainTex; float2 uv_BumpMap; float3 viewDir; float3 worldPos; };\n";
    static const QRegularExpression model("^Lighting([A-Za-z0-9]+)$");
    const auto lighting =
        std::ranges::find_if(outline, [](const Definition &one) { return one.name.contains(model); });
    const bool isStandard = std::ranges::contains(code, "SurfaceOutputStandard", &Lexeme::text);
    if (!text.contains(QRegularExpression(R"(#\s*pragma\s+surface\b)")))
        text += "\n#pragma surface surf "
                + (lighting != outline.end() ? lighting->name.sliced(8)
                   : isStandard              ? "Standard"
                                             : "Lambert");
    return "Shader \"\" { SubShader { CGPROGRAM " + text + "\nENDCG }\nCGINCLUDE\n" + declarations + "ENDCG\n"
           + (block.isEmpty() ? propertiesBlock(usual, {}) : block) + "\n}";
}

QString wholeShader(const QString &file, const QString &text)
{
    if (shaderlab::isWholeShader(file, text))
        return text;
    const Lexemes code = authoring::codeOf(text);
    const auto has = [&](const char *word) { return std::ranges::contains(code, word, &Lexeme::text); };
    if (!has("CGPROGRAM") && !has("HLSLPROGRAM"))
        return shaderAroundFunctions(text);
    if (has("SubShader"))
        return "Shader \"\" { " + text + "\n}";
    const bool hasBlock = code[0].text == "Properties" && authoring::partnerOf(code, 1) > 0;
    return "Shader \"\" { "
           + QString(text).insert(hasBlock ? code[authoring::partnerOf(code, 1)].to() : 0, " SubShader { ")
           + "\n} }";
}

} // namespace

bool looksLikeUnityCode(const QString &text)
{
    static const QRegularExpression unity(
        R"(\b(CG|HLSL)PROGRAM\b|#\s*pragma\s+surface\b|\binout\s+SurfaceOutput)");
    static const QRegularExpression effect(R"(\bvoid\s+lighting\s*\(\s*Surface\b)");
    return text.contains(unity) && !text.contains(effect);
}

Result<Look> lookOfPastedCode(const QString &file, const QString &text)
{
    return attempt([&] {
        const QString whole = wholeShader(file, text);
        Problems known;
        const Shader shader = readShader({file, whole.toUtf8()}, known);
        UnityLink link = linkOf(shader);
        followKeywords(link, link.values.keys());
        attachCode(link, loneCode(file, whole));
        return previewOf(shader, std::move(link));
    });
}

} // namespace glint::unity
