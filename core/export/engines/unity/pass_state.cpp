#include "core/export/engines/unity/pass_state.h"

#include "core/language/pass_block.h"

namespace glint::engines {

PassState stateSetBy(const QList<unity::shaderlab::Command> &commands, const QString &file)
{
    PassState state;
    for (const unity::shaderlab::Command &command : commands) {
        // Whatever follows a comma is for the alpha channel.
        const QString words = command.arguments.mid(0, command.arguments.indexOf(",")).join(' ');
        const auto among = [&]<class Enum>(Enum last) {
            for (int i = 0; i <= int(last); ++i) {
                if (language::shaderLabText(Enum(i)) == words)
                    return Enum(i);
            }
            reject({file, command.at.line}, QString("the material has no \"%1 %2\"").arg(command.name, words));
        };
        if (command.name == "Cull")
            state.cull = among(Cull::Off);
        else if (command.name == "Blend")
            state.blend = among(Blend::Multiply);
        else if (command.name == "ZTest")
            state.depthTest = among(DepthTest::Always);
        else if (command.name == "ZWrite")
            state.writesDepth = words != "Off";
        else if (command.name == "ColorMask")
            state.writesColor = words != "0";
    }
    return state;
}

} // namespace glint::engines
