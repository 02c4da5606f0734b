#include "core/export/standalone/setup.h"
#include "core/export/standalone/targets.h"
#include "core/shading/templates.h"

namespace glint {
namespace {

Conventions conventionsOf(const Subject &subject)
{
    return {.isDirect3D = true, .isVectorFirst = std::get<QString>(subject.options["matrices"]) == "vector-first"};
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

    void write(const Subject &subject, Bundle &bundle) const override
    {
        ProgramStyle style{.dialect = language::hlslDialect(), .isOneFile = true};
        style.dialect.imagesStartAtTop = true;
        style.dialect.taken += {"Object", "Material", "Frame", "VertexIn", "PixelIn", "VSMain", "PSMain"};
        style.dialect.takenGlobally = {"v", "isFront", "facing"};
        const Conventions conventions = conventionsOf(subject);
        Program program = standaloneProgram(subject, style, conventions);
        program.data["vectorFirst"] = conventions.isVectorFirst;
        bundle.addText(subject.stem + ".hlsl", fillTemplate("exports/hlsl/shader.hlsl.in", program.data));
        bundle.add(setupFile(subject, conventions),
                   printJson(describeSetup(subject, program, conventions, bundle)));
    }

    QList<Trial> trials(const Subject &subject, const ExportedFiles &files) const override
    {
        const QString file = subject.stem + ".hlsl";
        Trial trial = readSetup(subject, files, conventionsOf(subject));
        trial.variant = std::get<QString>(subject.options["matrices"]);
        trial.language = ShaderLanguage::Hlsl;
        trial.vertex = {file, files.text(file), "VSMain"};
        trial.pixel = {file, files.text(file), "PSMain"};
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
