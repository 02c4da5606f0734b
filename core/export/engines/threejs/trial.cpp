#include "core/export/engines/threejs/trial.h"

#include "core/export/engines/stand_in.h"
#include "core/shading/templates.h"

#include <QUrl>

namespace glint::engines {
namespace {

/// Puts a module's shaders together as three.js does, from the stand-in's chunks. Errors keep the module's lines.
class ShaderAssembler
{
public:
    ShaderAssembler(const ExportedText &module, const QJsonObject &data) : m_module(module)
    {
        static const QRegularExpression heading(R"(<(\w+)>)");
        QString current;
        for (const QString &line : fillTemplate("exports/threejs/stand_in.glsl.in", data).split('\n')) {
            if (!line.startsWith('<')) {
                m_chunks[current] += line + '\n';
                continue;
            }
            for (const QRegularExpressionMatch &name : heading.globalMatch(line)) {
                current = name.captured(1);
                m_chunks.insert(current, {});
            }
        }
    }

    /// `name` is "vertex" or "fragment". `settings` are those of a pass, which name its shaders.
    ShaderSource stage(const QString &name, const ExportedText &settings) const
    {
        const QString constant =
            settings.find(R"(\b()" + name + R"(Shader\w*),)", "a " + name + " shader").captured(1);
        return {m_module.name, m_chunks[name] + literal(constant, {})};
    }

private:
    /// The text of a constant in backticks. `outer` are those that it is being put into.
    QString literal(const QString &name, const QStringList &outer) const
    {
        static const QRegularExpression include(R"(^\s*#include +<(\w+)>)");
        static const QRegularExpression insertion(R"(^\s*\$\{(\w+))");
        static const QRegularExpression escape(R"(\\(.))");
        if (outer.contains(name))
            reject({m_module.name}, QString("\"%1\" is part of itself").arg(name));
        const QRegularExpressionMatch found = m_module.find(
            "^const " + name + R"( = (?:/\* glsl \*/ )?`((?:[^`\\]++|\\.)*+)`;)", "the GLSL of " + name);
        int number = int(QStringView(m_module.text).first(found.capturedStart()).count('\n'));
        QString text;
        for (QString line : found.captured(1).split('\n')) {
            text += QString("#line %1\n").arg(++number);
            if (const QString chunk = include.match(line).captured(1); !chunk.isEmpty()) {
                if (!m_chunks.contains(chunk))
                    reject({m_module.name, number}, QString("the stand-in has no chunk <%1>").arg(chunk));
                text += m_chunks[chunk];
            } else if (const QString inner = insertion.match(line).captured(1); !inner.isEmpty()) {
                text += inner == "THREE" ? QString() : literal(inner, outer + QStringList{name});
            } else {
                text += line.replace(escape, "\\1") + '\n';
            }
        }
        return text;
    }

