#include "core/authoring/conversion.h"

#include "core/authoring/surface_shader.h"
#include "core/base/files.h"
#include "core/scene/roles.h"
#include "core/shading/effects.h"
#include "core/shading/library.h"
#include "core/unity/writing.h"

#include <QRegularExpression>

namespace glint::authoring {
namespace {

const QMap<QString, QString> unityStructs{
    {"SurfaceOutput", "float3 Albedo;float3 Normal;float3 Emission;float Specular;float Gloss;float Alpha"},
    {"SurfaceOutputStandard",
     "float3 Albedo;float3 Normal;float3 Emission;float Metallic;float Smoothness;float Occlusion;float Alpha"},
    {"UnityLight", "float3 color;float3 dir;float ndotl"},
    {"UnityIndirect", "float3 diffuse;float3 specular"},
    {"UnityGI", "UnityLight light;UnityIndirect indirect"}};

const QString lightingHead = "void lighting(Surface s, Light l, out float3 diffuse, out float3 specular)";

/// Writes the effect, and remembers which line of the shader answers for each of its own.
class Writer
{
public:
    Writer(QString file, SurfaceShader shader) : m_file(std::move(file)), m_shader(std::move(shader)) {}

    Effect write(const QString &name)
    {
        add("// Converted from a Unity surface shader. The functions at the end hand Glint's values to its own.",
            1);
        copy(withIdleRowsHidden(m_shader.properties));
        declareTypes();
        QString code = m_shader.code;
        if (isOwnModel()) {
            for (const auto &[variable, value] : lightVariables())
                code.insert(m_shader.lightingParametersEnd, ", float4 " + variable);
        }
        copy(code);
        writeSurface();
        writeLighting();

        const Result<Effect> effect = parseEffect(name, m_lines.join('\n') + '\n');
        if (!effect)
            reject({m_file, m_origins.value(effect.error().place.line - 1, m_shader.surfLine)},
                   effect.error().cause);
        return *effect;
    }

private:
    bool isOwnModel() const { return !m_shader.lightingTypes.isEmpty(); }
    bool isStandard() const { return !isOwnModel() && m_shader.model == "Standard"; }
    bool mentions(const QString &name) const { return std::ranges::contains(m_code, name, &Lexeme::text); }

    /// Every effect has Glint's surface properties, and surf overrides most of them. They are added at the end of
    /// the block, so that the shader's own lines keep their numbers.
    QString withIdleRowsHidden(QString block) const
    {
        const Lexemes declared = codeOf(block);
        QList<Role> working{Role::Cutoff};
        if (!m_shader.writesNormal)
            working << Role::NormalMap << Role::NormalStrength;
        if (isStandard())
            working << Role::SpecularColor << Role::SpecularMap;
        else if (!isOwnModel() && m_shader.model == "BlinnPhong")
            working << Role::SpecularColor;
        QList<Property> idle = shaderLibrary().surfaceProperties;
        idle.removeIf([&](const Property &property) {
            return working.contains(roleOf(property)) || mentions(property.name)
                   || std::ranges::contains(declared, property.name, &Lexeme::text);
        });
        for (Property &property : idle)
            property.attributes.append({"HideInInspector"});
        if (declared.isEmpty())
            return unity::propertiesBlock(idle, {});
        block.truncate(declared.last().from);
        const QString indent(declared.first().from - block.lastIndexOf('\n', declared.first().from) - 1, ' ');
        return block + '\n' + unity::propertiesBlock(idle, {}, indent).section('\n', 2);
    }

    void addLine(const QString &line, int origin)
    {
        if (line.isEmpty() && (m_lines.isEmpty() || m_lines.last().isEmpty()))
            return;
        m_lines.append(line);
        m_origins.append(origin);
    }

    void add(const QString &paragraph, int origin)
    {
        for (const QString &line : QString('\n' + paragraph).split('\n'))
            addLine(line, origin);
    }

    void addBlock(const QString &head, const QStringList &lines, int origin, const QString &end = "}")
    {
        add(head + " {\n    " + lines.join("\n    ") + '\n' + end, origin);
    }

