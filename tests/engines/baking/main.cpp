#include "core/export/compiler.h"
#include "core/export/target.h"
#include "core/shading/specialized_effect.h"
#include "render/gpu/bytecode.h"
#include "render/scene/programs.h"
#include "tests/support/export_cases.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>

#include <iostream>

namespace glint::test {
namespace {

void say(const QJsonObject &message)
{
    std::cout << QJsonDocument(message).toJson(QJsonDocument::Compact).constData() << '\n' << std::flush;
}

FxcOutput askForBytecode(std::string_view hlsl, const char *profile)
{
    say({{"hlsl", QString::fromUtf8(hlsl)}, {"profile", profile}});
    std::string line;
    std::getline(std::cin, line);
    const QJsonDocument answer = QJsonDocument::fromJson(QByteArray::fromStdString(line));
    return {QByteArray::fromHex(answer["bytecode"].toString().toLatin1()).toStdString(),
            answer["log"].toString().toStdString()};
}

void tell(const QString &name, const std::function<Stages<QShader>()> &bake)
{
    const Result<Stages<QShader>> shaders = attempt(bake);
    if (!shaders) {
        say({{"name", name}, {"problem", shaders.error().text()}});
        return;
    }
    const auto bytecodeOf = [](const QShader &shader) {
        return QString(shader.shader({QShader::DxbcShader, 50}).shader().toHex());
    };
    say({{"name", name},
         {"vertex", bytecodeOf(shaders->vertex)},
         {"pixel", bytecodeOf(shaders->pixel)},
         {"pixelHlsl", QString(shaders->pixel.shader({QShader::HlslShader, 50}).shader())}});
}

void bakeViewport(const QString &name, const Scene &scene, Assets &assets, PassRole role)
{
    ProgramKey key = planExport(scene, {"hlsl"}, assets).jobs[0].key;
    key.role = role;
    if (role == PassRole::Shadow && materialState(key).blend != Blend::Off)
        return; // it casts none
    tell(name, [&] { return bakeTechnique(key, QRhi::D3D11).shaders[0]; });
}

/// All that `verify` would draw.
void bakeTrials(const QString &name, const Scene &scene, Assets &assets, const QString &target)
{
    const ExportPlan plan = planExport(scene, {target}, assets);
    const ExportedFiles files(require(makeExport(scene, {target}, assets)).files);
    for (const Trial &trial : plan.target->trials(plan.jobs[0], files)) {
        if (trial.proof == Proof::Compiled || trial.look)
            continue;
        tell(QString("%1 %2 %3").arg(name, target, trial.variant).trimmed(),
             [&] { return bakeTechnique(require(compileTrial(trial)), QRhi::D3D11).shaders[0]; });
    }
}

void bakeAll(const QString &effect, const QStringList &modes)
{
    const Folder folder;
    qputenv("GLINT_HOME", folder.path("home").toUtf8());
    BytecodeCompiler::substitute(askForBytecode);
    Assets assets;
    bakeViewport("effect", openEffect(effect, folder, assets), assets, PassRole::Color);
    for (const QString &mode : modes) {
        const Folder sources;
        const Scene scene = openExportCase(mode, sources, assets);
        bakeViewport(mode + " viewport", scene, assets, PassRole::Color);
        bakeViewport(mode + " shadow", scene, assets, PassRole::Shadow);
        for (const Choice &target : exportTargets())
            bakeTrials(mode, scene, assets, target.name);
    }
}

} // namespace
} // namespace glint::test

/// glint_engine_baking EFFECT_TEXT MODE...: bakes the effect for the viewport, and each mode's programs for the
/// viewport and `verify`. It writes a line of JSON for each program, and one for each shader that it needs
/// compiled, whose answer it reads from standard input.
int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments();
    glint::test::bakeAll(words.value(1), words.mid(2));
}
