// Where a session's results, messages and progress go, and how a signal stops it.
#pragma once

#include "dungeonpack.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *results;
    // Labels the progress bar. It is "" for a command that writes files but is too quick for a
    // bar, and NULL for one that only prints.
    const char *doing;
    double started, drawn; // seconds
    bool shows_bar, bar_is_drawn;
} Terminal;

// Where a command could leave files behind, signals cancel it in good order.
void terminal_attach(Terminal *terminal, dp_session *session);
bool wants_color(FILE *stream);
// Gives the exit status, or dies of the signal that cancelled the command.
int terminal_finish(Terminal *terminal, dp_status status);
