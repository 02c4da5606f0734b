#include "core/export/standalone/setup.h"
#include "core/export/standalone/targets.h"
#include "core/shading/templates.h"

namespace glint {
namespace {

Conventions conventionsOf(const ExportJob &job)
{
    return {.isDirect3D = true, .isVectorFirst = std::get<QString>(job.options["matrices"]) == "vector-first"};
}

class HlslTarget : public Target
{
public:
    Choice choice() const override { return {"hlsl", "HLSL (Direct3D 11)"}; }

    QList<Property> options() const override
    {
        return {{.name = "matrices",
                 .label = "Matrices",
                 .type = PropertyType::Choice,
                 .defaultValue = QString("vector-first"),
                 .tooltip = "Which side of a matrix the vector goes on. Choose the one that your engine uses.",
                 .choices = {{"vector-first", "mul(v, M), as Microsoft"},
                             {"matrix-first", "mul(M, v), as RenderMonkey"}}}};
    }

    QStringList reduceScene(Scene &scene) const override { return dropShadows(scene); }

    void write(const ExportJob &job, Bundle &bundle) const override
    {
        ProgramStyle style{.dialect = language::hlslDialect(), .isOneFile = true};
        style.dialect.imagesStartAtTop = true;
        style.dialect.taken += {"Object", "Material", "Frame", "VertexIn", "PixelIn", "VSMain", "PSMain"};
        style.dialect.takenGlobally = {"v", "isFront", "facing"};
        const Conventions conventions = conventionsOf(job);
        const Pass pass = standaloneTechnique(job, style).mainPass();
        QJsonObject data = standaloneData(job, pass, conventions);
        data["vectorFirst"] = conventions.isVectorFirst;
        bundle.addText(job.stem + ".hlsl", fillTemplate("exports/hlsl/shader.hlsl.in", data));
        bundle.add(setupFile(job, conventions), printJson(describeSetup(job, pass, conventions, bundle)));
    }

    QList<Trial> trials(const ExportJob &job, const ExportedFiles &files) const override
    {
        const QString file = job.stem + ".hlsl";
        Trial trial = readSetup(job, files, conventionsOf(job));
        trial.variant = std::get<QString>(job.options["matrices"]);
        trial.language = ShaderLanguage::Hlsl;
        trial.passes[0].vertex = {file, files.text(file), "VSMain"};
        trial.passes[0].pixel = {file, files.text(file), "PSMain"};
        return {trial};
    }
};

} // namespace

const Target &hlslTarget()
{
    static const HlslTarget target;
    return target;
}

} // namespace glint