    /// The shader's own lines, without the indentation that they share.
    void copy(const QString &part)
    {
        static const QRegularExpression ink("\\S");
        const QStringList lines = part.split('\n');
        qsizetype margin = part.size();
        for (const QString &line : lines)
            margin = line.contains(ink) ? std::min(margin, line.indexOf(ink)) : margin;
        addLine({}, 1);
        for (int index = 0; index < lines.size(); ++index)
            addLine(lines[index].left(lines[index].lastIndexOf(ink) + 1).mid(margin), index + 1);
    }

    void declareStruct(const QString &name, QStringList members)
    {
        for (QString &member : members)
            member += ';';
        addBlock("struct " + name, members, m_shader.surfLine, "};");
    }

    void declareTypes()
    {
        const bool hasGi = mentions("UnityGI");
        for (const QString name :
             {"SurfaceOutput", "SurfaceOutputStandard", "UnityLight", "UnityIndirect", "UnityGI"}) {
            if (mentions(name) || (hasGi && name.startsWith("Unity")))
                declareStruct(name, unityStructs[name].split(';'));
        }
        QStringList inputs;
        for (const Variable &input : std::as_const(m_shader.inputs))
            inputs.append(input.type + ' ' + input.name);
        if (needsFrameInInput())
            inputs << "float3x3 frame" << "float3 worldView";
        declareStruct("Input", inputs.isEmpty() ? QStringList{"float2 uv_MainTex"} : inputs);
        if (mentions("WorldNormalVector"))
            addBlock("float3 WorldNormalVector(Input IN, float3 normal)", {"return mul(normal, IN.frame);"}, 1);
        if (mentions("WorldReflectionVector")) {
            addBlock("float3 WorldReflectionVector(Input IN, float3 normal)",
                     {"return reflect(-IN.worldView, mul(normal, IN.frame));"}, 1);
        }
    }

    bool needsFrameInInput() const { return mentions("WorldNormalVector") || mentions("WorldReflectionVector"); }

    /// Unity's variables for the light, which become parameters of the lighting function.
    QList<std::pair<QString, QString>> lightVariables() const
    {
        QList<std::pair<QString, QString>> variables{{"_LightColor0", "float4(l.color, 1.0)"},
                                                     {"_WorldSpaceLightPos0", "float4(l.direction, 0.0)"}};
        variables.removeIf([&](const auto &one) { return !m_shader.lightingNames.contains(one.first); });
        return variables;
    }

    QString valueOf(const Variable &input) const
    {
        const QMap<QString, QString> values{{"viewDir", m_shader.writesNormal ? "mul(frame, s.view)" : "s.view"},
                                            {"worldPos", "s.position"},
                                            {"worldNormal", "s.normal"},
                                            {"worldRefl", "reflect(-s.view, s.normal)"}};
        if (input.name.startsWith("uv") && !input.name.startsWith("uv2"))
            return input.type.endsWith('2') ? "s.uv" : "float4(s.uv, 0.0, 0.0)";
        if (!values.contains(input.name)) {
            reject({m_file, int(input.index)},
                   QString("%1 is not converted, only the first UVs, viewDir, worldPos, worldNormal and worldRefl")
                       .arg(input.name));
        }
        return values[input.name];
    }

    void writeSurface()
    {
        const QString &output = m_shader.outputType;
        QStringList run;
        if (m_shader.writesNormal || needsFrameInInput()) {
            run << "// The mesh's own axes, whatever has been done to s.normal."
                << "float3 up = cross(s.tangent, s.bitangent);"
                << "float3x3 frame = float3x3(s.tangent, s.bitangent, dot(up, s.normal) < 0.0 ? -up : up);";
        }
        run << "Input IN;";
        for (const Variable &input : std::as_const(m_shader.inputs))
            run << QString("IN.%1 = %2;").arg(input.name, valueOf(input));
        if (needsFrameInInput())
            run << "IN.frame = frame;" << "IN.worldView = s.view;";
        run << output + " o;"
            << (m_shader.writesNormal ? "o.Normal = float3(0.0, 0.0, 1.0);" : "o.Normal = s.normal;");
        if (output == "SurfaceOutputStandard")
            run << "o.Occlusion = 1.0;";
        run << m_shader.surfName + "(IN, o);";
        if (m_shader.writesNormal)
            run << "o.Normal = normalize(mul(o.Normal, frame));";
        addBlock(output + " runSurf(Surface s)", run << "return o;", m_shader.surfLine);

        QStringList surface{output + " o = runSurf(s);", "s.albedo = o.Albedo;", "s.normal = o.Normal;",
                            "s.emission = o.Emission;", "s.alpha = o.Alpha;"};
        if (isStandard())
            surface << "s.metallic = o.Metallic;" << "s.smoothness = o.Smoothness;"
                    << "s.occlusion = o.Occlusion;";
        if (!m_shader.alphaTest.isEmpty())
            surface << QString("clip(o.Alpha - %1);").arg(m_shader.alphaTest);
        addBlock("void surface(inout Surface s)", surface, m_shader.surfLine);
    }

