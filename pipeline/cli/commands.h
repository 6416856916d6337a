// The program's commands and flags. Parsing and the help both follow from these tables.
#pragma once

#include "dungeonpack.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum {
    FLAG_OUTPUT,
    FLAG_INTO,
    FLAG_GAME,
    FLAG_STYLES,
    FLAG_KIT,
    FLAG_SEED,
    FLAG_SET,
    FLAG_FORMAT,
    FLAG_COMPRESSION,
    FLAG_DEPFILE,
    FLAG_REBUILD,
    FLAG_EXPECT,
    FLAG_KEEP,
    FLAG_DRY_RUN,
    FLAG_SEEDS,
    FLAG_WHERE,
    FLAG_EMPTY_EXITS,
    FLAG_UPDATE,
    FLAG_PNG,
    FLAG_JOBS,
    FLAG_JSON,
    FLAG_HELP,
    FLAG_COUNT,
} FlagId;

typedef struct {
    const char *name;  // also the library's name for it
    char letter;       // or 0
    bool is_argument;  // to the library, and not one of its options
    const char *value; // what it takes, or NULL
    const char *help;
} Flag;

enum { MOST_ARGUMENTS = 2, LONGEST_JOINED = 8192 };

typedef struct {
    const char *arguments[MOST_ARGUMENTS];
    const char *flags[FLAG_COUNT];   // NULL where not given
    char conditions[LONGEST_JOINED]; // every --where
    char settings[LONGEST_JOINED];   // every --set
} Invocation;

typedef struct {
    const char *name;
    const char *arguments;
    int least_arguments, most_arguments;
    unsigned flags;    // a bit for each FlagId
    const char *doing; // see Terminal
    dp_status (*run)(dp_session *session, const Invocation *invocation);
    const char *summary;
    const char *details;
} CommandSpec;

extern const Flag FLAGS[FLAG_COUNT];

const CommandSpec *command_named(const char *name);
bool command_takes(const CommandSpec *command, FlagId flag);
void print_overview(FILE *out);
void print_command_help(FILE *out, const CommandSpec *command);
