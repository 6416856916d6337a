// The session of the public header, and the frame that runs its commands.
#include "run/command.h"

#include "core/numbers.h"

#include <locale.h>
#include <sched.h>
#include <stdlib.h>

enum { MOST_THREADS = 256 };

static const char *const FLAGS[OPTIONS] = {
    [OPTION_GAME] = "--game",       [OPTION_STYLES] = "--styles",
    [OPTION_KIT] = "--kit",         [OPTION_SEED] = "--seed",
    [OPTION_SET] = "--set",         [OPTION_KEEP] = "--keep",
    [OPTION_UPDATE] = "--update",   [OPTION_FORMAT] = "--format",
    [OPTION_JOBS] = "--jobs",       [OPTION_COMPRESSION] = "--compression",
    [OPTION_REBUILD] = "--rebuild", [OPTION_EXPECT] = "--expect",
    [OPTION_DRY_RUN] = "--dry-run", [OPTION_SEEDS] = "--seeds",
    [OPTION_WHERE] = "--where",     [OPTION_EMPTY_EXITS] = "--empty-exits",
    [OPTION_PNG] = "--png",         [OPTION_JSON] = "--json",
    [OPTION_COLOR] = "--color",     [OPTION_DEPFILE] = "--depfile",
};

struct dp_session {
    char *options[OPTIONS];
    dp_output_fn *output;
    dp_message_fn *message;
    dp_progress_fn *progress;
    void *output_context, *message_context, *progress_context;
    Hash digest;
    locale_t callers_locale; // for the callbacks while a command runs, and else 0
};

const char *dp_version(void)
{
    return DUNGEONPACK_VERSION;
}

dp_session *dp_new(void)
{
    return calloc(1, sizeof(dp_session));
}

void dp_free(dp_session *session)
{
    for (int option = 0; session && option < OPTIONS; option++) {
        free(session->options[option]);
    }
    free(session);
}

void dp_on_output(dp_session *session, dp_output_fn *callback, void *context)
{
    if (session) {
        session->output = callback;
        session->output_context = context;
    }
}

void dp_on_message(dp_session *session, dp_message_fn *callback, void *context)
{
    if (session) {
        session->message = callback;
        session->message_context = context;
    }
}

void dp_on_progress(dp_session *session, dp_progress_fn *callback, void *context)
{
    if (session) {
        session->progress = callback;
        session->progress_context = context;
    }
}

static void send_message(const dp_session *session, dp_severity severity, const char *text)
{
    if (session->message) {
        locale_t own = uselocale(session->callers_locale);
        session->message(session->message_context, severity, text);
        uselocale(own);
    }
}

dp_status dp_set(dp_session *session, const char *name, const char *value)
{
    if (!session) {
        return DP_ERROR;
    }
    int option = 0;
    while (option < OPTIONS && !text_equal(FLAGS[option] + 2, name)) {
        option++;
    }
    char *copy = option < OPTIONS && value ? strdup(value) : NULL;
    if (option == OPTIONS || (value && !copy)) {
        send_message(session, DP_MESSAGE_ERROR,
                     option == OPTIONS ? "dp_set: no such option" : "out of memory");
        return DP_ERROR;
    }
    free(session->options[option]);
    session->options[option] = copy;
    return DP_OK;
}

const char *dp_digest(const dp_session *session)
{
    return session && session->digest.hex[0] ? session->digest.hex : NULL;
}

static void send_new_messages(Command *command)
{
    static const dp_severity SEVERITIES[] = {[SEVERITY_NOTE] = DP_MESSAGE_NOTE,
                                             [SEVERITY_WARNING] = DP_MESSAGE_WARNING,
                                             [SEVERITY_ERROR] = DP_MESSAGE_ERROR};
    while (command->messages_sent < command->log->messages.count) {
        const Message *message = &command->log->messages.items[command->messages_sent++];
        send_message(command->session, SEVERITIES[message->severity],
                     message_text(command->arena, message));
    }
    report_seal(command->log);
}

typedef struct {
    Command command;
    CommandBody *body;
    dp_status status;
} Run;

static void run_body(void *context)
{
    Run *run = context;
    run->status = run->body(&run->command);
    send_new_messages(&run->command);
}

dp_status run_command(dp_session *session, CommandBody *body, Needs needs, const char *first,
                      const char *second)
{
    if (!session) {
        return DP_ERROR;
    }
    session->digest = (Hash){{0}};
    if ((needs != NEEDS_NONE && !first) || (needs == NEEDS_BOTH && !second)) {
        send_message(session, DP_MESSAGE_ERROR, "an argument that the command needs is NULL");
        return DP_ERROR;
    }
    Arena arena = {0};
    Strings inputs = {0};
    Log log = {.arena = &arena, .inputs = &inputs};
    Run run = {{session, &arena, &log, {first, second}, 0, false}, body, DP_ERROR};
    // Names in archives, letter case and decimal points would all follow the caller's locale.
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    session->callers_locale = uselocale(plain);
    bool had_memory = plain && arena_guard(&arena, run_body, &run);
    arena_free(&arena);
    uselocale(session->callers_locale);
    session->callers_locale = (locale_t)0;
    if (plain) {
        freelocale(plain);
    }
    if (!had_memory) {
        send_message(session, DP_MESSAGE_ERROR, "out of memory");
        return DP_ERROR;
    }
    return run.command.cancelled ? DP_CANCELLED : run.status;
}

const char *command_option(const Command *command, Option option)
{
    return command->session->options[option];
}

const char *option_flag(Option option)
{
    return FLAGS[option];
}

bool command_number(Command *command, Option option, int low, int high, int *value)
{
    const char *text = command_option(command, option);
    int64_t number = *value;
    if (text && (!slice_to_int(slice_of(text), &number) || number < low || number > high)) {
        return log_error(command->log, in_file(FLAGS[option]),
                         "cannot be '%s': it takes a whole number from %d to %d", text, low, high);
    }
    *value = (int)number;
    return true;
}

bool command_threads(Command *command, int *threads)
{
    cpu_set_t processors;
    *threads = sched_getaffinity(0, sizeof processors, &processors) == 0
                   ? clamp_int(CPU_COUNT(&processors), 1, MOST_THREADS)
                   : 1;
    return command_number(command, OPTION_JOBS, 1, MOST_THREADS, threads);
}

bool command_print(Command *command, Slice text)
{
    const dp_session *session = command->session;
    send_new_messages(command);
    locale_t own = uselocale(session->callers_locale);
    bool is_taken =
        !session->output || session->output(session->output_context, text.bytes, text.length) == 0;
    uselocale(own);
    return is_taken;
}

bool command_print_json(Command *command, json_t *value)
{
    Buffer text = {.arena = command->arena};
    buffer_add_json(&text, value, JSON_INDENT(2));
    buffer_add_char(&text, '\n');
    return command_print(command, buffer_slice(&text));
}

bool command_progress(Command *command, size_t done, size_t total)
{
    const dp_session *session = command->session;
    send_new_messages(command);
    locale_t own = uselocale(session->callers_locale);
    command->cancelled =
        command->cancelled ||
        (session->progress && session->progress(session->progress_context, done, total) != 0);
    uselocale(own);
    return !command->cancelled;
}

void command_set_digest(Command *command, const Hash *digest)
{
    command->session->digest = *digest;
}
