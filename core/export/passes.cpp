#include "core/export/passes.h"

#include <QRegularExpression>

namespace glint {
namespace {

/// Keeps the order of the effect's panel, with the scene's uniforms last.
template<class Input>
void addInputs(QList<Input> &all, const QList<Input> &more, const Effect &effect)
{
    for (const Input &input : more) {
        if (!std::ranges::contains(all, input.name, &Input::name))
            all.append(input);
    }
    std::ranges::stable_sort(all, {}, [&](const Input &input) {
        return input.property ? std::ranges::find(effect.properties, input.property->name, &Property::name)
                              : effect.properties.end();
    });
}

} // namespace

Pass withAllInputs(const Technique &technique, const Effect &effect)
{
    Pass all = technique.mainPass();
    for (const Pass &pass : technique.passes) {
        addInputs(all.uniforms, pass.uniforms, effect);
        addInputs(all.resources, pass.resources, effect);
        for (const VertexInput &input : pass.inputs) {
            if (!all.reads(input.attribute))
                all.inputs.append(input);
        }
        all.traits.usesTime |= pass.traits.usesTime;
    }
    return all;
}

Technique withMainPassLast(Technique technique)
{
    const auto main = std::ranges::find(technique.passes, QString(), &Pass::name);
    const auto drawsAnotherSurface = [&](const Pass &pass) {
        return pass.state.cull == Cull::Front
               && (main->state.cull == Cull::Back || pass.traits.vertexHookCount > main->traits.vertexHookCount);
    };
    if (technique.solidPassCount() == technique.passes.size()
        && std::all_of(main + 1, technique.passes.end(), drawsAnotherSurface))
        std::rotate(main, main + 1, technique.passes.end());
    return technique;
}

QString passStem(const QString &materialStem, const QString &pass)
{
    return pass.isEmpty() ? materialStem : materialStem + '.' + pass;
}

QString prefixedName(const Pass &pass, const QString &name)
{
    return pass.name.isEmpty() ? name : pass.name + '_' + name;
}

QString withPassPrefix(QString text, const Pass &pass, const QStringList &templateNames)
{
    const QRegularExpression names(R"(\b()" + (pass.traits.entries + templateNames).join('|') + R"()\b)");
    return text.replace(names, prefixedName(pass, "\\1"));
}

} // namespace glint
