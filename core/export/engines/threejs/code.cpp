#include "core/export/engines/threejs/code.h"

#include "core/export/engines/plumbing.h"
#include "core/export/engines/reduction.h"
#include "core/export/passes.h"
#include "core/shading/specialized_effect.h"

#include <QRegularExpression>

namespace glint::engines {
namespace {

/// Only uniforms can clash with three.js's globals: all others get a prefix.
bool isThreeGlobal(const QString &name)
{
    static const QRegularExpression taken(
        // Families
        R"(^((get|(un)?pack|(Unp|P)ack|transform|agx|fog|envMap|probes|morph|bone|batching|cubeUV|ltc)[A-Z_\d]\w*)"
        R"(|(?i:ambient|sun|directional|point|spot|rectArea|hemisphere|incident|reflected)(Light|Shadow)\w*)"
        R"(|[^_]\w*(ToneMapping|Transfer[EO]+TF|ToViewZ|Matrix)|(viewZTo|toneMapping|sampleLight|isInside)\w*)"
        R"(|pow\d|PI2?|PI_HALF|RECIPROCAL_PI2?|EPSILON|RE_\w+|LINEAR_\w+|shGet\w+)"
        // Uniforms that the renderer sets
        R"(|cameraPosition|isOrthographic|receiveShadow|lightProbe|envMap|flipEnvMap|dfgLUT|reflectivity|ior)"
        R"(|refractionRatio|diffuse|opacity|roughness|metalness|map|mapTransform|alphaMap|alphaTest|logDepthBufFC)"
        R"(|clippingPlanes|referencePosition|(near|far)Distance|displacement(Map|Scale|Bias)|bindMatrixInverse)"
        // Functions and constants of its chunks
        R"(|average|max3|rand|luminance|dithering|equirectUv|precisionSafeLength|whiteComplement|roughnessToMip)"
        R"(|inverseTransformDirection|transposeMat3|F_Schlick|BRDF_Lambert|RRTAndODTFit|linearToOutputTexel)"
        R"(|pc_fragColor|ShiftRight8|Inv255|bilinearCubeUV|VSMShadow|cubeToUV|interleavedGradientNoise)"
        R"(|vogelDiskSample|v[A-Z]\w*)"
        // The module's own
        R"(|flipV|vertexColor|worldFromView|tangentFromUv|describePixel|(lamp|take)(Color|Falloff)|addLamp)$)");
    return taken.match(name).hasMatch();
}

language::Dialect threeDialect(const Effect &effect)
{
    language::Dialect dialect = language::glslDialect();
    dialect.prefix = "glint";
    dialect.takenGlobally = {"mesh",  "place", "axes", "position", "normal",  "tangent",
                             "color", "uv",    "uv1",  "meshUv",   "meshUv2", "meshColor"};
    for (const Property &property : effect.properties) {
        if (isThreeGlobal(property.name))
            dialect.takenGlobally.insert(property.name);
    }
    return dialect;
}

/// Replaces each match outside the comments.
QString replacedInCode(const QString &code, const QString &pattern,
                       const std::function<QString(const QRegularExpressionMatch &)> &replacement)
{
    QString replaced;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match :
         QRegularExpression("//.*(*SKIP)(*FAIL)|" + pattern).globalMatch(code)) {
        replaced += code.sliced(end, match.capturedStart() - end) + replacement(match);
        end = match.capturedEnd();
    }
    return replaced + code.sliced(end);
}

/// The renderer's own macros come before any shader's text, and it puts in the numbers of lights and clipping
/// planes even within a longer word.
QString withoutThreeMacros(const QString &code)
{
    const QString macros =
        R"(\b(\w*(NUM_(SUN|DIR|SPOT|POINT|HEMI|RECT_AREA)_LIGHT|NUM_LIGHT_PROBE|(NUM|UNION)_CLIPPING_PLANES)\w*)"
        R"(|(USE|SHADER|SHADOWMAP|ENVMAP|CUBEUV|DECODE_VIDEO)_[A-Z_\d]+|(HIGH|MEDIUM|LOW)_PRECISION|FOG_EXP2)"
        R"(|(DOUBLE|FLIP)_SIDED|FLAT_SHADED|TONE_MAPPING|DEPTH_PACKING|OPAQUE|DITHERING|PREMULTIPLIED_ALPHA)"
        R"(|ALPHA_TO_COVERAGE)\b)";
    return replacedInCode(code, macros,
                          [](const QRegularExpressionMatch &match) { return "my" + match.captured().toLower(); });
}

/// Lets the code read a colour from a vec3 and a float. Gives the float's name, if the code has a use for it.
QString splitColor(QString &code, const QString &color, const QStringList &uniforms)
{
    QString alpha = color + (color.endsWith('_') ? "A" : "_A");
    while (uniforms.contains(alpha) || code.contains(QRegularExpression("\\b" + alpha + "\\b")))
        alpha += 'A';
    // After a dot or a type, the name is a struct's member.
    const QString use = R"((?<![\w.])(?:(?<!\w )|(?<=return )))" + color + R"(\b(\.[rgbxyz]+\b)?)";
    bool readsAlpha = false;
    code = replacedInCode(code, use, [&](const QRegularExpressionMatch &match) {
        if (match.hasCaptured(1))
            return match.captured();
        readsAlpha = true;
        return QString("vec4(%1, %2)").arg(color, alpha);
    });
    return readsAlpha ? alpha : QString();
}

} // namespace

ThreeCode::ThreeCode(const ExportJob &job)
{
    // The developer can give any scene an environment, and any material another side.
    ProgramKey key = job.key;
    key.sky = SkyKind::Gradient;
    key.twoSided = true;
    QStringList entries{"litColor", "clampLight", "addIndirect"};
    const SpecializedEffect asSet(job.key);
    if (std::ranges::any_of(asSet.passes(),
                            [](const EffectPass &pass) { return pass.hooks.environment != nullptr; }))
        entries += {"ambientLight", "mirrorSmoothness"};
    technique =
        engineTechnique(key, threeDialect(job.material.look.effect), entries, PassLayout::TextForEachStage);

    // All of the code is changed as one text, so that every stage gives a colour's alpha the same name.
    const QChar seam = QChar::FormFeed;
    QStringList names;
    QStringList texts;
    const auto rename = [&](Uniform &uniform) {
        uniform.name = withoutThreeMacros(uniform.name);
        names.append(uniform.name);
    };
    for (qsizetype i = 0; i < technique.passes.size(); ++i) {
        Pass &pass = technique.passes[i];
        texts << pass.code.vertex << pass.code.pixel;
        std::ranges::for_each(pass.uniforms, rename);
        std::ranges::for_each(pass.resources, rename);
        states.append(asSet.passes()[i].state);
    }
    QString code = withoutThreeMacros(texts.join(seam));
    for (const Uniform &uniform : withAllInputs(technique, job.material.look.effect).uniforms) {
        if (!uniform.property || uniform.property->type != PropertyType::Color)
            continue;
        if (const QString alpha = splitColor(code, uniform.name, names); !alpha.isEmpty())
            alphaUniforms.insert(uniform.name, alpha);
    }
    texts = code.split(seam);
    for (Pass &pass : technique.passes)
        pass.code = {texts.takeFirst(), texts.takeFirst()};
}

} // namespace glint::engines
