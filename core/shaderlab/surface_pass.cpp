#include "core/shaderlab/surface_pass.h"

#include "core/shaderlab/parsed_code.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace glint::unity {
namespace {

using language::Declaration;
using language::Expression;

QStringList membersOf(const Declaration *structure)
{
    QStringList names;
    for (size_t i = 0; structure && i < structure->parts.size(); ++i)
        names.append(structure->parts[i]->name);
    return names;
}

bool isPartOfNormal(const Expression &target)
{
    const bool isPart = target.kind == Expression::Kind::Member || target.kind == Expression::Kind::Index;
    return isPart && (target.text == "Normal" || isPartOfNormal(target.operands[0]));
}

/// A surface function that writes its normal works in tangent space.
bool writesNormal(const ParsedCode &surface)
{
    bool writes = false;
    const auto note = [&](const Expression &e) {
        const Declaration *called =
            e.kind == Expression::Kind::Call ? surface.functions(e.text).value(0) : nullptr;
        for (size_t i = 0; i < e.operands.size(); ++i) {
            const bool isOutput =
                called && i < called->parts.size() && called->parts[i]->passing != language::Passing::In;
            writes |=
                (isOutput || (e.kind == Expression::Kind::Assign && i == 0)) && isPartOfNormal(e.operands[i]);
        }
    };
    for (const auto &function : surface.declarations()) {
        for (const language::Statement &statement : function->body)
            forEachExpression(statement, note);
    }
    return writes;
}

class SurfacePass
{
public:
    SurfacePass(const language::Reach &code, const CodePass &pass, const SurfaceSpellings &spellings)
        : m_code(code), m_pass(pass), m_spellings(spellings), m_pragma(*pass.pragmas.find("surface")),
          m_model(m_pragma.words.value(1)), m_surface(code, {m_pragma.words.value(0)}),
          m_others(code, {pass.pragmas.option("vertex"), "appdata_full", "Lighting" + m_model,
                          "Lighting" + m_model + "_GI"}),
          m_bendsNormal(writesNormal(m_surface))
    {
    }

    QJsonObject data()
    {
        const Pragmas &pragmas = m_pass.pragmas;
        const Declaration &function = m_surface.function(m_pragma.words.value(0), m_pragma.at);
        const Declaration *input =
            function.parts.size() == 2 ? m_surface.structure(function.parts[0]->typeName) : nullptr;
        if (!input)
            reject(language::placeOf({}, function.at),
                   "a surface function takes an Input and an inout SurfaceOutput");
        describeVertex();
        describeLighting();
        describeInputs(*input);
        const bool blends = !pragmas.alphaOption().isEmpty() || !pragmas.option("decal").isEmpty();
        const QString cutoff = pragmas.option("alphatest");
        m_data["kind"] = m_pass.kind == CodePass::Kind::Main     ? "base"
                         : m_pass.kind == CodePass::Kind::Shadow ? "shadow"
                                                                 : "add";
        m_data["surfaceFunction"] = function.name;
        m_data["finalFunction"] = pragmas.option("finalcolor");
        m_data["appliesFog"] = !pragmas.hasOption("nofog");
        m_data["inputType"] = input->name;
        m_data["outputType"] = function.parts[1]->typeName;
        m_data["outputMembers"] =
            QJsonArray::fromStringList(membersOf(m_surface.structure(function.parts[1]->typeName)));
        m_data["bendsNormal"] = m_bendsNormal;
        m_data["keepsAlpha"] = blends || pragmas.hasOption("keepalpha") || !cutoff.isEmpty();
        m_data["cutoff"] = cutoff;
        m_data["lacksCutoff"] = !cutoff.isEmpty() && !m_code.declares(cutoff);
        return m_data;
    }

private:
    void describeVertex()
    {
        const QString name = m_pass.pragmas.option("vertex");
        const Declaration *function = name.isEmpty() ? nullptr : &m_others.function(name, m_pragma.at);
        const QString mesh = function && !function->parts.empty() ? function->parts[0]->typeName : "appdata_full";
        m_meshMembers = membersOf(m_others.structure(mesh));
        m_data["vertexFunction"] = name;
        m_data["vertexGivesInput"] = function && function->parts.size() > 1;
        m_data["meshType"] = mesh;
        m_data["meshValues"] = meshValues(m_others.structure(mesh));
        m_data["meshMembers"] = QJsonArray::fromStringList(m_meshMembers);
    }

