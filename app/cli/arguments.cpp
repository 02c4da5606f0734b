#include "app/cli/arguments.h"

#include "app/cli/console.h"
#include "core/base/spelling.h"

#include <CLI/CLI.hpp>
#include <QFileInfo>

namespace glint {
namespace {

const Option setOption{.name = "--set",
                       .valueName = "KEY=VALUE",
                       .help =
                           "Change a value first: _SpecPower=100, Red._Color=#cc1a1a, Key.radius=8, fog.end=20, "
                           "effect=phong. May be repeated",
                       .isRepeatable = true,
                       .check = [](const QString &value) { return value.indexOf('=') > 0 ? "" : "KEY=VALUE"; }};
const Option verboseOption{.name = "--verbose",
                           .help = "Also print the log, with Qt's and the GPU driver's messages"};

void declare(CLI::App &parser, const Option &option)
{
    if (option.valueName.isEmpty()) {
        parser.add_flag(option.name.toStdString())
            ->description(option.help.toStdString())
            ->disable_flag_override();
        return;
    }
    CLI::Option *added = parser.add_option(option.name.toStdString())
                             ->description(option.help.toStdString())
                             ->type_name(option.valueName.toStdString())
                             ->required(option.isRequired);
    if (option.isRepeatable)
        added->take_all();
    if (!option.check)
        return;
    added->check([check = option.check](const std::string &value) {
        const QString wanted = check(QString::fromStdString(value));
        return wanted.isEmpty() ? "" : "expected " + wanted.toStdString() + ", not \"" + value + '"';
    });
}

void declare(CLI::App &parser, const Command &command)
{
    declare(
        parser,
        Option{
            .name = "FILE",
            .valueName = " ",
            .help =
                "A scene (.glint), material (.gmaterial), entity (.gentity), effect (.geffect), model, or Unity .shader or .mat",
            .isRequired = !command.name.isEmpty()});
    for (const Option &option : command.options + QList{setOption, verboseOption})
        declare(parser, option);
}

Call callOf(const CLI::App &parser)
{
    Call call;
    for (const CLI::Option *option : parser.get_options()) {
        for (const std::string &value : option->results())
            call.options[QString::fromStdString(option->get_name())].append(QString::fromStdString(value));
    }
    call.file = call.value("FILE");
    for (const QString &change : call.options.value(setOption.name))
        call.overrides.append({change.section('=', 0, 0).trimmed(), change.section('=', 1)});
    return call;
}

/// A first word that is neither a command nor a file is a mistyped command, and must not open a window.
void checkFirstWord(const QString &word, const QList<Command> &commands)
{
    QStringList names;
    for (const Command &command : commands.mid(1))
        names.append(command.name);
    if (word.startsWith('-') || word.contains('.') || names.contains(word) || QFileInfo::exists(word))
        return;
    const QString cause = QString("there is no command or file \"%1\"").arg(word) + didYouMean(word, names);
    throw CLI::ValidationError(cause.toStdString());
}

Invocation invocationOf(const CLI::App &parser, const QList<Command> &commands)
{
    Invocation invocation{commands.first(), callOf(parser)};
    for (const CLI::App *chosen : parser.get_subcommands()) {
        if (!invocation.call.options.isEmpty())
            throw CLI::ValidationError("the command comes first, then its file and options");
        invocation = {*std::ranges::find(commands, QString::fromStdString(chosen->get_name()), &Command::name),
                      callOf(*chosen)};
    }
    invocation.isVerbose = invocation.call.has(verboseOption.name);
    return invocation;
}

} // namespace

std::expected<Invocation, ExitStatus> parseArguments(int argc, char **argv, const QList<Command> &commands)
{
    CLI::App parser(commands.first().summary.toStdString(), "glint");
    parser.allow_windows_style_options(false)->require_subcommand(0, 1);
    parser.get_formatter()->label("SUBCOMMAND", "COMMAND");
    parser.set_version_flag("--version", "glint " GLINT_VERSION, "Print the version");
    declare(parser, commands.first());
    for (const Command &command : commands.mid(1)) {
        CLI::App *named = parser.add_subcommand(command.name.toStdString(), command.summary.toStdString());
        declare(*named->group("COMMANDS"), command);
    }
    parser.footer("Exit status: 0 for success, 1 for bad input, 2 for a wrong call.");

    try {
        argv = parser.ensure_utf8(argv);
        if (argc > 1)
            checkFirstWord(QString::fromUtf8(argv[1]), commands);
        parser.parse(argc, argv);
        return invocationOf(parser, commands);
    } catch (const CLI::Success &request) {
        parser.exit(request);
        return std::unexpected(Success);
    } catch (const CLI::ParseError &error) {
        const std::vector<CLI::App *> chosen = parser.get_subcommands();
        printUsageError(QString::fromUtf8(error.what()),
                        chosen.empty() ? QString() : QString::fromStdString(chosen.front()->get_name()));
        return std::unexpected(WrongCall);
    }
}

} // namespace glint
