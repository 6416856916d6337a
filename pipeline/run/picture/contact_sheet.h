// `show --png`: the selected levels as one picture, with captions and a legend.
#pragma once

#include "run/command.h"

// The command's arguments are those of `show`.
bool write_contact_sheet(Command *command, const char *destination);
