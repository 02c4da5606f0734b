#include "core/export/passes.h"
#include "core/export/standalone/code_setup.h"
#include "core/export/standalone/glsl/web_page.h"
#include "core/export/standalone/setup.h"
#include "core/export/standalone/targets.h"
#include "core/shading/templates.h"

namespace glint {
namespace {

enum class Profile { Desktop, Web };

class GlslTarget : public Target
{
public:
    explicit GlslTarget(Profile profile) : m_isWeb(profile == Profile::Web) {}

    Choice choice() const override
    {
        return m_isWeb ? Choice{"glsl-es", "GLSL ES (WebGL 2)"} : Choice{"glsl", "GLSL (OpenGL 3.3)"};
    }

    Mark mark() const override { return {".frag", m_isWeb ? "#version 300 es" : "#version 330 core"}; }

    Capabilities capabilities() const override
    {
        return m_isWeb ? standaloneCapabilities() : standaloneCapabilities() << Capability::ManyTextures;
    }

    QStringList reduceScene(Scene &scene) const override { return dropShadows(scene) + dropBloom(scene); }

    void write(const ExportJob &job, Bundle &bundle) const override
    {
        ProgramStyle style{language::glslDialect()};
        style.dialect.takenGlobally = {"position",
                                       "normal",
                                       "uv",
                                       "tangent",
                                       "color",
                                       "fragColor",
                                       "vPosition",
                                       "vNormal",
                                       "vUv",
                                       "vTangent",
                                       "vColor",
                                       "uv2",
                                       "vUv2",
                                       "vObjectPosition",
                                       "vScreen",
                                       "vDiffuseLight",
                                       "vSpecularLight",
                                       "vVisibility",
                                       "vBackDiffuseLight",
                                       "vBackSpecularLight",
                                       "v",
                                       "facing"};
        Technique technique = job.key.code ? codeTechnique(job, style.dialect) : standaloneTechnique(job, style);
        const QString templates = job.key.code ? "exports/glsl/code" : "exports/glsl/shader";
        QStringList written;
        const qsizetype first = bundle.files().size();
        for (Pass &pass : technique.passes) {
            QJsonObject data =
                job.key.code ? codeData(job, pass, setupFile(job, {})) : standaloneData(job, pass, {});
            data["es"] = m_isWeb;
            pass.code = {fillTemplate(templates + ".vert.in", data), fillTemplate(templates + ".frag.in", data)};
            if (written.contains(pass.name)) // for another light
                continue;
            written.append(pass.name);
            bundle.addText(passStem(job.stem, pass.name) + ".frag", pass.code.pixel);
            bundle.addText(passStem(job.stem, pass.name) + ".vert", pass.code.vertex);
        }
        bundle.bringForward(job.stem + ".frag", first);

        const Json setup = (job.key.code ? describeCodeSetup : describeSetup)(job, technique, {}, bundle);
        bundle.add(setupFile(job, {}), printJson(setup));
        if (m_isWeb)
            bundle.addText(job.stem + ".html", webPage(job, technique, setup, bundle));
    }

    QList<Trial> trials(const ExportJob &job, const ExportedFiles &files) const override
    {
        Trial trial = readSetup(job, files, {}, [&](const QString &stem) -> Stages<ShaderSource> {
            return {{stem + ".vert", files.text(stem + ".vert")}, {stem + ".frag", files.text(stem + ".frag")}};
        });
        if (m_isWeb)
            trial.unchecked.append("the web page, which needs a browser");
        return {trial};
    }

private:
    bool m_isWeb;
};

} // namespace

const Target &glslTarget()
{
    static const GlslTarget target(Profile::Desktop);
    return target;
}

const Target &glslEsTarget()
{
    static const GlslTarget target(Profile::Web);
    return target;
}

} // namespace glint