    static QJsonArray meshValues(const Declaration *mesh)
    {
        const QMap<QString, QString> sources{{"normal", "normal"},
                                             {"tangent", "tangent"},
                                             {"texcoord", "uv"},
                                             {"texcoord1", "uv2"},
                                             {"color", "color"}};
        QJsonArray values;
        for (size_t i = 0; mesh && i < mesh->parts.size(); ++i) {
            if (const Declaration &member = *mesh->parts[i]; sources.contains(member.name))
                values.append(
                    QJsonObject{{"name", member.name}, {"value", fitted(sources[member.name], member.typeName)}});
        }
        return values;
    }

    void describeLighting()
    {
        const auto &parameters = m_others.function("Lighting" + m_model, m_pragma.at).parts;
        const bool takesGi = !parameters.empty() && parameters.back()->typeName == "UnityGI";
        m_data["model"] = m_model;
        m_data["takesHalfway"] = m_pass.pragmas.hasOption("halfasview");
        const Declaration *gathering = m_others.functions("Lighting" + m_model + "_GI").value(0);
        m_data["takesGi"] = takesGi;
        m_data["hasOwnGi"] = takesGi && gathering && !language::isInLibrary(gathering->at);
        m_data["takesView"] = parameters.size() == (takesGi ? 3 : 4);
    }

    /// What Unity gives the members of Input by their names.
    void describeInputs(const Declaration &input)
    {
        static const QRegularExpression uvOf(R"(^uv([2-4]?)([A-Za-z_]\w+)$)");
        const QMap<QString, QString> ofVertex{{"worldPos", m_spellings.position},
                                              {"screenPos", m_spellings.screenPosition}};
        const QMap<QString, QString> ofPixel{
            {"viewDir", m_bendsNormal ? "normalize(mul(glintView, glintWorldFromSurface))" : "glintView"},
            {"lightDir", "mul(" + m_spellings.toLight + ", glintWorldFromSurface)"},
            {"worldNormal", m_bendsNormal ? "0.0" : m_spellings.normal},
            {"worldRefl",
             m_bendsNormal ? "-glintView" : "reflect(-glintView, normalize(" + m_spellings.normal + "))"},
            {"internalSurfaceTtoW0", "glintWorldFromSurface[0]"},
            {"internalSurfaceTtoW1", "glintWorldFromSurface[1]"},
            {"internalSurfaceTtoW2", "glintWorldFromSurface[2]"}};
        QJsonArray atVertex;
        QJsonArray atPixel;
        QStringList tilings;
        for (const auto &member : input.parts) {
            QString value = ofVertex.value(member->name, ofPixel.value(member->name));
            if (const QRegularExpressionMatch uv = uvOf.match(member->name); uv.hasMatch()) {
                const int set = std::max(uv.captured(1).toInt() - 1, 0);
                if (m_meshMembers.contains("texcoord" + (set > 0 ? QString::number(set) : QString())))
                    value = QString("%1.xy * %2_ST.xy + %2_ST.zw").arg(m_spellings.uvs[set], uv.captured(2));
                tilings.append(uv.captured(2) + "_ST");
            } else if ((member->semantic == "COLOR" || member->semantic == "COLOR0")
                       && m_meshMembers.contains("color")) {
                value = m_spellings.color;
            } else if (member->semantic == "VFACE" || member->semantic == "SV_ISFRONTFACE") {
                value = m_spellings.facing
                        + (m_spellings.facing.isEmpty() || member->semantic == "VFACE" ? "" : " > 0.0");
            }
            if (!value.isEmpty())
                (ofPixel.contains(member->name) ? atPixel : atVertex)
                    .append(QJsonObject{{"member", member->name}, {"value", fitted(value, member->typeName)}});
        }
        tilings.removeDuplicates();
        tilings.removeIf([&](const QString &name) { return m_code.declares(name); });
        m_data["vertexInputs"] = atVertex;
        m_data["pixelInputs"] = atPixel;
        m_data["tilings"] = QJsonArray::fromStringList(tilings);
    }

    static QString fitted(const QString &value, const QString &typeName)
    {
        return QString("(%1)glintPadded(%2)").arg(typeName, value);
    }

    const language::Reach &m_code;
    const CodePass &m_pass;
    const SurfaceSpellings &m_spellings;
    const Pragma &m_pragma;
    QString m_model;
    ParsedCode m_surface;
    ParsedCode m_others;
    bool m_bendsNormal;
    QStringList m_meshMembers;
    QJsonObject m_data;
};

} // namespace

QJsonObject surfacePassData(const language::Reach &code, const CodePass &pass, const SurfaceSpellings &spellings)
{
    return SurfacePass(code, pass, spellings).data();
}

} // namespace glint::unity
