// What every command runs within: the session's options and callbacks, an arena and a report.
#pragma once

#include "core/json.h"
#include "core/log.h"
#include "core/sha256.h"
#include "dungeonpack.h"

typedef enum {
    OPTION_GAME,
    OPTION_STYLES,
    OPTION_KIT,
    OPTION_SEED,
    OPTION_SET,
    OPTION_FORMAT,
    OPTION_JOBS,
    OPTION_COMPRESSION,
    OPTION_DEPFILE,
    OPTION_REBUILD,
    OPTION_EXPECT,
    OPTION_KEEP,
    OPTION_DRY_RUN,
    OPTION_SEEDS,
    OPTION_WHERE,
    OPTION_EMPTY_EXITS,
    OPTION_UPDATE,
    OPTION_PNG,
    OPTION_JSON,
    OPTION_COLOR,
    OPTIONS,
} Option;

typedef struct {
    dp_session *session;
    Arena *arena;
    Log *log;
    const char *arguments[2];
    size_t messages_sent;
    bool cancelled;
} Command;

typedef dp_status CommandBody(Command *command);

// Which of a command's arguments must not be NULL.
typedef enum { NEEDS_NONE, NEEDS_FIRST, NEEDS_BOTH } Needs;

// Runs `body`, hands on its messages and frees all that it made, however it ends.
dp_status run_command(dp_session *session, CommandBody *body, Needs needs, const char *first,
                      const char *second);

// NULL if it is not set.
const char *command_option(const Command *command, Option option);
// "--seed" and so on, for messages.
const char *option_flag(Option option);
// Leaves `*value` alone if the option is not set.
bool command_number(Command *command, Option option, int low, int high, int *value);
// What --jobs says, or else the processors at hand.
bool command_threads(Command *command, int *threads);

bool command_print(Command *command, Slice text);
// Prints `value` as a document, and releases it.
bool command_print_json(Command *command, json_t *value);
// Hands on the messages so far, too. False if the command is to stop.
bool command_progress(Command *command, size_t done, size_t total);
void command_set_digest(Command *command, const Hash *digest);

static inline dp_status status_of(bool succeeded)
{
    return succeeded ? DP_OK : DP_ERROR;
}
