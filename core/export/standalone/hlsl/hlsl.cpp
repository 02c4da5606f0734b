#include "core/export/passes.h"
#include "core/export/standalone/code_setup.h"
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

    Capabilities capabilities() const override { return standaloneCapabilities() << Capability::ManyTextures; }

    QStringList reduceScene(Scene &scene) const override { return dropShadows(scene) + dropBloom(scene); }

    void write(const ExportJob &job, Bundle &bundle) const override
    {
        ProgramStyle style{.dialect = language::hlslDialect(), .isOneFile = true};
        style.dialect.imagesStartAtTop = true;
        style.dialect.taken += {"Object", "Material", "Frame", "VertexIn", "PixelIn", "VSMain", "PSMain"};
        style.dialect.takenGlobally = {"v", "isFront", "facing"};
        const Conventions conventions = conventionsOf(job);
        for (const BoundTexture &texture : job.key.textures)
            style.dialect.taken.insert(samplerName(texture.sampler));
        const Technique technique =
            job.key.code ? codeTechnique(job, style.dialect, true) : standaloneTechnique(job, style);
        QStringList written;
        const qsizetype first = bundle.files().size();
        for (const Pass &pass : technique.passes) {
            if (written.contains(pass.name)) // for another light
                continue;
            written.append(pass.name);
            QJsonObject data = job.key.code ? codeData(job, pass, setupFile(job, conventions))
                                            : standaloneData(job, pass, conventions);
            data["vectorFirst"] = conventions.isVectorFirst;
            bundle.addText(
                passStem(job.stem, pass.name) + ".hlsl",
                fillTemplate(job.key.code ? "exports/hlsl/code.hlsl.in" : "exports/hlsl/shader.hlsl.in", data));
        }
        bundle.bringForward(job.stem + ".hlsl", first);
        bundle.add(setupFile(job, conventions), printJson((job.key.code ? describeCodeSetup : describeSetup)(
                                                    job, technique, conventions, bundle)));
    }

    QList<Trial> trials(const ExportJob &job, const ExportedFiles &files) const override
    {
        Trial trial = readSetup(job, files, conventionsOf(job), [&](const QString &stem) -> Stages<ShaderSource> {
            const QString file = stem + ".hlsl";
            return {{file, files.text(file), "VSMain"}, {file, files.text(file), "PSMain"}};
        });
        trial.variant = std::get<QString>(job.options["matrices"]);
        trial.language = ShaderLanguage::Hlsl;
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
