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

qsizetype unorderedPassCount(const Technique &technique)
{
    const auto isShellOf = [](const Pass &shell, const Pass &other) {
        return shell.state.cull == Cull::Front
               && (other.state.cull == Cull::Back || shell.traits.vertexHookCount > other.traits.vertexHookCount);
    };
    const QList<Pass> &passes = technique.passes;
    for (qsizetype i = 0; i < technique.solidPassCount(); ++i) {
        for (const Pass &earlier : passes.first(i)) {
            if (!isShellOf(passes[i], earlier) && !isShellOf(earlier, passes[i]))
                return i;
        }
    }
    return technique.solidPassCount();
}

Technique withMainPassLast(Technique technique)
{
    const auto main = std::ranges::find(technique.passes, QString(), &Pass::name);
    if (unorderedPassCount(technique) == technique.passes.size())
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
