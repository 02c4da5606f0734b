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

    QStringList reduceScene(Scene &scene) const override { return dropShadows(scene); }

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
                                       "vDiffuseLight",
                                       "vSpecularLight",
                                       "vVisibility",
                                       "vBackDiffuseLight",
                                       "vBackSpecularLight",
                                       "v",
                                       "facing"};
        const Pass pass = standaloneTechnique(job, style).mainPass();
        QJsonObject data = standaloneData(job, pass, {});
        data["es"] = m_isWeb;
        const QString vertex = fillTemplate("exports/glsl/shader.vert.in", data);
        const QString fragment = fillTemplate("exports/glsl/shader.frag.in", data);
        bundle.addText(job.stem + ".frag", fragment);
        bundle.addText(job.stem + ".vert", vertex);
        const Json setup = describeSetup(job, pass, {}, bundle);
        bundle.add(setupFile(job, {}), printJson(setup));
        if (m_isWeb)
            bundle.addText(job.stem + ".html", webPage(job, vertex, fragment, setup, bundle));
    }

    QList<Trial> trials(const ExportJob &job, const ExportedFiles &files) const override
    {
        Trial trial = readSetup(job, files, {});
        trial.passes[0].vertex = {job.stem + ".vert", files.text(job.stem + ".vert")};
        trial.passes[0].pixel = {job.stem + ".frag", files.text(job.stem + ".frag")};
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