    const ExportedText &m_module;
    QHash<QString, QString> m_chunks;
};

UniformValues readModuleValues(const ExportedText &module)
{
    UniformValues values{{"opacity", {1}}};
    for (const QRegularExpressionMatch &uniform : module.findAll(R"(^ +(\w+): \{ value: (?!null)([^}]*) \},)")) {
        const QString value = uniform.captured(2);
        language::Numbers numbers = numbersIn(value);
        if (value == "true" || value == "false")
            numbers = {value == "true" ? 1.0 : 0.0};
        else if (value.contains("THREE.SRGBColorSpace") && numbers.size() == 3)
            numbers = numbersOf(glm::dvec3(decodeSrgb({numbers[0], numbers[1], numbers[2], 1})));
        values.insert(uniform.captured(1), numbers);
    }
    return values;
}

Sampler samplerIn(const QString &arguments)
{
    const auto wrapOf = [&](const QString &axis) {
        const QString name = linePattern(axis + R"(: THREE\.(\w+))").match(arguments).captured(1);
        return name == "ClampToEdgeWrapping"      ? Wrap::Clamp
               : name == "MirroredRepeatWrapping" ? Wrap::Mirror
                                                  : Wrap::Repeat;
    };
    return {{wrapOf("wrapS"), wrapOf("wrapT")},
            arguments.contains("THREE.NearestFilter") ? Filter::Nearest : Filter::Linear};
}

QMap<QString, TrialTexture> readModuleImages(const ExportedText &module, const ExportedFiles &files)
{
    static const QRegularExpression quoted(R"re("(\w+)")re");
    static const QRegularExpression url(R"re(new URL\("\./([^"#]*)", import\.meta\.url\))re");
    QMap<QString, TrialTexture> textures;
    for (const QRegularExpressionMatch &load :
         module.findAll(R"(^ +loadImage\(material, \[([^\]]*)\], ([\s\S]*?), THREE\.(\w+ColorSpace)(.*)\),$)")) {
        QStringList names;
        for (const QRegularExpressionMatch &file : url.globalMatch(load.captured(2)))
            names.append(QUrl::fromPercentEncoding(file.captured(1).toUtf8()));
        const bool isCube = names.size() > 1;
        const TrialTexture texture{.image = isCube ? files.cube(names) : files.image(names.value(0)),
                                   .isSrgb = load.captured(3) == "SRGBColorSpace",
                                   .sampler = samplerIn(load.captured(4)),
                                   .kind = isCube ? TextureKind::Cube : TextureKind::Flat};
        for (const QRegularExpressionMatch &name : quoted.globalMatch(load.captured(1)))
            textures.insert(name.captured(1), texture);
    }
    return textures;
}

/// What each pass hands to ShaderMaterial's constructor, in the order in which they are drawn.
QList<ExportedText> passSettingsOf(const ExportedText &module)
{
    QList<ExportedText> all;
    for (const char *opening : {R"(this\.passesBefore = \[)", R"(super\()", R"(this\.passesAfter = \[)"}) {
        ExportedText statement = module;
        statement.text = linePattern(QString("^ {8}") + opening + R"([\s\S]*?;$)").match(module.text).captured();
        for (const QRegularExpressionMatch &settings : statement.findAll(R"(\(\{$([\s\S]*?)^ {8}\}\))"))
            all.emplaceBack(module).text = settings.captured(1);
    }
    if (all.isEmpty())
        reject({module.name}, "it lacks a material");
    return all;
}

PassState threeStateOf(const ExportedText &settings)
{
    const auto valueOf = [&](const QString &key) {
        return linePattern("^ +" + key + R"(: (?:THREE\.)?(\w+),)").match(settings.text).captured(1);
    };
    static const QHash<QString, Blend> blends{{"", Blend::Alpha},
                                              {"OneFactorOneMinusSrcAlphaFactor", Blend::Premultiplied},
                                              {"SrcAlphaFactorOneFactor", Blend::Additive},
                                              {"DstColorFactorZeroFactor", Blend::Multiply}};
    static const QStringList depthTests{
        "LessDepth", "", "EqualDepth", "NotEqualDepth", "GreaterEqualDepth", "GreaterDepth", "AlwaysDepth"};
    const bool isBlended = valueOf("transparent") == "true" && valueOf("blending") != "NoBlending";
    return {.cull = valueOf("side") == "DoubleSide" ? Cull::Off
                    : valueOf("side") == "BackSide" ? Cull::Front
                                                    : Cull::Back,
            .blend = isBlended ? blends.value(valueOf("blendSrc") + valueOf("blendDst")) : Blend::Off,
            .depthTest = DepthTest(std::max<qsizetype>(depthTests.indexOf(valueOf("depthFunc")), 0)),
            .writesDepth = valueOf("depthWrite") != "false",
            .writesColor = valueOf("colorWrite") != "false"};
}

QJsonArray threeLights(const QList<PlacedLight> &lights)
{
    QJsonArray all;
    for (const PlacedLight &placed : lights) {
        const LightType type = placed.light.type;
        all.append(QJsonObject{{"type", type == LightType::Directional ? "Directional"
                                        : type == LightType::Spot      ? "Spot"
                                                                       : "Point"},
                               {"fades", placed.light.falloff != Falloff::None}});
    }
    return all;
}

/// Only an environment of one colour lights a surface in three.js as the sky does in Glint.
void keepWhatThreeDrawsAlike(Scene &scene)
{
    scene.fog.mode = FogMode::Off;
    scene.sky.zenith = scene.sky.horizon;
    scene.sky.ground = scene.sky.horizon;
}

} // namespace

Trial threeTrial(const ExportJob &job, const ExportedFiles &files)
{
    const ExportedText module(files, job.stem + ".js");
    module.find(R"(^import .* from ["']three["'];)", "the import from \"three\"");
    module.find("^export default async function", "an async function as its default export");
    module.find("^ +lights: true,", "\"lights: true\"");
    Trial trial{.proof = Proof::StandIn,
                .textures = readModuleImages(module, files),
                .writesSrgb = true,
                .windowRunsUp = true,
                .altered = {"its shaders and values were read out of the module, and three.js's chunks replaced"},
                .unchecked = {"its JavaScript, which needs a browser",
                              "shadows, fog, tone mapping, the sky's gradient and the edges of spot cones"},
                .narrow = keepWhatThreeDrawsAlike};

    const QList<PlacedLight> lights = job.lights + QList{darkness()}; // GLSL has no empty arrays
    for (const ExportedText &settings : passSettingsOf(module)) {
        const PassState state = threeStateOf(settings);
        const ShaderAssembler assembler(
            module,
            {{"lights", threeLights(job.lights)},
             {"blends", state.blend != Blend::Off},
             {"hasTangents", settings.has("^ +defines: .*USE_TANGENT")},
             {"hasColors", settings.has("^ +vertexColors: true,")},
             {"hasEnvironment", job.scene.sky.enabled && module.has("^ +isMeshStandardMaterial = true;")}});
        trial.passes.append({assembler.stage("vertex", settings), assembler.stage("fragment", settings), state});
    }

    UniformValues values = readModuleValues(module);
    values.insert(lightUniforms(job.scene, lights, glm::dvec3(1)));
    values["viewMatrix"] = numbersOf(job.scene.camera.viewFromWorld());
    trial.uniforms = [values, clipFromView =
                                  job.clipFromWorld * job.scene.camera.worldFromView()](const Placing &placing) {
        UniformValues placed = values;
        placed["modelMatrix"] = numbersOf(placing.worldFromPart);
        placed["projectionMatrix"] = numbersOf(clipFromView);
        placed["standInDeviceFromClip"] = numbersOf(placing.deviceFromClip);
        return placed;
    };
    return trial;
}

} // namespace glint::engines
