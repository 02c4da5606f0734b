#include "core/shaderlab/pass_state.h"

#include "core/base/text.h"

#include <ranges>

namespace glint::unity {
namespace {

using shaderlab::Command;
using shaderlab::isWord;

/// Reads one command's arguments.
class Arguments
{
public:
    Arguments(const Command &command, const QString &file, const QMap<QString, Value> &values)
        : m_command(command), m_file(file), m_values(values)
    {
    }

    /// Leaves `target` as it is where the argument names a property that has no such number.
    template<class Enum>
    void choose(Enum &target, qsizetype index, const QList<std::pair<const char *, Enum>> &options) const
    {
        const QString word = m_command.arguments.value(index);
        for (const auto &[name, option] : options) {
            if (isWord(word, name)) {
                target = option;
                return;
            }
        }
        if (const double chosen = number(index).value_or(-1); chosen >= 0 && chosen < double(options.size()))
            target = options[qsizetype(chosen)].second;
    }

    std::optional<double> number(qsizetype index) const
    {
        const QString word = m_command.arguments.value(index);
        const QString name = bracketedName(word);
        if (name.isEmpty() && !parseNumber(word))
            reject(language::placeOf(m_file, m_command.at),
                   word.isEmpty() ? QString("%1 lacks a value").arg(m_command.name)
                                  : QString("Glint knows no \"%1 %2\"").arg(m_command.name, word));
        if (name.isEmpty())
            return parseNumber(word);
        const Value value = m_values.value(name, false);
        return std::holds_alternative<double>(value) ? std::optional(std::get<double>(value)) : std::nullopt;
    }