    void writeLighting()
    {
        const QString lambert = "diffuse = l.color * l.attenuation * saturate(dot(s.normal, l.direction));";
        if (isOwnModel()) {
            addBlock(lightingHead, callOfOwnModel(), m_shader.modelLine);
        } else if (m_shader.model == "Lambert") {
            addBlock(lightingHead, {lambert, "specular = 0.0;"}, m_shader.modelLine);
        } else if (m_shader.model == "BlinnPhong") {
            addBlock(
                lightingHead,
                {m_shader.outputType + " o = runSurf(s);",
                 "float nh = saturate(dot(s.normal, normalize(l.direction + s.view)));", lambert,
                 "specular = _SpecColor.rgb * l.color * l.attenuation * pow(nh, o.Specular * 128.0) * o.Gloss;"},
                m_shader.modelLine);
        } else if (isStandard()) {
            add(presetText("shaders/standard_lighting.hlsl").trimmed(), m_shader.modelLine);
        }
    }

    QStringList callOfOwnModel() const
    {
        const QStringList &types = m_shader.lightingTypes;
        QStringList lines{m_shader.outputType + " o = runSurf(s);"};
        QStringList arguments{"o"};
        const QString view = m_shader.takesHalfway ? "normalize(l.direction + s.view)" : "s.view";
        if (types.last() == "UnityGI") {
            lines << "UnityGI gi;" << "gi.light.color = l.color * l.attenuation;" << "gi.light.dir = l.direction;"
                  << "gi.light.ndotl = saturate(dot(o.Normal, l.direction));";
            arguments += types.size() == 3 ? QStringList{view, "gi"} : QStringList{"gi"};
        } else {
            arguments += types.size() == 4 ? QStringList{"l.direction", view} : QStringList{"l.direction"};
            arguments << "l.attenuation";
        }
        const qsizetype own = arguments.size();
        for (const auto &[variable, value] : lightVariables())
            arguments.insert(own, value);
        const QString call = QString("Lighting%1(%2).rgb").arg(m_shader.model, arguments.join(", "));
        return lines
               << "float3 total = " + call + ';'
               << "// What a black surface would show is the highlight. Glint multiplies the rest by the albedo."
               << "o.Albedo = 0.0;" << "specular = " + call + ';'
               << "diffuse = (total - specular) / max(s.albedo, 1e-5);";
    }

    QString m_file;
    SurfaceShader m_shader;
    Lexemes m_code = codeOf(m_shader.code);
    QStringList m_lines;
    QList<int> m_origins;
};

} // namespace

Result<Look> convertSurfaceShader(const QString &file, const QString &text, const QString &name)
{
    return attempt([&] {
        const SurfaceShader shader = readSurfaceShader(file, text);
        if (shader.lightingTypes.isEmpty()
            && !QStringList{"Lambert", "BlinnPhong", "Standard"}.contains(shader.model)) {
            reject(
                {file, shader.modelLine},
                QString(
                    "there is no function Lighting%1; of Unity's own models, Lambert, BlinnPhong and Standard are converted")
                    .arg(shader.model));
        }
        return Look{.effect = Writer(file, shader).write(name),
                    .alphaMode = shader.alphaMode,
                    .twoSided = shader.twoSided};
    });
}

bool looksLikeSurfaceShader(const QString &text)
{
    static const QRegularExpression unity(R"(\bCGPROGRAM\b|#\s*pragma\s+surface\b|\binout\s+SurfaceOutput)");
    static const QRegularExpression effect(R"(\bvoid\s+lighting\s*\(\s*Surface\b)");
    return text.contains(unity) && !text.contains(effect);
}

} // namespace glint::authoring
