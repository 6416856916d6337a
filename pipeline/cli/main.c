// The dungeonpack program: a plain client of the library's public header.
#include "cli/commands.h"
#include "cli/memory.h"
#include "cli/terminal.h"

#include <getopt.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

// What getopt returns for a long flag, less its FlagId.
enum { LONG_FLAG = 256 };

__attribute__((format(printf, 2, 3))) static bool misuse(const CommandSpec *command,
                                                         const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("dungeonpack: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nTry 'dungeonpack %s%s--help'.\n", command ? command->name : "",
            command ? " " : "");
    return false;
}

static int flag_for(int code)
{
    for (int id = 0; id < FLAG_COUNT; id++) {
        if (code == LONG_FLAG + id || code == FLAGS[id].letter) {
            return id;
        }
    }
    return FLAG_COUNT;
}

// A flag that may be repeated gives the library all its values as one. False if they do not fit.
static bool add_value(Invocation *invocation, int id, const char *value)
{
    char *joined = id == FLAG_WHERE ? invocation->conditions : invocation->settings;
    const char *separator = id == FLAG_WHERE ? ", " : "\n";
    size_t used = strlen(joined);
    size_t room = LONGEST_JOINED - used;
    invocation->flags[id] = joined;
    return (size_t)snprintf(joined + used, room, "%s%s", used ? separator : "", value) < room;
}

// `words` start with the command's name.
static bool parse(const CommandSpec *command, int count, char **words, Invocation *invocation)
{
    struct option options[FLAG_COUNT + 1] = {{0}};
    for (int id = 0; id < FLAG_COUNT; id++) {
        options[id] =
            (struct option){FLAGS[id].name, FLAGS[id].value ? required_argument : no_argument, NULL,
                            LONG_FLAG + id};
    }
    for (int code; (code = getopt_long(count, words, ":o:j:h", options, NULL)) != -1;) {
        int id = flag_for(code);
        if (code == ':') {
            return misuse(command, "%s needs a value", words[optind - 1]);
        }
        if (id == FLAG_COUNT) {
            return optopt > 0 && optopt < LONG_FLAG
                       ? misuse(command, "unknown flag -%c", optopt)
                       : misuse(command, "unknown flag %s", words[optind - 1]);
        }
        if (!command_takes(command, (FlagId)id)) {
            return misuse(command, "%s does not take --%s", command->name, FLAGS[id].name);
        }
        if (id == FLAG_GAME && !*optarg) {
            return misuse(command, "the value of --game is empty; is a shell variable unset?");
        }
        invocation->flags[id] = FLAGS[id].value ? optarg : "yes";
        if ((id == FLAG_WHERE || id == FLAG_SET) && !add_value(invocation, id, optarg)) {
            return misuse(command, "the values of --%s are too long", FLAGS[id].name);
        }
    }
    int given = count - optind;
    if (given > command->most_arguments) {
        return misuse(command, "'%s' is one argument too many",
                      words[optind + command->most_arguments]);
    }
    for (int i = 0; i < given; i++) {
        invocation->arguments[i] = words[optind + i];
    }
    bool complete = given >= command->least_arguments &&
                    (!command_takes(command, FLAG_INTO) || invocation->flags[FLAG_INTO]);
    return complete || invocation->flags[FLAG_HELP] ||
           misuse(command, "%s needs %s", command->name, command->arguments);
}

static dp_status run(dp_session *session, const CommandSpec *command, const Invocation *invocation)
{
    dp_status status = dp_set(session, "color", wants_color(stdout) ? "yes" : NULL);
    for (int id = 0; status == DP_OK && id < FLAG_COUNT; id++) {
        if (!FLAGS[id].is_argument) {
            status = dp_set(session, FLAGS[id].name, invocation->flags[id]);
        }
    }
    return status == DP_OK ? command->run(session, invocation) : status;
}

static int execute(const CommandSpec *command, const Invocation *invocation)
{
    bool bakes = strcmp(command->name, "bake") == 0;
    const char *output = strcmp(command->name, "map") == 0 ? invocation->arguments[1]
                         : bakes                           ? invocation->flags[FLAG_OUTPUT]
                                                           : NULL;
    bool output_is_taken = output && strcmp(output, "-") == 0;
    if (output_is_taken && bakes && isatty(STDOUT_FILENO)) {
        misuse(command,
               "an archive cannot be shown on a terminal; redirect it, or name a file with -o");
        return DP_ERROR;
    }
    dp_session *session = dp_new();
    if (!session) {
        fputs("dungeonpack: out of memory\n", stderr);
        return DP_ERROR;
    }
    const char *depfile = invocation->flags[FLAG_DEPFILE];
    output_is_taken = output_is_taken || (depfile && strcmp(depfile, "-") == 0);
    Terminal terminal = {.results = output_is_taken ? stderr : stdout, .doing = command->doing};
    terminal_attach(&terminal, session);
    fit_address_space();
    if (strcmp(command->name, "rollback") == 0) {
        // A rollback counts as done once its result is printed, so that must not wait in a buffer.
        (void)setvbuf(stdout, NULL, _IONBF, 0);
    }
    expect_no_exit();
    dp_status status = run(session, command, invocation);
    allow_exit();
    dp_free(session);
    return terminal_finish(&terminal, status);
}

static bool is_any_of(const char *word, const char *plain, const char *long_flag,
                      const char *short_flag)
{
    return strcmp(word, plain) == 0 || strcmp(word, long_flag) == 0 ||
           strcmp(word, short_flag) == 0;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return DP_ERROR;
    }
    Terminal plain = {.results = stdout};
    if (is_any_of(argv[1], "version", "--version", "-V")) {
        printf("dungeonpack %s\n", dp_version());
        return terminal_finish(&plain, DP_OK);
    }
    bool wants_help = is_any_of(argv[1], "help", "--help", "-h");
    if (wants_help && argc == 2) {
        print_overview(stdout);
        return terminal_finish(&plain, DP_OK);
    }
    const char *name = argv[wants_help ? 2 : 1];
    const CommandSpec *command = command_named(name);
    Invocation invocation = {0};
    if (!command) {
        misuse(NULL,
               name[0] == '-' ? "the command comes before flags such as %s"
                              : "unknown command '%s'",
               name);
        return DP_ERROR;
    }
    if (!wants_help && !parse(command, argc - 1, argv + 1, &invocation)) {
        return DP_ERROR;
    }
    if (wants_help || invocation.flags[FLAG_HELP]) {
        print_command_help(stdout, command);
        return terminal_finish(&plain, DP_OK);
    }
    return execute(command, &invocation);
}