    void byte(int &target) const { target = int(std::clamp(number(0).value_or(target), 0.0, 255.0)); }

private:
    const Command &m_command;
    const QString &m_file;
    const QMap<QString, Value> &m_values;
};

// Each list of options starts in the order of Unity's numbers.

void chooseTest(DepthTest &target, const Arguments &arguments)
{
    using enum DepthTest;
    static const QList<std::pair<const char *, DepthTest>> tests{
        {"Disabled", Always},    {"Never", Never},     {"Less", Less},         {"Equal", Equal},
        {"LEqual", LessOrEqual}, {"Greater", Greater}, {"NotEqual", NotEqual}, {"GEqual", GreaterOrEqual},
        {"Always", Always},      {"Off", Always},      {"False", Always},      {"On", LessOrEqual},
        {"True", LessOrEqual}};
    arguments.choose(target, 0, tests);
}

template<class Enum>
QList<std::pair<const char *, Enum>> inOrder(std::initializer_list<const char *> names)
{
    QList<std::pair<const char *, Enum>> options;
    for (const char *name : names)
        options.append({name, Enum(options.size())});
    return options;
}

void setStencil(Stencil &stencil, const Command &member, const Arguments &arguments)
{
    static const auto operations = inOrder<StencilOperation>(
        {"Keep", "Zero", "Replace", "IncrSat", "DecrSat", "Invert", "IncrWrap", "DecrWrap"});
    const QString name = member.name.toLower();
    if (name == "ref" || name == "readmask" || name == "writemask")
        arguments.byte(name == "ref"        ? stencil.reference
                       : name == "readmask" ? stencil.readMask
                                            : stencil.writeMask);
    for (StencilFace *face : {&stencil.front, &stencil.back}) {
        const QString part = QString(name).remove(face == &stencil.front ? "front" : "back");
        if (part == "comp")
            chooseTest(face->test, arguments);
        else if (part == "pass" || part == "fail" || part == "zfail")
            arguments.choose(part == "pass"   ? face->onPass
                             : part == "fail" ? face->onFail
                                              : face->onDepthFail,
                             0, operations);
    }
}

/// What follows a comma is for the alpha channel, which no picture shows.
void setFactors(BlendEquation &equation, const Command &command, const Arguments &arguments)
{
    static const auto factors = inOrder<BlendFactor>({"Zero", "One", "DstColor", "SrcColor", "OneMinusDstColor",
                                                      "SrcAlpha", "OneMinusSrcColor", "DstAlpha",
                                                      "OneMinusDstAlpha", "SrcAlphaSaturate", "OneMinusSrcAlpha"});
    const std::optional<double> renderTarget = parseNumber(command.arguments.value(0));
    if (renderTarget.value_or(0) != 0)
        return;
    const qsizetype first = renderTarget ? 1 : 0;
    equation = {.operation = equation.operation};
    if (isWord(command.arguments.value(first), "Off"))
        return;
    arguments.choose(equation.source, first, factors);
    arguments.choose(equation.destination, first + (command.arguments.value(first + 1) == "," ? 2 : 1), factors);
}

void setChannels(PassState &state, const Command &command, const Arguments &arguments)
{
    const QString letters = command.arguments.value(0).toUpper();
    const bool isSpelt = !letters.isEmpty() && letters[0].isLetter();
    const int bits = isSpelt ? 0 : int(std::clamp(arguments.number(0).value_or(15), 0.0, 15.0));
    for (size_t i = 0; i < 3; ++i)
        state.channels[i] = isSpelt ? letters.contains(QChar("RGB"[i])) : (bits & (8 >> i)) != 0;
    state.writesColor = std::ranges::contains(state.channels, true);
    if (!state.writesColor)
        state.channels = PassState().channels;
}

} // namespace

PassState stateSetBy(const QList<Command> &commands, const QString &file, const QMap<QString, Value> &values)
{
    static const QList<std::pair<const char *, Cull>> culls{
        {"Off", Cull::Off}, {"Front", Cull::Front}, {"Back", Cull::Back}, {"False", Cull::Off}};
    static const QList<std::pair<const char *, bool>> switches{
        {"Off", false}, {"On", true}, {"False", false}, {"True", true}};
    static const auto operations = inOrder<BlendOperation>({"Add", "Sub", "RevSub", "Min", "Max"});
    PassState state;
    BlendEquation equation;
    for (const Command &command : commands) {
        const Arguments arguments(command, file, values);
        if (isWord(command.name, "Cull"))
            arguments.choose(state.cull, 0, culls);
        else if (isWord(command.name, "ZWrite"))
            arguments.choose(state.writesDepth, 0, switches);
        else if (isWord(command.name, "ZTest"))
            chooseTest(state.depthTest, arguments);
        else if (isWord(command.name, "Blend"))
            setFactors(equation, command, arguments);
        else if (isWord(command.name, "BlendOp"))
            arguments.choose(equation.operation, 0, operations);
        else if (isWord(command.name, "ColorMask"))
            setChannels(state, command, arguments);
        else if (isWord(command.name, "Offset"))
            state.offset = {arguments.number(0).value_or(0),
                            arguments.number(command.arguments.size() - 1).value_or(0)};
        if (!isWord(command.name, "Stencil"))
            continue;
        state.stencil = {};
        for (const Command &member : command.members)
            setStencil(state.stencil, member, {member, file, values});
    }
    state.blend = Blend(std::ranges::find(blendEquations, equation) - blendEquations.begin());
    if (state.blend == Blend::Other)
        state.equation = equation;
    return state;
}

QStringList propertiesNamedBy(const QList<Command> &commands)
{
    QStringList names;
    for (const Command &command : commands) {
        for (const QString &argument : command.arguments)
            names.append(bracketedName(argument));
        names += propertiesNamedBy(command.members);
    }
    names.removeAll(QString());
    return names;
}

const Command *findCommand(const QList<Command> &commands, const char *name)
{
    const auto found =
        std::ranges::find_last_if(commands, [&](const Command &one) { return isWord(one.name, name); });
    return found.empty() ? nullptr : &found.front();
}

bool masksByAlpha(const QList<shaderlab::Command> &commands)
{
    const shaderlab::Command *masking = findCommand(commands, "AlphaToMask");
    return masking && QStringList{"on", "true"}.contains(masking->arguments.value(0).toLower());
}

QString bracketedName(const QString &argument)
{
    return argument.size() > 2 && argument.startsWith('[') ? argument.sliced(1).chopped(1).trimmed() : QString();
}

} // namespace glint::unity
