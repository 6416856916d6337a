// Where a session's results, messages and progress go, and how a signal stops it.
#pragma once

#include "dungeonpack.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *results;
    const char *doing;     // labels the progress bar; NULL for a command that has none
    double started, drawn; // seconds
    bool shows_bar, bar_is_drawn;
} Terminal;

// A command with a progress bar may leave files behind, so signals then cancel it in good order.
void terminal_attach(Terminal *terminal, dp_session *session);
bool wants_color(FILE *stream);
// Gives the exit status, or dies of the signal that cancelled the command.
int terminal_finish(Terminal *terminal, dp_status status);
